import { max, min, pairs, range, sort } from 'd3';
import { z } from 'zod';
import { certain } from '../../core/errors.ts';
import { formatQuantity, significant } from '../../core/numbers.ts';
import { unknownName } from '../../core/suggest.ts';
import { plainColumns, type Table } from '../../core/table.ts';
import { listed } from '../../core/text.ts';
import { type FlowUnits, isMetric, unitLabel } from '../../core/units.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import { refusal } from '../bad-edit.ts';
import type { ScenarioEdit } from '../edits.ts';
import { requireWatchable, type TrialResult, watchedColumn, watchedValue } from './batch.ts';

/** Nominal sizes of concrete and plastic sewer pipe, in millimetres and in inches. */
const PIPE_SIZES = {
  metric: [
    150, 200, 250, 300, 375, 450, 525, 600, 675, 750, 900, 1050, 1200, 1350, 1500, 1650, 1800, 1950, 2100,
    2400, 2700, 3000,
  ],
  us: [6, 8, 10, 12, 15, 18, 21, 24, 27, 30, 36, 42, 48, 54, 60, 66, 72, 78, 84, 96, 108, 120],
};
const MOST_SIZES = 2000;
/** How many sizes are tried across the range before the search closes in. */
const FIRST_LOOKS = 6;

export const sizingRequest = z.object({
  element: z.string().max(255).describe('An orifice, a conduit or a storage unit'),
  criteria: z
    .array(watchedValue.extend({ at_most: z.number() }))
    .min(1)
    .max(10)
    .describe('All must hold'),
  goal: z
    .enum(['smallest', 'largest'])
    .default('smallest')
    .describe('An orifice that limits a release is wanted at its largest'),
  min: z
    .number()
    .positive()
    .optional()
    .describe("A diameter in the model's m or ft; for a storage unit, a factor on its area"),
  max: z.number().positive().optional(),
  step: z
    .number()
    .positive()
    .optional()
    .describe('By default 5 mm or a quarter inch, nominal pipe sizes, or 0.01'),
  sizes: z.array(z.number().positive()).min(1).max(MOST_SIZES).optional().describe('Only these'),
});
export type SizingRequest = z.infer<typeof sizingRequest>;

export interface Sizing {
  /** In the order of preference. */
  sizes: number[];
  unit: string;
  editFor(size: number): ScenarioEdit;
}

export function sizingOf(model: SwmmModel, { element, goal, criteria, ...range }: SizingRequest): Sizing {
  requireWatchable(model, criteria);
  const { flowUnits } = model.options();
  const [link, node] = [model.links().get(element), model.nodes().get(element)];
  const type =
    link?.kind === 'orifice'
      ? 'orifice_size'
      : link?.kind === 'conduit' && node?.kind !== 'storage'
        ? 'diameter'
        : node?.kind === 'storage'
          ? 'storage_size'
          : undefined;
  if (!type) {
    const all = [...model.links().all, ...model.nodes().all].filter(({ kind }) =>
      ['orifice', 'conduit', 'storage'].includes(kind),
    );
    throw unknownName(
      'orifice, conduit or storage unit',
      element,
      all.map(({ id }) => id),
    );
  }
  const section = model.crossSections().get(element);
  const now = type === 'storage_size' ? 1 : section?.form === 'OTHER' ? (section.geom1 ?? 1) : 1;
  const metric = isMetric(flowUnits);
  const {
    min = type === 'diameter' && !range.step ? 0 : now / 10,
    max = type === 'diameter' && !range.step ? Infinity : now * 5,
  } = range;
  const step = range.step ?? (type === 'storage_size' ? 0.01 : metric ? 0.005 : 1 / 48);
  const stepped = (): number[] => {
    const [first, last] = [Math.ceil(min / step - 1e-9), Math.floor(max / step + 1e-9)];
    if (last - first >= MOST_SIZES)
      throw refusal(`That is more than ${MOST_SIZES} sizes.`, 'Give a larger step or a narrower range.');
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => (first + at) * step);
  };
  const nominal = metric
    ? PIPE_SIZES.metric.map((size) => size / 1000)
    : PIPE_SIZES.us.map((size) => size / 12);
  const given =
    range.sizes ??
    (type === 'diameter' && !range.step ? nominal.filter((size) => size >= min && size <= max) : stepped());
  const sizes = sort(new Set(given.map((size) => significant(size, 6))));
  if (sizes.length === 0) throw refusal('No size lies in that range.', 'Widen it (`min`) (`max`).');
  return {
    sizes: goal === 'smallest' ? sizes : sizes.reverse(),
    unit: type === 'storage_size' ? '× its area' : unitLabel('length', flowUnits),
    editFor: (size) =>
      type === 'storage_size'
        ? { type, elements: [element], scale: size }
        : { type, elements: [element], value: size },
  };
}

