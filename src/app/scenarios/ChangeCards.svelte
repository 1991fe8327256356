<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, listed } from '../../core/text.ts';
  import { drawLines } from '../../figures/lines.ts';
  import { DARK, LIGHT } from '../../figures/palette.ts';
  import { ELEMENT_KINDS, type ElementKind } from '../../swmm/elements.ts';
  import { fold } from '../../swmm/inp/keywords.ts';
  import type { NetworkGeometry } from '../../swmm/network/geometry.ts';
  import { defaultMeasure } from '../../swmm/network/measures.ts';
  import NetworkMap from '../map/NetworkMap.svelte';
  import type { Categories } from '../map/painter.ts';
  import { getSession } from '../state/session.svelte.ts';
  import { theme } from '../state/theme.svelte.ts';
  import Chart from '../ui/Chart.svelte';
  import type { ScenarioData } from '../worker/scenario-data.ts';

  const {
    changes,
    map,
  }: { changes: Awaited<ReturnType<ScenarioData['changes']>>; map?: Snippet<[string | undefined]> } =
    $props();
  const session = getSession();
  let chosen = $state(0);
  const chart = $derived(changes.charts[chosen] ?? changes.charts[0]);
  const geometry = $derived(session.network.value);

  function marking(of: NetworkGeometry): Categories {
    const indexes = (kind: ElementKind): number[] => {
      const names = new Set(changes.touched.flatMap((each) => (each.kind === kind ? fold(each.id) : [])));
      return of[kind].ids.flatMap((id, index) => (names.has(fold(id)) ? index : []));
    };
    const marked = { node: indexes('node'), link: indexes('link'), subcatchment: indexes('subcatchment') };
    const detail = listed(
      ELEMENT_KINDS.flatMap((kind) => (marked[kind].length > 0 ? counted(marked[kind].length, kind) : [])),
    );
    return {
      kind: 'link',
      classes: new Int8Array(),
      title: 'Where',
      labels: ['Changed'],
      colours: [(theme.isDark ? DARK : LIGHT).alarm],
      detail,
      marked,
    };
  }
</script>

{#if chart}
  <section class="card drawn" aria-label="Input chart">
    <div class="row">
      <h2>{chart.yTitle} at {chart.title}</h2>
      {#if changes.charts.length > 1}
        <select class="push" aria-label="Input to draw" bind:value={chosen}>
          {#each changes.charts as { title }, at (at)}<option value={at}>{title}</option>{/each}
        </select>
      {/if}
    </div>
    <Chart name={chart.title} draw={(canvas) => drawLines(chart, canvas)} />
  </section>
{/if}
{#if map && changes.diffs.length > 0}
  <section class="card drawn map" aria-label="Where it changes">{@render map(chart?.title)}</section>
{:else if geometry && changes.touched.length > 0}
  <section class="card drawn map" aria-label="Where it changes">
    <NetworkMap
      {geometry}
      measure={defaultMeasure(geometry)}
      categories={marking(geometry)}
      zoomsByWheel={false}
    />
  </section>
{/if}
{#each changes.diffs as { name, lines, omitted }, at (at)}
  <section class="card stack whole">
    <h2>Changed lines in {name}</h2>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a scrolling region must take the keyboard) -->
    <div class="diff" role="region" aria-label="Changed lines in {name}" tabindex="0">
      {#each lines as line, index (index)}
        <div class={{ good: line[0] === '+', bad: line[0] === '-', muted: line[0] === '@' }}>
          {line.replace(/^@ /, '')}
        </div>
      {/each}
    </div>
    {#if omitted > 0}<p class="muted">{counted(omitted, 'more line')} are not shown.</p>{/if}
  </section>
{/each}

<style>
  .diff {
    max-height: 360px;
    overflow: auto;
    font: 12px/1.5 var(--mono);
    white-space: pre;
  }
  .diff > div {
    width: max-content;
    min-width: 100%;
    padding: 0 6px;
    background: var(--wash);
  }
</style>
