import { drawnFlow } from '../links/structures';
import { District } from '../model/district';
import {
  Link,
  LinkKind,
  Node,
  NodeKind,
  NodeWork,
  Pump,
  PumpKind,
  Regime,
  Regulator,
} from '../model/network';
import { affordableFlow } from '../nodes/node';
import { settleOutfalls } from '../nodes/outfall';
import { least, most } from '../numerics/basics';
import { project, settings } from '../run';
import { beginStep } from './begin-step';
import { gatherConduits, solveNode } from './continuity';
import { relaxed, solveMomentum } from './momentum';
import { inEveryDistrict } from './threads';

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
function solveConduits(district: District, step: f64, trial: i32): void {
  let conduits = district.links;
  let count = district.conduitCount;
  if (trial === 0) beginStep(district, step);
  else if (trial > 1) {
    const unsettled = district.unsettled;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const conduit = conduits[at];
      unsettled[kept] = conduit;
      kept += 1 - ((<i32>conduit.from.hasConverged) & (<i32>conduit.to.hasConverged));
    }
    conduits = unsettled;
    count = kept;
  }
  solveMomentum(conduits, count, step, trial);
}

function solveStructures(district: District, step: f64, trial: i32): void {
  const joints = district.joints;
  for (let at = 0, count = joints.length; at < count; at++) gatherConduits(joints[at]);
  const links = district.links;
  for (let at = district.conduitCount, count = links.length; at < count; at++) {
    const link = links[at];
    if (!isSettled(link, trial)) solveStructure(link, step, trial === 0);
    joinNodes(link);
    const pump = link.pump;
    if (!pump || pump.kind !== PumpKind.ByDepth) link.to.flowPerHead += link.flowPerHead;
  }
  settleOutfalls(district.outfallLinks);
}

/** Unless one of its conduits is solved again. A surface that changes with depth is gathered anew. */
// @inline
function workWhenSettled(node: Node, highest: f64): NodeWork {
  if (node.storage || node.isJoint || (node.canPond && highest > node.fullDepth)) return NodeWork.Gather;
  return most(highest, node.aim) < least(node.surchargesAbove, node.fullDepth)
    ? NodeWork.Drift
    : NodeWork.Solve;
}

/** Set by either thread, and alone in its line of the cache. */
const HAS_MOVED = memory.data(64, 64);

function solveNodes(district: District, step: f64, trial: i32): void {
  if (district.joints.length > 0) solveStructures(district, step, trial);
  const nodes = district.nodes;
  let isConverged = true;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const work = trial > 1 ? node.nextWork : NodeWork.Gather;
    const last = node.depth;
    if (work === NodeWork.Drift) {
      node.depth = most(0.5 * (last + node.aim), 0);
      continue;
    }
    if (node.kind === NodeKind.Outfall) continue;
    if (work === NodeWork.Gather && !node.isJoint) gatherConduits(node);
    const hasConverged = solveNode(node, step, trial === 0);
    node.hasConverged = hasConverged;
    if (trial > 0 && hasConverged) node.nextWork = workWhenSettled(node, most(last, node.depth));
    else node.nextWork = NodeWork.Gather;
    isConverged = <bool>((<i32>isConverged) & (<i32>hasConverged));
  }
  if (!isConverged && !load<bool>(HAS_MOVED)) store<bool>(HAS_MOVED, true);
}

/** Returns the number of trials. */
export function routeDynamicWave(step: f64): i32 {
  let isConverged = false;
  let trial = 0;
  for (; trial < settings.maxTrials && !(isConverged && trial > 1); trial++) {
    store<bool>(HAS_MOVED, false);
    inEveryDistrict(solveConduits, step, trial);
    inEveryDistrict(solveNodes, step, trial);
    isConverged = !load<bool>(HAS_MOVED);
  }
  project.steps.isUnconverged = !isConverged;
  if (!isConverged) project.steps.unconverged++;
  return trial;
}
