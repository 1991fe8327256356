import { most } from './basics';

const TOLERANCE: f64 = 0.0001;
const MOST_STEPS = 10000;

// @inline
function times(weight: f64, pair: v128): v128 {
  return f64x2.mul(f64x2.splat(weight), pair);
}

// @inline
function plus(sum: v128, weight: f64, pair: v128): v128 {
  return f64x2.add(sum, times(weight, pair));
}

// @inline
export function firstOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0);
}

// @inline
export function secondOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 1);
}

/** One or two equations over `duration`, by Cash and Karp's fifth-order Runge-Kutta pair (1990) with its step controlled. */
export function integrate(start: v128, duration: f64, rates: (state: v128) => v128): v128 {
  let state = start;
  let time = 0.0;
  let h = duration;
  for (let step = 0; step < MOST_STEPS; step++) {
    const k1 = rates(state);
    const scale = f64x2.add(f64x2.add(f64x2.abs(state), f64x2.abs(times(h, k1))), f64x2.splat(1e-30));
    if (time + h > duration) h = duration - time;
    let error: f64;
    for (;;) {
      const k2 = rates(plus(state, 0.2 * h, k1));
      const k3 = rates(plus(state, h, plus(times(0.075, k1), 0.225, k2)));
      const k4 = rates(plus(state, h, plus(plus(times(0.3, k1), -0.9, k2), 1.2, k3)));
      const k5 = rates(
        plus(state, h, plus(plus(plus(times(-11.0 / 54, k1), 2.5, k2), -70.0 / 27, k3), 35.0 / 27, k4)),
      );
      const early = plus(plus(times(1631.0 / 55296, k1), 175.0 / 512, k2), 575.0 / 13824, k3);
      const k6 = rates(plus(state, h, plus(plus(early, 44275.0 / 110592, k4), 253.0 / 4096, k5)));
      const fifth = plus(
        plus(plus(times(37.0 / 378, k1), 250.0 / 621, k3), 125.0 / 594, k4),
        512.0 / 1771,
        k6,
      );
      const partial = plus(plus(times(2825.0 / 27648, k1), 18575.0 / 48384, k3), 13525.0 / 55296, k4);
      const fourth = plus(plus(partial, 277.0 / 14336, k5), 0.25, k6);
      const errors = f64x2.abs(f64x2.div(times(h, f64x2.sub(fifth, fourth)), scale));
      error = most(firstOf(errors), secondOf(errors)) / TOLERANCE;
      if (!(error > 1)) {
        state = plus(state, h, fifth);
        break;
      }
      h *= most(0.9 / sqrt(sqrt(error)), 0.1);
      if (time + h === time) return start;
    }
    time += h;
    if (time >= duration) return state;
    h *= error > 1.89e-4 ? 0.9 * Math.pow(error, -0.2) : 5;
  }
  return start;
}
