import { Family, Section } from '../model/section';
import { least, most } from '../numerics/basics';
import { threeHalvesPower } from '../numerics/powers';
import { depthOfArea, factorOfArea } from './by-area';
import { chordOf, segmentAngle, segmentArea } from './circle';
import { lookBack, lookUp } from './tables';

// Area, top width and hydraulic radius at a depth (Reference Manual II, 5.1 to 5.4).

// @inline
export function trapezoidArea(s: Section, depth: f64): f64 {
  return (s.bottomWidth + s.sideSlope * depth) * depth;
}

// @inline
export function trapezoidWidth(s: Section, depth: f64): f64 {
  return s.bottomWidth + 2 * s.sideSlope * depth;
}

export function areaAt(s: Section, depth: f64): f64 {
  if (depth <= 0) return 0;
  switch (s.family) {
    case Family.Tabulated:
      return (
        s.fullArea *
        (s.areas.length ? lookUp(s.areas, depth / s.fullDepth) : lookBack(s.depths, depth / s.fullDepth))
      );
    case Family.Trapezoid:
      return trapezoidArea(s, depth);
    case Family.Parabola:
      return s.coefficient * threeHalvesPower(depth);
    case Family.PowerLaw:
      return s.coefficient * Math.pow(depth, s.exponent + 1);
    case Family.FilledCircle:
      return (s.fullArea + s.partArea) * lookUp(s.areas, (depth + s.partDepth) / s.maxWidth) - s.partArea;
    case Family.VeeBottom:
    case Family.RoundBottom:
      if (depth > s.partDepth) return s.partArea + (depth - s.partDepth) * s.maxWidth;
      return s.family === Family.VeeBottom ? depth * depth * s.sideSlope : segmentArea(s.radius, depth);
    case Family.RoundTop:
      return depth <= s.fullDepth - s.partDepth
        ? depth * s.maxWidth
        : s.fullArea - segmentArea(s.radius, s.fullDepth - depth);
    default:
      return 0;
  }
}

export function widthAt(s: Section, depth: f64): f64 {
  switch (s.family) {
    case Family.Tabulated:
      return s.maxWidth * lookUp(s.widths, depth / s.fullDepth);
    case Family.Trapezoid:
      return depth === s.fullDepth && !s.isOpen ? 0 : trapezoidWidth(s, depth);
    case Family.Parabola:
      return 1.5 * s.coefficient * sqrt(depth);
    case Family.PowerLaw:
      return (s.exponent + 1) * s.coefficient * Math.pow(depth, s.exponent);
    case Family.FilledCircle:
      return s.maxWidth * lookUp(s.widths, (depth + s.partDepth) / s.maxWidth);
    case Family.VeeBottom:
      return depth > s.partDepth ? s.maxWidth : 2 * s.sideSlope * depth;
    case Family.RoundBottom:
      return depth > s.partDepth ? s.maxWidth : chordOf(s.radius, depth);
    case Family.RoundTop:
      if (depth <= 0) return 0;
      return depth <= s.fullDepth - s.partDepth ? s.maxWidth : chordOf(s.radius, s.fullDepth - depth);
    default:
      return 0;
  }
}

/** `area` is that at the depth. */
export function radiusAt(s: Section, depth: f64, area: f64): f64 {
  if (area <= 0) return 0;
  if (s.family === Family.Tabulated) {
    return s.radii.length
      ? s.fullRadius * lookUp(s.radii, depth / s.fullDepth)
      : threeHalvesPower(factorOfArea(s, area) / area);
  }
  if (s.family === Family.RoundTop) depth = depthOfArea(s, area);
  if (s.family === Family.RoundBottom && depth <= s.partDepth) {
    // As EPA SWMM has it; a segment's radius would be r (1 - sin θ / θ) / 2.
    const angle = segmentAngle(s.radius, depth);
    return (0.5 * s.radius * (1 - Math.sin(angle))) / angle;
  }
  return area / perimeterAt(s, depth, area);
}

/** Of a section that is not a table. */
export function perimeterAt(s: Section, depth: f64, area: f64): f64 {
  const beyond = s.lidFrom > 0 ? area / s.fullArea - s.lidFrom : 0;
  const lid = beyond > 0 ? (beyond / (1 - s.lidFrom)) * s.maxWidth : 0;
  const walls = 2 * most(depth - s.partDepth, 0);
  switch (s.family) {
    case Family.Trapezoid:
      return s.bottomWidth + depth * s.wallPerDepth + lid;
    case Family.VeeBottom:
      return least(depth, s.partDepth) * s.wallPerDepth + walls + lid;
    case Family.RoundBottom:
      return s.radius * segmentAngle(s.radius, least(depth, s.partDepth)) + walls + lid;
    case Family.RoundTop: {
      const upright = s.fullDepth - s.partDepth;
      if (depth <= upright) return s.maxWidth + 2 * depth;
      return (
        s.maxWidth +
        2 * upright +
        s.radius * (segmentAngle(s.radius, s.partDepth) - segmentAngle(s.radius, s.fullDepth - depth))
      );
    }
    case Family.FilledCircle:
      return pipePerimeter(s, depth) - s.fillPerimeter;
    case Family.Parabola: {
      const spread = 0.75 * s.coefficient;
      const steepness = (2 * sqrt(depth)) / spread;
      return 0.5 * spread * spread * (steepness * sqrt(1 + steepness * steepness) + Math.asinh(steepness));
    }
    default:
      return powerLawPerimeter(s, depth);
  }
}

/** Of the pipe that holds a fill, as if the fill were water. */
export function pipePerimeter(s: Section, depth: f64): f64 {
  const fraction = (depth + s.partDepth) / s.maxWidth;
  return fraction > 0 ? (Math.PI * s.maxWidth * lookUp(s.areas, fraction)) / lookUp(s.radii, fraction) : 0;
}

/** In chords of a fiftieth of the full depth. */
function powerLawPerimeter(s: Section, depth: f64): f64 {
  let perimeter = 0.0;
  let width = 0.0;
  for (let below = 0.0; below < depth; below += 0.02 * s.fullDepth) {
    const above = least(below + 0.02 * s.fullDepth, depth);
    const wider = widthAt(s, above);
    perimeter += Math.hypot(wider - width, 2 * (above - below));
    width = wider;
  }
  return perimeter;
}
