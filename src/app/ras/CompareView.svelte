<script lang="ts">
  import { getRas } from './state.svelte.ts';
  import { formatNumber, formatQuantity } from '../../core/numbers.ts';
  import { rasUnit } from '../../ras/units.ts';
  import { route } from '../state/route.svelte.ts';
  import DataTable from '../ui/DataTable.svelte';
  import KeyFigures from '../ui/KeyFigures.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Placeholder from '../ui/Placeholder.svelte';
  import StepPicker from './StepPicker.svelte';
  import VersusPicker from './VersusPicker.svelte';
  import WetDepth from './WetDepth.svelte';
  import { rasResource } from './state.svelte.ts';

  const LISTED = 10;

  const ras = getRas();
  const comparison = rasResource(() => {
    const { choice, wetDepth } = ras;
    const profile = ras.results?.kind === 'steady' ? ras.at : undefined;
    return choice.versus ? (data) => data.comparison(choice, profile, wetDepth) : null;
  });
  const unit = $derived(rasUnit('depth', ras.project.value?.units_system ?? null));
  const some = (names: string[]): string =>
    names.slice(0, LISTED).join('; ') + (names.length > LISTED ? `; and ${names.length - LISTED} more` : '');
</script>

<div class="pane">
  <div class="toolbar row">
    <strong>Plan {ras.plan}</strong>
    <VersusPicker />
    {#if ras.results?.cellVariables.length}<WetDepth />{/if}
  </div>
  {#if ras.versus}
    <Loaded resource={comparison}>
      {#snippet children({ sections, areas, at })}
        <div class="stack summary">
          <p class="muted">
            Each change is {ras.sides[1]} ({at[1]}) less {ras.sides[0]} ({at[0]}). The map, profile, section
            and series now show both.
          </p>
          {#each areas as area (area.name)}
            <h2>2D area {area.name} <a href={route.href({}, 'map')}>Map</a></h2>
            <KeyFigures
              figures={{
                'Largest rise in depth': formatQuantity(area.max_depth_increase, unit),
                'Largest fall': formatQuantity(area.max_depth_decrease, unit),
                'Mean change': formatQuantity(area.mean_depth_change, unit),
                'Cells newly wet, newly dry': `${formatNumber(area.newly_wet_cells)}, ${formatNumber(area.newly_dry_cells)}`,
                ...(area.unmatched_cells > 0 && {
                  'Wet cells outside the other mesh': formatNumber(area.unmatched_cells),
                }),
              }}
            />
          {/each}
          {#if sections?.onlyBase.length}<p class="callout caution">
              Only in {ras.sides[0]}: {some(sections.onlyBase)}
            </p>{/if}
          {#if sections?.onlyOther.length}<p class="callout caution">
              Only in {ras.sides[1]}: {some(sections.onlyOther)}
            </p>{/if}
        </div>
        {#if sections}<DataTable table={sections.table}>
            <strong>{sections.table.title}</strong>
          </DataTable>{/if}
      {/snippet}
    </Loaded>
    {#if ras.results?.kind === 'steady'}<StepPicker />{/if}
  {:else if ras.results && (ras.otherPlans.length > 0 || ras.project.value?.copy_of)}
    <Placeholder title="Choose a plan to set against this one">
      Sections are ranked by their change in water surface, and 2D areas by depth.
      {#each ras.otherPlans as { plan, title } (plan)}<br /><a href={route.href({ versus: plan })}>
          {plan}
          {title ?? ''}
        </a>{/each}
    </Placeholder>
  {:else}
    <Placeholder title="A comparison needs two plans with results">
      {ras.facts.value?.failure?.message ?? 'This project has one.'}
    </Placeholder>
  {/if}
</div>

<style>
  .summary {
    max-height: 60%;
    padding: 12px 14px;
    overflow: auto;
  }

  h2 a {
    margin-left: 8px;
    font-weight: 400;
  }
</style>
