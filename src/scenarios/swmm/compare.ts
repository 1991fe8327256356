import { sort } from 'd3';
import { z } from 'zod';
import { certain, ThalwegError } from '../../core/errors.ts';
import { finite } from '../../core/numbers.ts';
import { columnLabel, numeric, type Row, type Table } from '../../core/table.ts';
import { readStamp } from '../../core/time.ts';
import { CRITERIA_UNITS, unitLabel } from '../../core/units.ts';
import { CONFIGURATION } from '../../review/configuration.ts';
import { CHECK_NAMES, CHECKS } from '../../review/screening/screening.ts';
import { type Judgement, VERDICTS } from '../../review/screening/verdict.ts';
import { ELEMENT_KINDS } from '../../swmm/elements.ts';
import { NameIndex } from '../../swmm/inp/name-index.ts';
import type { Simulator } from '../../swmm/simulate.ts';
import { columnsOf, unitless } from '../../swmm/summaries/columns.ts';
import { BASE_MODEL } from '../../workspace/review-gate.ts';
import type { Run, Session } from '../../workspace/session.ts';
import { resultsOf } from '../lifecycle.ts';
import type { Case } from '../scenario.ts';
import type { Lab } from '../solver.ts';
import { type Digest, digestOf, headline } from './digest.ts';
import { type Compared, COMPARED } from './quantities.ts';

export const elementChange = z.object({
  element_type: z.enum(ELEMENT_KINDS),
  element_id: z.string(),
  base: unitless,
  scenario: unitless,
  change: unitless,
  change_pct: unitless,
  timing_change_minutes: unitless.optional().describe('Of the peak; later is positive'),
});

export const verdictChange = z.object({
  check: z.string(),
  element_type: z.enum(['node', 'link']),
  element_id: z.string(),
  base_verdict: z.enum(VERDICTS).nullable(),
  verdict: z.enum(VERDICTS).nullable(),
  basis: z.string(),
});

export const scenarioRow = z.object({
  scenario_id: z.string(),
  scenario_name: z.string(),
  ...headline.shape,
});

/** Largest change first. */
export function elementChanges(
  base: Digest,
  other: Digest,
  name: Compared,
): Table<z.infer<typeof elementChange>> {
  const { kind, column, quantity, isTimed } = COMPARED[name];
  const rowsOf = (digest: Digest): Row[] => digest[`${kind}s`];
  const theirs = new NameIndex(rowsOf(other), (row) => String(row[`${kind}_id`]));
  const rows = rowsOf(base).map((row) => {
    const id = String(row[`${kind}_id`]);
    const twin = theirs.get(id);
    const [before, after] = [numeric(row[column]), numeric(twin?.[column])];
    const change = finite((after ?? NaN) - (before ?? NaN), 6);
    const [from, to] = [row, twin].map((each) => readStamp(String(each?.time_of_peak)) ?? NaN) as [
      number,
      number,
    ];
    return {
      element_type: kind,
      element_id: id,
      base: before,
      scenario: after,
      change,
      change_pct: finite((100 * (change ?? NaN)) / Math.abs(before ?? NaN), 1),
      // What stays dry has no peak to time.
      ...(isTimed && { timing_change_minutes: before && after ? finite((to - from) / 60, 0) : null }),
    };
  });
  const unit = quantity ? unitLabel(quantity, base.flowUnits) : undefined;
  const units: Partial<Record<string, string>> = {
    base: unit,
    scenario: unit,
    change: unit,
    change_pct: '%',
    timing_change_minutes: 'min',
  };
  return {
    name: `${name}_changes`,
    title: `${columnLabel(kind)}s by change in ${columnLabel(column).toLowerCase()}`,
    columns: Object.keys(elementChange.shape).flatMap((key) =>
      key.startsWith('timing') && !isTimed ? [] : { key, unit: units[key] },
    ),
    rows: sort(rows, ({ change }) => -Math.abs(change ?? 0)),
  };
}

/** Null where either run has no verdicts. Those that got worse come first. */
export function verdictChanges(base: Digest, other: Digest): Table<z.infer<typeof verdictChange>> | null {
  if (base.headline.criteria_exceeded === undefined || other.headline.criteria_exceeded === undefined)
    return null;
  const rows = CHECK_NAMES.flatMap((name) => {
    const [before, after] = [base, other].map(({ screening }) => {
      const { rows: own, judgements }: Table & { judgements: Judgement[] } = screening[name];
      return new Map(
        own.map((row, at) => [
          String(row.link_id ?? row.node_id ?? row.element_id),
          { row, ...certain(judgements[at]) },
        ]),
      );
    }) as [Map<string, Judgement & { row: Row }>, Map<string, Judgement & { row: Row }>];
    return [...new Map([...before, ...after])].flatMap(([id, { row }]) => {
      const [was, now] = [before.get(id), after.get(id)];
      if (was?.verdict === now?.verdict) return [];
      return {
        check: CHECKS[name].title,
        element_type: 'link_id' in row || row.element_type === 'link' ? ('link' as const) : ('node' as const),
        element_id: id,
        base_verdict: was?.verdict ?? null,
        verdict: now?.verdict ?? null,
        basis: now?.basis || (was?.basis ? `In the base: ${was.basis}` : ''),
      };
    });
  });
  return {
    name: 'verdict_changes',
    title: 'Criteria verdicts that changed',
    columns: columnsOf(verdictChange, CRITERIA_UNITS),
    rows: sort(rows, ({ verdict }) => VERDICTS.indexOf(verdict ?? 'within')),
  };
}

export async function storedDigest(
  { swmm }: Simulator,
  { build, run }: { build: Session; run: Run },
): Promise<Digest> {
  return digestOf(await swmm.load(build.id, run), CONFIGURATION.of(build));
}

type Source = Pick<Run, 'origin' | 'engine'>;

/** Another engine would pass its own differences off as the edits'. */
export function isSameSource(a: Source, b: Source): boolean {
  return a.origin === b.origin && a.engine.name === b.engine.name && a.engine.version === b.engine.version;
}

/** With `other`, they must be from the engine that made that run. */
export async function requireResults(
  lab: Lab,
  each: Case,
  other?: Run,
): Promise<{ build: Session; run: Run }> {
  const found = await resultsOf(lab, each);
  const isAlike = !other || (found && isSameSource(found.run, other));
  if (found && isAlike) return found;
  throw new ThalwegError(
    'NO_RESULTS',
    found
      ? `The results of ${each.name} are not from the engine that ran the others.`
      : `${each.name} has no results as it now stands.`,
    each.id === BASE_MODEL ? 'Run the base model here (run_simulation).' : 'Build and run it (run_scenario).',
    { scenario_id: each.id },
  );
}
