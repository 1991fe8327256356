import { areaOfFactor, factorOfArea, factorWithGradient } from '../geometry/by-area';
import { conduitLosses } from '../links/conduit';
import { Link } from '../model/network';
import { Section } from '../model/section';
import { least, TINY } from '../numerics/basics';
import { gradient, newton, withGradient } from '../numerics/roots';
import { fail, project } from '../run';

// Steady and kinematic flow through one conduit (Reference Manual II, 4.1 and 4.2). Flows and areas are worked in
// fractions of their full values.
/** Of the end of the step, and of the outlet. */
const WEIGHT: f64 = 0.6;

let routed = changetype<Link>(0);
let perArea: f64 = 0;
let remainder: f64 = 0;
export let iterations = 0;

function imbalance(fraction: f64): f64 {
  const s = routed.section;
  const area = fraction * s.fullArea;
  iterations++;
  const factor = factorWithGradient(s, area);
  return withGradient(
    factor / s.fullFactor + perArea * fraction + remainder,
    (s.fullArea * gradient) / s.fullFactor + perArea,
  );
}

/** The section factor peaks below full, so the root is sought above that peak first, then below it. */
function outletFraction(s: Section, guess: f64): f64 {
  let low = s.areaAtMaxFactor / s.fullArea;
  let high = 1.0;
  let atHigh = 1 + perArea + remainder;
  let atLow = low < 1 ? s.maxFactor / s.fullFactor + perArea * low + remainder : atHigh;
  if (atLow * atHigh > 0) {
    high = low;
    atHigh = atLow;
    low = 0;
    atLow = remainder;
  }
  if (atLow * atHigh > 0) return atLow < 0 ? 1 : 0;
  if (guess < low || guess > high) guess = 0.5 * (low + high);
  return atLow > atHigh
    ? newton(imbalance, high, low, guess, 0.001)
    : newton(imbalance, low, high, guess, 0.001);
}

/** Sets the flow and area of a barrel at both ends. */
export function routeKinematic(c: Link, offered: f64, step: f64): void {
  const s = c.section;
  const inflow = offered / c.fullFlow;
  const loss = c.leaks ? conduitLosses(c, abs(offered)) / c.fullFlow : 0;
  const inlet = inflow >= 1 ? 1 : areaOfFactor(s, inflow * s.fullFactor) / s.fullArea;
  let outlet = 0.0;
  iterations = 0;
  if (inflow > TINY || c.outletFlow > TINY * c.fullFlow) {
    routed = c;
    perArea = ((c.length / step) * s.fullArea) / c.fullFlow;
    const stored = (1 - WEIGHT) * (inlet - c.area / s.fullArea) - (WEIGHT * c.outletArea) / s.fullArea;
    remainder =
      (stored * perArea + ((1 - WEIGHT) * (c.outletFlow - c.barrelFlow)) / c.fullFlow + loss) / WEIGHT -
      inflow;
    outlet = outletFraction(s, c.outletArea / s.fullArea);
    if (isNaN(outlet)) {
      fail(103, project.links.indexOf(c));
      outlet = 0;
    }
  }
  c.barrelFlow = least(offered, c.fullFlow);
  c.area = inlet * s.fullArea;
  c.outletArea = outlet * s.fullArea;
  c.outletFlow = c.conveyance * factorOfArea(s, c.outletArea);
}

/** Returns the flow that the barrel accepts. */
export function routeSteady(c: Link, offered: f64): f64 {
  const s = c.section;
  const flow = offered - (c.leaks ? conduitLosses(c, abs(offered)) : 0);
  c.barrelFlow = c.outletFlow = least(flow, c.fullFlow);
  c.area = c.outletArea = flow > c.fullFlow ? s.fullArea : areaOfFactor(s, flow / c.conveyance);
  return flow > c.fullFlow ? c.fullFlow : offered;
}
