<script lang="ts">
  import { formatQuantity } from '../../core/numbers.ts';
  import { boundsOf, type Point } from '../../core/shapes.ts';
  import { breaksFor, classOf, RATIO_BREAKS, valueClasses } from '../../figures/classes.ts';
  import { DARK, LIGHT } from '../../figures/palette.ts';
  import { extentOf, pick, type Viewport } from '../../figures/viewport.ts';
  import type { ElementRef } from '../../swmm/elements.ts';
  import { fold } from '../../swmm/inp/keywords.ts';
  import type { NetworkGeometry } from '../../swmm/network/geometry.ts';
  import { MEASURES, type Measure, type MeasureName } from '../../swmm/network/measures.ts';
  import { Resource } from '../state/resource.svelte.ts';
  import { route, selecting } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import { theme } from '../state/theme.svelte.ts';
  import { fetchView } from '../workbench.ts';
  import Legend from './Legend.svelte';
  import MapSurface from './MapSurface.svelte';
  import type { Picture } from './camera.ts';
  import { type Categories, paint } from './painter.ts';

  interface Props {
    geometry: NetworkGeometry;
    measure: MeasureName;
    /** Shown in place of the measure. */
    categories?: Categories;
    period?: number | null;
    zoomsByWheel?: boolean;
  }
  const { geometry, measure, categories, period = null, zoomsByWheel = true }: Props = $props();
  const session = getSession();
  let surface = $state<{ zoomToSelected(closer: number): void }>();

  function valuesAt(when: () => number | null) {
    return new Resource(() => {
      const [name, at] = [measure, when()];
      const load = async () => ({
        name,
        at,
        ...(await fetchView((views) => views.measure(session.id, name, at))),
      });
      return session.resultsRun && !categories ? load : null;
    });
  }
  const peaks = valuesAt(() => null);
  const current = valuesAt(() => period);

  const palette = $derived(theme.isDark ? DARK : LIGHT);
  // Classes come from the peaks, so that a colour means the same at every time.
  const shown = $derived.by(() => {
    if (categories || !current.value || peaks.value?.name !== current.value.name) return undefined;
    const about: Measure = MEASURES[current.value.name];
    const breaks = about.column.endsWith('_ratio') ? RATIO_BREAKS : breaksFor(peaks.value.values);
    return { ...current.value, about, breaks, legend: valueClasses(breaks, palette) };
  });
  const categoryLegend = $derived.by(() => {
    const colours = categories?.colours ?? [
      ...palette.series,
      palette.ink,
      palette.ground,
      palette.pipe,
      palette.rain,
      palette.landEdge,
      palette.selection,
    ];
    return categories?.labels.map((label, index) => ({ label, colour: colours[index] ?? palette.ink })) ?? [];
  });
  const selected = $derived.by(() => {
    if (!route.selected) return undefined;
    const { kind, id } = route.selected;
    const index = geometry[kind].ids.findIndex((each) => fold(each) === fold(id));
    return index < 0 ? undefined : { kind, index };
  });

  const picture: Picture = $derived.by(() => {
    const colouring = categories
      ? { ...categories, colours: categoryLegend.map(({ colour }) => colour) }
      : shown && {
          kind: shown.about.kind,
          classes: Int8Array.from(shown.values, (value) => classOf(value, shown.breaks)),
          colours: shown.legend.map(({ colour }) => colour),
        };
    const scene = {
      geometry,
      palette,
      colouring,
      flooded: shown?.flooded,
      selected,
      marked: categories?.marked,
    };
    return {
      subject: geometry,
      extent: () => extentOf(geometry),
      paint: (context, view) => paint(context, scene, view),
      selected: selected && {
        name: `${selected.kind} ${selected.index}`,
        bounds: boundsOf(geometry[selected.kind], selected.index, selected.index + 1),
      },
    };
  });

  /** In a large network, goes near enough for names to show. */
  export function zoomToSelected(): void {
    surface?.zoomToSelected(Math.sqrt(geometry.node.ids.length / 40));
  }

  function find(view: Viewport, pixel: Point): { found: ElementRef; text: string } | null {
    const hit = pick(geometry, view, ...pixel);
    if (!hit) return null;
    const id = geometry[hit.kind].ids[hit.index] ?? '';
    const value = hit.kind === shown?.about.kind ? (shown.values[hit.index] ?? NaN) : NaN;
    return {
      found: { kind: hit.kind, id },
      text: Number.isNaN(value) ? id : `${id}: ${formatQuantity(value, shown?.unit ?? '')}`,
    };
  }
</script>

<MapSurface
  bind:this={surface}
  label="Network map"
  {picture}
  {find}
  onpick={(found) => route.go(selecting(found))}
  isBusy={peaks.isLoading || current.isLoading}
  {zoomsByWheel}
>
  {#if categories}
    <Legend
      title={categories.title ?? 'Class'}
      detail={categories.detail}
      classes={categories.colours ? categoryLegend : categoryLegend.toReversed()}
      {palette}
    />
  {:else if shown}
    <Legend
      title="{shown.about.label}{shown.unit ? ` (${shown.unit})` : ''}"
      detail="{shown.about.kind}s, {shown.about.variable
        ? shown.at === null
          ? 'peak'
          : 'as reported'
        : 'whole run'}"
      classes={shown.legend}
      hasUnknown={shown.values.some(Number.isNaN)}
      hasFlooding={peaks.value?.flooded.includes(1) ?? false}
      {palette}
    />
  {/if}
</MapSurface>
