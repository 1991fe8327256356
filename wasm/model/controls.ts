import { Gauge } from './climate';
import { Link, Node } from './network';
import { Curve, Formula } from './tables';

export enum Attribute {
  Depth,
  MaxDepth,
  Head,
  Volume,
  Inflow,
  Flow,
  FullFlow,
  FullDepth,
  Status,
  Setting,
  Length,
  Slope,
  Velocity,
  TimeOpen,
  TimeClosed,
  Time,
  Date,
  ClockTime,
  DayOfYear,
  Day,
  Month,
  Rain,
  Constant,
}
export enum Relation {
  Equal,
  Unequal,
  Below,
  AtMost,
  Above,
  AtLeast,
}

export class Observed {
  attribute: Attribute = Attribute.Constant;
  /** The constant, or the hours of past rain; 0 hours is the present intensity. */
  value: f64 = 0;
  node: Node | null = null;
  link: Link | null = null;
  gauge: Gauge | null = null;
  formula: Formula | null = null;
}

export class Condition {
  constructor(
    public isAlternative: bool,
    public left: Observed,
    public relation: Relation,
    public right: Observed,
  ) {}
}

export class Action {
  id: i32 = 0;
  value: f64 = 0;
  priority: f64 = 0;
  curve: Curve | null = null;
  series: Curve | null = null;
  isPid: bool = false;
  /** Times are in minutes. */
  gain: f64 = 0;
  integralTime: f64 = 0;
  derivativeTime: f64 = 0;
  lastError: f64 = 0;
  errorBefore: f64 = 0;

  constructor(public link: Link) {}
}

export class Rule {
  conditions: StaticArray<Condition> = [];
  actions: StaticArray<Action> = [];
  otherwise: StaticArray<Action> = [];
}
