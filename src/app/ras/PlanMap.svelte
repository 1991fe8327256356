<script lang="ts">
  import { getRas } from './state.svelte.ts';
  import { rgb } from 'd3';
  import { certain } from '../../core/errors.ts';
  import { lazy } from '../../core/memo.ts';
  import { formatQuantity, sumOf } from '../../core/numbers.ts';
  import { shapeLocator } from '../../core/shape-locator.ts';
  import { boundsOf, type Point, unionOf } from '../../core/shapes.ts';
  import { columnLabel } from '../../core/table.ts';
  import { counted } from '../../core/text.ts';
  import { cellClasses } from '../../figures/cell-map.ts';
  import { classOf } from '../../figures/classes.ts';
  import { DARK, LIGHT } from '../../figures/palette.ts';
  import { pointAt, shapeAt, type Viewport } from '../../figures/viewport.ts';
  import type { CellVariable } from '../../ras/hdf/cells.ts';
  import { rasUnit } from '../../ras/units.ts';
  import Legend from '../map/Legend.svelte';
  import MapSurface from '../map/MapSurface.svelte';
  import type { Picture } from '../map/camera.ts';
  import { theme } from '../state/theme.svelte.ts';
  import FailureNote from '../ui/FailureNote.svelte';
  import Placeholder from '../ui/Placeholder.svelte';
  import type { PlanChoice } from '../worker/ras-data.ts';
  import { CellRenderer } from './cell-renderer.ts';
  import { paintPlan } from './plan-painter.ts';
  import { locatorOf, type Place, rasResource } from './state.svelte.ts';

  const SOURCES = {
    engine_maximum: 'maximum of every time step',
    series_maximum: 'maximum of the output steps',
    output_step: 'at this output step',
    series: 'from the first output step',
    geometry: 'lowest in each cell',
  };

  interface Props {
    choice: PlanChoice;
    variable?: CellVariable;
    at?: string;
    /** A boundary to pick out, as the flow file names it. */
    boundary?: string;
    zoomsByWheel?: boolean;
    onpick: (place: Place | null) => void;
  }

  const { choice, variable: wanted = 'depth', at, boundary, zoomsByWheel, onpick }: Props = $props();
  const ras = getRas();
  const palette = $derived(theme.isDark ? DARK : LIGHT);
  const drawn = rasResource(() => {
    const { alone } = ras;
    return async (data) => ({ ...(await data.planView(alone)), plan: alone.plan });
  });
  const view = $derived(drawn.value?.plan === ras.plan ? drawn.value : undefined);
  const variable = $derived(ras.results?.cellVariables.includes(wanted) ? wanted : 'ground');
  const hasCells = $derived(
    view !== undefined && view.meshes.length > 0 && (variable !== 'ground' || view.hasGround),
  );

  const isChange = $derived(choice.versus !== null && variable !== 'ground');

  function fieldAt(when: () => string | undefined, isWanted: () => boolean) {
    return rasResource(() => {
      const [shown, name, time, wetDepth] = [choice, variable, when(), ras.wetDepth];
      return hasCells && isWanted()
        ? async (data) => ({
            ...(await data.cells(shown, name, time, wetDepth)),
            key: JSON.stringify([shown, name]),
            time,
          })
        : null;
    });
  }

  const peaks = fieldAt(
    () => undefined,
    () => true,
  );
  const current = fieldAt(
    () => at,
    () => at !== undefined,
  );
  const isFitting = (field: { key: string } | undefined): boolean =>
    field?.key === JSON.stringify([choice, variable]);
  const field = $derived([current.value, peaks.value].find(isFitting));
  // Classes come from the maxima, so that a colour means the same at every time.
  const legend = $derived(
    peaks.value && isFitting(peaks.value) ? cellClasses(peaks.value.values, isChange, palette) : undefined,
  );
  const counts = $derived(view?.meshes.map(({ starts }) => starts.length - 1) ?? []);
  const colours = $derived.by(() => {
    const shades = [palette.land, ...(legend?.classes ?? []).map(({ colour }) => colour)].map((colour) =>
      rgb(colour),
    );
    const words = new Uint32Array(Uint8Array.from(shades.flatMap(({ r, g, b }) => [r, g, b, 255])).buffer);
    const all = CellRenderer.colours(sumOf(counts, (count) => count)).fill(words[0] ?? 0);
    const [values, breaks] = [field?.values, legend?.breaks];
    if (values && breaks)
      for (let cell = 0; cell < values.length; cell++)
        all[cell] = words[classOf(values[cell] ?? NaN, breaks) + 1] ?? 0;
    return all;
  });
  const locators = $derived(view?.meshes.map((mesh) => lazy(() => shapeLocator(mesh))) ?? []);
  const renderer = $derived(view?.meshes.length ? CellRenderer.of(view.meshes) : undefined);
  $effect(() => {
    const made = renderer;
    return () => made?.release();
  });

  const selected = $derived.by(() => {
    if (view && boundary !== undefined) {
      const fits = (name: string): boolean =>
        boundary.startsWith(`${name} to `) ||
        boundary === name ||
        boundary.split(' / ').at(-1) === name.split(' / ').at(-1);
      return [view.sections, view.lines]
        .map((shapes) => ({ shapes, index: shapes.names.findLastIndex(fits) }))
        .find(({ index }) => index >= 0);
    }
    if (!view || !ras.place) return undefined;
    const { area, cell } = locatorOf(ras.place);
    const named = ras.place.kind === 'cross_section' ? view.sections : view.lines;
    const [shapes, index] =
      cell === undefined
        ? [named, named.names.indexOf(ras.place.name)]
        : [view.meshes.find(({ name }) => name === area), cell];
    return shapes && index >= 0 ? { shapes, index } : undefined;
  });
  const extent = $derived(
    view &&
      unionOf(
        ...[view.reaches, view.sections, view.areas, view.lines, ...view.meshes].map((shapes) =>
          boundsOf(shapes),
        ),
      ),
  );
  const picture: Picture | undefined = $derived.by(() => {
    const [plan, cells, shades, chosen, tones, bounds] = [view, renderer, colours, selected, palette, extent];
    return plan && bounds && bounds.west <= bounds.east
      ? {
          subject: plan,
          extent: () => bounds,
          paint(context, viewport) {
            cells?.draw(context, viewport, shades);
            // A hundred cells cost about what one line does.
            return paintPlan(context, plan, viewport, tones, chosen) + (cells ? shades.length / 100 : 0);
          },
          selected: chosen && {
            name: ras.place?.name ?? '',
            bounds: boundsOf(chosen.shapes, chosen.index, chosen.index + 1),
          },
        }
      : undefined;
  });

  function find(viewport: Viewport, pixel: Point): { found: Place; text: string } | null {
    const { lines, sections, meshes } = certain(view);
    for (const shapes of [lines, sections]) {
      const index = shapeAt(shapes, viewport, pixel);
      const name = shapes.names[index];
      if (name !== undefined)
        return {
          found: { kind: (shapes === lines && lines.kinds[index]) || 'cross_section', name },
          text: name,
        };
    }
    for (const [index, mesh] of meshes.entries()) {
      const cell = certain(locators[index])()(...pointAt(viewport, pixel));
      if (cell < 0) continue;
      const [name, value] = [
        `${mesh.name} / ${cell}`,
        field?.values[sumOf(counts.slice(0, index), (count) => count) + cell],
      ];
      return {
        found: { kind: 'cell', name },
        text:
          value === undefined
            ? name
            : `${name}: ${Number.isNaN(value) ? 'dry' : formatQuantity(value, field?.unit)}`,
      };
    }
    return null;
  }

  const failure = $derived(drawn.error ?? peaks.error ?? current.error);
  const notes = $derived(
    [
      ...(view?.meshes.map(({ name }, index) => `${name}: ${counted(counts[index] ?? 0, 'cell')}`) ?? []),
      view?.placedSections &&
        `${counted(view.placedSections, 'section')} without a cut line, placed by reach length`,
      view?.undrawnSections && `${counted(view.undrawnSections, 'section')} without coordinates, not drawn`,
      renderer === null && 'This browser has WebGL 2 turned off, so cells are not drawn',
    ].filter(Boolean),
  );
