import { clock, hourOf, monthOf, weekdayOf } from '../clock';
import { advanceRdii } from '../hydrology/rdii';
import { Inflow, Supply } from '../model/inflows';
import { Subcatchment } from '../model/land';
import { LidDesign } from '../model/lid';
import { Node, Storage } from '../model/network';
import { Pattern, PatternKind } from '../model/tables';
import { storageLosses } from '../nodes/storage';
import { mix, within } from '../numerics/basics';
import { valueWithin } from '../numerics/curves';
import { ageQuality } from '../quality/transport';
import { project } from '../run';

// All that enters the network's nodes in a step, with the mass that it carries.
const LEAST_INFLOW: f64 = 1e-5;

let patternHour: f64 = -1;

function patternFactor(pattern: Pattern, date: f64): f64 {
  if (pattern.kind === PatternKind.Monthly) return pattern.factors[monthOf(date)];
  if (pattern.kind === PatternKind.Daily) return pattern.factors[weekdayOf(date)];
  return pattern.kind === PatternKind.Weekend && weekdayOf(date) % 6 !== 0
    ? 1
    : pattern.factors[hourOf(date)];
}

/** At the weekend, a weekend pattern takes the place of the hourly one, which comes before it. */
function applyPatterns(supply: Supply, date: f64): void {
  const count = supply.patterns.length;
  const isReplaced =
    count > 0 && supply.patterns[count - 1].kind === PatternKind.Weekend && weekdayOf(date) % 6 === 0;
  let factor = 1.0;
  for (let at = 0; at < count; at++) {
    const pattern = supply.patterns[at];
    if (!isReplaced || pattern.kind !== PatternKind.Hourly) factor *= patternFactor(pattern, date);
  }
  supply.patterned = factor * supply.baseline;
}

function applyAllPatterns(inflows: StaticArray<Inflow>, date: f64): void {
  for (let at = 0; at < inflows.length; at++) {
    const inflow = inflows[at];
    applyPatterns(inflow.flow, date);
    for (let load = 0; load < inflow.loads.length; load++) applyPatterns(inflow.loads[load], date);
  }
}

// @inline
function supplied(supply: Supply, date: f64): f64 {
  const series = supply.series;
  return (
    supply.factor * (series ? valueWithin(series, date) * supply.scale + supply.patterned : supply.patterned)
  );
}

function addSupplies(inflows: StaticArray<Inflow>, date: f64, isDryWeather: bool): void {
  const rates = project.rates;
  let total = 0.0;
  for (let at = 0, count = inflows.length; at < count; at++) {
    const inflow = inflows[at];
    const node = inflow.node;
    let flow = supplied(inflow.flow, date);
    if (abs(flow) < LEAST_INFLOW) flow = 0;
    node.lateralFlow += flow;
    if (flow < 0 && inflows === project.externalInflows) rates.outflow -= flow;
    else total += flow;
    if (flow < 0 || inflow.loads.length === 0) continue;
    // Water that backs in through an outfall has the concentration given for it.
    if (inflows === project.externalInflows && node.outfall && node.oldNetInflow < 0)
      flow -= node.oldNetInflow;
    for (let each = 0; each < inflow.loads.length; each++) {
      const load = inflow.loads[each];
      const mass = supplied(load, date) * (load.isMass ? 1 : flow);
      const account = project.pollutants[load.pollutant].rates;
      node.quality[load.pollutant] += mass;
      if (isDryWeather) account.dryWeather += mass;
      else account.external += mass;
    }
  }
  if (isDryWeather) rates.dryWeather += total;
  else rates.external += total;
}

/** Surface runoff or an LID drain, between the two ends of the runoff step. */
// @inline
function addWetWeather(
  node: Node,
  from: Subcatchment,
  oldFlow: f64,
  flow: f64,
  share: f64,
  design: LidDesign | null,
): void {
  const mean = mix(oldFlow, flow, share);
  node.lateralFlow += mean;
  project.rates.wetWeather += mean;
  for (let p = 0, count = project.pollutants.length; p < count; p++) {
    const mass =
      mix(oldFlow * from.oldQuality[p], flow * from.quality[p], share) *
      (design ? 1 - design.removals[p] : 1);
    node.quality[p] += mass;
    project.pollutants[p].rates.wetWeather += mass;
  }
}

function addSubsurface(node: Node, flow: f64, isRdii: bool): void {
  if (abs(flow) < LEAST_INFLOW) return;
  node.lateralFlow += flow;
  if (isRdii) project.rates.rdii += flow;
  else project.rates.groundwater += flow;
  for (let p = 0; flow > 0 && p < project.pollutants.length; p++) {
    const pollutant = project.pollutants[p];
    const mass = flow * (isRdii ? pollutant.inRdii : pollutant.inGroundwater);
    node.quality[p] += mass;
    if (isRdii) pollutant.rates.rdii += mass;
    else pollutant.rates.groundwater += mass;
  }
}

function addLandFlows(): void {
  const subcatchments = project.subcatchments;
  const share = within((clock.oldRouting - clock.oldRunoff) / (clock.runoff - clock.oldRunoff), 0, 1);
  for (let at = 0, count = subcatchments.length; at < count; at++) {
    const land = subcatchments[at];
    const outlet = land.outletNode;
    const aquifer = land.aquifer;
    if (outlet) addWetWeather(outlet, land, land.oldRunoff, land.runoff, share, null);
    if (aquifer) addSubsurface(aquifer.node, mix(aquifer.oldFlow, aquifer.flow, share) * land.area, false);
    for (let each = 0; land.lidArea > 0 && each < land.lids.length; each++) {
      const lid = land.lids[each];
      const node = lid.drainNode;
      if (node) addWetWeather(node, land, lid.oldDrainFlow, lid.drainFlow, share, lid.design);
    }
  }
}

export function clearInflows(): void {
  const nodes = project.nodesByPlace;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    node.oldLateralFlow = node.lateralFlow;
    node.lateralFlow = 0;
  }
  if (project.pollutants.length > 0) ageQuality();
}

export function gatherInflows(date: f64, step: f64): void {
  const storages = project.storages;
  for (let at = 0, count = storages.length; at < count; at++) {
    const node = storages[at];
    node.losses = storageLosses(node, node.storage as Storage, step);
  }
  const hour = floor(date) * 24 + <f64>hourOf(date);
  if (hour !== patternHour) {
    patternHour = hour;
    applyAllPatterns(project.externalInflows, date);
    applyAllPatterns(project.dryWeatherInflows, date);
  }
  addSupplies(project.externalInflows, date, false);
  addSupplies(project.dryWeatherInflows, date, true);
  addLandFlows();
  const rdii = project.rdiiInflows;
  if (rdii.length > 0) advanceRdii(date);
  for (let at = 0, count = rdii.length; at < count; at++) addSubsurface(rdii[at].node, rdii[at].flow, true);
  addSupplies(project.interfaceInflows, date, false);
}
