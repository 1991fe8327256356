import { cubeRoot, threeThirteenthsPower, twoThirdsPower } from '../numerics/powers';

// A circle below 4 % of its area, where its tables are too coarse (Reference Manual II, 5.1). With θ the angle that the
// water subtends, the fraction of the area is (θ - sin θ) / 2π. Each relation is inverted as a power series in its
// leading term, in place of an iteration.
export const SHALLOW_AREA: f64 = 0.04;
export const SHALLOW_FACTOR: f64 = 0.015;
/** Below these fractions EPA SWMM keeps the leading term alone, with 12π taken as 37.6911. */
const FILM_AREA: f64 = 1e-5;
export const FILM_FACTOR: f64 = 1e-6;
const FILM_CONSTANT: f64 = 37.6911;

/** t (1 + a t² + b t⁴ + …), summed in pairs so that the terms need not wait for one another. */
// @inline
function oddSeries(t: f64, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64, g: f64): f64 {
  const s = t * t;
  const q = s * s;
  return t * (1 + a * s + q * (b + c * s) + q * q * (d + e * s + q * (f + g * s)));
}

export function angleOfArea(fraction: f64): f64 {
  return oddSeries(
    cubeRoot(12 * Math.PI * fraction),
    1.0 / 60,
    1.0 / 1400,
    1.0 / 25200,
    2.4930426716e-6,
    1.683039183e-7,
    1.19116679e-8,
    8.7168609e-10,
  );
}

// @inline
export function angleOfFactor(fraction: f64): f64 {
  return oddSeries(
    threeThirteenthsPower(124.479686 * fraction),
    1.0 / 52,
    9.474499859e-4,
    6.065419897e-5,
    4.40052687e-6,
    3.4365379e-7,
    2.817323e-8,
    2.39076e-9,
  );
}

/** sin²(θ/4). */
// @inline
export function depthOfAngle(angle: f64): f64 {
  return (
    (angle / 8) *
    oddSeries(
      angle / 2,
      -1.0 / 12,
      1.0 / 360,
      -1.0 / 20160,
      1.0 / 1814400,
      -1.0 / 239500800,
      1.0 / 43589145600,
      0,
    )
  );
}

export function shallowDepth(fraction: f64): f64 {
  return fraction <= FILM_AREA
    ? twoThirdsPower(FILM_CONSTANT * fraction) / 16
    : depthOfAngle(angleOfArea(fraction));
}

export function shallowFactor(fraction: f64): f64 {
  if (fraction <= FILM_AREA) return Math.pow(FILM_CONSTANT * fraction, 13.0 / 9) / 124.4797;
  return fraction * twoThirdsPower((2 * Math.PI * fraction) / angleOfArea(fraction));
}

export function shallowAreaOfFactor(fraction: f64): f64 {
  if (fraction <= FILM_FACTOR) {
    const leading = threeThirteenthsPower(124.4797 * fraction);
    return (leading * leading * leading) / FILM_CONSTANT;
  }
  const angle = angleOfFactor(fraction);
  return (
    ((angle * angle) / (12 * Math.PI)) *
    oddSeries(
      angle,
      -1.0 / 20,
      1.0 / 840,
      -1.0 / 60480,
      1.0 / 6652800,
      -1.0 / 1037836800,
      1.0 / 217945728000,
      0,
    )
  );
}

/** Of a circular segment of the given height. */
export function segmentAngle(radius: f64, height: f64): f64 {
  return 2 * Math.acos(1 - height / radius);
}

export function segmentArea(radius: f64, height: f64): f64 {
  const angle = segmentAngle(radius, height);
  return 0.5 * radius * radius * (angle - Math.sin(angle));
}

export function chordOf(radius: f64, height: f64): f64 {
  return 2 * sqrt(height * (2 * radius - height));
}
