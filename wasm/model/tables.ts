/** Points in order of x, in the model's own units. For a time series, x is in days from 30 December 1899. */
export class Curve {
  x: StaticArray<f64> = [];
  y: StaticArray<f64> = [];
  /** Where the last lookup fell; the next is nearly always there too. */
  cursor: i32 = 0;
}

export enum PatternKind {
  Monthly,
  Daily,
  Hourly,
  Weekend,
}

export class Pattern {
  kind: PatternKind = PatternKind.Monthly;
  /** Always 24. */
  factors: StaticArray<f64> = [];
}

export enum Operation {
  Constant,
  Variable,
  Add,
  Subtract,
  Multiply,
  Divide,
  Raise,
  Negate,
  Cos,
  Sin,
  Tan,
  Cot,
  Abs,
  Sgn,
  Sqrt,
  Log,
  Exp,
  Asin,
  Acos,
  Atan,
  Acot,
  Sinh,
  Cosh,
  Tanh,
  Coth,
  Log10,
  Step,
}

/** A user's formula as a tree. */
export class Formula {
  operation: Operation = Operation.Constant;
  /** The constant, or the number of the variable. */
  value: f64 = 0;
  left: Formula | null = null;
  right: Formula | null = null;
}
