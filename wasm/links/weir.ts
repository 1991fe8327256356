import { areaAt, widthAt } from '../geometry/by-depth';
import { Link, Regulator, RegulatorKind } from '../model/network';
import { least, most, TINY, TRACE } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { threeHalvesPower } from '../numerics/powers';
import { units } from '../run';
import { isHeldBack } from './conduit';
import { flapGateLoss, headsAcross, regimeOver, runDry, submergence } from './regulator';
import { roadwayFlow } from './roadway';

// Weirs, which act as orifices once they are covered (Reference Manual II, 6.3).
const CUBIC_METRES_PER_CUBIC_FOOT: f64 = 0.028317;

/** The part of the last `freeFlow` that went over the sloping ends. */
let endFlow: f64 = 0;

/** Coefficients are for the model's units. */
function freeFlow(link: Link, weir: Regulator, head: f64, direction: f64): f64 {
  endFlow = link.flowPerHead = 0;
  if (head <= 0) return 0;
  const s = link.section;
  const h = head * units.length;
  const curve = weir.curve;
  const toCubicFeet = units.isMetric ? 1 / CUBIC_METRES_PER_CUBIC_FOOT : 1;
  const coefficient = (curve ? valueAt(curve, h) : weir.coefficient) * toCubicFeet;
  const notch = s.sideSlope * h * threeHalvesPower(h);
  let power = 1.5;
  let flow: f64;
  if (weir.kind === RegulatorKind.VNotch && link.setting >= 1) flow = coefficient * notch;
  else if (weir.kind === RegulatorKind.VNotch || weir.kind === RegulatorKind.Trapezoidal) {
    flow = coefficient * widthAt(s, (1 - link.setting) * s.fullDepth) * units.length * threeHalvesPower(h);
    endFlow = weir.endCoefficient * toCubicFeet * notch;
  } else {
    const length = most(s.maxWidth * units.length - 0.1 * weir.contractions * h, 0);
    if (weir.kind === RegulatorKind.SideFlow && direction > 0) power = 1.67;
    flow =
      coefficient *
      (power > 1.5 ? Math.pow(length, 0.83) * Math.pow(h, power) : length * threeHalvesPower(h));
  }
  if (weir.kind === RegulatorKind.VNotch && endFlow === 0) power = 2.5;
  if (head >= TRACE) link.flowPerHead = (power * abs(flow) + 2.5 * abs(endFlow)) / head;
  return flow + endFlow;
}

function openArea(link: Link, depth: f64): f64 {
  const s = link.section;
  const sill = (1 - link.setting) * s.fullDepth;
  return areaAt(s, least(sill + depth, s.fullDepth)) - areaAt(s, sill);
}

/** Raises or lowers the crest, and finds the orifice that passes the same flow when the opening is just full. */
export function moveWeir(link: Link, weir: Regulator): void {
  link.setting = link.target;
  const opening = link.setting * link.section.fullDepth;
  weir.orificeFactor = opening > 0 ? freeFlow(link, weir, opening, 1) / sqrt(opening / 2) : 0;
}

function surchargedFlow(link: Link, weir: Regulator, head: f64, opening: f64): f64 {
  const area = link.hasFlapGate ? openArea(link, opening) : 0;
  if (area > 0) head = most(head - flapGateLoss((weir.orificeFactor * sqrt(head)) / area, opening), 0);
  const flow = weir.orificeFactor * sqrt(head);
  link.flowPerHead = head > 0 ? flow / (2 * head) : 0;
  link.depth = opening;
  return flow;
}

export function weirFlow(link: Link, weir: Regulator): f64 {
  const h = headsAcross(link);
  if (weir.kind === RegulatorKind.Roadway) return roadwayFlow(link, weir, h);
  const height = link.section.fullDepth;
  const crown = h.crest + height;
  h.crest += (1 - link.setting) * height;
  if (h.high - h.crest <= TRACE || h.crest >= crown || isHeldBack(link, h.direction)) return runDry(link);
  link.regime = regimeOver(h);
  if (h.high >= crown && weir.canSurcharge)
    return (
      h.direction * surchargedFlow(link, weir, h.high - most(h.low, (h.crest + crown) / 2), crown - h.crest)
    );

  const head = least(h.high, crown) - h.crest;
  let flow = freeFlow(link, weir, head, h.direction);
  const area = link.hasFlapGate ? openArea(link, head) : 0;
  if (area > TINY) flow = freeFlow(link, weir, head - flapGateLoss(flow / area, head), h.direction);
  link.depth = least(h.high - h.crest, height);
  const power =
    weir.kind === RegulatorKind.VNotch ? 2.5 : weir.kind === RegulatorKind.SideFlow ? 5.0 / 3 : 1.5;
  return (
    h.direction *
    ((flow - endFlow) * submergence(h, power) + (endFlow > 0 ? endFlow * submergence(h, 2.5) : 0))
  );
}
