import { Link, Node } from './network';
import { Curve } from './tables';

export class Street {
  crownWidth: f64 = 0;
  crossSlope: f64 = 0;
  depression: f64 = 0;
  gutterWidth: f64 = 0;
  roughness: f64 = 0;
  sides: f64 = 0;
}

/** A combination inlet has both a grate and a curb opening. Lengths are 0 for what it lacks. */
export class InletDesign {
  grateLength: f64 = 0;
  grateWidth: f64 = 0;
  openFraction: f64 = 0;
  splashVelocity: f64 = 0;
  curbLength: f64 = 0;
  curbHeight: f64 = 0;
  /** From the lip down to the centre of the curb opening, as a fraction of its height. */
  throatDrop: f64 = 0;
  slotLength: f64 = 0;
  slotWidth: f64 = 0;
  isDrop: bool = false;
  /** Of captured flow, against approach flow or else against depth. */
  curve: Curve | null = null;
  isByFlow: bool = false;
}

export class Inlet {
  count: f64 = 0;
  unclogged: f64 = 0;
  flowLimit: f64 = 0;
  backflowShare: f64 = 0;
  isOnSag: bool = false;
  isOnStreet: bool = false;
  crossSlope: f64 = 0;
  gutterSlope: f64 = 0;
  depression: f64 = 0;
  gutterWidth: f64 = 0;
  roughness: f64 = 0;
  sides: f64 = 0;
  crownWidth: f64 = 0;
  /** Gutter flow per spread^2.67. */
  flowFactor: f64 = 0;
  captured: f64 = 0;
  backflow: f64 = 0;
  flowSteps: f64 = 0;
  captureSteps: f64 = 0;
  backflowSteps: f64 = 0;
  bypassSteps: f64 = 0;
  captureSum: f64 = 0;
  peakFlow: f64 = 0;
  peakCapture: f64 = 0;

  constructor(
    public link: Link,
    public receiver: Node,
    public design: InletDesign,
  ) {}
}
