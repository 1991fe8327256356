import Papa from 'papaparse';
import { certain } from '../core/errors.ts';
import { readHecTime } from '../core/hec-time.ts';
import { finite, readNumber } from '../core/numbers.ts';
import { type ModelTime, SECONDS_PER_HOUR } from '../core/time.ts';
import type { TimeSeries } from '../swmm/inp/time-series.ts';
import { readClock } from '../swmm/inp/values.ts';
import { refusal } from './bad-edit.ts';

export interface PastedSeries extends TimeSeries {
  /** The text above the values, in lower case, which may name their unit. */
  heading: string;
}

interface Reading {
  csv: string;
  interval_minutes?: number;
  time_unit?: 'minutes' | 'hours';
}

interface DataRow {
  line: number;
  time: string;
  value: string;
}

const IS_TIME = /^(\d+:\d\d|\d{1,4}[/.-]\d\d?[/.-]\d|\d\d?[ -]?[a-z]{3,9}[ -]?\d{4}|[a-z]{3}[/-]\d\d?[/-])/i;
const IS_VALUE = /^[-+]?[\d.,]*\d[\d.,]*(e[-+]?\d+)?$/i;
/** Not a title that only starts with a date. */
const isLoneTime = (cell: string): boolean => IS_TIME.test(cell) && /\d( ?[ap]m)?$/i.test(cell);
const DAY_OR_MONTH_FIRST = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)(?!\d)/;

/** Reads a series as people paste or save it. Times without a date count from the window's start. */
export function readPastedSeries(given: Reading, window: { start: ModelTime; end: ModelTime }): PastedSeries {
  const lines = given.csv.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const last = lines.findLast((line) => /\d/.test(line)) ?? '';
  const delimiter = [';', '\t', ','].find((mark) => last.includes(mark)) ?? ' ';
  const table = Papa.parse<string[]>(lines.join('\n'), { delimiter, newline: '\n' }).data;
  const cellsOf = table.map((row) => row.map((cell) => cell.trim()).filter((cell) => cell !== ''));
  // A first row whose value is bad must not pass for a heading.
  const first = cellsOf.findIndex(([time = '', ...rest]) =>
    rest.length === 0
      ? IS_VALUE.test(time) || isLoneTime(time)
      : IS_TIME.test(time) ||
        ((delimiter === ' ' ? rest : [time]).every((cell) => IS_VALUE.test(cell)) && IS_VALUE.test(time)),
  );
  if (first < 0) throw refusal('The series has no row of numbers.', 'Give rows of time and value.');
  const heading = cellsOf.slice(0, first).findLast((cells) => cells.length > 0) ?? [];
  const rows = cellsOf.flatMap((cells, at): DataRow | [] =>
    at < first || cells.length === 0
      ? []
      : { line: at + 1, time: cells.slice(0, -1).join(' '), value: cells.at(-1) ?? '' },
  );
  if (rows.length < 2) throw refusal('The series has one row only.', 'Give at least two.');

  const valueless = rows.find(({ time, value }) => time === '' && isLoneTime(value));
  if (valueless) unreadable(valueless, 'it has a time and no value');

  const read = numberReader(rows, delimiter);
  const values = rows.map(
    (row) => read(row.value) ?? unreadable(row, `"${row.value.slice(0, 40)}" is not a number`),
  );
  const times = timesOf(rows, given, heading.slice(0, -1).join(' '), read, window);
  const late = rows.find((_, at) => (times[at] ?? 0) <= (times[at - 1] ?? -Infinity));
  if (late) unreadable(late, 'its time is not after the one before');
  return { times, values, heading: heading.join(' ').toLowerCase() };
}

function unreadable(
  { line }: DataRow,
  cause: string,
  nextStep = 'Give each row one time and one value.',
): never {
  throw refusal(`Line ${line} of the series cannot be read: ${cause}.`, nextStep);
}

