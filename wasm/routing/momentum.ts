import { conduitLosses, isHeldBack } from '../links/conduit';
import { inletControlledFlow } from '../links/culvert';
import { pressureFriction } from '../links/force-main';
import { Link, NodeWork, Regime } from '../model/network';
import { Damping } from '../model/project';
import { GRAVITY, most, signOf, TRACE, within } from '../numerics/basics';
import { frictionPower, twoThirdsPower } from '../numerics/powers';
import { settings } from '../run';
import { measureWater, Water } from './conduit-water';
import { threadNumber } from './threads';

// The momentum equation of the conduits, in one trial of a dynamic wave step (Reference Manual II, 3.2 to 3.4).
const MAX_VELOCITY: f64 = 50;
const BATCH = 64;
/** A batch for each thread. */
const WATERS = memory.data(2 * BATCH * offsetof<Water>(), 64);

/** In stages over a batch: one conduit's sums are a long chain, and the processor can overlap only short ones. */
export function solveMomentum(conduits: StaticArray<Link>, count: i32, step: f64, trial: i32): void {
  const first = WATERS + threadNumber * BATCH * offsetof<Water>();
  for (let at = 0; at < count;) {
    let end = first;
    for (const last = min(at + BATCH, count); at < last; at++) {
      const c = conduits[at];
      if (measureWater(c, changetype<Water>(end), step, trial === 0)) end += offsetof<Water>();
      if (trial > 1) c.from.nextWork = c.to.nextWork = NodeWork.Gather;
    }
    for (let w = first; w < end; w += offsetof<Water>()) weighWater(changetype<Water>(w));
    for (let w = first; w < end; w += offsetof<Water>()) moveWater(changetype<Water>(w), step, trial === 0);
  }
}

/** Halfway from the last trial's flow, and through next to nothing where it turns. */
// @inline
export function relaxed(flow: f64, lastFlow: f64): f64 {
  const mean = 0.5 * (lastFlow + flow);
  return mean * lastFlow < 0 ? 0.001 * signOf(mean) : mean;
}

// @inline
function weighWater(w: Water): void {
  const c = w.conduit;
  const perArea = 1 / w.aMid;
  const velocity = within(c.barrelFlow * perArea, -MAX_VELOCITY, MAX_VELOCITY);
  const froude = abs(velocity) * sqrt(w.wMid * perArea * (1 / GRAVITY));
  // Towards critical flow, inertia fades out and the inlet's area and radius take over from the middle's.
  const inertia = within(2 * (1 - froude), 0, 1);
  const centring = most(inertia, <f64>(<i32>!w.runsDownhill));
  c.froude = froude;
  w.perArea = perArea;
  w.velocity = velocity;
  w.inertia = inertia;
  w.area = w.a1 + (w.aMid - w.a1) * centring;
  w.drag = frictionPower(w.r1 + (w.rMid - w.r1) * centring);
}

// @inline
function moveWater(w: Water, step: f64, isFirstTrial: bool): void {
  const c = w.conduit;
  const s = c.section;
  const from = c.from;
  const to = c.to;
  const regime = c.regime;
  const lastFlow = c.barrelFlow;
  const velocity = w.velocity;
  const speed = abs(velocity);
  const isFull = w.isFull;
  const a1 = w.a1;
  const a2 = w.a2;
  const aMid = w.aMid;
  if (c.froude > 1 && regime === Regime.Subcritical) c.regime = Regime.Supercritical;
  let inertia = w.inertia;
  if (settings.damping !== Damping.Partial) inertia = settings.damping === Damping.None ? 1 : 0;
  if (isFull && !s.isOpen) inertia = 0;

  const stepPerLength = step / c.routedLength;
  let resistance =
    1 + step * (isFull && c.isForceMain ? pressureFriction(c, speed) : c.friction * w.drag * speed);
  if (c.hasLosses) {
    const perFlow =
      (a1 > TRACE ? c.entryLoss / a1 : 0) + (a2 > TRACE ? c.exitLoss / a2 : 0) + c.averageLoss * w.perArea;
    resistance += 0.5 * perFlow * abs(lastFlow) * stepPerLength;
  }
  const pressure = GRAVITY * w.area * stepPerLength;
  let push = (c.barrels === 1 ? c.oldFlow : c.oldFlow / c.barrels) - pressure * w.rise;
  push += inertia * velocity * (2 * (aMid - most(c.oldArea, TRACE)) + velocity * (a2 - a1) * stepPerLength);
  if (c.leaks) push += (2.5 * conduitLosses(c, c.volume / step) * step * velocity) / c.length;
  const yielding = 1 / resistance;
  let flow = push * yielding;
  c.flowPerHead = yielding * pressure * c.barrels;

  c.isInletControlled = c.isNormalLimited = false;
  if (flow > 0) {
    const culvert = c.culvert;
    if (culvert && !isFull) flow = inletControlledFlow(c, culvert, flow, w.h1 - c.inletInvert);
    else if (
      w.y1 < s.fullDepth &&
      regime === Regime.Subcritical &&
      limitsToNormal(c, flow, w.y1, w.y2, a1, w.w1)
    ) {
      const normal = c.conveyance * a1 * twoThirdsPower(w.r1);
      if (normal < flow) {
        flow = normal;
        c.isNormalLimited = true;
      }
    }
  }
  if (!isFirstTrial) flow = relaxed(flow, lastFlow);
  if (c.flowLimit > 0) flow = within(flow, -c.flowLimit, c.flowLimit);
  if (isHeldBack(c, flow)) flow = 0;
  if (from.depth <= TRACE && flow > TRACE) flow = TRACE;
  if (to.depth <= TRACE && flow < -TRACE) flow = -TRACE;

  c.barrelFlow = flow;
  c.depth = w.depth;
  c.volume = 0.5 * (a1 + a2) * c.length * c.barrels;
  c.flow = flow * c.barrels;
}

/** Where the surface is flatter than the bed, or the inlet is supercritical. */
// @inline
function limitsToNormal(c: Link, flow: f64, y1: f64, y2: f64, a1: f64, w1: f64): bool {
  if (c.touchesOutfall) return y1 < y2 && (settings.limitsBySlope || settings.limitsByFroude);
  if (y1 < y2 && settings.limitsBySlope) return true;
  if (!settings.limitsByFroude || y1 <= TRACE || y2 <= TRACE) return false;
  return flow * flow * w1 >= GRAVITY * a1 * a1 * a1 && (c.section.isOpen || c.section.fullDepth - y1 > TRACE);
}