</script>

{#if failure}<div class="callout bad stack" role="alert"><FailureNote {failure} /></div>{/if}
{#if picture}
  <MapSurface
    label="Plan view"
    {picture}
    {find}
    {onpick}
    {zoomsByWheel}
    isBusy={peaks.isLoading || current.isLoading}
  >
    {#if field && legend}
      <Legend
        title="{isChange
          ? `Depth, ${ras.sides[1]} less ${ras.sides[0]}`
          : columnLabel(variable)} ({field.unit})"
        detail={SOURCES[field.source]}
        classes={[
          ...(variable === 'ground'
            ? []
            : [
                {
                  label: `Dry: ≤ ${formatQuantity(ras.wetDepth, rasUnit('depth', ras.project.value?.units_system ?? null))} deep`,
                  colour: palette.land,
                },
              ]),
          ...legend.classes,
        ]}
        {palette}
      />
    {/if}
    <p class="muted">{notes.join(' · ')}</p>
  </MapSurface>
{:else if view}
  <Placeholder title="This geometry has no coordinates">
    Its profile, cross sections and tables can still be shown.
  </Placeholder>
{:else if !failure}
  <Placeholder title="Loading…" />
{/if}

<style>
  p {
    position: absolute;
    right: 8px;
    bottom: 6px;
    max-width: 55%;
    font-size: 12px;
    text-align: right;
    pointer-events: none;
  }
</style>
