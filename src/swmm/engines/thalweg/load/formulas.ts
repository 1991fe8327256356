import { Formula, Operation } from '../../../../../wasm/model/tables.ts';
import { readNumber } from '../../../../core/numbers.ts';
import { fold } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';
import { withFields } from './records.ts';

const FUNCTIONS: Partial<Record<string, Operation>> = {
  COS: Operation.Cos,
  SIN: Operation.Sin,
  TAN: Operation.Tan,
  COT: Operation.Cot,
  ABS: Operation.Abs,
  SGN: Operation.Sgn,
  SQRT: Operation.Sqrt,
  LOG: Operation.Log,
  EXP: Operation.Exp,
  ASIN: Operation.Asin,
  ACOS: Operation.Acos,
  ATAN: Operation.Atan,
  ACOT: Operation.Acot,
  SINH: Operation.Sinh,
  COSH: Operation.Cosh,
  TANH: Operation.Tanh,
  COTH: Operation.Coth,
  LOG10: Operation.Log10,
  STEP: Operation.Step,
};
const SUMS: Partial<Record<string, Operation>> = { '+': Operation.Add, '-': Operation.Subtract };
const PRODUCTS: Partial<Record<string, Operation>> = { '*': Operation.Multiply, '/': Operation.Divide };
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?|[A-Z_]\w*|\S/g;
/** More than a line of EPA SWMM's can hold. It bounds how deep the solver must recurse. */
const MOST_TOKENS = 1024;

/** The place of a name in a list. As in EPA SWMM, a longer word that starts with a name will do for it. */
function placeOfName(word: string, names: readonly string[]): number {
  const exact = names.indexOf(word);
  return exact >= 0 ? exact : names.findIndex((name) => word.startsWith(name));
}

/** `variables` are in upper case, and are numbered by their places. */
export function readFormula(text: string, variables: readonly string[]): Formula {
  const tokens: string[] = fold(text).match(TOKEN) ?? [];
  let next = 0;
  const node = (operation: Operation, left: Formula, right: Formula | null = null): Formula =>
    withFields(new Formula(), { operation, left, right });
  const takes = (token: string): boolean => tokens[next] === token && ++next > 0;
  const chain = (operations: typeof SUMS, operand: () => Formula): Formula => {
    let left = operand();
    for (let operation; (operation = operations[tokens[next] ?? '']);) {
      next++;
      left = node(operation, left, operand());
    }
    return left;
  };
  const sum = (): Formula => chain(SUMS, () => chain(PRODUCTS, signed));
  const signed = (): Formula => {
    if (takes('-')) return node(Operation.Negate, signed());
    takes('+');
    const base = atom();
    return takes('^') ? node(Operation.Raise, base, signed()) : base;
  };
  const bracketed = (): Formula => {
    const inner = takes('(') && sum();
    if (!inner || !takes(')')) throw new Refusal(233);
    return inner;
  };
  const atom = (): Formula => {
    if (tokens[next] === '(') return bracketed();
    const token = tokens[next++] ?? '';
    const [operation, constant, variable] = [
      FUNCTIONS[token],
      readNumber(token),
      placeOfName(token, variables),
    ];
    if (operation) return node(operation, bracketed());
    if (constant !== null) return withFields(new Formula(), { value: constant });
    if (variable < 0) throw new Refusal(233);
    return withFields(new Formula(), { operation: Operation.Variable, value: variable });
  };
  const formula = tokens.length <= MOST_TOKENS && sum();
  if (!formula || next < tokens.length) throw new Refusal(233);
  return formula;
}
