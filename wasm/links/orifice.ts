import { areaAt, widthAt } from '../geometry/by-depth';
import { Link, Regulator, RegulatorKind } from '../model/network';
import { GRAVITY, least, most, signOf, TRACE } from '../numerics/basics';
import { threeHalvesPower } from '../numerics/powers';
import { settings } from '../run';
import { isHeldBack } from './conduit';
import { flapGateLoss, headsAcross, regimeOver, runDry, submergence } from './regulator';

// An orifice, which acts as a weir until it is covered (Reference Manual II, 6.2).

/** Moves the gate towards its target for `step` seconds, or all the way for none. */
export function moveOrifice(link: Link, orifice: Regulator, step: f64): void {
  const s = link.section;
  const gap = link.target - link.setting;
  const travel = orifice.travelTime > 0 && step > 0 ? step / orifice.travelTime : Infinity;
  link.setting = travel + 0.001 >= abs(gap) ? link.target : link.setting + signOf(gap) * travel;
  const opening = link.setting * s.fullDepth;
  const isInFloor = orifice.kind === RegulatorKind.BottomOrifice;
  const areaPerRim = s.isCircle ? opening / 4 : (opening * s.maxWidth) / (2 * (opening + s.maxWidth));
  orifice.weirHead = isInFloor ? (orifice.coefficient / 0.414) * areaPerRim : opening;
  orifice.orificeFactor = orifice.coefficient * areaAt(s, opening) * sqrt(2 * GRAVITY);
  orifice.weirFactor = orifice.orificeFactor * sqrt(isInFloor ? orifice.weirHead : opening / 2);
}

/** `cover` is the head as a fraction of that at which weir flow ends. */
function discharge(link: Link, orifice: Regulator, head: f64, cover: f64): f64 {
  link.flowPerHead = 0;
  if (head <= 0 || cover <= 0) return 0;
  const flow = cover < 1 ? orifice.weirFactor * threeHalvesPower(cover) : orifice.orificeFactor * sqrt(head);
  link.flowPerHead = cover < 1 ? (1.5 * flow) / (cover * orifice.weirHead) : flow / (2 * head);
  return flow;
}

export function orificeFlow(link: Link, orifice: Regulator): f64 {
  const s = link.section;
  const h = headsAcross(link);
  const opening = link.setting * s.fullDepth;
  const isInFloor = orifice.kind === RegulatorKind.BottomOrifice;
  let head = h.high - most(h.low, h.crest);
  let cover = least(head / orifice.weirHead, 1);
  if (!isInFloor) {
    cover = opening > 0 ? least((h.high - h.crest) / opening, 1) : 1;
    head = h.high - (cover < 1 ? h.crest : most(h.low, h.crest + opening / 2));
  }
  // Its water surface is that of a pipe long enough to be stable at the routing step.
  const length = most(200, 2 * settings.routingStep * sqrt(GRAVITY * s.fullDepth));
  if (head <= TRACE || h.sourceDepth <= TRACE || isHeldBack(link, h.direction)) {
    orifice.surfaceArea = TRACE * length;
    return runDry(link);
  }
  link.regime = regimeOver(h);
  link.depth = isInFloor ? opening : opening * cover;
  orifice.surfaceArea = isInFloor ? areaAt(s, opening) : widthAt(s, link.depth) * length;
  let flow = discharge(link, orifice, head, cover);
  if (link.hasFlapGate && flow > 0) {
    const loss = flapGateLoss(flow / areaAt(s, opening), head);
    flow =
      cover < 1
        ? discharge(link, orifice, head, cover - loss / orifice.weirHead)
        : discharge(link, orifice, head - loss, cover);
  }
  return h.direction * flow * (cover < 1 ? submergence(h, 1.5) : 1);
}
