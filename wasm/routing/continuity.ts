import { Link, Node, NodeKind } from '../model/network';
import { surfaceAt, volumeAt } from '../nodes/node';
import { least, most, TRACE } from '../numerics/basics';
import { settings } from '../run';

// The head at one node, in one trial of a dynamic wave step (Reference Manual II, 3.2 and 3.3).

/** Sums its own flows and surface with those of its conduits. Pumps and regulators add theirs afterwards. */
// @inline
export function gatherConduits(node: Node): void {
  let surface = node.canPond && node.depth > node.fullDepth ? node.pondedArea : surfaceAt(node, node.depth);
  let inflow = most(node.lateralFlow, 0);
  let outflow = node.losses - least(node.lateralFlow, 0);
  let flowPerHead = 0.0;
  let previous = changetype<Link>(0);
  const ends = node.conduits;
  for (let at = 0, count = ends.length; at < count; at++) {
    const conduit = ends[at];
    // A conduit that returns to its own node is listed twice running.
    const isOutlet = (<i32>(conduit.from !== node)) | (<i32>(conduit === previous));
    // Which end this is cannot be predicted, so it picks a sign and a field without a branch.
    const leaving = reinterpret<f64>(reinterpret<u64>(conduit.flow) ^ ((<u64>isOutlet) << 63));
    previous = conduit;
    outflow += most(leaving, 0);
    inflow -= least(leaving, 0);
    surface +=
      load<f64>(
        changetype<usize>(conduit) +
          (offsetof<Link>('outletSurface') - offsetof<Link>('inletSurface')) * isOutlet,
        offsetof<Link>('inletSurface'),
      ) * conduit.barrels;
    flowPerHead += conduit.flowPerHead;
    // Each end that is not an outfall bears an equal part of the losses.
    if (conduit.leaks && node.kind !== NodeKind.Outfall)
      outflow +=
        (conduit.evaporation + conduit.seepage) * conduit.barrels * (conduit.touchesOutfall ? 1 : 0.5);
  }
  node.surfaceArea = surface;
  node.inflow = inflow;
  node.outflow = outflow;
  node.flowPerHead = flowPerHead;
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
    depth = node.aim = node.oldDepth + gain / surface;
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
