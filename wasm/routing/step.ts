import { clock, dateAt } from '../clock';
import { captureAtInlets } from '../inlets/capture';
import { District } from '../model/district';
import { Node, NodeKind } from '../model/network';
import { Routing } from '../model/project';
import { HUGE, least, TINY } from '../numerics/basics';
import { routeQuality } from '../quality/transport';
import { project, settings } from '../run';
import { accrueNodes, accrueRates, chargeOutflows, clearRates, imbalanceOfRates } from './balance';
import { beginStep } from './begin-step';
import { applyControls } from './controls';
import { routeDownstream } from './downstream';
import { routeDynamicWave } from './dynamic-wave';
import { clearInflows, gatherInflows } from './inflows';
import { recordDistrict, recordStep } from './statistics';
import { inEveryDistrict } from './threads';
import { findStableStep, variableStep } from './time-step';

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
  const hasLinks = project.links.length > 0;
  if (hasLinks && settings.routing === Routing.Dynamic) return routeDynamicWave(step);
  inEveryDistrict((district: District, step: f64) => {
    beginStep(district, step);
  }, step);
  return hasLinks ? routeDownstream(step) : 1;
}

/** `trials` is 0 for a step in which the flows were held steady. */
function endStep(district: District, step: f64, trials: i32): void {
  accrueNodes(district.nodes, step);
  if (project.links.length === 0) return;
  recordDistrict(district, step, trials > 0 && project.steps.isUnconverged);
  if (trials > 0 && settings.routing === Routing.Dynamic && settings.courantFactor > 0)
    findStableStep(district, step);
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
  if (isBetweenEvents()) accrueNodes(project.nodes, step);
  else {
    gatherInflows(date, step);
    captureAtInlets(step);
    const isSteady = wasBalanced && clock.oldRouting > 0 && !hasActed && !haveInflowsChanged();
    const trials = isSteady ? 1 : routeFlow(step);
    if (settings.hasQuality) routeQuality(step);
    chargeOutflows(step);
    inEveryDistrict(endStep, step, isSteady ? 0 : trials);
    if (project.links.length > 0) recordStep(step, trials, isSteady);
  }
  accrueRates(step / 2);
}
