import { clock, dateAt } from '../clock';
import { captureAtInlets } from '../inlets/capture';
import { Node, NodeKind } from '../model/network';
import { Routing } from '../model/project';
import { HUGE, least, TINY } from '../numerics/basics';
import { routeQuality } from '../quality/transport';
import { project, settings } from '../run';
import { accrueNodes, accrueRates, chargeOutflows, clearRates, imbalanceOfRates } from './balance';
import { applyControls } from './controls';
import { routeDownstream } from './downstream';
import { routeDynamicWave, variableStep } from './dynamic-wave';
import { clearInflows, gatherInflows } from './inflows';
import { recordStep } from './statistics';

// One routing step: rules, inflows, flow, quality and the accounts (Reference Manual II, 2 and 3).
let nextEvent = 0;
let isInEvent = false;

// @inline
function isBetweenEvents(): bool {
  return settings.eventStarts.length > 0 && !isInEvent;
}

function nextEventStart(): f64 {
  return nextEvent < settings.eventStarts.length ? settings.eventStarts[nextEvent] : HUGE;
}

function followEvents(date: f64): void {
  isInEvent = date >= nextEventStart();
  if (isInEvent && date > settings.eventEnds[nextEvent]) {
    nextEvent++;
    isInEvent = false;
  }
}

/** In seconds. It ends where the rules are next due, and strides over the time between events. */
export function routingStep(): f64 {
  if (project.links.length === 0) return settings.routingStep;
  let step = 0.0;
  if (isBetweenEvents()) {
    const due = least(clock.runoff, clock.nextReport);
    if (dateAt(due) > dateAt(clock.routing) && dateAt(due) < nextEventStart())
      step = (due - clock.routing) / 1000;
    else if (dateAt(clock.routing + 1000 * settings.routingStep) < nextEventStart())
      return settings.routingStep;
  }
  if (step === 0) step = settings.routing === Routing.Dynamic ? variableStep() : settings.routingStep;
  const rulesDue = clock.lastRules + 1000 * settings.ruleStep;
  return settings.ruleStep > 0 && clock.routing + 1000 * step >= rulesDue
    ? (rulesDue - clock.routing) / 1000
    : step;
}

function hasChanged(before: f64, now: f64): bool {
  return (abs(before) > TINY ? abs(now / before - 1) : abs(now) > TINY ? 1 : 0) > settings.lateralTolerance;
}

function haveInflowsChanged(): bool {
  return project.nodes.some(
    (node: Node) =>
      hasChanged(node.oldLateralFlow, node.lateralFlow) ||
      ((node.kind === NodeKind.Outfall || node.outletCount === 0) && hasChanged(node.oldInflow, node.inflow)),
  );
}

/** Returns the number of trials. */
function routeFlow(step: f64): i32 {
  const links = project.links;
  const nodes = project.nodes;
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
  if (links.length === 0) return 1;
  return settings.routing === Routing.Dynamic ? routeDynamicWave(step) : routeDownstream(step);
}

export function route(step: f64): void {
  const date = dateAt(clock.routing);
  accrueRates(step / 2);
  const hasActed = applyControls(date, step);
  clock.oldRouting = clock.routing;
  clock.routing += 1000 * step;
  if (abs(clock.routing - (clock.lastRules + 1000 * settings.ruleStep)) < 1)
    clock.lastRules += 1000 * settings.ruleStep;
  const wasBalanced = settings.skipsSteady && abs(imbalanceOfRates()) <= settings.systemTolerance;
  clearRates();
  clearInflows();
  followEvents(date);
  if (isBetweenEvents()) accrueNodes(step);
  else {
    gatherInflows(date, step);
    captureAtInlets(step);
    const isSteady = wasBalanced && clock.oldRouting > 0 && !hasActed && !haveInflowsChanged();
    const trials = isSteady ? 1 : routeFlow(step);
    if (settings.hasQuality) routeQuality(step);
    chargeOutflows(step);
    if (project.links.length > 0) recordStep(step, trials, isSteady);
  }
  accrueRates(step / 2);
}
