import { clock, dateAt } from '../clock';
import { Inlet } from '../model/inlets';
import { Link, Node } from '../model/network';
import { Routing } from '../model/project';
import { least, most, NOTICEABLE_FLOW, TRACE } from '../numerics/basics';
import { valueExtended } from '../numerics/curves';
import { project, settings, units } from '../run';
import { onGradeCapture } from './on-grade';
import { onSagCapture } from './on-sag';

// Inlets move flow from the node at the foot of a street to a sewer node, and its overflow back again.

/** Replicates stand one after another, on each side of the street. */
function capturedInTurn(inlet: Inlet, flow: f64, depth: f64): f64 {
  const curve = inlet.design.curve;
  let passing = flow / inlet.sides;
  for (let each = 0.0; each < inlet.count && (passing >= NOTICEABLE_FLOW || each === 0); each++) {
    const capacity = curve
      ? valueExtended(curve, passing * units.flow) / units.flow
      : onGradeCapture(inlet, passing, depth);
    passing -= least(least(capacity * inlet.unclogged, inlet.flowLimit), passing);
  }
  return flow - passing * inlet.sides;
}

/** EPA SWMM counts the sides of an inlet in a sag from the street that it worked on just before. */
let sidesBefore: f64 = 0;

function capturedBy(inlet: Inlet): f64 {
  const curve = inlet.design.curve;
  const flow = abs(inlet.link.flow);
  const depth = inlet.link.to.depth;
  if (curve && inlet.design.isByFlow) return capturedInTurn(inlet, flow, depth);
  if (curve)
    return (
      (inlet.sides * inlet.count * inlet.unclogged * valueExtended(curve, depth * units.length)) / units.flow
    );
  const sides = sidesBefore;
  if (!inlet.isOnSag && flow < NOTICEABLE_FLOW) return 0;
  sidesBefore = inlet.sides;
  if (!inlet.isOnSag) return capturedInTurn(inlet, flow, depth);
  return least(onSagCapture(inlet, depth) * inlet.unclogged, inlet.flowLimit) * sides * inlet.count;
}

function recordInlet(inlet: Inlet): void {
  const flow = abs(inlet.link.flow);
  if (flow < NOTICEABLE_FLOW && inlet.backflow <= 0) return;
  const net = inlet.captured - inlet.backflow;
  const share = net > 0 ? least(net / flow, 1) : 0;
  inlet.flowSteps++;
  inlet.captureSum += share;
  if (net > 0) inlet.captureSteps++;
  else inlet.backflowSteps++;
  if (net > 0 && flow - net > NOTICEABLE_FLOW) inlet.bypassSteps++;
  if (flow > inlet.peakFlow) {
    inlet.peakFlow = flow;
    inlet.peakCapture = share;
  }
}

/** Without dynamic wave routing, inlets in a sag share what reaches their node. */
function limitToSupply(step: f64): void {
  project.nodes.forEach((node: Node) => {
    node.inflow = most(node.lateralFlow, 0);
    node.demand = 0;
  });
  project.links.forEach((link: Link) => {
    link.to.inflow += most(link.flow, 0);
  });
  project.inlets.forEach((inlet: Inlet) => {
    inlet.link.to.demand += inlet.captured;
  });
  for (let at = 0; at < project.inlets.length; at++) {
    const inlet = project.inlets[at];
    const node = inlet.link.to;
    const supply = node.volume / step + node.inflow;
    if (inlet.isOnSag && node.demand > supply) inlet.captured *= supply / node.demand;
  }
}

/** Izzard's form of Manning's equation for a gutter (HEC-22, 4-2). */
export function prepareInlet(inlet: Inlet): void {
  inlet.flowFactor = (0.56 / inlet.roughness) * sqrt(inlet.link.slope) * Math.pow(inlet.crossSlope, 1.67);
}

export function captureAtInlets(step: f64): void {
  const inlets = project.inlets;
  if (inlets.length === 0) return;
  if (sidesBefore === 0) sidesBefore = inlets[inlets.length - 1].sides;
  for (let at = 0; at < inlets.length; at++) {
    const inlet = inlets[at];
    const captured = capturedBy(inlet);
    const backflow = inlet.receiver.overflow * inlet.backflowShare;
    inlet.captured = abs(captured) < TRACE ? 0 : captured;
    inlet.backflow = abs(backflow) < TRACE ? 0 : backflow;
  }
  if (settings.routing !== Routing.Dynamic) limitToSupply(step);
  for (let at = 0; at < inlets.length; at++) {
    const inlet = inlets[at];
    inlet.link.to.lateralFlow -= inlet.captured - inlet.backflow;
    inlet.receiver.lateralFlow += inlet.captured;
    if (dateAt(clock.routing) > settings.reportStartDate) recordInlet(inlet);
  }
}

export function carryCapturedLoads(): void {
  project.inlets.forEach((inlet: Inlet) => {
    const net = inlet.captured - inlet.backflow;
    const source = net > 0 ? inlet.link.to : inlet.receiver;
    const sink = net > 0 ? inlet.receiver : inlet.link.to;
    for (let p = 0; p < sink.quality.length; p++) sink.quality[p] += abs(net) * source.oldQuality[p];
  });
}

/** Captured flow is a negative inflow to its street, which the balance would count as leaving the system. */
export function refundCapturedLoads(): void {
  project.inlets.forEach((inlet: Inlet) => {
    const net = inlet.captured - inlet.backflow;
    const node = inlet.link.to;
    for (let p = 0; net > 0 && node.lateralFlow < 0 && p < node.quality.length; p++)
      project.pollutants[p].rates.outflow -= net * node.quality[p];
  });
}
