import { depthOfArea } from '../geometry/by-area';
import { areaAt } from '../geometry/by-depth';
import { drawnFlow } from '../links/structures';
import { Link, LinkKind, Node, NodeKind, Storage } from '../model/network';
import { Routing } from '../model/project';
import { Family } from '../model/section';
import { affordableFlow } from '../nodes/node';
import { depthOfVolume } from '../nodes/storage';
import { least, most, TRACE } from '../numerics/basics';
import { project, settings } from '../run';
import { iterations, routeKinematic, routeSteady } from './kinematic-wave';

// A step of steady or kinematic routing: each link in turn from upstream down (Reference Manual II, 4.3).

function admittedFlow(link: Link, step: f64): f64 {
  const draws = link.kind <= LinkKind.Pump || link.from.kind === NodeKind.Storage;
  return affordableFlow(link.from, draws ? drawnFlow(link) : 0, step);
}

/** What rises above full is an overflow, and is lost unless the node ponds. */
function fill(node: Node, volume: f64, step: f64): void {
  const overflow = (volume - most(node.oldVolume, node.fullVolume)) / step;
  node.overflow = overflow < TRACE ? 0 : overflow;
  node.volume = node.canPond ? volume : least(volume, node.fullVolume);
}

/** Level-pool routing. The unit's outlets follow one another from `first` in the sorted links. */
function routeStorage(node: Node, storage: Storage, first: i32, step: f64): void {
  const links = project.sortedLinks;
  const withoutOutlets = node.oldVolume + 0.5 * (node.oldNetInflow + node.inflow - node.outflow) * step;
  let estimate = node.depth;
  for (let trial = 0; trial < 9; trial++) {
    let outflow = 0.0;
    for (let at = first; at < links.length && links[at].from === node; at++)
      outflow += admittedFlow(links[at], step);
    fill(node, most(withoutOutlets - 0.5 * outflow * step, 0), step);
    node.depth = depthOfVolume(node, storage, node.volume);
    const change = 0.55 * (node.depth - estimate);
    if (abs(change) <= 0.005) break;
    estimate += change;
  }
  node.isSolved = true;
}

/** A junction's depth is that of its deepest conduit. */
function raiseTo(node: Node, depth: f64): void {
  if (node.storage) return;
  if (node.kind !== NodeKind.Outfall && node.outletCount > 0 && node.overflow > 0) depth = node.fullDepth;
  if (node.depth < depth) node.depth = node.fullDepth > 0 ? least(depth, node.fullDepth) : depth;
}

function settleConduit(c: Link): void {
  const s = c.section;
  const inlet = depthOfArea(s, c.area);
  const outlet = depthOfArea(s, c.outletArea);
  c.volume = 0.5 * (c.area + c.outletArea) * c.length * c.barrels;
  c.depth = 0.5 * (inlet + outlet);
  c.wetArea = areaAt(s, c.depth);
  c.isFullUpstream = c.isFullDownstream = c.area >= s.fullArea;
  raiseTo(c.from, inlet + c.inletOffset);
  raiseTo(c.to, outlet + c.outletOffset);
}

/** Returns the mean number of iterations for a link. */
export function routeDownstream(step: f64): i32 {
  const links = project.sortedLinks;
  const nodes = project.nodes;
  let total = 0;
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    const storage = link.from.storage;
    if (storage && !link.from.isSolved) routeStorage(link.from, storage, at, step);
    let inflow = admittedFlow(link, step);
    link.flow = inflow;
    total++;
    if (link.kind === LinkKind.Conduit && link.section.family !== Family.None) {
      if (settings.routing === Routing.Steady)
        inflow = routeSteady(link, inflow / link.barrels) * link.barrels;
      else {
        routeKinematic(link, inflow / link.barrels, step);
        inflow = link.barrelFlow * link.barrels;
        total += max(iterations - 1, 0);
      }
      link.flow = link.outletFlow * link.barrels;
    }
    link.from.outflow += inflow;
    link.to.inflow += link.flow;
  }
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const storage = node.storage;
    if (!storage) {
      const volume = node.oldVolume + (node.inflow - node.outflow) * step;
      fill(node, volume < TRACE ? 0 : volume, step);
      node.depth = 0;
    } else if (!node.isSolved) routeStorage(node, storage, links.length, step);
    node.isSolved = false;
  }
  for (let at = 0, count = links.length; at < count; at++) {
    const link = project.links[at];
    if (link.kind === LinkKind.Conduit) settleConduit(link);
    else link.depth = 0;
  }
  return <i32>(<f64>total / <f64>links.length + 0.5);
}
