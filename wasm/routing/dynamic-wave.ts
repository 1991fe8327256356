import { drawnFlow } from '../links/structures';
import { Link, LinkKind, Node, NodeKind, Pump, PumpKind, Regime, Regulator } from '../model/network';
import { affordableFlow } from '../nodes/node';
import { settleOutfalls } from '../nodes/outfall';
import { most, TRACE } from '../numerics/basics';
import { project, settings } from '../run';
import { gatherConduits, solveNode } from './continuity';
import { relaxed, solveConduit } from './momentum';

// A dynamic wave step: flows and heads are found in turn until the heads settle (Reference Manual II, 3.2).

function joinNodes(link: Link): void {
  const from = link.from;
  const to = link.to;
  const flow = link.flow;
  if (flow >= 0) {
    from.outflow += flow;
    to.inflow += flow;
  } else {
    from.inflow -= flow;
    to.outflow -= flow;
  }
  from.surfaceArea += link.inletSurface;
  to.surfaceArea += link.outletSurface;
  from.flowPerHead += link.flowPerHead;
}

/** A pump takes no more than its well can give. */
function pumpableFlow(link: Link, pump: Pump, flow: f64, step: f64): f64 {
  const well = link.from;
  if (flow === 0) return 0;
  if (well.storage || pump.kind === PumpKind.ByVolume) return affordableFlow(well, flow, step);
  if (pump.kind === PumpKind.Ideal || pump.kind === PumpKind.VariableSpeed) return flow;
  const gain = 0.5 * (well.oldNetInflow + well.inflow - well.outflow - flow) * step;
  return well.oldDepth + gain / well.surfaceArea <= 0 ? well.inflow : flow;
}

function solveStructure(link: Link, step: f64, isFirstTrial: bool): void {
  link.flowPerHead = 0;
  const flow = drawnFlow(link);
  const pump = link.pump;
  if (pump) link.flow = pumpableFlow(link, pump, flow, step);
  else link.flow = isFirstTrial ? flow : relaxed(flow, link.flow);
  if (link.kind !== LinkKind.Orifice) return;
  const half = (link.regulator as Regulator).surfaceArea / 2;
  link.inletSurface = link.regime === Regime.UpstreamCritical || link.from.storage ? 0 : half;
  link.outletSurface = link.regime === Regime.DownstreamCritical || link.to.storage ? 0 : half;
}

// @inline
function isSettled(link: Link, trial: i32): bool {
  return trial > 1 && link.from.hasConverged && link.to.hasConverged;
}

/** After the second trial, only the conduits of nodes that have not settled are solved again. */
let unsettled: StaticArray<Link> = [];
let unsettledCount = 0;
let round = 0;

export function startDynamicWave(): void {
  unsettled = new StaticArray<Link>(project.conduits.length);
}

function solveConduits(step: f64, trial: i32): void {
  const conduits = trial > 1 ? unsettled : project.conduits;
  for (let at = 0, count = trial > 1 ? unsettledCount : conduits.length; at < count; at++) {
    const conduit = conduits[at];
    solveConduit(conduit, step, trial === 0);
    conduit.from.isStale = conduit.to.isStale = true;
  }
}

function unsettle(node: Node): void {
  const conduits = node.conduits;
  for (let at = 0, count = conduits.length; at < count; at++) {
    const conduit = conduits[at];
    if (conduit.unsettledIn !== round) unsettled[unsettledCount++] = conduit;
    conduit.unsettledIn = round;
  }
}

function solveStructures(step: f64, trial: i32): void {
  const joints = project.joints;
  for (let at = 0, count = joints.length; at < count; at++) gatherConduits(joints[at]);
  const structures = project.structures;
  for (let at = 0, count = structures.length; at < count; at++) {
    const link = structures[at];
    if (!isSettled(link, trial)) solveStructure(link, step, trial === 0);
    joinNodes(link);
    const pump = link.pump;
    if (!pump || pump.kind !== PumpKind.ByDepth) link.to.flowPerHead += link.flowPerHead;
  }
}

function solveNodes(step: f64, trial: i32): bool {
  const nodes = project.nodes;
  let isConverged = true;
  unsettledCount = 0;
  round++;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    if (node.kind !== NodeKind.Outfall) {
      if (!node.isJoint && (trial === 0 || node.isStale || node.storage)) gatherConduits(node);
      const last = node.depth;
      node.hasConverged = solveNode(node, step, trial === 0);
      node.isStale = node.canPond && most(last, node.depth) > node.fullDepth;
      if (node.hasConverged) continue;
      isConverged = false;
    }
    if (trial > 0) unsettle(node);
  }
  return isConverged;
}

let lastStep: f64 = 0;

/** Returns the number of trials. */
export function routeDynamicWave(step: f64): i32 {
  const nodes = project.nodes;
  const count = nodes.length;
  let isConverged = false;
  let trial = 0;
  lastStep = step;
  for (; trial < settings.maxTrials && !(isConverged && trial > 1); trial++) {
    solveConduits(step, trial);
    solveStructures(step, trial);
    settleOutfalls();
    isConverged = solveNodes(step, trial);
  }
  if (!isConverged) {
    project.steps.unconverged++;
    for (let at = 0; at < count; at++) if (!nodes[at].hasConverged) nodes[at].stats.unconvergedSteps++;
  }
  return trial;
}

let hasStepped = false;

/** The longest step, in whole milliseconds, that keeps the Courant condition and moves no head too far (3.4). */
export function variableStep(): f64 {
  let step = settings.routingStep;
  if (settings.courantFactor === 0 || step < 0.001) return step;
  if (!hasStepped) {
    hasStepped = true;
    return floor(1000 * settings.minimumStep) / 1000;
  }
  let criticalLink: Link | null = null;
  let criticalNode: Node | null = null;
  const conduits = project.conduits;
  for (let at = 0, count = conduits.length; at < count; at++) {
    const c = conduits[at];
    const flow = abs(c.flow);
    const room = c.volume * c.routedLength * c.froude * settings.courantFactor;
    const pace = flow * c.length * (1 + c.froude);
    if (room < step * pace && flow > TRACE * c.barrels && c.area > TRACE && c.froude > 0.01) {
      step = room / pace;
      criticalLink = c;
    }
  }
  const nodes = project.nodes;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const change = abs(node.depth - node.oldDepth);
    const room = 0.25 * node.crownDepth * lastStep;
    if (room >= step * change || node.kind === NodeKind.Outfall || change < TRACE * lastStep) continue;
    if (node.depth > TRACE && node.depth + TRACE < node.crownDepth && node.crownDepth >= 4 * TRACE) {
      step = room / change;
      criticalNode = node;
    }
  }
  if (criticalNode) criticalNode.stats.criticalSteps++;
  else if (criticalLink) criticalLink.stats.criticalSteps++;
  return floor(1000 * most(step, settings.minimumStep)) / 1000;
}
