import { Formula, Operation } from '../model/tables';

/** A formula that has no value, such as 0/0, counts as zero. */
export function evaluate(formula: Formula, variable: (index: i32) => f64): f64 {
  const value = term(formula, variable);
  return isNaN(value) ? 0 : value;
}

function term(formula: Formula, variable: (index: i32) => f64): f64 {
  const left = formula.left;
  const right = formula.right;
  if (!left) return formula.operation === Operation.Variable ? variable(<i32>formula.value) : formula.value;
  const a = term(left, variable);
  if (!right) return applied(formula.operation, a);
  const b = term(right, variable);
  switch (formula.operation) {
    case Operation.Add:
      return a + b;
    case Operation.Subtract:
      return a - b;
    case Operation.Multiply:
      return a * b;
    case Operation.Divide:
      return a / b;
    default:
      return a <= 0 ? 0 : Math.pow(a, b);
  }
}

function applied(operation: Operation, x: f64): f64 {
  switch (operation) {
    case Operation.Negate:
      return -x;
    case Operation.Cos:
      return Math.cos(x);
    case Operation.Sin:
      return Math.sin(x);
    case Operation.Tan:
      return Math.tan(x);
    case Operation.Cot:
      return x === 0 ? 0 : 1 / Math.tan(x);
    case Operation.Abs:
      return abs(x);
    case Operation.Sgn:
      return Math.sign(x);
    case Operation.Sqrt:
      return x < 0 ? 0 : sqrt(x);
    case Operation.Log:
      return x <= 0 ? 0 : Math.log(x);
    case Operation.Exp:
      return Math.exp(x);
    case Operation.Asin:
      return Math.asin(x);
    case Operation.Acos:
      return Math.acos(x);
    case Operation.Atan:
      return Math.atan(x);
    case Operation.Acot:
      return Math.PI / 2 - Math.atan(x);
    case Operation.Sinh:
      return Math.sinh(x);
    case Operation.Cosh:
      return Math.cosh(x);
    case Operation.Tanh:
      return Math.tanh(x);
    case Operation.Coth:
      return 1 / Math.tanh(x);
    case Operation.Log10:
      return x === 0 ? 0 : Math.log10(x);
    default:
      return x <= 0 ? 0 : 1;
  }
}
