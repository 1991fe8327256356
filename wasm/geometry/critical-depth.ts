import { Link } from '../model/network';
import { CriticalMethod, Family, Section } from '../model/section';
import { GRAVITY, least } from '../numerics/basics';
import { cubeRoot } from '../numerics/powers';
import { ridders } from '../numerics/roots';
import { areaOfFactor, depthOfArea } from './by-area';
import { areaAt, trapezoidArea, trapezoidWidth, widthAt } from './by-depth';
import { angleOfFactor, depthOfAngle, FILM_FACTOR } from './circle';

// Critical and normal depth (Reference Manual II, 5.5).
export const CRITICAL_STEPS = 25;

export function criticalFlowAt(s: Section, depth: f64): f64 {
  const isChannel = s.family === Family.Trapezoid && s.isOpen;
  const area = isChannel ? trapezoidArea(s, depth) : areaAt(s, depth);
  const width = isChannel ? trapezoidWidth(s, depth) : widthAt(s, depth);
  return width > 0 ? area * sqrt((GRAVITY * area) / width) : 0;
}

export function criticalDepth(s: Section, flow: f64): f64 {
  const head = (flow * flow) / GRAVITY;
  if (head === 0 || s.family === Family.None) return 0;
  let depth: f64;
  switch (s.criticalMethod) {
    case CriticalMethod.Rectangle:
      depth = cubeRoot(head / (s.maxWidth * s.maxWidth));
      break;
    case CriticalMethod.Triangle:
      depth = Math.pow((2 * head) / (s.sideSlope * s.sideSlope), 0.2);
      break;
    case CriticalMethod.PowerLaw:
      depth = Math.pow((head * (s.exponent + 1)) / (s.coefficient * s.coefficient), 1 / (2 * s.exponent + 3));
      break;
    default: {
      // That of a circle is the first guess.
      const circular = 1.01 * sqrt(sqrt(head / s.fullDepth));
      const guess = circular < s.fullDepth ? circular : 0.97 * s.fullDepth;
      depth =
        s.criticalMethod === CriticalMethod.Stepped ? stepped(s, flow, guess) : bracketed(s, flow, guess);
    }
  }
  return least(depth, s.fullDepth);
}

function stepped(s: Section, flow: f64, guess: f64): f64 {
  const flows = s.criticalFlows;
  const step = s.fullDepth / CRITICAL_STEPS;
  let below = <i32>(guess / step);
  while (below > 0 && flows[below] >= flow) below--;
  while (below < CRITICAL_STEPS && flows[below + 1] < flow) below++;
  if (below === CRITICAL_STEPS) return s.fullDepth;
  return (<f64>below + (flow - flows[below]) / (flows[below + 1] - flows[below])) * step;
}

let sought = changetype<Section>(0);
let soughtFlow: f64 = 0;

function excessFlow(depth: f64): f64 {
  return criticalFlowAt(sought, depth) - soughtFlow;
}

function bracketed(s: Section, flow: f64, guess: f64): f64 {
  sought = s;
  soughtFlow = flow;
  const top = 0.99 * s.fullDepth;
  const half = 0.5 * s.fullDepth;
  if (excessFlow(top) < 0) return s.fullDepth;
  if (excessFlow(guess) > 0) return ridders(excessFlow, excessFlow(half) < 0 ? half : 0, guess, 0.001);
  return ridders(excessFlow, guess, excessFlow(half) > 0 ? half : top, 0.001);
}

/** `flow` is that of one barrel. */
export function normalDepth(conduit: Link, flow: f64): f64 {
  const held = least(abs(flow), conduit.maxNormalFlow);
  if (!(held > 0)) return 0;
  const s = conduit.section;
  // Below both shallow limits of a circle (1.5 % of its flow, and 4 % of its area, at 1.43 %), the area is not needed.
  if (s.isCircle && held < 0.014 * conduit.fullFlow && held > FILM_FACTOR * conduit.fullFlow)
    return s.fullDepth * depthOfAngle(angleOfFactor(held / conduit.fullFlow));
  return depthOfArea(s, areaOfFactor(s, held / conduit.conveyance));
}
