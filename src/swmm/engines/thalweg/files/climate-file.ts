import { certain } from '../../../../core/errors.ts';
import { textLines } from '../../../../core/text.ts';
import { modelDate, type ModelTime, SECONDS_PER_DAY, stamp } from '../../../../core/time.ts';
import { MILLIMETRES_PER_INCH } from '../../../../core/units.ts';
import { filled } from '../load/records.ts';

export type TemperatureScale = 'C10' | 'C' | 'F';
type Element = 'maximum' | 'minimum' | 'evaporation' | 'wind';

/** By day: °F, the model's depth, and miles an hour. */
export type ClimateRecord = Map<ModelTime, Partial<Record<Element, number>>>;
type Note = (year: unknown, month: unknown, day: unknown, element: Element, value: number | null) => void;

const ELEMENTS: Partial<Record<string, Element>> = {
  TMAX: 'maximum',
  TMIN: 'minimum',
  EVAP: 'evaporation',
  WDMV: 'wind',
  AWND: 'wind',
  '001': 'maximum',
  '002': 'minimum',
  151: 'evaporation',
};
const OWN_LINE = /^\s*\S+\s+(\d+)\s+(\d+)\s+(\d+)\s+(\S.*)/;
const MILES_PER_KILOMETRE = 0.62137;

const fromCelsius = (degrees: number): number => 1.8 * degrees + 32;

/** Reads any of the formats of the User's Manual, 11.4. Null for a file in none of them. */
export function readClimateFile(
  bytes: Uint8Array,
  metric: boolean,
  scale: TemperatureScale,
): ClimateRecord | null {
  const lines = textLines(bytes);
  const record: ClimateRecord = new Map();
  const note: Note = (year, month, date, element, value) => {
    const day = modelDate(Number(year), Number(month), Number(date));
    if (day !== null)
      record.set(day, { ...record.get(day), ...(Number.isFinite(value) && { [element]: value }) });
  };
  const depth = (millimetres: number): number => millimetres / (metric ? 1 : MILLIMETRES_PER_INCH);
  const heading = lines
    .slice(0, 5)
    .find((line) => line.includes('DATE') && /TMIN|TMAX|EVAP|WDMV|AWND/.test(line));
  for (const line of lines) {
    if (heading) globalLine(line, heading, scale, depth, note);
    else if (/^DLY.{20}9999/.test(line)) tapeLine(line, depth, note);
    else if (line.length >= 232 && /^\S{16}/.test(line)) canadianLine(line, depth, note);
    else {
      const [, year, month, day, rest] = OWN_LINE.exec(line) ?? [];
      rest?.split(/\s+/, 4).forEach((text, at) => {
        const value = text.startsWith('*') ? NaN : parseFloat(text);
        note(
          year,
          month,
          day,
          certain((['maximum', 'minimum', 'evaporation', 'wind'] as const)[at]),
          metric && at < 2 ? fromCelsius(value) : value,
        );
      });
    }
  }
  return record.size > 0 ? record : null;
}

/** NCEI's GHCN-Daily, whose values stand under their headings. */
function globalLine(
  line: string,
  heading: string,
  scale: TemperatureScale,
  depth: (millimetres: number) => number,
  note: Note,
): void {
  const [, year, month, day] = /^\s*(\d{4})(\d\d)(\d\d)/.exec(line.slice(heading.indexOf('DATE'))) ?? [];
  for (const name of ['TMAX', 'TMIN', 'EVAP', heading.includes('WDMV') ? 'WDMV' : 'AWND']) {
    const given = heading.includes(name)
      ? parseFloat(line.slice(heading.indexOf(name)).trimStart().slice(0, 8))
      : NaN;
    const whole = scale === 'C10' && name !== 'WDMV' ? given / 10 : given;
    const isUs = scale === 'F';
    let value = isUs ? whole : fromCelsius(whole);
    if (name === 'EVAP') value = depth(whole * (isUs ? MILLIMETRES_PER_INCH : 1));
    else if (name === 'WDMV') value = (whole * (isUs ? 1 : MILES_PER_KILOMETRE)) / 24;
    else if (name === 'AWND') value = whole * (isUs ? 1 : 3.6 * MILES_PER_KILOMETRE);
    note(year, month, day, certain(ELEMENTS[name]), Math.abs(given) < 9999 ? value : null);
  }
}

/** NCDC's DSI-3200: one element of one month a line. */
function tapeLine(line: string, depth: (millimetres: number) => number, note: Note): void {
  const element = ELEMENTS[line.slice(11, 15)];
  for (let at = 30; element && at + 12 <= line.length; at += 12) {
    const size = Number(line.slice(at + 5, at + 10));
    const given = line[at + 4] === '-' ? -size : size;
    const value =
      element === 'evaporation'
        ? depth((given / 100) * MILLIMETRES_PER_INCH)
        : element === 'wind'
          ? given / 24
          : given;
    note(
      line.slice(17, 21),
      line.slice(21, 23),
      line.slice(at, at + 2),
      element,
      size !== 99_999 && /[01]/.test(line.charAt(at + 11)) ? value : null,
    );
  }
}

/** Environment Canada's DLY02 and DLY04, in tenths. */
function canadianLine(line: string, depth: (millimetres: number) => number, note: Note): void {
  const element = ELEMENTS[line.slice(13, 16)];
  for (let day = 1; element && day <= 31; day++) {
    const at = 9 + 7 * day;
    const size = parseInt(line.slice(at + 1, at + 6));
    const value =
      element === 'evaporation' ? depth(size / 10) : fromCelsius((line[at] === '-' ? -size : size) / 10);
    note(line.slice(7, 11), line.slice(11, 13), day, element, size === 99_999 ? null : value);
  }
}

/** A day without a value keeps that of the day before. Null where the record has nothing of the first month. */
export function dailyWeather(
  record: ClimateRecord,
  first: ModelTime,
  days: number,
): Record<Element, number[]> | null {
  const month = stamp(first).slice(0, 7);
  if (![...record.keys()].some((day) => stamp(day).startsWith(month))) return null;
  const column = (element: Element, last: number): number[] =>
    filled(days).map((_, day) => (last = record.get(first + day * SECONDS_PER_DAY)?.[element] ?? last));
  return {
    maximum: column('maximum', 70),
    minimum: column('minimum', 70),
    evaporation: column('evaporation', 0),
    wind: column('wind', 0),
  };
}
