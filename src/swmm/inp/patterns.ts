import { group } from 'd3';
import { certain } from '../../core/errors.ts';
import { oncePer } from '../../core/memo.ts';
import type { ModelTime } from '../../core/time.ts';
import { fold, matchKeyword } from './keywords.ts';
import type { SwmmModel } from './model.ts';
import { byId, type NameIndex } from './name-index.ts';
export const PATTERN_TYPES = ['MONTHLY', 'DAILY', 'HOURLY', 'WEEKEND'] as const;

export interface Pattern {
  id: string;
  type: (typeof PATTERN_TYPES)[number] | null;
  /** Any that are not given are 1. */
  factors: number[];
}

export const patternsOf = oncePer((model: SwmmModel): NameIndex<Pattern> =>
  byId(
    Array.from(group(model.section('PATTERNS'), ({ id }) => fold(id)).values(), (rows) => {
      const first = certain(rows[0]);
      return {
        id: first.id,
        type: first.form === 'first' ? matchKeyword(first.type, PATTERN_TYPES) : null,
        factors: rows.flatMap(({ values }) => values.map((value) => value ?? 1)),
      };
    }),
  ),
);

export function patternFactor({ type, factors }: Pattern, time: ModelTime): number {
  const date = new Date(1000 * time);
  const isWeekday = date.getUTCDay() % 6 !== 0;
  if (type === 'WEEKEND' && isWeekday) return 1;
  return (
    factors[
      type === 'MONTHLY' ? date.getUTCMonth() : type === 'DAILY' ? date.getUTCDay() : date.getUTCHours()
    ] ?? 1
  );
}
