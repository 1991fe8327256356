import { bisectLeft } from 'd3';
import type { ModelTime } from './time.ts';

/** Values at a fixed step, as engines report them. */
export interface Series {
  /** The time of the first value. */
  start: ModelTime;
  stepSeconds: number;
  values: Float32Array;
}

export function timeAt(series: Omit<Series, 'values'>, index: number): ModelTime {
  return series.start + index * series.stepSeconds;
}

/** The earliest value of the largest magnitude in [from, to); -1 where none is a number. */
export function indexOfPeak(values: ArrayLike<number>, from = 0, to = values.length): number {
  return indexOfLargest(values, from, to, Math.abs);
}

/** The earliest highest value. A water level below the datum peaks here, not at its largest magnitude. */
export function indexOfMaximum(values: ArrayLike<number>, from = 0, to = values.length): number {
  return indexOfLargest(values, from, to, (value) => value);
}

export function indexOfMinimum(values: ArrayLike<number>, from = 0, to = values.length): number {
  return indexOfLargest(values, from, to, (value) => -value);
}

function indexOfLargest(
  values: ArrayLike<number>,
  from: number,
  to: number,
  measure: (value: number) => number,
): number {
  let [best, largest] = [-1, -Infinity];
  for (let index = from; index < to; index++) {
    const size = measure(values[index] ?? NaN);
    if (size > largest) {
      best = index;
      largest = size;
    }
  }
  return best;
}

/**
 * At most `count` indexes in [from, to), in order. Each stretch of the series keeps its highest and its
 * lowest value, so that peaks of either sign survive.
 */
export function decimate(values: ArrayLike<number>, count: number, from = 0, to = values.length): number[] {
  const length = Math.max(0, to - from);
  if (length <= count) return Array.from({ length }, (_, index) => from + index);
  const stretches = Math.floor(count / 2);
  const kept: number[] = [];
  for (let stretch = 0; stretch < stretches; stretch++) {
    const first = from + Math.floor((stretch * length) / stretches);
    const end = from + Math.floor(((stretch + 1) * length) / stretches);
    const extremes = [indexOfMinimum(values, first, end), indexOfMaximum(values, first, end)];
    kept.push(...new Set(extremes.map((index) => Math.max(index, first)).sort((a, b) => a - b)));
  }
  return kept;
}

export function joined(parts: readonly Float32Array[]): Float32Array<ArrayBuffer> {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Along straight lines between the entries, whose times ascend. */
export function interpolated(times: ArrayLike<number>, values: ArrayLike<number>, time: number): number {
  const next = Math.min(bisectLeft(times, time), times.length - 1);
  const [from = time, to = time] = [times[next - 1], times[next]];
  const [before = NaN, after = NaN] = [values[next - 1], values[next]];
  return to === time ? after : before + ((after - before) * (time - from)) / (to - from);
}

/** The area under a series, with straight lines between its points. */
export function areaUnder({
  times,
  values,
}: {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}): number {
  let area = 0;
  for (let at = 1; at < times.length; at++)
    area += (((values[at] ?? NaN) + (values[at - 1] ?? NaN)) / 2) * ((times[at] ?? 0) - (times[at - 1] ?? 0));
  return area;
}
