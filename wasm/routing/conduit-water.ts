import { areaAt, radiusAt, trapezoidArea, trapezoidWidth, widthAt } from '../geometry/by-depth';
import { criticalDepth, normalDepth } from '../geometry/critical-depth';
import { between } from '../geometry/tables';
import { Link, Node, NodeKind, Regime } from '../model/network';
import { Family, Section } from '../model/section';
import { headOf } from '../nodes/node';
import { GRAVITY, least, most, TRACE } from '../numerics/basics';
import { settings } from '../run';

// The depths and areas of the water in one conduit, in one trial of a dynamic wave step (Reference Manual II, 3.3).

/** What the stages of a trial pass on. Head, depth, area, width and radius are at the inlet (1), middle or outlet (2). */
export class Water {
  conduit: Link;
  isFull: bool;
  runsDownhill: bool;
  h1: f64;
  /** The outlet's head less the inlet's. */
  rise: f64;
  y1: f64;
  y2: f64;
  depth: f64;
  a1: f64;
  aMid: f64;
  a2: f64;
  w1: f64;
  /** 0 where there is no free surface. */
  wMid: f64;
  r1: f64;
  rMid: f64;
  perArea: f64;
  velocity: f64;
  /** The weight of the inertial terms, the area that pressure acts on, and radius^(-4/3). */
  inertia: f64;
  area: f64;
  drag: f64;
}

/** Sjöberg's Preissmann slot. */
function slotWidth(s: Section, depth: f64): f64 {
  const fraction = depth / s.fullDepth;
  return s.maxWidth * (fraction > 1.78 ? 0.01 : 0.5423 * Math.exp(-Math.pow(fraction, 2.4)));
}

/** The width that stores water: near the crown, that of the slot or of the depth at which narrowing is stopped. */
// @inline
function storingWidth(s: Section, depth: f64, width: f64): f64 {
  return depth < s.crownDepth ? width : settings.usesSlot ? slotWidth(s, depth) : s.crownWidth;
}

// @inline
function slotArea(s: Section, depth: f64): f64 {
  return depth > s.fullDepth && !s.isOpen ? (depth - s.fullDepth) * slotWidth(s, depth) : 0;
}

/** The height of an end above the water that it would fall into. */
// @inline
function fallAt(node: Node, offset: f64): f64 {
  return node.kind === NodeKind.Outfall ? offset - node.depth : offset;
}

// @inline
function stopFlow(c: Link, endArea: f64, midArea: f64, depth: f64, step: f64): void {
  c.area = endArea;
  c.wetArea = midArea;
  c.barrelFlow = c.flow = c.froude = 0;
  c.flowPerHead = ((GRAVITY * step * midArea) / c.routedLength) * c.barrels;
  c.depth = depth;
  c.volume = endArea * c.length * c.barrels;
}

