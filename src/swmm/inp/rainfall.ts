import { SECONDS_PER_HOUR, type ModelTime } from '../../core/time.ts';
import { isMetric, MILLIMETRES_PER_INCH } from '../../core/units.ts';
import type { InputRecord } from './grammar.ts';
import { fold, matchKeyword } from './keywords.ts';
import type { SwmmModel } from './model.ts';
import { type RainFile, readRainFile } from './rain-file.ts';
import { type SideFiles, timeSeries, type TimeSeries } from './time-series.ts';
import { readClock } from './values.ts';

/** A stretch of steady rain, in the model's inches or millimetres per hour. */
export interface RainBurst {
  start: ModelTime;
  end: ModelTime;
  intensity: number;
}

export interface Storm {
  bursts: RainBurst[];
  /** Inches or millimetres. */
  depth: number;
  peakIntensity: number;
  /** From the first rain to the last. */
  durationSeconds: number;
}

export type Gauge = InputRecord<'RAINGAGES'>;

/** A gauge's whole record. Each value is an intensity in the model's units, which lasts for one interval. */
export interface RainRecord extends TimeSeries {
  intervalSeconds: number;
}

/** Null where the series is undefined, or the file is not among `files`. */
export function rainRecord(model: SwmmModel, gauge: Gauge, files: SideFiles = new Map()): RainRecord | null {
  if (gauge.form === 'FILE') {
    const bytes = files.get(gauge.file);
    return bytes ? fileRecord(model, readRainFile(bytes, gauge)) : null;
  }
  const series = timeSeries(model, gauge.series, files);
  const intervalSeconds = Math.round(readClock(gauge.interval) ?? 0);
  return series && intervalSeconds > 0 ? seriesRecord(gauge, series, intervalSeconds) : null;
}

export function fileRecord(model: SwmmModel, { times, inches, intervalSeconds }: RainFile): RainRecord {
  const perHour =
    ((isMetric(model.options().flowUnits) ? MILLIMETRES_PER_INCH : 1) * SECONDS_PER_HOUR) / intervalSeconds;
  return { times, values: inches.map((depth) => depth * perHour), intervalSeconds };
}

export function seriesRecord(gauge: Gauge, series: TimeSeries, intervalSeconds: number): RainRecord {
  const values = series.values.map((value, at) => {
    const before = series.values[at - 1] ?? 0;
    // A cumulative record that falls has started again from zero.
    const gained = gauge.format === 'CUMULATIVE' && value >= before ? value - before : value;
    return gauge.format === 'INTENSITY' ? value : (gained * SECONDS_PER_HOUR) / intervalSeconds;
  });
  return { times: series.times, values, intervalSeconds };
}

/** The rain that a gauge records within the simulated period, before monthly adjustments. Null where its record is in a file. */
export function stormAt(model: SwmmModel, gauge: Gauge): Storm | null {
  const record = rainRecord(model, gauge);
  return record && stormOf(model, record);
}

export function stormOf(model: SwmmModel, { times, values, intervalSeconds }: RainRecord): Storm {
  const { start, end } = model.options();
  const bursts: RainBurst[] = [];
  let [depth, peakIntensity] = [0, 0];
  times.forEach((time, at) => {
    const intensity = values[at] ?? 0;
    const burst = { start: Math.max(time, start), end: Math.min(time + intervalSeconds, end), intensity };
    if (intensity <= 0 || burst.end <= burst.start) return;
    bursts.push(burst);
    depth += (intensity * (burst.end - burst.start)) / SECONDS_PER_HOUR;
    peakIntensity = Math.max(peakIntensity, intensity);
  });
  const durationSeconds = (bursts.at(-1)?.end ?? 0) - (bursts[0]?.start ?? 0);
  return { bursts, depth, peakIntensity, durationSeconds };
}

/**
 * With the monthly factors of [ADJUSTMENTS], as the engine applies them. It reads one wet value ahead, so each takes
 * the factor of the month in which the one before it began, and those that it reads before the run take none.
 */
export function adjustedRecord(model: SwmmModel, record: RainRecord): RainRecord {
  const row = model.section('ADJUSTMENTS').findLast(({ parameter }) => matchKeyword(parameter, ['RAIN']));
  if (row?.form !== 'OTHER') return record;
  const { start } = model.options();
  let readAt: ModelTime | null = null;
  const values = record.values.map((value, at) => {
    const time = record.times[at] ?? start;
    const factor = readAt === null ? 1 : (row.values[new Date(1000 * readAt).getUTCMonth()] ?? 1);
    if (at === 0 ? time > start : value !== 0) readAt = Math.max(time, start);
    return value * factor;
  });
  return { ...record, values };
}

/** The land that each gauge serves, by its folded name. A gauge of a unit hydrograph is in use even with none. */
export function servedAreas(model: SwmmModel): Map<string, number> {
  const served = new Map<string, number>();
  for (const row of model.section('HYDROGRAPHS'))
    if (row.form === 'gauge') served.set(fold(row.rain_gauge), 0);
  for (const { rain_gauge, area } of model.subcatchments().all) {
    served.set(fold(rain_gauge), (served.get(fold(rain_gauge)) ?? 0) + (area ?? 0));
  }
  return served;
}

export function gaugesInUse(model: SwmmModel): Gauge[] {
  const served = servedAreas(model);
  return model.section('RAINGAGES').filter(({ id }) => served.has(fold(id)));
}

/** The gauge that serves the most land. A model often keeps other storms on gauges that nothing uses. */
export function mainGauge(model: SwmmModel): Gauge | undefined {
  const served = servedAreas(model);
  const areaOf = ({ id }: { id: string }): number => served.get(fold(id)) ?? 0;
  return model
    .section('RAINGAGES')
    .filter((gauge) => areaOf(gauge) > 0)
    .sort((a, b) => areaOf(b) - areaOf(a))[0];
}
