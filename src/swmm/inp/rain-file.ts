import { textLines } from '../../core/text.ts';
import { modelDate, type ModelTime, SECONDS_PER_DAY, SECONDS_PER_HOUR } from '../../core/time.ts';
import { MILLIMETRES_PER_INCH } from '../../core/units.ts';
import type { InputRecord } from './grammar.ts';
import { fold, matchKeyword } from './keywords.ts';
import { readClock, readDate } from './values.ts';

type FileGauge = Extract<InputRecord<'RAINGAGES'>, { form: 'FILE' }>;

/** What a rain file holds for one gauge. Each depth falls in the interval that starts at its time. */
export interface RainFile {
  times: ModelTime[];
  /** As 32-bit floats, which is how the engine keeps them. */
  inches: number[];
  intervalSeconds: number;
  missingPeriods: number;
  /** SWMM's error number, and the line at fault. The record stops there. */
  fault: { code: 318 | 319; line: string } | null;
}

/** One reading of a weather service, in inches, stamped at the end of its interval. */
interface Reading {
  day: ModelTime;
  seconds: number;
  /** Null where it is missing. */
  inches: number | null;
  /** "a" opens a period of which only the total is known, and "A" gives that total. */
  flag: string;
}

interface ServiceFormat {
  intervalSeconds: number;
  read(line: string): Reading[];
}

