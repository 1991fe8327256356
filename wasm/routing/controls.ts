import { clock, DAY, dayOfYear, monthOf, startDate, weekdayOf } from '../clock';
import { pastRain } from '../hydrology/rain';
import { velocityOf } from '../links/conduit';
import { switchPump } from '../links/pump';
import { moveToTarget } from '../links/structures';
import { Action, Attribute, Condition, Observed, Relation, Rule } from '../model/controls';
import { Link, LinkKind, Node } from '../model/network';
import { Notice } from '../model/project';
import { headOf } from '../nodes/node';
import { HUGE, TINY, within } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { evaluate } from '../numerics/formulas';
import { notify, project, settings, units } from '../run';

// Control rules and PID controllers (User's Manual, appendix C). NaN stands for a value that does not apply.
let now: f64 = 0;
/** The two sides of the comparison made last, which a control curve or a PID controller acts on. */
let controlled: f64 = 0;
let setPoint: f64 = 0;

function nodeValue(node: Node, attribute: Attribute): f64 {
  switch (attribute) {
    case Attribute.Depth:
      return node.depth * units.length;
    case Attribute.MaxDepth:
      return node.fullDepth * units.length;
    case Attribute.Head:
      return headOf(node) * units.length;
    case Attribute.Volume:
      return node.volume * units.volume;
    default:
      return node.lateralFlow * units.flow;
  }
}

function linkValue(link: Link, attribute: Attribute): f64 {
  switch (attribute) {
    case Attribute.Depth:
      return link.depth * units.length;
    case Attribute.Flow:
      return link.direction * link.flow * units.flow;
    case Attribute.Status:
      return link.kind <= LinkKind.Pump ? link.setting : NaN;
    case Attribute.Setting:
      return link.kind === LinkKind.Conduit || link.kind === LinkKind.Outlet ? NaN : link.setting;
    case Attribute.TimeOpen:
      return link.setting > 0 ? now - link.switchedDate : NaN;
    case Attribute.TimeClosed:
      return link.setting > 0 ? NaN : now - link.switchedDate;
  }
  if (link.kind !== LinkKind.Conduit) return NaN;
  switch (attribute) {
    case Attribute.FullFlow:
      return link.fullFlow * units.flow;
    case Attribute.FullDepth:
      return link.section.fullDepth * units.length;
    case Attribute.Velocity:
      return velocityOf(link, link.flow, link.depth) * units.length;
    case Attribute.Length:
      return link.givenLength * units.length;
    default:
      return link.slope;
  }
}

/** In a formula, what does not apply counts as a huge negative number. */
function namedValue(index: i32): f64 {
  const value = observe(project.variables[index]);
  return isNaN(value) ? -HUGE : value;
}

function observe(observed: Observed): f64 {
  const node = observed.node;
  const link = observed.link;
  const formula = observed.formula;
  const gauge = observed.gauge;
  if (node) return nodeValue(node, observed.attribute);
  if (link) return linkValue(link, observed.attribute);
  if (formula) return evaluate(formula, namedValue);
  switch (observed.attribute) {
    case Attribute.Rain:
      return gauge ? pastRain(gauge, <i32>observed.value) : 0;
    case Attribute.Time:
      return now - startDate();
    case Attribute.Date:
      return floor(now);
    case Attribute.ClockTime:
      return now - floor(now);
    case Attribute.Day:
      return <f64>(weekdayOf(now) + 1);
    case Attribute.Month:
      return <f64>(monthOf(now) + 1);
    case Attribute.DayOfYear:
      return <f64>dayOfYear(now);
    default:
      return observed.value;
  }
}

function holds(condition: Condition, step: f64): bool {
  const left = observe(condition.left);
  const right = observe(condition.right);
  if (isNaN(left) || isNaN(right)) return false;
  const attribute = condition.left.attribute;
  const isTimer = attribute === Attribute.TimeOpen || attribute === Attribute.TimeClosed;
  const relation = condition.relation;
  let isEqual = left === right;
  // A time is met by the step that falls nearest to it.
  if (
    relation <= Relation.Unequal &&
    (isTimer || attribute === Attribute.Time || attribute === Attribute.ClockTime)
  )
    isEqual = left >= right - step / DAY / 2 && left < right + step / DAY / 2;
  else {
    controlled = left;
    setPoint = right;
  }
  if (isTimer) controlled = left * 24;
  switch (relation) {
    case Relation.Equal:
      return isEqual;
    case Relation.Unequal:
      return !isEqual;
    case Relation.Below:
      return left < right;
    case Relation.AtMost:
      return left <= right;
    case Relation.Above:
      return left > right;
    default:
      return left >= right;
  }
}

/** OR binds more tightly than AND. */
function applies(rule: Rule, step: f64): bool {
  let result = true;
  for (let at = 0; at < rule.conditions.length; at++) {
    const condition = rule.conditions[at];
    if (!condition.isAlternative && !result) break;
    if (!condition.isAlternative || !result) result = holds(condition, step);
  }
  return result;
}

/** The velocity form, on the error as a fraction of the set point. */
function pidSetting(action: Action, minutes: f64): f64 {
  let error = setPoint - controlled;
  if (abs(error) > TINY) error /= setPoint !== 0 ? setPoint : controlled;
  // An error that no longer changes is taken as new, so that the controller does not stick.
  if (abs(error - action.lastError) < 0.0001) action.lastError = action.errorBefore = 0;
  const integral = action.integralTime === 0 ? 0 : (error * minutes) / action.integralTime;
  const derivative = (action.derivativeTime * (error - 2 * action.lastError + action.errorBefore)) / minutes;
  const change = action.gain * (error - action.lastError + integral + derivative);
  action.errorBefore = action.lastError;
  action.lastError = error;
  return within(action.link.target + (abs(change) < 0.0001 ? 0 : change), 0, action.link.pump ? Infinity : 1);
}

/** Of two actions on one link, the higher priority wins, and then the earlier rule. */
function tryRule(rule: Rule, step: f64): void {
  const actions = applies(rule, step) ? rule.actions : rule.otherwise;
  for (let at = actions.length - 1; at >= 0; at--) {
    const action = actions[at];
    const curve = action.curve;
    const series = action.series;
    if (curve) action.value = valueAt(curve, controlled);
    else if (series) action.value = valueAt(series, now);
    else if (action.isPid) action.value = pidSetting(action, step / 60);
    const rival = action.link.claim;
    if (!rival || action.priority > rival.priority) action.link.claim = action;
  }
}

export function aimAtLevels(link: Link): void {
  const pump = link.pump;
  if (!pump) return;
  link.target = link.setting;
  switchPump(link, pump);
}

/** Whether any setting changed. */
export function applyControls(date: f64, step: f64): bool {
  const links = project.controlledLinks;
  now = date;
  for (let at = 0, count = links.length; at < count; at++) aimAtLevels(links[at]);
  if (settings.ruleStep === 0 || abs(clock.routing - clock.lastRules) < 1) {
    for (let at = 0, count = project.rules.length; at < count; at++) tryRule(project.rules[at], step);
  }
  let hasActed = false;
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    const action = link.claim;
    if (action && action.value !== link.target) {
      link.target = action.value;
      if (settings.logsActions && !action.curve && !action.series && !action.isPid)
        notify(Notice.Action, action.id, date, action.value);
    }
    link.claim = null;
    if (link.target === link.setting) continue;
    if (link.target * link.setting === 0) link.switchedDate = date;
    moveToTarget(link, step);
    hasActed = true;
  }
  return hasActed;
}
