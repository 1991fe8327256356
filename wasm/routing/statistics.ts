import { clock, dateAt } from '../clock';
import { District } from '../model/district';
import { Link, LinkKind, Node, NodeKind, Outfall, Pump, Regime, Storage } from '../model/network';
import { Routing } from '../model/project';
import { LinkStats } from '../model/statistics';
import { headOf } from '../nodes/node';
import { least, most, NOTICEABLE_FLOW, TRACE } from '../numerics/basics';
import { project, settings } from '../run';

// The peaks, means and durations of the summary tables, from the start of reporting on.

function recordStorage(node: Node, storage: Storage, date: f64): void {
  const volume = least(node.volume, node.fullVolume);
  storage.volumeSum += node.volume;
  storage.totalEvaporated += storage.evaporated;
  storage.totalExfiltrated += storage.exfiltrated;
  storage.maxOutflow = most(storage.maxOutflow, node.outflow);
  if (volume > storage.maxVolume) {
    storage.maxVolume = volume;
    storage.maxVolumeDate = date;
  }
}

function recordOutfall(node: Node, outfall: Outfall, step: f64): void {
  if (node.inflow >= NOTICEABLE_FLOW) {
    outfall.flowSum += node.inflow;
    outfall.maxFlow = most(outfall.maxFlow, node.inflow);
    outfall.flowingSteps++;
  }
  for (let p = 0; p < node.quality.length; p++) outfall.loads[p] += node.inflow * node.quality[p] * step;
}

function recordNodes(nodes: StaticArray<Node>, step: f64, date: f64): void {
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const stats = node.stats;
    const depth = node.depth;
    stats.depthSum += depth;
    stats.lateralVolume += 0.5 * (node.oldLateralFlow + node.lateralFlow) * step;
    if (depth > stats.maxDepth) {
      stats.maxDepth = depth;
      stats.maxDepthDate = date;
    }
    if (abs(node.lateralFlow) > abs(stats.maxLateralFlow)) stats.maxLateralFlow = node.lateralFlow;
    if (node.inflow > stats.maxInflow) {
      stats.maxInflow = node.inflow;
      stats.maxInflowDate = date;
    }
    if (node.kind === NodeKind.Outfall) {
      recordOutfall(node, node.outfall as Outfall, step);
      continue;
    }
    if (node.volume > node.fullVolume || node.overflow > 0) {
      stats.timeFlooded += step;
      stats.floodVolume += node.overflow * step;
      if (node.canPond) stats.maxPondedVolume = most(stats.maxPondedVolume, node.volume - node.fullVolume);
      if (node.overflow > stats.maxOverflow) {
        stats.maxOverflow = node.overflow;
        stats.maxOverflowDate = date;
      }
    }
    const storage = node.storage;
    if (depth + TRACE >= node.crownDepth && (!storage || node.surchargeDepth > 0))
      stats.timeSurcharged += step;
    if (storage) recordStorage(node, storage, date);
  }
}

function recordPump(link: Link, pump: Pump, flow: f64, step: f64): void {
  if (flow <= NOTICEABLE_FLOW) return;
  pump.runningSteps++;
  pump.runningTime += step;
  pump.flowSum += flow;
  pump.volume += flow * step;
  // 8.814 ft⁴/s is a horsepower, and that is 0.7457 kW.
  pump.energy += (((abs(headOf(link.from) - headOf(link.to)) * flow) / 8.814) * 0.7457 * step) / 3600;
  if (link.regime === Regime.DownstreamDry) pump.timeBelowCurve += step;
  if (link.regime === Regime.UpstreamDry) pump.timeAboveCurve += step;
  if (link.oldFlow < NOTICEABLE_FLOW) pump.starts++;
}

/** Full at its inlet, with a grade line steeper than its bed. */
// @inline
function isCapacityLimited(c: Link): bool {
  if (settings.routing !== Routing.Dynamic) return c.isFullUpstream;
  return c.area >= c.section.fullArea && headOf(c.from) - headOf(c.to) > abs(c.slope) * c.givenLength;
}

// @inline
function recordConduit(c: Link, stats: LinkStats, flow: f64, step: f64): void {
  const area = c.wetArea * c.barrels;
  if (flow > stats.maxVelocity * area && c.depth > 0.01 && c.wetArea > TRACE) stats.maxVelocity = flow / area;
  stats.timeInRegime[c.regime] += step;
  if (c.isNormalLimited) stats.timeNormalLimited += step;
  if (c.isInletControlled) stats.timeInletControlled += step;
  if (flow >= c.fullFlow * c.barrels) stats.timeAboveFullFlow += step;
  if (!c.isFullUpstream && !c.isFullDownstream) return;
  if (isCapacityLimited(c)) stats.timeCapacityLimited += step;
  if (c.isFullUpstream) stats.timeFullUpstream += step;
  if (c.isFullDownstream) stats.timeFullDownstream += step;
  if (c.isFullUpstream && c.isFullDownstream) stats.timeFull += step;
}

function recordLinks(links: StaticArray<Link>, step: f64, date: f64): void {
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    const stats = link.stats;
    const flow = abs(link.flow);
    if (flow > stats.maxFlow) {
      stats.maxFlow = flow;
      stats.maxFlowDate = date;
    }
    if (link.depth > stats.maxDepth) stats.maxDepth = link.depth;
    if (link.kind === LinkKind.Conduit) recordConduit(link, stats, flow, step);
    else if (link.kind === LinkKind.Pump) recordPump(link, link.pump as Pump, flow, step);
    const change = link.flow - link.oldFlow;
    if (change * stats.trend < -0.001) stats.turns++;
    stats.trend = copysign(1.0, change);
  }
}

export function recordDistrict(district: District, step: f64, isUnconverged: bool): void {
  const nodes = district.nodes;
  for (let at = 0, count = isUnconverged ? nodes.length : 0; at < count; at++)
    nodes[at].stats.unconvergedSteps += <f64>(1 - <i32>nodes[at].hasConverged);
  const date = dateAt(clock.routing);
  if (date < settings.reportStartDate) return;
  recordNodes(nodes, step, date);
  recordLinks(district.links, step, date);
}

export function recordStep(step: f64, trials: i32, isSteady: bool): void {
  const steps = project.steps;
  if (dateAt(clock.routing) >= settings.reportStartDate) {
    const outfalls = project.outfalls;
    let outfallFlow = 0.0;
    for (let at = 0, count = outfalls.length; at < count; at++) outfallFlow += outfalls[at].inflow;
    steps.maxOutfallFlow = most(steps.maxOutfallFlow, outfallFlow);
    steps.reportedCount++;
    steps.reportedTime += step;
  }
  if (isSteady) {
    steps.steadyTime += step;
    return;
  }
  // The first step of a run is always the shortest allowed.
  if (clock.oldRouting > 0) {
    steps.shortest = least(steps.shortest, step);
    let level = 1;
    while (level < steps.bounds.length && step < steps.bounds[level]) level++;
    if (level < steps.bounds.length) steps.counts[level]++;
  }
  steps.longest = most(steps.longest, step);
  steps.routedTime += step;
  steps.count++;
  steps.trials += <f64>trials;
}
