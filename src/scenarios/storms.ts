import { cumsum } from 'd3';
import { formatNumber, significant } from '../core/numbers.ts';
import { refusal } from './bad-edit.ts';
import type { EditOf } from './edits.ts';
import distributions from './scs-distributions.json' with { type: 'json' };

/** The depth that falls in each interval from the start. */
export interface Hyetograph {
  intervalSeconds: number;
  depths: number[];
}

const SCS_STEP_MINUTES = 6;
const DAY_MINUTES = 1440;

/**
 * Keifer and Chu's storm: every stretch about the peak, split as the peak splits the whole, holds the depth that the
 * IDF curve gives for that duration. The peak's block is placed so that this holds for it too.
 */
export function chicagoStorm({
  a,
  b,
  c,
  hours,
  peak_position,
  interval_minutes = 5,
}: EditOf<'chicago_storm'>): Hyetograph {
  const count = intervalsIn(60 * hours, interval_minutes);
  const duration = count * interval_minutes;
  if ((1 - c) * duration + b <= 0) {
    throw refusal(
      `With b = ${b} and c = ${c}, the IDF curve gives less rain in ${hours} h than in a shorter storm.`,
      'Check the coefficients, or shorten the storm to the range that they were fitted for.',
    );
  }
  const depthIn = (minutes: number): number => (minutes <= 0 ? 0 : (a * minutes) / 60 / (minutes + b) ** c);
  const before = Math.min(count - 1, Math.floor(peak_position * count + 1e-9));
  const after = count - 1 - before;
  const peak = depthIn(interval_minutes);
  // A side's blocks share the rain that longer storms add, in proportion to that side's length.
  const side = (blocks: number): number[] =>
    Array.from({ length: blocks }, (_, at) => {
      const span = (step: number): number => interval_minutes * (1 + ((count - 1) * step) / blocks);
      return (blocks / (count - 1)) * (depthIn(span(at + 1)) - depthIn(span(at)));
    });
  return {
    intervalSeconds: Math.round(60 * interval_minutes),
    depths: [...side(before).reverse(), peak, ...side(after)],
  };
}

export function scsStorm({
  distribution,
  depth,
  interval_minutes = SCS_STEP_MINUTES,
}: EditOf<'scs_storm'>): Hyetograph {
  const shares = distributions[distribution];
  const totals = [0, ...cumsum(shares)];
  const fallenBy = (minutes: number): number => {
    const step = Math.floor(minutes / SCS_STEP_MINUTES);
    return (
      (depth * ((totals[step] ?? 0) + (shares[step] ?? 0) * (minutes / SCS_STEP_MINUTES - step))) / 10_000
    );
  };
  return {
    intervalSeconds: Math.round(60 * interval_minutes),
    depths: Array.from(
      { length: intervalsIn(DAY_MINUTES, interval_minutes) },
      (_, at) => fallenBy((at + 1) * interval_minutes) - fallenBy(at * interval_minutes),
    ),
  };
}

function intervalsIn(minutes: number, interval: number): number {
  const count = significant(minutes / interval);
  if (Number.isInteger(interval) && Number.isInteger(count)) return count;
  throw refusal(
    `A storm of ${formatNumber(minutes)} minutes cannot be cut into intervals of ${interval}.`,
    'Give a whole number of minutes that divides it (`interval_minutes`).',
  );
}
