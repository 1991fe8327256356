import { signOf } from './basics';

const MOST_ITERATIONS = 60;

export let gradient: f64 = 0;

/** How a function that `newton` solves returns its value and its derivative. */
// @inline
export function withGradient(value: f64, derivative: f64): f64 {
  gradient = derivative;
  return value;
}

/** Newton's method, halving the bracket where a step would leave it or gain too little. NaN if it does not settle. */
export function newton(
  residual: (x: f64) => f64,
  negativeAt: f64,
  positiveAt: f64,
  guess: f64,
  tolerance: f64,
): f64 {
  let x = guess;
  let step = abs(positiveAt - negativeAt);
  let stepBefore = step;
  let value = residual(x);
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const leaves = ((x - positiveAt) * gradient - value) * ((x - negativeAt) * gradient - value) >= 0;
    const halves = leaves || abs(2 * value) > abs(stepBefore * gradient);
    stepBefore = step;
    step = halves ? 0.5 * (positiveAt - negativeAt) : value / gradient;
    x = halves ? negativeAt + step : x - step;
    if (abs(step) < tolerance) return x;
    value = residual(x);
    if (value < 0) negativeAt = x;
    else positiveAt = x;
  }
  return NaN;
}

/** Ridders' method (1979). Far below zero where the ends do not bracket a root. */
export function ridders(residual: (x: f64) => f64, low: f64, high: f64, tolerance: f64): f64 {
  let atLow = residual(low);
  let atHigh = residual(high);
  if (atLow === 0) return low;
  if (atHigh === 0) return high;
  if (!(atLow * atHigh < 0)) return -1e20;
  let root = 0.5 * (low + high);
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const middle = 0.5 * (low + high);
    const atMiddle = residual(middle);
    const spread = sqrt(atMiddle * atMiddle - atLow * atHigh);
    if (spread === 0) break;
    const next = middle + ((middle - low) * signOf(atLow - atHigh) * atMiddle) / spread;
    if (abs(next - root) <= tolerance) break;
    root = next;
    const atRoot = residual(root);
    if (atMiddle * signOf(atRoot) < 0) {
      low = middle;
      atLow = atMiddle;
    }
    if (atLow * signOf(atRoot) < 0) {
      high = root;
      atHigh = atRoot;
    } else {
      low = root;
      atLow = atRoot;
    }
    if (abs(high - low) <= tolerance) break;
  }
  return root;
}
