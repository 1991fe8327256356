import { z } from 'zod';
import { ThalwegError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { exactFloat32, finite, rounded, sumOf } from '../../core/numbers.ts';
import { areaUnder, indexOfMaximum, interpolated } from '../../core/series.ts';
import type { Point } from '../../core/shapes.ts';
import type { Table } from '../../core/table.ts';
import { SECONDS_PER_HOUR } from '../../core/time.ts';
import { type CrossSection, placeKey, placeName } from '../geometry.ts';
import { cellResults } from '../hdf/cells.ts';
import type { RasHdf } from '../hdf/results.ts';
import { sectionResults } from '../hdf/sections.ts';
import { rasColumns } from '../units.ts';
import { type areaDifference, depthDifference } from './areas.ts';
import { factsOf, isFlow, type RasSeries, seriesFacts } from './series.ts';

export const seriesComparison = z.object({
  base: seriesFacts,
  other: seriesFacts,
  peak_source: z
    .enum(['engine', 'series'])
    .describe("The engine's peaks are compared where both plans have them"),
  peak_change: z.number().nullable(),
  peak_change_pct: z.number().nullable().describe('For a flow; a level has no natural zero'),
  timing_change_hours: z.number().nullable(),
  overlap_hours: z
    .number()
    .nullable()
    .describe('The period that both cover, over which the rest is worked out'),
  volume_change: z.number().nullable(),
  volume_change_pct: z.number().nullable(),
  rmse: z.number().nullable(),
  nse: z.number().nullable().describe('Nash-Sutcliffe efficiency of the other against the base'),
});

export function requireSameUnits(base: RasHdf, other: RasHdf): void {
  if (base.units === other.units) return;
  throw new ThalwegError(
    'BAD_ARGUMENTS',
    `One plan is in ${base.units ?? 'unknown'} units and the other in ${other.units ?? 'unknown'} units.`,
    'Compare plans of one unit system.',
  );
}

/** Seconds to take off the other plan's times so that both start together, or none. */
export function shiftBetween(base: RasHdf, other: RasHdf, align: 'calendar' | 'start'): number {
  return align === 'start' ? (other.times()[0] ?? 0) - (base.times()[0] ?? 0) : 0;
}

function valueAt({ times, values }: RasSeries, time: number): number {
  return interpolated(times, values, time);
}

/**
 * Volumes are over the period that both cover. RMSE and NSE are at the times of whichever series has fewer there,
 * the other being interpolated: the reverse would count a coarse series' missing detail as a difference.
 */
export function compareSeries(
  base: RasSeries,
  other: RasSeries,
  shift: number,
): z.infer<typeof seriesComparison> {
  const moved = { ...other, times: other.times.map((time) => time - shift) };
  const byEngine = base.enginePeak && other.enginePeak;
  const [before, after] = [base, other].map((series) => {
    const at = indexOfMaximum(series.values);
    return (
      (byEngine && series.enginePeak) || { value: series.values[at] ?? NaN, time: series.times[at] ?? null }
    );
  }) as [NonNullable<RasSeries['enginePeak']>, NonNullable<RasSeries['enginePeak']>];
  const [from, to] = [
    Math.max(base.times[0] ?? NaN, moved.times[0] ?? NaN),
    Math.min(base.times.at(-1) ?? NaN, moved.times.at(-1) ?? NaN),
  ];
  const within = ({ times }: RasSeries): number[] => times.filter((time) => time >= from && time <= to);
  const volumeOf = (series: RasSeries): number => {
    const times = [from, ...within(series), to];
    return to > from && isFlow(series)
      ? areaUnder({ times, values: Float32Array.from(times, (time) => valueAt(series, time)) })
      : NaN;
  };
  const [ours, theirs] = [within(base), within(moved)];
  const pairs = (to > from ? (theirs.length < ours.length ? theirs : ours) : [])
    .map((time): Point => [valueAt(base, time), valueAt(moved, time)])
    .filter((pair) => pair.every(Number.isFinite));
  const mean = sumOf(pairs, ([value]) => value) / pairs.length;
  const squares = sumOf(pairs, ([a, b]) => (a - b) ** 2);
  const [volume, otherVolume] = [volumeOf(base), volumeOf(moved)];
  return {
    base: factsOf(base),
    other: factsOf(other),
    peak_source: byEngine ? 'engine' : 'series',
    peak_change: finite(after.value - before.value, 4),
    peak_change_pct: isFlow(base)
      ? finite((100 * (after.value - before.value)) / Math.abs(before.value), 2)
      : null,
    timing_change_hours:
      before.time === null || after.time === null
        ? null
        : rounded((after.time - shift - before.time) / SECONDS_PER_HOUR, 3),
    overlap_hours: finite(Math.max(0, to - from) / SECONDS_PER_HOUR, 3),
    volume_change: finite(otherVolume - volume, 1),
    volume_change_pct: finite((100 * (otherVolume - volume)) / Math.abs(volume), 2),
    rmse: finite(Math.sqrt(squares / pairs.length), 5),
    nse: finite(1 - squares / sumOf(pairs, ([value]) => (value - mean) ** 2), 5),
  };
}

export const sectionChange = z.object({
  river: z.string(),
  reach: z.string(),
  station: z.string(),
  base_water_surface: z.number().nullable(),
  other_water_surface: z.number().nullable(),
  water_surface_change: z.number().nullable(),
  base_flow: z.number().nullable(),
  other_flow: z.number().nullable(),
  flow_change: z.number().nullable(),
  flow_change_pct: z.number().nullable(),
  timing_change_hours: z.number().nullable().describe('Of the peak water surface'),
});

/**
 * Which step of each plan to compare: null for an unsteady plan's maxima. Steady plans default to the first
 * profile name that they share, or to their only profiles.
 */
export function stepsToCompare(
  base: RasHdf,
  other: RasHdf,
  profile?: string,
  otherProfile = other.profiles().length === 1 ? undefined : profile,
): [number | null, number | null] {
  const shared = base.profiles().find((name) => other.profiles().includes(name));
  const stepOf = (results: RasHdf, given?: string): number | null => {
    if (results.kind !== 'steady') return null;
    const name = given ?? shared ?? (results.profiles().length === 1 ? results.profiles()[0] : undefined);
    if (name !== undefined) return results.stepAt(name);
    throw new ThalwegError(
      'BAD_ARGUMENTS',
      `The plans share no profile name, and ${results.hdf.name} has several.`,
      'Choose one for each plan (`profile`) (`other_profile`).',
      { choices: results.profiles().slice(0, LIMITS.pageRows) },
    );
  };
  return [stepOf(base, profile), stepOf(other, otherProfile)];
}

/** Sections are matched by river, reach and station, never by position, and ranked by the change in water surface. */
async function compareSections(
  base: RasHdf,
  other: RasHdf,
  steps: [number | null, number | null],
  shift: number,
): Promise<{ table: Table<z.infer<typeof sectionChange>>; onlyBase: string[]; onlyOther: string[] }> {
  const read = async (
    results: RasHdf,
    step: number | null,
  ): Promise<Map<string, { place: CrossSection; surface: number; flow: number; time: number }>> => {
    const own = sectionResults(results);
    const [surface, flow] = [
      await own.values('water_surface', step),
      own.has('flow') ? await own.values('flow', step) : null,
    ];
    return new Map(
      own.sections.map((place, at) => [
        placeKey(place),
        {
          place,
          surface: surface.values[at] ?? NaN,
          flow: flow?.values[at] ?? NaN,
          time: surface.times?.[at] ?? NaN,
        },
      ]),
    );
  };
  const [ours, theirs] = [await read(base, steps[0]), await read(other, steps[1])];
  const rows = [...ours].flatMap(([key, { place, ...before }]) => {
    const after = theirs.get(key);
    if (!after) return [];
    return {
      river: place.river,
      reach: place.reach,
      station: place.station,
      base_water_surface: exactFloat32(before.surface),
      other_water_surface: exactFloat32(after.surface),
      water_surface_change: finite(after.surface - before.surface, 4),
      base_flow: exactFloat32(before.flow),
      other_flow: exactFloat32(after.flow),
      flow_change: finite(after.flow - before.flow, 4),
      flow_change_pct: finite((100 * (after.flow - before.flow)) / Math.abs(before.flow), 2),
      timing_change_hours: finite((after.time - shift - before.time) / SECONDS_PER_HOUR, 3),
    };
  });
  const lone = (own: typeof ours, rest: typeof ours): string[] =>
    [...own].flatMap(([key, { place }]) => (rest.has(key) ? [] : placeName(place)));
  rows.sort((a, b) => Math.abs(b.water_surface_change ?? 0) - Math.abs(a.water_surface_change ?? 0));
  return {
    table: {
      name: 'section_changes',
      title: 'Sections by change',
      columns: rasColumns(Object.keys(sectionChange.shape), base.units),
      rows,
    },
    onlyBase: lone(ours, theirs),
    onlyOther: lone(theirs, ours),
  };
}

export interface PlanComparison {
  /** Each plan's profile, or "maximum". */
  at: string[];
  sections: Awaited<ReturnType<typeof compareSections>> | undefined;
  areas: z.infer<typeof areaDifference>[];
}

export async function comparePlans(
  base: RasHdf,
  other: RasHdf,
  steps: [number | null, number | null],
  shift: number,
  wetDepth: number,
): Promise<PlanComparison> {
  const hasSections = [base, other].every((each) => sectionResults(each).has('water_surface'));
  const areas = (other.meshes().length > 0 ? base.meshes() : [])
    .map(cellResults(base))
    .filter((own) => own.variables.includes('depth'));
  if (!hasSections && areas.length === 0)
    throw new ThalwegError(
      'BAD_ARGUMENTS',
      'The plans have neither cross sections nor 2D depths in common.',
      'Name a place that both have, such as a boundary.',
    );
  return {
    at: steps.map((step, which) =>
      step === null ? 'maximum' : (which === 0 ? base : other).stepLabel(step),
    ),
    sections: hasSections ? await compareSections(base, other, steps, shift) : undefined,
    areas: await Promise.all(areas.map(async (own) => (await depthDifference(own, other, wetDepth)).summary)),
  };
}
