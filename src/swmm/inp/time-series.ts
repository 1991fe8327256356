import { group } from 'd3';
import { oncePer } from '../../core/memo.ts';
import { readNumber } from '../../core/numbers.ts';
import { textLines } from '../../core/text.ts';
import type { ModelTime } from '../../core/time.ts';
import { fold } from './keywords.ts';
import type { SwmmModel } from './model.ts';
import { readClock, readDate } from './values.ts';

/** By the paths that the model spells. */
export type SideFiles = ReadonlyMap<string, Uint8Array>;

export interface TimeSeries {
  times: ModelTime[];
  values: number[];
}

/** One entry as it is written: a date or none, a time, and a value. */
export type SeriesEntry = [date: string | null, clock: string, value: string];

/** The lines of each series, by its folded name. */
export const seriesLines = oncePer((model: SwmmModel) =>
  group(model.section('TIMESERIES'), ({ id }) => fold(id)),
);

/** Null for a series that is undefined, or whose file is not among `files`. */
export function seriesEntries(model: SwmmModel, id: string, files: SideFiles): SeriesEntry[] | null {
  const rows = seriesLines(model).get(fold(id));
  const path = rows?.findLast((row) => row.form === 'file')?.file;
  const bytes = path === undefined ? undefined : files.get(path);
  if (!rows || (path !== undefined && !bytes)) return null;
  const entries: SeriesEntry[] = [];
  if (bytes) {
    // A file has one entry a line, and anything after it is ignored.
    for (const line of textLines(bytes)) {
      const [first, second = '', third] = line.match(/\S+/g) ?? [];
      if (first && !first.startsWith(';'))
        entries.push(third === undefined ? [null, first, second] : [first, second, third]);
    }
    return entries;
  }
  for (const row of rows) {
    const words = row.form === 'entries' ? row.entries : [];
    for (let at = 0; at < words.length; at += 2) {
      const date = readDate(words[at]) === null ? null : (words[at++] ?? null);
      entries.push([date, words[at] ?? '', words[at + 1] ?? '']);
    }
  }
  return entries;
}

/** An entry that cannot be read is left out; the engine refuses the model for it. */
export function timeSeries(model: SwmmModel, id: string, files: SideFiles = new Map()): TimeSeries | null {
  const entries = seriesEntries(model, id, files);
  if (!entries) return null;
  const series: TimeSeries = { times: [], values: [] };
  // Times without a date count from the last date given, or else from the start of the run.
  let origin = model.options().start;
  for (const [date, clockText, valueText] of entries) {
    if (date !== null) origin = readDate(date) ?? origin;
    const [clock, value] = [readClock(clockText), readNumber(valueText)];
    if (clock === null || value === null) continue;
    series.times.push(Math.round(origin + clock));
    series.values.push(value);
  }
  return series;
}

/** The shortest gap between two entries, in seconds. Infinite for fewer than two. */
export function shortestStep({ times }: Pick<TimeSeries, 'times'>): number {
  return times.reduce((least, time, at) => Math.min(least, time - (times[at - 1] ?? -Infinity)), Infinity);
}
