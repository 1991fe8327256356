import { Family, Section } from '../model/section';
import { least, mix, most } from '../numerics/basics';
import { twoThirdsPower } from '../numerics/powers';
import { newton, withGradient } from '../numerics/roots';
import { areaAt, radiusAt, trapezoidWidth, widthAt } from './by-depth';
import {
  angleOfArea,
  depthOfAngle,
  SHALLOW_AREA,
  SHALLOW_FACTOR,
  shallowAreaOfFactor,
  shallowDepth,
  shallowFactor,
} from './circle';
import { gradientIn, lookBack, lookUp } from './tables';

// Depth and section factor for an area, and the area for a factor (Reference Manual II, 5.1 and 5.5).

function circleDepth(s: Section, fraction: f64): f64 {
  if (fraction <= 0) return 0;
  return fraction < SHALLOW_AREA ? shallowDepth(fraction) : lookUp(s.depths, fraction);
}

function circleFactor(s: Section, fraction: f64): f64 {
  return fraction < SHALLOW_AREA ? shallowFactor(fraction) : lookUp(s.factors, fraction);
}

function segmentHeight(s: Section, area: f64): f64 {
  return 2 * s.radius * circleDepth(s, area / (Math.PI * s.radius * s.radius));
}

// @inline
function trapezoidDepth(s: Section, area: f64): f64 {
  if (s.sideSlope === 0) return area / s.bottomWidth;
  return (sqrt(s.bottomWidth * s.bottomWidth + 4 * s.sideSlope * area) - s.bottomWidth) / (2 * s.sideSlope);
}

export function depthOfArea(s: Section, area: f64): f64 {
  switch (s.family) {
    case Family.Tabulated: {
      const fraction = area / s.fullArea;
      if (s.isCircle) return s.fullDepth * circleDepth(s, fraction);
      return s.fullDepth * (s.depths.length ? lookUp(s.depths, fraction) : lookBack(s.areas, fraction));
    }
    case Family.Trapezoid:
      return trapezoidDepth(s, area);
    case Family.Parabola:
    case Family.PowerLaw:
      return Math.pow(area / s.coefficient, 1 / (s.exponent + 1));
    case Family.FilledCircle:
      return segmentHeight(s, area + s.partArea) - s.partDepth;
    case Family.VeeBottom:
    case Family.RoundBottom:
      if (area > s.partArea) return s.partDepth + (area - s.partArea) / s.maxWidth;
      return s.family === Family.VeeBottom ? sqrt(area / s.sideSlope) : segmentHeight(s, area);
    case Family.RoundTop:
      return area <= s.fullArea - s.partArea
        ? area / s.maxWidth
        : s.fullDepth - segmentHeight(s, s.fullArea - area);
    default:
      return 0;
  }
}

export function radiusOfArea(s: Section, area: f64): f64 {
  const depth = depthOfArea(s, area);
  return radiusAt(s, depth, s.family === Family.FilledCircle ? areaAt(s, depth) : area);
}

export function factorOfArea(s: Section, area: f64): f64 {
  if (area <= 0) return 0;
  const fraction = area / s.fullArea;
  if (s.isCircle) return s.fullFactor * circleFactor(s, fraction);
  if (s.family === Family.Tabulated && s.factors.length) return s.fullFactor * lookUp(s.factors, fraction);
  if (s.lidFrom > 0 && fraction > s.lidFrom)
    return mix(s.maxFactor, s.fullFactor, (fraction - s.lidFrom) / (1 - s.lidFrom));
  if (s.family === Family.RoundBottom && area <= s.partArea) {
    const circle = Math.PI * s.radius * s.radius;
    return circle * twoThirdsPower(s.radius / 2) * circleFactor(s, area / circle);
  }
  return area * twoThirdsPower(radiusOfArea(s, area));
}

// @inline
function gradientFrom(radius: f64, perimeterPerArea: f64): f64 {
  return (5.0 / 3 - (2.0 / 3) * perimeterPerArea * radius) * twoThirdsPower(radius);
}

/** How the section factor grows with area. */
function factorGradient(s: Section, area: f64): f64 {
  const fraction = area / s.fullArea;
  const isWet = fraction > 1e-30;
  if (s.isCircle && fraction < SHALLOW_AREA) {
    if (!isWet) return 1e-30;
    const angle = angleOfArea(fraction);
    return gradientFrom((2 * area) / (angle * s.fullDepth), 2 / (s.fullDepth * depthOfAngle(2 * angle)));
  }
  if (s.family === Family.Tabulated && s.factors.length)
    return (gradientIn(s.factors, fraction) * s.fullFactor) / s.fullArea;
  if (s.lidFrom > 0 && fraction > s.lidFrom)
    return (s.fullFactor - s.maxFactor) / ((1 - s.lidFrom) * s.fullArea);
  const isUpright =
    s.family === Family.RoundTop
      ? area <= s.fullArea - s.partArea
      : (s.family === Family.VeeBottom || s.family === Family.RoundBottom) && area > s.partArea;
  if (isWet && isUpright) return gradientFrom(radiusOfArea(s, area), 2 / s.maxWidth);
  if (isWet && (s.family === Family.Trapezoid || s.family === Family.VeeBottom)) {
    const depth = depthOfArea(s, area);
    return gradientFrom(radiusAt(s, depth, area), s.wallPerDepth / widthAt(s, depth));
  }
  const low = most(fraction - 0.001, 0) * s.fullArea;
  const high = (fraction + 0.001) * s.fullArea;
  return (factorOfArea(s, high) - factorOfArea(s, low)) / (high - low);
}

let sought = changetype<Section>(0);
let soughtFactor: f64 = 0;

/** The section factor, with its gradient for `newton`. An open trapezoid's come from one depth. */
export function factorWithGradient(s: Section, area: f64): f64 {
  if (s.family !== Family.Trapezoid || !s.isOpen || area <= 1e-30 * s.fullArea)
    return withGradient(factorOfArea(s, area), factorGradient(s, area));
  const depth = trapezoidDepth(s, area);
  const radius = area / (s.bottomWidth + depth * s.wallPerDepth);
  return withGradient(
    area * twoThirdsPower(radius),
    gradientFrom(radius, s.wallPerDepth / trapezoidWidth(s, depth)),
  );
}

function factorResidual(area: f64): f64 {
  return factorWithGradient(sought, area) - soughtFactor;
}

export function areaOfFactor(s: Section, factor: f64): f64 {
  if (factor <= 0 || s.family === Family.None) return 0;
  const fraction = factor / s.fullFactor;
  if (s.isCircle && fraction >= 1) return s.fullArea;
  if (s.isCircle && fraction <= SHALLOW_FACTOR) return s.fullArea * shallowAreaOfFactor(fraction);
  if (s.family === Family.Tabulated && s.factors.length) return s.fullArea * lookBack(s.factors, fraction);
  sought = s;
  soughtFactor = least(factor, s.maxFactor);
  // Above the full factor the root is taken on the falling limb, between the peak and the crown.
  const from = soughtFactor >= s.fullFactor && s.maxFactor !== s.fullFactor ? s.fullArea : 0;
  const area = newton(
    factorResidual,
    from,
    s.areaAtMaxFactor,
    0.5 * (from + s.areaAtMaxFactor),
    0.0001 * s.fullArea,
  );
  return isNaN(area) ? s.areaAtMaxFactor : area;
}
