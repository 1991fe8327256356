import { Curve } from '../model/tables';
import { most } from './basics';

/** The point that starts the segment holding x, where x lies above the first point and not above the last. */
export function segmentOf(curve: Curve, x: f64): i32 {
  const xs = curve.x;
  let at = curve.cursor;
  while (x > xs[at + 1]) at++;
  while (x <= xs[at]) at--;
  curve.cursor = at;
  return at;
}

// @inline
export function slopeOf(curve: Curve, at: i32): f64 {
  return (curve.y[at + 1] - curve.y[at]) / (curve.x[at + 1] - curve.x[at]);
}

/** Level beyond its ends. */
export function valueAt(curve: Curve, x: f64): f64 {
  const last = curve.x.length - 1;
  if (last < 0) return 0;
  if (!(x > curve.x[0])) return curve.y[0];
  if (x > curve.x[last]) return curve.y[last];
  const at = segmentOf(curve, x);
  return curve.y[at] + (x - curve.x[at]) * slopeOf(curve, at);
}

/** Zero beyond its ends. */
export function valueWithin(curve: Curve, x: f64): f64 {
  const last = curve.x.length - 1;
  return last < 1 || x < curve.x[0] || x > curve.x[last] ? 0 : valueAt(curve, x);
}

/** From the origin to its first point, and on past its last if it is rising there. */
export function valueExtended(curve: Curve, x: f64): f64 {
  const last = curve.x.length - 1;
  if (last < 0) return 0;
  if (x <= curve.x[0] && curve.x[0] > 0) return (x / curve.x[0]) * curve.y[0];
  if (x <= curve.x[last] || last === 0) return valueAt(curve, x);
  return curve.y[last] + most(slopeOf(curve, last - 1), 0) * (x - curve.x[last]);
}

/** The value of the first point beyond x. */
export function stepAt(curve: Curve, x: f64): f64 {
  const last = curve.x.length - 1;
  let at = 0;
  while (at < last && x >= curve.x[at]) at++;
  return last < 0 ? 0 : curve.y[at];
}

export function slopeAt(curve: Curve, x: f64): f64 {
  const last = curve.x.length - 1;
  if (last < 1 || x > curve.x[last]) return 0;
  return slopeOf(curve, x > curve.x[0] ? segmentOf(curve, x) : 0);
}
