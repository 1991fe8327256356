export const GRAVITY: f64 = 32.2;
/** Manning's constant for feet. Overland flow takes 1.49. */
export const MANNING: f64 = 1.486;
export const LITRES_PER_CUBIC_FOOT: f64 = 28.317;
/** A depth, area or flow too small to route. */
export const TRACE: f64 = 0.0001;
export const TINY: f64 = 1e-6;
export const NOTHING: f64 = 1e-10;
export const HUGE: f64 = 1e10;
/** Cubic feet a second that count as flow in the statistics. */
export const NOTICEABLE_FLOW: f64 = 0.001;
/** 0.001 inches an hour. */
export const NOTICEABLE_RUNOFF: f64 = 2.31481e-8;

// WebAssembly's scalar min and max pay for their care of NaN and -0; these are one instruction each.
// @inline
export function least(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(b), f64x2.splat(a)), 0);
}

// @inline
export function most(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(b), f64x2.splat(a)), 0);
}

// @inline
export function within(value: f64, low: f64, high: f64): f64 {
  return least(most(value, low), high);
}

/** 1 at zero. */
// @inline
export function signOf(value: f64): f64 {
  return value < 0 ? -1 : 1;
}

// @inline
export function mix(from: f64, to: f64, share: f64): f64 {
  return (1 - share) * from + share * to;
}
