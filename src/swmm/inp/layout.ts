import { readNumber } from '../../core/numbers.ts';
import type { Quantity } from '../../core/units.ts';
import type { InputRow } from './document.ts';
import { matchKeyword } from './keywords.ts';

/** How one item of an input line is read. A value that is absent or unreadable is null, never a default. */
export interface Field<T = unknown> {
  read(tokens: readonly string[], position: number): T;
  isNumber?: true;
  quantity?: Quantity;
  /** The line may end before this item. */
  optional?: true;
}

/** The items of a line, in their order. */
export type Layout = Record<string, Field>;

type Values<L extends Layout> = { [K in keyof L]: L[K] extends Field<infer T> ? T : never };

/** The grammar of one section: which layout a line has, and the typed record that comes of it. */
export interface Grammar<R = unknown> {
  layouts: readonly Layout[];
  layoutOf(tokens: readonly string[]): Layout;
  read(row: InputRow): R & { line: number };
}

export const name: Field<string> = { read: (tokens, at) => tokens[at] ?? '' };

/** A name or word that may be left out, or held open with * or "". */
export const word: Field<string | null> = {
  read: (tokens, at) => (tokens[at] && tokens[at] !== '*' ? tokens[at] : null),
  optional: true,
};

export function number(quantity?: Quantity): Field<number | null> {
  return { read: (tokens, at) => readNumber(tokens[at]), isNumber: true, quantity };
}

export function optional(quantity?: Quantity): Field<number | null> {
  return { ...number(quantity), optional: true };
}

export function keyword<K extends string>(...keywords: K[]): Field<K | null> {
  return { read: (tokens, at) => matchKeyword(tokens[at], keywords) };
}

export const yesNo: Field<boolean | null> = {
  read(tokens, at) {
    const answer = matchKeyword(tokens[at], ['YES', 'NO']);
    return answer === null ? null : answer === 'YES';
  },
  optional: true,
};

/** Every remaining item, for lists and expressions. */
export const words: Field<string[]> = { read: (tokens, at) => tokens.slice(at), optional: true };

export const numbers: Field<(number | null)[]> = {
  read: (tokens, at) => tokens.slice(at).map((token) => readNumber(token)),
  optional: true,
};

/** A section whose lines all have one layout. */
export function columns<L extends Layout>(layout: L): Grammar<Values<L>> {
  const fields = Object.entries(layout);
  return {
    layouts: [layout],
    layoutOf: () => layout,
    read({ line, tokens }) {
      const record: Record<string, unknown> = { line };
      fields.forEach(([key, field], position) => (record[key] = field.read(tokens, position)));
      return record as Values<L> & { line: number };
    },
  };
}

type Forms<F extends Record<string, Layout>> = { [K in keyof F]: Values<F[K]> & { form: K } }[keyof F];

/** A section whose layout depends on the line. Its records are a union, told apart by `form`. */
export function forms<F extends Record<string, Layout>>(
  formOf: (tokens: readonly string[]) => NoInfer<keyof F> & string,
  layouts: F,
): Grammar<Forms<F>> {
  const grammars = Object.fromEntries(Object.entries(layouts).map(([form, each]) => [form, columns(each)]));
  const grammarOf = (form: string): Grammar => grammars[form] as Grammar;
  return {
    layouts: Object.values(layouts),
    layoutOf: (tokens) => grammarOf(formOf(tokens)).layoutOf(tokens),
    read(row) {
      const form = formOf(row.tokens);
      return Object.assign(grammarOf(form).read(row), { form }) as Forms<F> & { line: number };
    },
  };
}

/** `forms` chosen by the keyword at one position; a line with none of them takes the form `OTHER`. */
export function keywordForms<F extends Record<string, Layout> & { OTHER: Layout }>(
  position: number,
  layouts: F,
): Grammar<Forms<F>> {
  const keywords = Object.keys(layouts) as (keyof F & string)[];
  return forms((tokens) => matchKeyword(tokens[position], keywords) ?? 'OTHER', layouts);
}

export function requiredItems(layout: Layout): number {
  return Object.values(layout).findLastIndex((field) => !field.optional) + 1;
}
