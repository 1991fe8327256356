import { readNumber } from '../../core/numbers.ts';
import { modelDate, type ModelTime, MONTHS, SECONDS_PER_HOUR, stamp } from '../../core/time.ts';

/** Thirty thousand years: past any model, and inside what a date can hold. */
const LONGEST_SECONDS = 1e12;

/** Month first, as SWMM reads every date: 6/1/2024, 06-01-2024 or Jun-01-2024. */
export function readDate(token: string | undefined): ModelTime | null {
  const [, month = '', day, year] = /^(\d+|[a-z]{3})[/-](\d+)[/-](\d{1,4})(?!\d)/i.exec(token ?? '') ?? [];
  if (day === undefined) return null;
  return modelDate(Number(year), Number(month) || MONTHS.indexOf(month.toUpperCase()) + 1, Number(day));
}

/** A moment as SWMM's date and time of day. */
export function swmmMoment(time: ModelTime): [date: string, clock: string] {
  const [year = '', month = '', day = '', clock = ''] = stamp(time).split(/[-T]/);
  return [`${month}/${day}/${year}`, clock];
}

/** Seconds, from decimal hours or from hours:minutes[:seconds]. Hours may pass 24. */
export function readClock(token: string | undefined): number | null {
  const [, hours, minutes = 0, seconds = 0] = /^(\d+):(\d+)?(?::(\d+))?/.exec(token ?? '') ?? [];
  const clock =
    (readNumber(token) ?? Number(hours)) * SECONDS_PER_HOUR + Number(minutes) * 60 + Number(seconds);
  return Math.abs(clock) < LONGEST_SECONDS ? clock : null;
}