/** Whether the water can flow. If not, the conduit is done with for this trial. */
// @inline
export function measureWater(c: Link, w: Water, step: f64, isFirstTrial: bool): bool {
  const s = c.section;
  const from = c.from;
  const to = c.to;
  const full = s.fullDepth;
  const lastFlow = c.barrelFlow;
  let h1 = most(headOf(from), c.inletInvert);
  let h2 = most(headOf(to), c.outletInvert);
  let y1 = most(h1 - c.inletInvert, TRACE);
  let y2 = most(h2 - c.outletInvert, TRACE);
  if (c.leaks) c.evaporation = c.seepage = 0;
  if (y1 <= TRACE && y2 <= TRACE && full > TRACE) {
    if (!isFirstTrial && c.regime === Regime.Dry) return false;
    c.regime = Regime.Dry;
    c.inletSurface = c.outletSurface = 0.5 * TRACE * c.routedLength;
    stopFlow(c, s.dryArea, s.dryArea, TRACE, step);
    return false;
  }
  const usesSlot = settings.usesSlot;
  if (!usesSlot) {
    y1 = least(y1, full);
    y2 = least(y2, full);
  }

  // An end that is dry, or that falls freely into its node, gives that node no surface (3.3).
  let regime = Regime.Subcritical;
  let inletShare = 1.0;
  let outletShare = 1.0;
  if (y1 < full || y2 < full) {
    const isWet = y1 > TRACE && y2 > TRACE;
    if (y1 <= TRACE && h2 < c.inletInvert) {
      regime = Regime.UpstreamDry;
      if (c.inletOffset > 0) inletShare = 0;
    } else if (y2 <= TRACE && h1 < c.outletInvert) {
      regime = Regime.DownstreamDry;
      if (c.outletOffset > 0) outletShare = 0;
    } else if (isWet ? lastFlow < 0 : y1 <= TRACE) {
      if (c.inletOffset > 0 && fallAt(from, c.inletOffset) > 0) {
        const brink = least(normalDepth(c, lastFlow), criticalDepth(s, abs(lastFlow)));
        if (!isWet || y1 < brink) {
          regime = Regime.UpstreamCritical;
          y1 = most(brink, TRACE);
          h1 = c.inletInvert + y1;
          inletShare = 0;
          outletShare = 2;
        }
      }
    } else if (c.outletOffset > 0 && fallAt(to, c.outletOffset) > 0) {
      const normal = normalDepth(c, lastFlow);
      const critical = criticalDepth(s, abs(lastFlow));
      const brink = least(normal, critical);
      const clear = most(normal, critical);
      if (!isWet || y2 < brink) {
        regime = Regime.DownstreamCritical;
        y2 = most(brink, TRACE);
        h2 = c.outletInvert + y2;
        inletShare = 2;
        outletShare = 0;
      } else if (y2 < clear) outletShare = clear - brink < TRACE ? 0 : (clear - y2) / (clear - brink);
    }
  }

  const yMid = 0.5 * (y1 + y2);
  const held1 = least(y1, full);
  const held2 = least(y2, full);
  const heldMid = least(yMid, full);
  let a1: f64, a2: f64, aMid: f64, w1: f64, w2: f64, wMid: f64, r1: f64, rMid: f64;
  if (s.isEven) {
    const areas = s.areas;
    const widths = s.widths;
    const place1 = held1 * s.rowsPerFoot;
    const place2 = held2 * s.rowsPerFoot;
    const placeMid = heldMid * s.rowsPerFoot;
    const row1 = <i32>place1;
    const row2 = <i32>place2;
    const rowMid = <i32>placeMid;
    const share1 = place1 - <f64>row1;
    const share2 = place2 - <f64>row2;
    const shareMid = placeMid - <f64>rowMid;
    a1 = s.fullArea * between(areas, row1, share1);
    w1 = s.maxWidth * between(widths, row1, share1);
    r1 = s.fullRadius * between(s.radii, row1, share1);
    a2 = s.fullArea * between(areas, row2, share2);
    w2 = s.maxWidth * between(widths, row2, share2);
    aMid = s.fullArea * between(areas, rowMid, shareMid);
    wMid = s.maxWidth * between(widths, rowMid, shareMid);
    rMid = s.fullRadius * between(s.radii, rowMid, shareMid);
  } else if (s.family === Family.Trapezoid && s.isOpen) {
    a1 = trapezoidArea(s, held1);
    w1 = trapezoidWidth(s, y1);
    r1 = a1 / (s.bottomWidth + held1 * s.wallPerDepth);
    a2 = trapezoidArea(s, held2);
    w2 = trapezoidWidth(s, y2);
    aMid = trapezoidArea(s, heldMid);
    wMid = trapezoidWidth(s, yMid);
    rMid = aMid / (s.bottomWidth + heldMid * s.wallPerDepth);
  } else {
    a1 = areaAt(s, held1);
    w1 = widthAt(s, s.isOpen ? y1 : held1);
    r1 = y1 < full ? radiusAt(s, y1, a1) : s.fullRadius;
    a2 = areaAt(s, held2);
    w2 = widthAt(s, s.isOpen ? y2 : held2);
    aMid = areaAt(s, heldMid);
    wMid = widthAt(s, s.isOpen ? yMid : heldMid);
    rMid = yMid < full ? radiusAt(s, yMid, aMid) : s.fullRadius;
  }
  if (y1 >= full) a1 = s.fullArea;
  if (y2 >= full) a2 = s.fullArea;
  const wetArea = aMid;
  if (usesSlot) {
    a1 += slotArea(s, y1);
    a2 += slotArea(s, y2);
    aMid += slotArea(s, yMid);
  }
  const storingMid = storingWidth(s, yMid, wMid);
  const quarter = 0.25 * c.routedLength;
  c.inletSurface = (storingWidth(s, y1, w1) + storingMid) * quarter * inletShare;
  c.outletSurface = (storingMid + storingWidth(s, y2, w2)) * quarter * outletShare;
  c.regime = regime;
  if (regime < Regime.Subcritical || c.setting === 0 || aMid <= TRACE) {
    stopFlow(c, 0.5 * (a1 + a2), aMid, heldMid, step);
    return false;
  }

  const isFull = y1 >= full && y2 >= full;
  w.conduit = c;
  w.isFull = isFull;
  w.runsDownhill = !isFull && lastFlow > 0 && h1 >= h2;
  w.h1 = h1;
  w.rise = h2 - h1;
  w.y1 = y1;
  w.y2 = y2;
  w.a1 = a1;
  w.a2 = a2;
  w.w1 = w1;
  w.r1 = r1;
  w.rMid = rMid;
  w.aMid = aMid;
  w.wMid =
    yMid > TRACE && (s.isOpen || full - yMid > TRACE)
      ? yMid > full
        ? wMid * (aMid / areaAt(s, yMid))
        : wMid
      : 0;
  c.area = aMid;
  c.wetArea = wetArea;
  w.depth = heldMid;
  c.isFullUpstream = a1 >= s.fullArea;
  c.isFullDownstream = a2 >= s.fullArea;
  return true;
}
