/**
 * Model time: seconds since 1970-01-01 00:00 on the model's own clock. It has no zone and no daylight
 * saving, so only the UTC methods of Date may touch it.
 */
export type ModelTime = number;

export const SECONDS_PER_HOUR = 3600;
export const SECONDS_PER_DAY = 86_400;
export const SECONDS_PER_WEEK = 7 * SECONDS_PER_DAY;

/** Null for a day that the calendar lacks. */
export function modelDate(year: number, month: number, day: number): ModelTime | null {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : null;
}

/** 2024-06-01T13:05:00 */
export function stamp(time: ModelTime): string {
  return new Date(Math.round(time) * 1000).toISOString().slice(0, -5);
}

/** The reverse of `stamp`. The time of day, or its seconds, may be left out. */
export function readStamp(text: string): ModelTime | null {
  const [, year, month, day, hours = 0, minutes = 0, seconds = 0] =
    /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d))?)?$/.exec(text) ?? [];
  const date = modelDate(Number(year), Number(month), Number(day));
  return date === null
    ? null
    : date + Number(hours) * SECONDS_PER_HOUR + Number(minutes) * 60 + Number(seconds);
}

/** "2024-06-01 13:05", with seconds only where there are any. */
export function readableStamp(text: string): string {
  return text.replace('T', ' ').replace(/:00$/, '');
}

/** "45 s", "1 h 30 min", "3 d 4 h": the two largest units. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const parts = [
    [Math.floor(whole / SECONDS_PER_DAY), 'd'],
    [Math.floor(whole / SECONDS_PER_HOUR) % 24, 'h'],
    [Math.floor(whole / 60) % 60, 'min'],
    [whole % 60, 's'],
  ] as const;
  const first = parts.findIndex(([count]) => count > 0);
  if (first < 0) return '0 s';
  return parts
    .slice(first, first + 2)
    .filter(([count]) => count > 0)
    .map(([count, unit]) => `${count} ${unit}`)
    .join(' ');
}

export const MONTHS = ['JAN', 'FEB', 'MAR', 'APR', 'MAY', 'JUN', 'JUL', 'AUG', 'SEP', 'OCT', 'NOV', 'DEC'];

export function stampOrNull(time: ModelTime | null | undefined): string | null {
  return typeof time === 'number' && Math.abs(time) < 1e12 ? stamp(time) : null;
}
