import { areaOfFactor, depthOfArea } from '../geometry/by-area';
import { Inlet } from '../model/inlets';
import { least, most, within } from '../numerics/basics';
import { onSagCapture } from './on-sag';

// What one inlet takes from a gutter or channel that flows past it, after FHWA HEC-22, chapter 4.

/** The share of the flow that runs within `width` of the curb of a depressed gutter (HEC-22, 4-4). */
function depressedShare(inlet: Inlet, beyond: f64, width: f64): f64 {
  const steepening = inlet.gutterSlope / inlet.crossSlope;
  return 1 / (1 + steepening / (Math.pow(1 + steepening / (beyond / width), 2.67) - 1));
}

/** How far the water reaches from the curb (4-2). */
function spreadOf(inlet: Inlet, flow: f64): f64 {
  let spread = Math.pow(flow / inlet.flowFactor, 0.375);
  if (inlet.depression > 0) {
    const width = inlet.gutterWidth;
    const inGutter = Math.pow(
      flow / (inlet.flowFactor * Math.pow(inlet.depression / width / inlet.crossSlope, 1.67)),
      0.375,
    );
    if (inGutter <= width) return least(inGutter, inlet.crownWidth);
    let beyond = (spread > width ? spread : inGutter) - width;
    for (let trial = 0; trial < 10; trial++) {
      const next = Math.pow(((1 - depressedShare(inlet, beyond, width)) * flow) / inlet.flowFactor, 0.375);
      spread = next + width;
      if (abs(next - beyond) < 0.01) break;
      beyond = next;
    }
  }
  return least(spread, inlet.crownWidth);
}

/** A curb opening or a slot (4-22 to 4-24). */
function openingCapture(inlet: Inlet, flow: f64, length: f64): f64 {
  let slope = inlet.crossSlope;
  const width = inlet.gutterWidth;
  if (inlet.depression > 0)
    slope += (inlet.depression / width) * depressedShare(inlet, spreadOf(inlet, flow) - width, width);
  const needed =
    0.6 *
    Math.pow(flow, 0.42) *
    Math.pow(inlet.link.slope, 0.3) *
    Math.pow(1 / (inlet.roughness * slope), 0.6);
  return length < needed ? flow * within(1 - Math.pow(1 - length / needed, 1.8), 0, 1) : flow;
}

/** Frontal flow, less what splashes over, and a part of the side flow (4-16 to 4-21). */
function grateCapture(inlet: Inlet, flow: f64): f64 {
  const design = inlet.design;
  const grate = design.grateWidth;
  let slope = inlet.crossSlope;
  let carried = flow;
  let area: f64;
  let frontal = 1.0;
  if (!inlet.isOnStreet) {
    const s = inlet.link.section;
    area = areaOfFactor(s, flow / inlet.link.conveyance);
    const depth = depthOfArea(s, area);
    frontal =
      (inlet.link.conveyance * Math.pow(depth * grate, 1.67)) / Math.pow(grate + 2 * depth, 0.67) / flow;
    if (grate > 0.99 * s.bottomWidth && s.sideSlope > 0) slope = 1 / s.sideSlope;
  } else {
    const spread = spreadOf(inlet, flow);
    const width = inlet.gutterWidth;
    const toCrown = inlet.flowFactor * Math.pow(inlet.crownWidth, 2.67);
    if (inlet.depression === 0) {
      area = (spread * spread * slope) / 2;
      if (spread > grate) frontal = 1 - Math.pow(1 - grate / spread, 2.67);
      if (spread >= inlet.crownWidth) carried = toCrown;
    } else if (spread <= width) area = (spread * spread * inlet.gutterSlope) / 2;
    else {
      area = (spread * spread * slope + inlet.depression * width) / 2;
      frontal = depressedShare(inlet, spread - width, width);
      if (spread >= inlet.crownWidth) carried = toCrown / (1 - frontal);
      const overGrate = grate * (spread * slope + inlet.depression - (grate * inlet.gutterSlope) / 2);
      if (grate < width) frontal *= overGrate / (area - 0.5 * (spread - width) * (spread - width) * slope);
    }
  }
  const velocity = carried / area;
  const kept = 1 - 0.09 * most(velocity - design.splashVelocity, 0);
  const side =
    frontal < 1 ? 1 / (1 + (0.15 * Math.pow(velocity, 1.8)) / slope / Math.pow(design.grateLength, 2.3)) : 0;
  return flow * (kept * frontal + side * (1 - frontal));
}

export function onGradeCapture(inlet: Inlet, flow: f64, depth: f64): f64 {
  const design = inlet.design;
  if (design.isDrop)
    return least(design.grateLength > 0 ? grateCapture(inlet, flow) : onSagCapture(inlet, depth), flow);
  if (design.slotLength > 0) return openingCapture(inlet, flow, design.slotLength);
  // In a combination, only the curb opening ahead of the grate counts.
  const sweeper = design.curbLength - design.grateLength;
  const swept = sweeper > 0 ? openingCapture(inlet, flow, sweeper) : 0;
  return design.grateLength > 0 && flow > swept ? swept + grateCapture(inlet, flow - swept) : swept;
}
