import { refundCapturedLoads } from '../inlets/capture';
import { Node, NodeKind, Storage } from '../model/network';
import { Routing } from '../model/project';
import { RoutingBalance } from '../model/statistics';
import { project, settings } from '../run';

// The mass balance of the network, and of each node. A step's rates count for half of it and half of the next.

function addRates(totals: RoutingBalance, rates: RoutingBalance, time: f64): void {
  totals.dryWeather += rates.dryWeather * time;
  totals.wetWeather += rates.wetWeather * time;
  totals.groundwater += rates.groundwater * time;
  totals.rdii += rates.rdii * time;
  totals.external += rates.external * time;
  totals.outflow += rates.outflow * time;
  totals.flooding += rates.flooding * time;
  totals.evaporation += rates.evaporation * time;
  totals.seepage += rates.seepage * time;
  totals.reacted += rates.reacted * time;
  // Mass left in a dry element is no rate.
  totals.final += rates.final;
}

export function accrueRates(time: f64): void {
  addRates(project.totals, project.rates, time);
  const pollutants = project.pollutants;
  for (let p = 0; p < pollutants.length; p++) addRates(pollutants[p].totals, pollutants[p].rates, time);
}

export function clearRates(): void {
  memory.fill(changetype<usize>(project.rates), 0, offsetof<RoutingBalance>());
  const pollutants = project.pollutants;
  for (let p = 0; p < pollutants.length; p++)
    memory.fill(changetype<usize>(pollutants[p].rates), 0, offsetof<RoutingBalance>());
}

export function imbalanceOfRates(): f64 {
  const rates = project.rates;
  const inflow = rates.dryWeather + rates.wetWeather + rates.groundwater + rates.rdii + rates.external;
  const outflow = rates.flooding + rates.outflow + rates.evaporation + rates.seepage;
  return inflow !== 0 ? 1 - outflow / inflow : outflow !== 0 ? -1 : 0;
}

export function accrueNodes(nodes: StaticArray<Node>, step: f64): void {
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const stats = node.stats;
    const isEnd =
      node.kind === NodeKind.Outfall || (node.outletCount === 0 && node.kind !== NodeKind.Storage);
    const outflow = isEnd ? node.inflow : node.outflow + (node.volume <= node.fullVolume ? node.overflow : 0);
    stats.inflowVolume += 0.5 * step * (stats.lastInflow + node.inflow);
    stats.outflowVolume += 0.5 * step * (stats.lastOutflow + outflow);
    stats.lastInflow = node.inflow;
    stats.lastOutflow = outflow;
  }
}

/** What leaves the system at a node that ends it; negative where water comes in through an outfall. */
function discharge(node: Node, step: f64): f64 {
  const outfall = node.outfall;
  if (outfall && outfall.receiver && node.inflow > 0) {
    outfall.returnedVolume += node.inflow * step;
    for (let p = 0; p < node.quality.length; p++)
      outfall.returnedLoads[p] += node.quality[p] * node.inflow * step;
  }
  node.overflow = node.volume = 0;
  if (node.outflow === 0) return node.inflow;
  if (!outfall || node.inflow !== 0) return 0;
  node.inflow = abs(node.outflow);
  return -node.outflow;
}

/** Charges what a node loses at `flow` to each pollutant; a negative mass is a gain. */
function chargeQuality(node: Node, flow: f64): void {
  for (let p = 0; p < node.quality.length; p++) {
    const rates = project.pollutants[p].rates;
    const mass = flow * node.quality[p];
    if (mass < 0) rates.external -= mass;
    else rates.outflow += mass;
  }
}

export function chargeOutflows(step: f64): void {
  const rates = project.rates;
  const storages = project.storages;
  for (let at = 0, count = storages.length; at < count; at++) {
    const storage = storages[at].storage as Storage;
    rates.evaporation += storage.evaporated / step;
    rates.seepage += storage.exfiltrated / step;
  }
  const leaky = project.leakyConduits;
  for (let at = 0, count = leaky.length; at < count; at++) {
    rates.evaporation += leaky[at].evaporation * leaky[at].barrels;
    rates.seepage += leaky[at].seepage * leaky[at].barrels;
  }
  const nodes = project.nodesByPlace;
  const hasPollutants = project.pollutants.length > 0;
  const endsAnywhere = settings.routing !== Routing.Dynamic;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    if (node.kind === NodeKind.Outfall || (endsAnywhere && node.outletCount === 0 && !node.storage)) {
      const flow = discharge(node, step);
      if (flow > 0) {
        rates.outflow += flow;
        chargeQuality(node, flow);
      } else rates.external -= flow;
    } else if (node.overflow > 0) {
      // What overflows through an inlet returns to its street.
      const flood =
        (node.volume <= node.fullVolume ? node.overflow : 0) - (node.takesInletFlow ? node.overflow : 0);
      rates.flooding += flood;
      for (let p = 0; p < node.quality.length; p++)
        project.pollutants[p].rates.flooding += flood * node.quality[p];
    }
    if (hasPollutants && node.lateralFlow < 0) chargeQuality(node, -node.lateralFlow);
  }
  if (settings.hasQuality) refundCapturedLoads();
}

/** Adds the water and the mass in the network to the initial or the final storage. */
export function takeStock(isFinal: bool): void {
  const countsLinks = settings.routing !== Routing.Steady;
  for (let p = -1; p < project.pollutants.length; p++) {
    let stock = 0.0;
    for (let at = 0; at < project.nodes.length; at++)
      stock += project.nodes[at].volume * (p < 0 ? 1 : project.nodes[at].quality[p]);
    for (let at = 0; countsLinks && at < project.links.length; at++)
      stock += project.links[at].volume * (p < 0 ? 1 : project.links[at].quality[p]);
    const totals = p < 0 ? project.totals : project.pollutants[p].totals;
    if (isFinal) totals.final += stock;
    else totals.initial = stock;
  }
  for (let at = 0; at < project.nodes.length; at++) {
    const node = project.nodes[at];
    if (isFinal) node.stats.outflowVolume += node.volume;
    else node.stats.inflowVolume = node.volume;
  }
}

export function startBalances(): void {
  takeStock(false);
  accrueNodes(project.nodes, 0);
}
