/** Cross sections by how their geometry is worked out. A triangle and a rectangle are trapezoids. */
export enum Family {
  Tabulated,
  Trapezoid,
  Parabola,
  PowerLaw,
  FilledCircle,
  VeeBottom,
  RoundBottom,
  RoundTop,
  None,
}

/** How critical depth is found: by formula, between 25 depths, or by bracketing the root. */
export enum CriticalMethod {
  Rectangle,
  Triangle,
  PowerLaw,
  Stepped,
  Bracketed,
}

/**
 * In feet. The section factor is area × radius^(2/3). A table holds fractions of the full value at equal steps,
 * each as a row of three: the value, the rise to the next, and the bend of a parabola through the next two.
 */
export class Section {
  family: Family = Family.None;
  isOpen: bool = false;
  isCircle: bool = false;
  /** Area, width and radius are tables of one length, so that one row number serves all three. */
  isEven: bool = false;
  fullDepth: f64 = 0;
  fullArea: f64 = 0;
  fullRadius: f64 = 0;
  maxWidth: f64 = 0;
  rowsPerFoot: f64 = 0;
  /** By depth. Any may be empty. */
  areas: StaticArray<f64> = [];
  widths: StaticArray<f64> = [];
  radii: StaticArray<f64> = [];
  /** Where a closed section's surface stops narrowing, and its width there. */
  crownDepth: f64 = 0;
  crownWidth: f64 = 0;
  /** At a trace of water. */
  dryArea: f64 = 0;
  bottomWidth: f64 = 0;
  sideSlope: f64 = 0;
  /** Wetted perimeter gained with each foot of depth. */
  wallPerDepth: f64 = 0;
  /** The fraction of the full area above which a flat top adds to the perimeter; 0 without one. */
  lidFrom: f64 = 0;
  /** By area. */
  depths: StaticArray<f64> = [];
  factors: StaticArray<f64> = [];
  fullFactor: f64 = 0;
  maxFactor: f64 = 0;
  areaAtMaxFactor: f64 = 0;
  widestDepth: f64 = 0;
  /** Of the fill, the vee or the arc. */
  partDepth: f64 = 0;
  partArea: f64 = 0;
  /** Of the arc, or of the pipe that is partly filled. */
  radius: f64 = 0;
  /** What the fill takes from the pipe's wetted perimeter. */
  fillPerimeter: f64 = 0;
  /** Area is coefficient × depth^(exponent + 1). For a table, the exponent is the radius's in the section factor. */
  coefficient: f64 = 0;
  exponent: f64 = 0;
  criticalMethod: CriticalMethod = CriticalMethod.Stepped;
  /** At 26 equal steps of depth. */
  criticalFlows: StaticArray<f64> = [];
}
