<script lang="ts">
  import { formatQuantity, rounded, significant } from '../../core/numbers.ts';
  import { counted, firstFew } from '../../core/text.ts';
  import { readableStamp } from '../../core/time.ts';
  import type { ScenarioSummary } from '../../scenarios/describe.ts';

  const LISTED = 12;

  const { scenario }: { scenario: ScenarioSummary } = $props();
  const { units, features, warnings } = $derived(scenario.hydrology_check);
  const peakUnit = (kind: string): string | undefined =>
    kind === 'rain'
      ? units.rain_peak
      : kind === 'precipitation'
        ? units.depth
        : /flow|groundwater/.test(kind)
          ? units.inflow_peak
          : units.stage_peak;
</script>

<section class="card stack" aria-label="Hydrology check">
  <h2>Rain and inflows</h2>
  {#each warnings.slice(0, LISTED) as { id, message }, at (at)}<p class="callout caution">
      <strong>{id}.</strong>
      {message}
    </p>{/each}
  {#if warnings.length > LISTED}<p class="muted">
      And {counted(warnings.length - LISTED, 'more warning')}.
    </p>{/if}
  {#if scenario.unbound_series}<p class="callout">
      Nothing uses the series {firstFew(scenario.unbound_series, 6)}.
    </p>{/if}
  {#if features.length > 0}
    <table class="plain">
      <thead><tr><th>Input</th><th>Peak</th><th>At</th><th>Depth</th><th>Volume</th></tr></thead>
      <tbody>
        {#each features.slice(0, LISTED) as { kind, id, series, peak, peak_at, depth, volume }, at (at)}
          <tr>
            <th>{id} <span class="muted">{series}</span></th>
            <td>{peak === null ? '–' : formatQuantity(significant(peak, 4), peakUnit(kind))}</td>
            <td style:white-space="nowrap">{peak_at ? readableStamp(peak_at) : '–'}</td>
            <td>{typeof depth === 'number' ? formatQuantity(rounded(depth, 2), units.depth) : '–'}</td>
            <td>{volume === null ? '–' : formatQuantity(significant(volume, 4), units.volume)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if features.length > LISTED}<p class="muted">
        And {counted(features.length - LISTED, 'more input')}.
      </p>{/if}
    {#if warnings.length === 0}<p class="muted">The check finds nothing amiss.</p>{/if}
  {:else}
    <p class="muted">The model has no rain and no inflow series.</p>
  {/if}
</section>

<style>
  td {
    white-space: nowrap;
  }
  td:nth-child(3) {
    white-space: normal;
  }
</style>
