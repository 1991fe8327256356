import { Gauge } from './climate';
import { Node } from './network';
import { Curve, Pattern } from './tables';

/** factor × (scale × series + baseline × patterns). */
export class Supply {
  factor: f64 = 0;
  scale: f64 = 0;
  baseline: f64 = 0;
  series: Curve | null = null;
  patterns: StaticArray<Pattern> = [];
  /** The baseline in the present hour. */
  patterned: f64 = 0;
  pollutant: i32 = 0;
  isMass: bool = false;
}

export class Inflow {
  loads: StaticArray<Supply> = [];

  constructor(
    public node: Node,
    public flow: Supply,
  ) {}
}

/** One of the three triangles of a unit hydrograph. Arrays of twelve are by month; depths are in the model's units. */
export class Response {
  fractions: StaticArray<f64> = [];
  peakTimes: StaticArray<f64> = [];
  baseTimes: StaticArray<f64> = [];
  maxAbstractions: StaticArray<f64> = [];
  recoveryRates: StaticArray<f64> = [];
  abstracted: f64 = 0;
  /** A ring, one place for each interval that the longest triangle lasts. */
  pastRain: StaticArray<f64> = [];
  pastMonths: StaticArray<f64> = [];
  /** For each month, one for each place in the ring. */
  ordinates: StaticArray<f64> = [];
  next: i32 = 0;
  dryIntervals: i32 = 0;
}

export class Sewershed {
  responses: StaticArray<Response> = [];
  interval: f64 = 0;
  rainTime: f64 = 0;
  area: f64 = 0;
  /** In the model's inches or millimetres an hour. */
  rate: f64 = 0;

  constructor(public gauge: Gauge) {}
}

export class RdiiInflow {
  area: f64 = 0;
  flow: f64 = 0;
  sewershed: Sewershed | null = null;
  /** From an interface file: flows that each last one step from their date. */
  recorded: Curve | null = null;

  constructor(public node: Node) {}
}
