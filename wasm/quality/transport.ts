import { carryCapturedLoads } from '../inlets/capture';
import { Link, LinkKind, Node } from '../model/network';
import { Routing } from '../model/project';
import { Pollutant } from '../model/quality';
import { Family } from '../model/section';
import { most, NOTHING } from '../numerics/basics';
import { fail, project, settings } from '../run';
import { noteInflowQuality, treat } from './treatment';

// Each conduit and storage unit as a completely mixed reactor with first-order decay (Reference Manual III, 5.2 and 5.3).
/** A litre, and a millimetre. */
const LEAST_VOLUME: f64 = 0.0353147;
const LEAST_DEPTH: f64 = 0.003281;

function fillWithInitial(quality: StaticArray<f64>, oldQuality: StaticArray<f64>, depth: f64): void {
  for (let p = 0; p < quality.length; p++)
    quality[p] = oldQuality[p] = depth > LEAST_DEPTH ? project.pollutants[p].initial : 0;
}

export function startQuality(): void {
  project.nodes.forEach((node: Node) => {
    fillWithInitial(node.quality, node.oldQuality, node.depth);
  });
  project.links.forEach((link: Link) => {
    fillWithInitial(link.quality, link.oldQuality, link.depth);
  });
}

// @inline
function age(quality: StaticArray<f64>, oldQuality: StaticArray<f64>, count: i32): void {
  for (let p = 0; p < count; p++) {
    oldQuality[p] = quality[p];
    quality[p] = 0;
  }
}

export function ageQuality(): void {
  const count = project.pollutants.length;
  const nodes = project.nodes;
  const links = project.links;
  for (let at = 0, last = nodes.length; at < last; at++) age(nodes[at].quality, nodes[at].oldQuality, count);
  for (let at = 0, last = links.length; at < last; at++) age(links[at].quality, links[at].oldQuality, count);
}

// @inline
function decayed(pollutant: Pollutant, concentration: f64, volume: f64, step: f64): f64 {
  if (pollutant.decay === 0) return concentration;
  const left = most(concentration * (1 - pollutant.decay * step), 0);
  pollutant.rates.reacted += ((concentration - left) * volume) / step;
  return left;
}

// @inline
function mixed(concentration: f64, volume: f64, massRate: f64, inflow: f64, step: f64): f64 {
  return inflow <= NOTHING
    ? concentration
    : most((concentration * volume + massRate * step) / (volume + inflow * step), 0);
}

/** Evaporation leaves the mass behind. */
// @inline
function thickening(evaporated: f64, volume: f64): f64 {
  return evaporated > 0 && volume > LEAST_VOLUME ? 1 + evaporated / volume : 1;
}

function mixInNode(node: Node, step: f64): void {
  const storage = node.storage;
  const volume = node.oldVolume;
  const inflow = node.inflow;
  if (storage)
    storage.residenceTime =
      volume < NOTHING ? 0 : most(((storage.residenceTime + step) * volume) / (volume + inflow * step), 0);
  const isEmpty = (node.volume <= LEAST_VOLUME || node.depth <= LEAST_DEPTH) && inflow <= NOTHING;
  for (let p = 0; p < node.quality.length; p++) {
    const pollutant = project.pollutants[p];
    let concentration = node.oldQuality[p];
    if (storage) {
      pollutant.rates.seepage += (storage.exfiltrated / step) * concentration;
      concentration *= thickening(storage.evaporated, volume);
    }
    if (node.treatments.length === 0 || !node.treatments[p].formula)
      concentration = decayed(pollutant, concentration, volume, step);
    concentration = mixed(concentration, volume, node.quality[p], inflow, step);
    if (isEmpty) pollutant.rates.final += concentration * node.volume;
    node.quality[p] = isEmpty ? 0 : concentration;
  }
}

// @inline
function mixInConduit(c: Link, source: Node, count: i32, step: f64): void {
  const seepage = c.seepage * c.barrels;
  const evaporated = c.evaporation * c.barrels * step;
  const factor = thickening(evaporated, c.oldVolume);
  const isEmpty = c.volume < LEAST_VOLUME || c.depth <= LEAST_DEPTH;
  let inflow = abs(c.barrelFlow) * c.barrels;
  // A dynamic wave has one flow for the whole conduit, so what came in is found from the change in volume.
  if (settings.routing === Routing.Dynamic)
    inflow = most(inflow + seepage + (c.volume + evaporated - c.oldVolume) / step, 0);
  for (let p = 0; p < count; p++) {
    const pollutant = project.pollutants[p];
    const before = settings.routing === Routing.Steady ? source.quality[p] : c.oldQuality[p];
    if (c.leaks) pollutant.rates.seepage += seepage * before;
    if (settings.routing === Routing.Steady) {
      c.quality[p] = before * factor * Math.exp(-most(pollutant.decay, 0) * step);
      pollutant.rates.reacted += (before * factor - c.quality[p]) * c.flow;
      continue;
    }
    const concentration = mixed(
      decayed(pollutant, before * factor, c.oldVolume, step),
      c.oldVolume,
      source.quality[p] * inflow,
      inflow,
      step,
    );
    if (isEmpty) pollutant.rates.final += concentration * c.volume;
    c.quality[p] = isEmpty ? 0 : concentration;
  }
}

export function routeQuality(step: f64): void {
  const count = project.pollutants.length;
  const links = project.links;
  const nodes = project.nodes;
  carryCapturedLoads();
  for (let at = 0, last = links.length; at < last; at++) {
    const link = links[at];
    const sink = link.flow < 0 ? link.from : link.to;
    const inlet = link.inlet;
    const flow = abs(link.flow) - (inlet && settings.routing !== Routing.Dynamic ? inlet.captured : 0);
    for (let p = 0; p < count; p++) {
      const mass = flow * link.oldQuality[p];
      sink.quality[p] += mass;
      link.loads[p] += mass * step;
    }
  }
  for (let at = 0, last = nodes.length; at < last; at++) {
    const node = nodes[at];
    const isTreated = node.treatments.length > 0;
    if (isTreated) noteInflowQuality(node);
    if (node.storage || node.oldVolume > LEAST_VOLUME) mixInNode(node, step);
    else
      for (let p = 0; p < count; p++)
        node.quality[p] =
          node.inflow > NOTHING
            ? node.quality[p] / node.inflow
            : node.depth > LEAST_DEPTH
              ? node.oldQuality[p]
              : 0;
    if (isTreated && !treat(node, step)) fail(161, at);
  }
  for (let at = 0, last = links.length; at < last; at++) {
    const link = links[at];
    const source = link.flow < 0 ? link.to : link.from;
    if (link.kind === LinkKind.Conduit && link.section.family !== Family.None)
      mixInConduit(link, source, count, step);
    else for (let p = 0; p < count; p++) link.quality[p] = source.quality[p];
  }
}