/** The engine looks this far for a line whose format it knows. */
const HEADER_LINES = 5;
const ELEMENT_SECONDS: Partial<Record<string, number>> = { HPCP: 3600, QPCP: 900, QGAG: 900 };
const STATION_LINE = /^\s*(\S+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+([-+]?[\d.]+(?:e[-+]?\d+)?)/i;

/** NCDC's day records (DSI-3240 and 3260): on tape, or parted by spaces or commas, with or without the station's name. */
const NCDC_DAY_FORMS = [
  { head: /^\S{3}\d{8}(?<element>\w{4})..(?<year>\d{4})(?<month>\d\d)(?<day>\d{4})\d{3}/, width: 12 },
  {
    head: /^\d{6}[ ,](?:.{30}[ ,])?\d\d[ ,](?<element>\w{4})[ ,]..[ ,](?<year>\d{4})[ ,](?<month>\d\d)[ ,](?<day>\d\d)/,
    width: 16,
  },
];

/** Reads any of the formats of the User's Manual, 11.3. */
export function readRainFile(bytes: Uint8Array, gauge: FileGauge): RainFile {
  const lines = textLines(bytes);
  const file: RainFile = {
    times: [],
    inches: [],
    intervalSeconds: Math.round(readClock(gauge.interval) ?? 0),
    missingPeriods: 0,
    fault: null,
  };
  const firstDay = readDate(gauge.start_date ?? undefined) ?? -Infinity;
  for (const line of lines.slice(0, HEADER_LINES)) {
    const format = ncdcDays(line) ?? ncdcOnline(line, lines[0] ?? '') ?? canadian(line);
    if (format)
      return serviceRecord({ ...file, intervalSeconds: format.intervalSeconds }, lines, format, firstDay);
    if (STATION_LINE.test(line)) return stationRecord(file, lines, gauge, firstDay);
  }
  return { ...file, fault: { code: 319, line: lines[0] ?? '' } };
}

/** Lines of station, year, month, day, hour, minute and value, in the gauge's own form and units. */
function stationRecord(file: RainFile, lines: string[], gauge: FileGauge, firstDay: ModelTime): RainFile {
  const { fround } = Math;
  const toInches = fround(matchKeyword(gauge.rain_units, ['MM']) ? 1 / MILLIMETRES_PER_INCH : 1);
  const station = fold(gauge.station);
  let total = 0;
  for (const line of lines) {
    const [, name = '', year, month, date, hour, minute, text] = STATION_LINE.exec(line) ?? [];
    const day = fold(name) === station ? modelDate(Number(year), Number(month), Number(date)) : null;
    if (day === null || day < firstDay) continue;
    const time = day + Number(hour) * SECONDS_PER_HOUR + Number(minute) * 60;
    if (time <= (file.times.at(-1) ?? -Infinity)) return { ...file, fault: { code: 318, line } };
    const value = fround(Number(text));
    let depth = value;
    if (gauge.format === 'INTENSITY') depth = fround(fround(value * file.intervalSeconds) / SECONDS_PER_HOUR);
    else if (gauge.format === 'CUMULATIVE' && value >= total) depth = fround(value - total);
    total = value;
    file.times.push(time);
    file.inches.push(fround(depth * toInches));
  }
  return file;
}

function serviceRecord(
  file: RainFile,
  lines: string[],
  format: ServiceFormat,
  firstDay: ModelTime,
): RainFile {
  const step = file.intervalSeconds;
  let opened: ModelTime | null = null;
  for (const line of lines) {
    for (const { day, seconds, inches, flag } of format.read(line)) {
      if (day < firstDay) continue;
      const time = day + seconds;
      if (flag === 'a') opened = time;
      if (flag === 'a' || (flag === 'A' && opened === null)) continue;
      const from = flag === 'A' ? (opened ?? time) : time;
      const periods = Math.floor((time - from) / step) + 1;
      if (flag === 'A') opened = null;
      if (inches === null) file.missingPeriods += periods;
      for (let period = 0; inches !== null && inches > 0 && period < periods; period++) {
        file.times.push(from + (period - 1) * step);
        file.inches.push(Math.fround(inches / periods));
      }
    }
  }
  return file;
}

function ncdcReading(
  day: ModelTime,
  hour: string,
  minute: string,
  hundredths: number,
  flag: string,
): Reading {
  const isMissing = hundredths >= (flag === 'A' ? 99_999 : 9999) || /[[\]{}M]/.test(flag);
  return {
    day,
    seconds: Number(hour) * SECONDS_PER_HOUR + Number(minute) * 60,
    inches: isMissing ? null : hundredths / 100,
    flag,
  };
}

function ncdcDays(sample: string): ServiceFormat | undefined {
  const form = NCDC_DAY_FORMS.find(({ head }) => head.test(sample));
  const intervalSeconds = ELEMENT_SECONDS[form?.head.exec(sample)?.groups?.element ?? ''];
  if (!form || !intervalSeconds) return undefined;
  const read = (line: string): Reading[] => {
    const head = form.head.exec(line);
    const day = modelDate(Number(head?.groups?.year), Number(head?.groups?.month), Number(head?.groups?.day));
    const readings: Reading[] = [];
    for (let at = head?.[0].length ?? 0; day !== null && at < line.length; at += form.width) {
      const [, hour = '25', minute = '', value, flag = ''] =
        /^[ ,]*(\d\d)(\d\d)[ ,]*(-?\d{1,6}),? *(\S?)/.exec(line.slice(at, at + form.width)) ?? [];
      // Hour 25 holds the day's total.
      if (Number(hour) >= 25) break;
      readings.push(ncdcReading(day, hour, minute, Number(value), flag));
    }
    return readings;
  };
  return { intervalSeconds, read };
}

/** Climate Data Online: a heading, then a reading a line, in hundredths or, with a point, in inches. */
function ncdcOnline(sample: string, heading: string): ServiceFormat | undefined {
  const element = /[HQ]PCP/.exec(heading);
  const intervalSeconds = ELEMENT_SECONDS[element?.[0] ?? ''];
  if (!/^\s*COOP:\d/.test(sample) || !element || !intervalSeconds) return undefined;
  const read = (line: string): Reading[] => {
    const [, year, month, date, hour = '', minute = ''] =
      /(\d{4})(\d\d)(\d\d) (\d\d):(\d\d)/.exec(line) ?? [];
    const [, value, flag = ''] = /^\s*(-?[\d.]+)\s*(\S?)/.exec(line.slice(element.index)) ?? [];
    const day = modelDate(Number(year), Number(month), Number(date));
    if (day === null || value === undefined) return [];
    return [
      ncdcReading(day, hour, minute, Math.round(Number(value) * (value.includes('.') ? 100 : 1)), flag),
    ];
  };
  return { intervalSeconds, read };
}

/** Environment Canada's HLY and FIF records: a day a line, in tenths of a millimetre. The older HLY drops the millennium. */
function canadian(sample: string): ServiceFormat | undefined {
  const head = [/^\d{7}(\d{3})(\d\d)(\d\d)(123)/, /^\d{7}(\d{4})(\d\d)(\d\d)(123|159)/].find((each) =>
    each.test(sample),
  );
  if (!head || sample.length < 184) return undefined;
  const element = head.exec(sample)?.[4];
  const intervalSeconds = element === '159' ? 900 : SECONDS_PER_HOUR;
  const read = (line: string): Reading[] => {
    const [whole = '', year = '', month, date, found] = head.exec(line) ?? [];
    const millennium = year.length === 4 ? 0 : Number(year) < 100 ? 2000 : 1000;
    const day = modelDate(millennium + Number(year), Number(month), Number(date));
    if (day === null || found !== element) return [];
    return Array.from({ length: SECONDS_PER_DAY / intervalSeconds }, (_, at) => {
      const tenths = parseInt(line.slice(whole.length + 7 * at, whole.length + 7 * at + 6)) || 0;
      return {
        day,
        seconds: at * intervalSeconds,
        inches: tenths === -99_999 ? null : tenths / 10 / MILLIMETRES_PER_INCH,
        flag: '',
      };
    });
  };
  return { intervalSeconds, read };
}
