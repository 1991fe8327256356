<script lang="ts">
  import { columnLabel, unitsOf } from '../../core/table.ts';
  import { cellClasses } from '../../figures/cell-map.ts';
  import { classOf } from '../../figures/classes.ts';
  import { drawLines } from '../../figures/lines.ts';
  import { DARK, LIGHT } from '../../figures/palette.ts';
  import { COMPARED, COMPARED_NAMES } from '../../scenarios/swmm/quantities.ts';
  import { NameIndex } from '../../swmm/inp/name-index.ts';
  import type { NetworkGeometry } from '../../swmm/network/geometry.ts';
  import { defaultMeasure } from '../../swmm/network/measures.ts';
  import NetworkMap from '../map/NetworkMap.svelte';
  import type { Categories } from '../map/painter.ts';
  import { watchSession } from '../state/revisions.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import { theme } from '../state/theme.svelte.ts';
  import Chart from '../ui/Chart.svelte';
  import Choice from '../ui/Choice.svelte';
  import DataTable from '../ui/DataTable.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { scenarioResource } from './state.svelte.ts';

  const { id, run }: { id: string; run: string | null } = $props();
  const session = getSession();
  const compared = $derived(COMPARED_NAMES.find((name) => name === route.setting('rank')) ?? 'link_flow');
  const comparison = scenarioResource(() => {
    watchSession(session.id);
    const name = compared;
    return run
      ? async (data) => ({ ...(await data.comparison(session.id, id, name)), ...COMPARED[name] })
      : null;
  });
  const overlay = scenarioResource(() => {
    const { kind, variable, elements } = comparison.value ?? {};
    const name = route.selected?.kind === kind ? route.selected?.id : elements?.rows[0]?.element_id;
    return kind && variable && name !== undefined
      ? (data) => data.overlay(session.id, id, { kind, id: name }, variable)
      : null;
  });

  function differences(
    geometry: NetworkGeometry,
    { kind, column, elements }: NonNullable<typeof comparison.value>,
  ): Categories {
    const rows = new NameIndex(elements.rows, ({ element_id }) => element_id);
    // What does not change is left plain.
    const values = Float32Array.from(geometry[kind].ids, (name) => rows.get(name)?.change || NaN);
    const { breaks, classes } = cellClasses(values, true, theme.isDark ? DARK : LIGHT);
    const unit = unitsOf(elements.columns).change;
    return {
      kind,
      classes: Int8Array.from(values, (value) => classOf(value, breaks)),
      title: `Change in ${columnLabel(column).toLowerCase()}${unit ? ` (${unit})` : ''}`,
      detail: 'Scenario less base',
      labels: classes.map(({ label }) => label),
      colours: classes.map(({ colour }) => colour),
    };
  }
</script>

<Loaded resource={comparison}>
  {#snippet children(shown)}
    <section class="card stack whole" aria-label="Comparison">
      <div class="row">
        <h2>Against the base</h2>
        <span class="push"></span>
        <Choice
          label="Compare"
          setting="rank"
          value={compared}
          options={COMPARED_NAMES.map((name) => [name, columnLabel(name)])}
        />
      </div>
      <p>{shown.analysis}</p>
    </section>
    {#if session.network.value}
      {const geometry = $derived(session.network.value)}
      <section class="card drawn map" aria-label="Difference map">
        <NetworkMap
          {geometry}
          measure={defaultMeasure(geometry)}
          categories={differences(geometry, shown)}
          zoomsByWheel={false}
        />
      </section>
    {/if}
    {#if overlay.value}
      {const chart = $derived(overlay.value)}
      <section class="card drawn" aria-label="Hydrographs">
        <h2>{chart.title}</h2>
        <Chart name={chart.title} draw={(canvas) => drawLines(chart, canvas)} />
      </section>
    {/if}
    {#each [shown.elements, shown.verdicts] as table, at (at)}
      {#if table?.rows.length}
        <section
          class="card pane framed whole"
          style:height="{Math.min(340, 125 + 30 * table.rows.length)}px"
        >
          <DataTable {table}><h2>{table.title}</h2></DataTable>
        </section>
      {/if}
    {/each}
  {/snippet}
</Loaded>
