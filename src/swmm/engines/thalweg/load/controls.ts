import {
  Action,
  Attribute,
  Condition,
  Observed,
  Relation,
  Rule,
} from '../../../../../wasm/model/controls.ts';
import { LinkKind } from '../../../../../wasm/model/network.ts';
import { certain } from '../../../../core/errors.ts';
import { readNumber } from '../../../../core/numbers.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import { fold, matchKeyword } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';
import { readFormula } from './formulas.ts';
import { type Line, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { Names } from './names.ts';
import { withFields } from './records.ts';
import { dayOfYearIn } from './settings.ts';

const CLAUSES = ['RULE', 'IF', 'AND', 'OR', 'THEN', 'ELSE', 'PRIORITY'] as const;
const RELATIONS: Partial<Record<string, Relation>> = {
  '=': Relation.Equal,
  '<>': Relation.Unequal,
  '<': Relation.Below,
  '<=': Relation.AtMost,
  '>': Relation.Above,
  '>=': Relation.AtLeast,
};
const TIMERS = { TIMEOPEN: Attribute.TimeOpen, TIMECLOSED: Attribute.TimeClosed };
const OF_CONDUITS = {
  ...TIMERS,
  STATUS: Attribute.Status,
  DEPTH: Attribute.Depth,
  FULLFLOW: Attribute.FullFlow,
  FULLDEPTH: Attribute.FullDepth,
  FLOW: Attribute.Flow,
  LENGTH: Attribute.Length,
  SLOPE: Attribute.Slope,
  VELOCITY: Attribute.Velocity,
};
const OF_REGULATORS = { ...TIMERS, FLOW: Attribute.Flow, SETTING: Attribute.Setting };
const ATTRIBUTES: Record<string, Record<string, Attribute>> = {
  GAGE: {},
  NODE: {
    DEPTH: Attribute.Depth,
    MAXDEPTH: Attribute.MaxDepth,
    HEAD: Attribute.Head,
    VOLUME: Attribute.Volume,
    INFLOW: Attribute.Inflow,
  },
  LINK: OF_CONDUITS,
  CONDUIT: OF_CONDUITS,
  PUMP: { ...OF_REGULATORS, STATUS: Attribute.Status },
  ORIFICE: OF_REGULATORS,
  WEIR: OF_REGULATORS,
  OUTLET: OF_REGULATORS,
  SIMULATION: {
    TIME: Attribute.Time,
    DATE: Attribute.Date,
    CLOCKTIME: Attribute.ClockTime,
    DAYOFYEAR: Attribute.DayOfYear,
    DAY: Attribute.Day,
    MONTH: Attribute.Month,
  },
};
const OBJECTS = Object.keys(ATTRIBUTES);
const ACTED_ON = {
  CONDUIT: LinkKind.Conduit,
  PUMP: LinkKind.Pump,
  ORIFICE: LinkKind.Orifice,
  WEIR: LinkKind.Weir,
  OUTLET: LinkKind.Outlet,
};
const STATUSES = { OFF: 0, ON: 1, CLOSED: 0, OPEN: 1 };
/** The clauses after which each may come. */
const FOLLOWS = {
  IF: ['RULE'],
  OR: ['IF'],
  AND: ['IF', 'THEN', 'ELSE'],
  THEN: ['IF'],
  ELSE: ['THEN'],
  PRIORITY: ['THEN', 'ELSE'],
};

export function loadControls(load: Loader): void {
  const rules = new Names<Rule>();
  const variables = new Names<Observed>();
  const formulas = new Names<Observed>();
  const variableNames: string[] = [];
  let [rule, part] = [new Rule(), ''];
  const operand = (line: Line, at: number): [Observed, number] | null => {
    const named = formulas.get(line.text(at)) ?? variables.get(line.text(at));
    if (named) return [named, at + 1];
    return matchKeyword(line.text(at), OBJECTS) ? readObserved(load, line, at) : null;
  };
  load.each('CONTROLS', (line) => {
    line.text(1);
    const clause = line.keyword(0, ['VARIABLE', 'EXPRESSION', ...CLAUSES]);
    if (clause === 'VARIABLE') {
      line.keyword(2, ['=']);
      variables.add(line.text(1), readObserved(load, line, 3)[0]);
      variableNames.push(fold(line.text(1)));
    } else if (clause === 'EXPRESSION')
      formulas.add(
        line.text(1),
        withFields(new Observed(), { formula: readFormula(line.rest(3), variableNames) }),
      );
    else if (clause === 'RULE') {
      [rule, part] = [rules.add(line.text(1), new Rule()), clause];
      if (line.has(2)) throw new Refusal(217);
    } else {
      if (!FOLLOWS[clause].includes(part)) throw new Refusal(217);
      if (clause !== 'AND' && clause !== 'OR') part = clause;
      if (part === 'PRIORITY') {
        for (const action of [...rule.actions, ...rule.otherwise]) action.priority = line.number(1);
        if (line.has(2)) throw new Refusal(217);
      } else if (part === 'IF') {
        const [left, at] = operand(line, 1) ?? readObserved(load, line, 1);
        const relation = RELATIONS[line.text(at)];
        if (relation === undefined) throw new Refusal(205, line.text(at));
        const [right, end] = operand(line, at + 1) ?? [
          withFields(new Observed(), { value: readConstant(line, at + 1, left.attribute) }),
          at + 2,
        ];
        if (end > at + 2 && !left.formula && left.attribute !== right.attribute)
          load.warn(11, rules.nameOf(rule));
        requireEnd(line, end);
        rule.conditions.push(new Condition(clause === 'OR', left, relation, right));
      } else
        (part === 'THEN' ? rule.actions : rule.otherwise).push(readAction(load, line, rules.nameOf(rule)));
    }
  });
  withFields(load.project, { rules: rules.all, variables: variables.all });
}

/** Two clauses on one line would lose the second. */
function requireEnd(line: Line, at: number): void {
  if (matchKeyword(line.tokens[at], CLAUSES)) throw new Refusal(217);
}

/** With the position of the item after it. */
function readObserved(load: Loader, line: Line, at: number): [Observed, number] {
  const object = line.keyword(at, OBJECTS);
  const observed = new Observed();
  if (object === 'NODE') observed.node = line.named(++at, load.nodes);
  else if (object === 'GAGE') {
    load.watchedGauges.set(observed, line.named(at + 1, load.gauges));
    const hours = matchKeyword(line.text(at + 2), ['INTENSITY']) ? 0 : parseInt(line.text(at + 2)) || NaN;
    if (!(hours >= 0 && hours <= 48)) throw new Refusal(205, line.text(at + 2));
    return [withFields(observed, { attribute: Attribute.Rain, value: hours }), at + 3];
  } else if (object !== 'SIMULATION') observed.link = line.named(++at, load.links);
  observed.attribute = line.choice(at + 1, certain(ATTRIBUTES[object]));
  return [observed, at + 2];
}

function readConstant(line: Line, at: number, attribute: Attribute): number {
  const upToLast = (last: number, value: number | null): number => {
    if (value === null || value < 1 || value > last) throw new Refusal(213, line.text(at));
    return value;
  };
  switch (attribute) {
    case Attribute.Status:
      return line.choice(at, STATUSES);
    case Attribute.Time:
    case Attribute.ClockTime:
    case Attribute.TimeOpen:
    case Attribute.TimeClosed:
      return line.seconds(at) / SECONDS_PER_DAY;
    case Attribute.Date:
      return line.date(at);
    case Attribute.Day:
      return upToLast(7, line.number(at));
    case Attribute.Month:
      return upToLast(12, line.number(at));
    case Attribute.DayOfYear:
      return upToLast(365, dayOfYearIn(line.text(at)) ?? readNumber(line.text(at)));
    default:
      return line.number(at);
  }
}

function readAction(load: Loader, line: Line, rule: string): Action {
  line.text(5);
  const kind = line.choice(1, ACTED_ON);
  const action = new Action(line.named(2, load.links));
  if (action.link.kind !== kind) throw new Refusal(209, line.text(2));
  action.id = load.actions.push({ link: load.links.nameOf(action.link), rule }) - 1;
  const attribute = line.keyword(
    3,
    kind === LinkKind.Conduit ? ['STATUS'] : kind === LinkKind.Pump ? ['STATUS', 'SETTING'] : ['SETTING'],
  );
  const source = attribute === 'SETTING' ? matchKeyword(line.text(5), ['CURVE', 'TIMESERIES', 'PID']) : null;
  if (attribute === 'STATUS') action.value = line.choice(5, STATUSES);
  else if (source === 'CURVE') action.curve = line.named(6, load.curves);
  else if (source === 'TIMESERIES') action.series = load.takeSeries(line, 6);
  else if (source === 'PID')
    withFields(action, {
      isPid: true,
      gain: line.number(6),
      integralTime: line.number(7),
      derivativeTime: line.number(8),
    });
  else action.value = line.number(5, kind === LinkKind.Pump ? undefined : upTo(1));
  requireEnd(line, source === 'PID' ? 9 : source ? 7 : 6);
  return action;
}
