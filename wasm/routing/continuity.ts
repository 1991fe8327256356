import { Node } from '../model/network';
import { surfaceAt, volumeAt } from '../nodes/node';
import { least, most, TRACE } from '../numerics/basics';
import { settings } from '../run';

// The head at one node, in one trial of a dynamic wave step (Reference Manual II, 3.2 and 3.3).

/** Before its links add their flows and surfaces. */
// @inline
export function beginTrial(node: Node): void {
  node.surfaceArea =
    node.canPond && node.depth > node.fullDepth ? node.pondedArea : surfaceAt(node, node.depth);
  node.inflow = most(node.lateralFlow, 0);
  node.outflow = node.losses - least(node.lateralFlow, 0);
  node.flowPerHead = 0;
}

/** With no surface to store water, the head is moved to where the flows would balance. */
function surchargedDepth(node: Node, netInflow: f64, step: f64): f64 {
  const crown = node.crownDepth;
  let response = node.flowPerHead;
  // Just above the crown, this blends with the response of the free surface.
  if (node.depth < 1.25 * crown)
    response += (node.freeSurfaceArea / step - response) * Math.exp((-15 * (node.depth - crown)) / crown);
  let depth = node.depth + (response === 0 ? 0 : ((node.outletCount < 0 ? 0.6 : 1) * netInflow) / response);
  if (depth < crown) depth = crown - TRACE;
  return node.canPond && depth > node.fullDepth ? node.fullDepth + TRACE : depth;
}

/** Whether the depth has settled. */
// @inline
export function solveNode(node: Node, step: f64, isFirstTrial: bool): bool {
  const last = node.depth;
  const isPonded = node.canPond && last > node.fullDepth;
  const netInflow = node.inflow - node.outflow;
  const gain = 0.5 * (node.oldNetInflow + netInflow) * step;
  let depth: f64;
  if (last > node.surchargesAbove && !isPonded) depth = surchargedDepth(node, netInflow, step);
  else {
    const surface = most(node.surfaceArea, settings.minSurfaceArea);
    depth = node.oldDepth + gain / surface;
    if (!isFirstTrial) depth = 0.5 * (last + depth);
    if (!isPonded) node.freeSurfaceArea = surface;
    else if (depth < node.fullDepth) depth = node.fullDepth - TRACE;
  }
  depth = most(depth, 0);
  let overflow = 0.0;
  if (depth <= node.floodsAbove) node.volume = volumeAt(node, depth);
  else if (node.canPond) {
    node.volume = most(node.oldVolume + gain, node.fullVolume);
    overflow = (node.volume - most(node.oldVolume, node.fullVolume)) / step;
  } else {
    node.volume = node.fullVolume;
    overflow = gain / step;
    depth = node.floodsAbove;
  }
  node.overflow = overflow < TRACE ? 0 : overflow;
  node.depth = depth;
  return !(abs(depth - last) > settings.headTolerance);
}