/** A run that is invalid, or that gives no value, meets nothing. */
function meets({ summary, watched }: TrialResult, { criteria }: SizingRequest): boolean {
  return (
    summary !== undefined &&
    summary.simulation_status !== 'invalid' &&
    criteria.every(({ at_most }, at) => (watched[at] ?? Infinity) <= at_most)
  );
}

export interface Search {
  /** Null where no size that was tried meets the criteria. */
  size: number | null;
  tried: { size: number; result: TrialResult }[];
}

/**
 * Looks across the whole range, since criteria that pull against each other hold only in a band. Then it halves the
 * gap before the first size that meets them, so that the one just before the answer is known to fail. Where the
 * first looks all fail, but for different criteria on either side of a gap, the band may lie in that gap.
 */
export async function searchSizes(
  sizes: readonly number[],
  request: SizingRequest,
  resultAt: (size: number) => Promise<TrialResult>,
): Promise<Search> {
  const results = new Map<number, TrialResult>();
  const look = async (at: number): Promise<TrialResult> => {
    results.set(at, results.get(at) ?? (await resultAt(certain(sizes[at]))));
    return certain(results.get(at));
  };
  const failing = (at: number): number[] =>
    request.criteria.flatMap(({ at_most }, which) =>
      (results.get(at)?.watched[which] ?? Infinity) <= at_most ? [] : which,
    );
  await Promise.all(
    [
      ...new Set(range(FIRST_LOOKS).map((at) => Math.round((at * (sizes.length - 1)) / (FIRST_LOOKS - 1)))),
    ].map(look),
  );
  for (;;) {
    const known = sort(results.keys());
    const best = known.find((at) => meets(certain(results.get(at)), request));
    const gap = pairs(known).find(
      ([from, to]) =>
        to - from > 1 &&
        (best === undefined
          ? !failing(from).some((which) => failing(to).includes(which)) &&
            failing(from).length > 0 &&
            failing(to).length > 0
          : to === best),
    );
    if (!gap)
      return {
        size: sizes[best ?? -1] ?? null,
        tried: known.map((at) => ({ size: certain(sizes[at]), result: certain(results.get(at)) })),
      };
    await look(Math.floor((gap[0] + gap[1]) / 2));
  }
}

export function expectedTrials({ sizes }: Sizing): number {
  return Math.min(sizes.length, FIRST_LOOKS + Math.ceil(Math.log2(1 + sizes.length / FIRST_LOOKS)));
}

export function trialTable(
  { tried }: Search,
  request: SizingRequest,
  { unit }: Sizing,
  flowUnits: FlowUnits,
): Pick<Table, 'columns' | 'rows'> {
  const watched = request.criteria.map((each) => watchedColumn(each, flowUnits));
  return {
    columns: [{ key: 'size', unit }, ...plainColumns('meets status'), ...watched],
    rows: tried.map(({ size, result }) => ({
      size,
      meets: meets(result, request),
      status: result.summary?.simulation_status ?? 'error',
      ...Object.fromEntries(watched.map(({ key }, at) => [key, result.watched[at] ?? null])),
      ...(result.error && { error: result.error }),
    })),
  };
}

export function sizingNote(
  { size, tried }: Search,
  { goal, criteria, element }: SizingRequest,
  { sizes, unit }: Sizing,
  flowUnits: FlowUnits,
): string {
  const wanted = listed(
    criteria.map((each) => {
      const column = watchedColumn(each, flowUnits);
      return `${column.key.replace(/_(?=\w*$)/, ' ')} at most ${formatQuantity(each.at_most, column.unit)}`;
    }),
  );
  const span = `${formatQuantity(min(sizes))} to ${formatQuantity(max(sizes), unit)}`;
  if (size === null)
    return `None of the ${tried.length} sizes of ${element} that were tried, from ${span}, gives ${wanted} in a valid run.`;
  const before = sizes[sizes.indexOf(size) - 1];
  const beyond =
    before === undefined
      ? `That is the end of the range, ${span}, so the limit lies beyond it.`
      : `At ${formatQuantity(before, unit)} it does not.`;
  return `${formatQuantity(size, unit)} is the ${goal} size found for ${element} that gives ${wanted}. ${beyond}`;
}
