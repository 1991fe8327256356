import { readNumber } from '../../../../core/numbers.ts';
import { type ModelTime, SECONDS_PER_DAY } from '../../../../core/time.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import { readClock, readDate } from '../../../inp/values.ts';
import { Refusal } from '../messages.ts';
import type { Names } from './names.ts';

/** An item of a line: by its name in the section's grammar, or by its position. */
type Item = string | number;
export type Check = (value: number) => boolean;

export const atLeastZero: Check = (value) => value >= 0;
export const aboveZero: Check = (value) => value > 0;
export const upTo =
  (most: number): Check =>
  (value) =>
    value >= 0 && value <= most;

/** Days from 30 December 1899, which is how the solver counts dates, to 1970. */
const DAYS_TO_1970 = 25_569;

export function solverDate(time: ModelTime): number {
  return time / SECONDS_PER_DAY + DAYS_TO_1970;
}

export function timeOfDate(date: number): ModelTime {
  return Math.round((date - DAYS_TO_1970) * SECONDS_PER_DAY);
}

/** One line of the model, whose items are taken strictly: what the engine cannot use is a `Refusal`. */
export class Line {
  constructor(
    readonly line: number,
    readonly tokens: readonly string[],
    private readonly keys: readonly string[] = [],
  ) {}

  position(item: Item): number {
    if (typeof item === 'number') return item;
    const at = this.keys.indexOf(item);
    if (at < 0) throw new RangeError(`Line ${this.line} has no item "${item}".`);
    return at;
  }

  has(item: Item): boolean {
    return this.position(item) < this.tokens.length;
  }

  /** Present, and not held open with * or "". */
  gives(item: Item): boolean {
    return this.has(item) && !['', '*'].includes(this.text(item));
  }

  text(item: Item): string {
    const text = this.tokens[this.position(item)];
    if (text === undefined) throw new Refusal(203);
    return text;
  }

  number(item: Item, check?: Check): number {
    const value = this.text(item) === '' ? 0 : readNumber(this.text(item));
    if (value === null || !Number.isFinite(value) || check?.(value) === false)
      throw new Refusal(211, this.text(item));
    return value;
  }

  optional(item: Item, check?: Check, otherwise = 0): number {
    return this.has(item) && this.text(item) !== '*' ? this.number(item, check) : otherwise;
  }

  /** `count` numbers from an item on, or all the rest. */
  numbers(from: Item, count = this.tokens.length - this.position(from), check?: Check): number[] {
    return Array.from({ length: count }, (_, at) => this.number(this.position(from) + at, check));
  }

  /** The positions of the first of each pair, from an item to the end. */
  pairs(from: Item): number[] {
    return Array.from(
      { length: Math.ceil((this.tokens.length - this.position(from)) / 2) },
      (_, at) => this.position(from) + 2 * at,
    );
  }

  keyword<K extends string>(item: Item, keywords: readonly K[]): K {
    const found = matchKeyword(this.text(item), keywords);
    if (found === null) throw new Refusal(205, this.text(item));
    return found;
  }

  /** What a keyword stands for. */
  choice<T>(item: Item, meanings: Record<string, T>): T {
    return meanings[this.keyword(item, Object.keys(meanings))] as T;
  }

  yes(item: Item, otherwise = false): boolean {
    return this.gives(item) ? this.keyword(item, ['YES', 'NO']) === 'YES' : otherwise;
  }

  named<T>(item: Item, names: Names<T>): T {
    const found = names.get(this.text(item));
    if (found === undefined) throw new Refusal(209, this.text(item));
    return found;
  }

  namedOrNull<T>(item: Item, names: Names<T>): T | null {
    return this.gives(item) ? this.named(item, names) : null;
  }

  date(item: Item): number {
    return solverDate(this.valid(item, readDate(this.text(item))));
  }

  seconds(item: Item): number {
    return this.valid(item, readClock(this.text(item)));
  }

  rest(from: Item): string {
    return [this.text(from), ...this.tokens.slice(this.position(from) + 1)].join(' ');
  }

  private valid(item: Item, value: number | null): number {
    if (value === null) throw new Refusal(213, this.text(item));
    return value;
  }
}