/** Between semicolons a comma is a decimal mark. Elsewhere 1,250 may be either, unless another value tells. */
function numberReader(rows: readonly DataRow[], delimiter: string): (text: string) => number | null {
  const withComma = rows.filter(({ value }) => value.includes(','));
  const [doubtful] = withComma;
  if (
    doubtful &&
    delimiter !== ';' &&
    withComma.every(({ value }) => /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(value))
  )
    unreadable(
      doubtful,
      `the comma in "${doubtful.value}" may mark decimals or thousands`,
      'Write decimals with a point, and no thousands mark.',
    );
  return (text) => readNumber(text.replace(',', '.'));
}

function timesOf(
  rows: readonly DataRow[],
  { interval_minutes, time_unit }: Reading,
  heading: string,
  read: (text: string) => number | null,
  { start, end }: { start: ModelTime; end: ModelTime },
): ModelTime[] {
  const each = (timeOf: (row: DataRow, at: number) => number | null): ModelTime[] =>
    rows.map((row, at) =>
      Math.round(
        timeOf(row, at) ??
          unreadable(
            row,
            row.time
              ? `"${row.time.slice(0, 40)}" is not a time like the first row's`
              : 'it has no time, or no value',
          ),
      ),
    );
  const sample = certain(rows[0]);
  if (sample.time === '') {
    if (interval_minutes === undefined)
      throw refusal('The series has values but no times.', 'Give its interval (`interval_minutes`).');
    return each(({ time }, at) => (time === '' ? start + 60 * interval_minutes * at : null));
  }
  if (read(sample.time) !== null) {
    const unit =
      time_unit ??
      (/\bmin/i.test(heading) ? 'minutes' : /\b(h|hrs?|hours?)\b/i.test(heading) ? 'hours' : undefined);
    if (!unit)
      throw refusal(
        "The series' times are plain numbers, which may be minutes or hours.",
        'Say which (`time_unit`), or write them as 0:05.',
      );
    return each(({ time }) =>
      finite(start + (read(time) ?? NaN) * (unit === 'hours' ? SECONDS_PER_HOUR : 60)),
    );
  }
  const elapsed = (text: string): number | null =>
    /^\d+:[0-5]\d(:[0-5]\d)?$/.test(text) ? readClock(text) : null;
  if (elapsed(sample.time) !== null) return each(({ time }) => finite(start + (elapsed(time) ?? NaN)));

  const dated = (text: string, isDayFirst: boolean): ModelTime | null => {
    const spelt = text
      .replace(DAY_OR_MONTH_FIRST, (_, a: string, __, b: string, year: string) =>
        [isDayFirst ? b : a, isDayFirst ? a : b, year.length === 4 ? year : nearestYear(year, start)].join(
          '/',
        ),
      )
      .replace(/^(\d{4})[/.-](\d\d?)[/.-](\d\d?)(?!\d)/, '$2/$3/$1');
    // A second column of values must not pass for an hour. Only HEC's dates are followed by one without a colon.
    return /\d{4}\s+\d+$/.test(spelt) && !/[a-z]{3}\d{4}\s+\d{4}$/i.test(spelt) ? null : readHecTime(spelt);
  };
  const readings = [false, true].map((isDayFirst) => rows.map(({ time }) => dated(time, isDayFirst)));
  const whole = readings.filter((times): times is ModelTime[] => !times.includes(null));
  const [monthFirst, dayFirst] = whole;
  if (!monthFirst) return each(({ time }) => dated(time, readings[0]?.indexOf(null) === 0));
  if (!dayFirst || monthFirst.every((time, at) => time === dayFirst[at])) return monthFirst;
  // Dates with points are day first wherever they are used.
  if (DAY_OR_MONTH_FIRST.exec(sample.time)?.[2] === '.') return dayFirst;
  const [fitting, other] = whole.filter((times) => times.some((time) => time >= start && time <= end));
  if (fitting && !other) return fitting;
  throw refusal(
    `The series' dates, such as ${sample.time}, may have the day or the month first.`,
    'Write them as 2024-06-01 13:05.',
  );
}

function nearestYear(digits: string, near: ModelTime): number {
  return Number(digits) + 100 * Math.round((new Date(1000 * near).getUTCFullYear() - Number(digits)) / 100);
}
