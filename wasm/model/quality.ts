import { LoadBalance, RoutingBalance } from './statistics';
import { Curve, Formula } from './tables';

export class Pollutant {
  /** Pounds, kilograms or counts in one unit of its concentration times a litre. */
  massFactor: f64 = 0;
  inRain: f64 = 0;
  inGroundwater: f64 = 0;
  inRdii: f64 = 0;
  inDryWeather: f64 = 0;
  initial: f64 = 0;
  decay: f64 = 0;
  coFraction: f64 = 0;
  /** -1 for none. */
  coPollutant: i32 = 0;
  needsSnow: bool = false;
  /** From the subcatchment at hand. */
  washoff: f64 = 0;
  surface: LoadBalance = new LoadBalance();
  rates: RoutingBalance = new RoutingBalance();
  totals: RoutingBalance = new RoutingBalance();
}

export enum BuildupKind {
  None,
  Power,
  Exponential,
  Saturation,
  External,
}
export enum WashoffKind {
  None,
  Exponential,
  Rating,
  EventMean,
}

/** How one land use gathers and sheds one pollutant. */
export class Loading {
  buildup: BuildupKind = BuildupKind.None;
  maxBuildup: f64 = 0;
  rate: f64 = 0;
  power: f64 = 0;
  fillDays: f64 = 0;
  isPerCurb: bool = false;
  series: Curve | null = null;
  washoff: WashoffKind = WashoffKind.None;
  coefficient: f64 = 0;
  exponent: f64 = 0;
  sweepRemoval: f64 = 0;
  bmpRemoval: f64 = 0;
}

export class LandUse {
  sweepInterval: f64 = 0;
  sweepAvailability: f64 = 0;
  daysSinceSwept: f64 = 0;
  loadings: StaticArray<Loading> = [];
}

/** One land use on one subcatchment. */
export class Cover {
  fraction: f64 = 0;
  sweptDate: f64 = 0;
  buildup: StaticArray<f64> = [];

  constructor(public use: LandUse) {}
}

export class Treatment {
  formula: Formula | null = null;
  givesConcentration: bool = false;
  inflowConcentration: f64 = 0;
  /** In this step; -1 until it is known, and 2 while it is being found. */
  removal: f64 = 0;
}
