import { greatest, least } from 'd3';
import { z } from 'zod';
import { formatQuantity, significant } from '../core/numbers.ts';
import { indexOfPeak, interpolated } from '../core/series.ts';
import { counted } from '../core/text.ts';
import { type ModelTime, readableStamp, stamp, stampOrNull } from '../core/time.ts';
import type { TimeSeries } from '../swmm/inp/time-series.ts';

export const hydrologyFeature = z.object({
  kind: z.string().describe('rain, inflow or, for HEC-RAS, the kind of boundary'),
  id: z.string(),
  series: z.string().nullable(),
  peak: z.number().nullable().describe('Within the simulated period, as are the depth and the volume'),
  peak_at: z.string().nullable(),
  depth: z.number().nullable().optional(),
  volume: z.number().nullable().describe('For rain, over the subcatchments that the gauge serves'),
});

const warningCode = z.enum([
  'SERIES_NOT_FOUND',
  'SERIES_UNREADABLE',
  'PEAK_OUTSIDE_WINDOW',
  'NOTHING_IN_WINDOW',
  'RAIN_CUT_OFF',
  'SERIES_ENDS_EARLY',
  'INFLOW_ANCHOR_MISMATCH',
  'INTERVAL_MISMATCH',
  'NEGATIVE_VALUES',
  'LIKELY_UNIT_SLIP',
  'RAIN_NOT_USED',
]);
export const hydrologyWarning = z.object({ error_code: warningCode, id: z.string(), message: z.string() });
export type HydrologyWarning = z.infer<typeof hydrologyWarning>;

/** One rain or inflow input, with its values in the simulated period for drawing. */
export interface Forcing {
  feature: z.infer<typeof hydrologyFeature>;
  unit: string;
  drawn: TimeSeries;
  /** The first time of an inflow's series. */
  anchor?: ModelTime;
}

/** What drives a model, whatever its engine. */
export interface Hydrology {
  units: Record<string, string>;
  forcings: Forcing[];
  warnings: HydrologyWarning[];
  /** Series that nothing uses. Undefined where that cannot be told, since one that is used was not found. */
  unbound?: string[];
  /** Over all the land, as the engine's continuity table gives it. */
  rain?: { depth: number; volume: number };
}

export interface Period {
  start: ModelTime;
  end: ModelTime;
}

export type Warn = (code: HydrologyWarning['error_code'], message: string) => void;

export function warnerFor(id: string, warnings: HydrologyWarning[]): Warn {
  return (error_code, message) => warnings.push({ error_code, id, message });
}

export const when = (time: ModelTime): string => readableStamp(stamp(time));

/** A flow that is interpolated between its entries, and is nothing outside them, cut to the window. */
export function clipped({ times, values }: TimeSeries, { start, end }: Period): TimeSeries {
  const [from, to] = [Math.max(start, times[0] ?? Infinity), Math.min(end, times.at(-1) ?? -Infinity)];
  if (from > to) return { times: [], values: [] };
  const inside = [...new Set([from, ...times.filter((time) => time > from && time < to), to])];
  return { times: inside, values: inside.map((time) => interpolated(times, values, time)) };
}

export function peakOf({ times, values }: TimeSeries): { peak: number | null; peak_at: string | null } {
  const at = indexOfPeak(values);
  return { peak: at < 0 ? null : significant(values[at] ?? 0, 6), peak_at: stampOrNull(times[at]) };
}

/** The faults that any series can have against the window. `inside` is the part of it that is simulated. */
export function checkAgainstWindow(
  whole: TimeSeries,
  inside: TimeSeries,
  unit: string,
  { start, end }: Period,
  warn: Warn,
): void {
  const [at, reached] = [indexOfPeak(whole.values), Math.abs(inside.values[indexOfPeak(inside.values)] ?? 0)];
  const [peak = 0, time = start] = [whole.values[at], whole.times[at]];
  if (reached === 0 && peak !== 0)
    warn(
      'NOTHING_IN_WINDOW',
      `It gives nothing from ${when(start)} to ${when(end)}. Its series runs from ${when(whole.times[0] ?? 0)} to ${when(whole.times.at(-1) ?? 0)}.`,
    );
  else if (reached < 0.999 * Math.abs(peak))
    warn(
      'PEAK_OUTSIDE_WINDOW',
      `Its peak of ${formatQuantity(peak, unit)}, at ${when(time)}, is outside the simulated period.`,
    );
}

export function checkNegatives({ times, values }: TimeSeries, warn: Warn): void {
  const first = values.findIndex((value) => value < 0);
  if (first >= 0)
    warn(
      'NEGATIVE_VALUES',
      `It has ${counted(values.filter((value) => value < 0).length, 'negative value')}, the first at ${when(times[first] ?? 0)}.`,
    );
}

/** Set where inflow series begin at different times. */
export function anchorMismatch({ forcings }: Hydrology): { id: string; first_at: string }[] | null {
  const anchored = forcings.flatMap(({ feature, anchor }) =>
    anchor === undefined ? [] : { id: feature.id, anchor },
  );
  const [earliest, latest] = [
    least(anchored, ({ anchor }) => anchor),
    greatest(anchored, ({ anchor }) => anchor),
  ];
  if (!earliest || !latest || earliest.anchor === latest.anchor) return null;
  return [earliest, latest].map(({ id, anchor }) => ({ id, first_at: stamp(anchor) }));
}
