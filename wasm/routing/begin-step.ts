import { District } from '../model/district';

/** Notes the state that the step starts from, under any method of routing. */
export function beginStep(district: District, step: f64): void {
  const links = district.links;
  const nodes = district.nodes;
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    link.oldDepth = link.depth;
    link.oldFlow = link.flow;
    link.oldVolume = link.volume;
    link.oldArea = link.area;
  }
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    node.oldDepth = node.depth;
    node.oldVolume = node.volume;
    node.oldInflow = node.inflow;
    node.oldNetInflow = node.inflow - node.outflow;
    node.inflow = node.lateralFlow;
    node.outflow = node.losses;
    // Ponded water is offered again.
    node.overflow =
      node.volume > node.fullVolume && !node.storage ? (node.volume - node.fullVolume) / step : 0;
  }
}
