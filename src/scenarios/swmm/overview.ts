import { z } from 'zod';
import { LIMITS } from '../../core/limits.ts';
import { oncePer, RecentLoads } from '../../core/memo.ts';
import { formatNumber, formatQuantity, rounded } from '../../core/numbers.ts';
import { columnLabel, unitsOf } from '../../core/table.ts';
import { counted, listed } from '../../core/text.ts';
import { CONFIGURATION } from '../../review/configuration.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { BASE_MODEL } from '../../workspace/review-gate.ts';
import type { Session } from '../../workspace/session.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { resultsOf } from '../lifecycle.ts';
import { type Case, caseOf, scenarioIds } from '../scenario.ts';
import type { Lab } from '../solver.ts';
import {
  type scenarioRow,
  elementChanges,
  isSameSource,
  requireResults,
  storedDigest,
  verdictChanges,
} from './compare.ts';
import { type Digest, headline, type Headline } from './digest.ts';

type ComparisonRow = z.infer<typeof scenarioRow>;

/** A row takes a pass over a run's results, and a table of them is asked for after every run. */
const headlines = oncePer<Workspace, RecentLoads<Headline>>(
  () => new RecentLoads<Headline>(LIMITS.scenarios),
);

/** The base, then every scenario with results that can be set against it. Rows are worked out only when asked for. */
export async function comparisonRows(
  lab: Lab,
  base: Session,
  ids?: readonly string[],
): Promise<{ each: Case; row: () => Promise<ComparisonRow> }[]> {
  const { run: baseRun } = await requireResults(lab, await caseOf(lab, base, BASE_MODEL));
  const rows = [];
  for (const id of new Set([BASE_MODEL, ...(ids ?? scenarioIds(base))])) {
    const each = await caseOf(lab, base, id);
    const found = ids ? await requireResults(lab, each, baseRun) : await resultsOf(lab, each);
    if (!found || !isSameSource(found.run, baseRun)) continue;
    const key = JSON.stringify([found.build.id, found.run.id, found.run.files, CONFIGURATION.of(base)]);
    const load = async (): Promise<Headline> => (await storedDigest(lab, found)).headline;
    rows.push({
      each,
      row: async () => ({
        scenario_id: id,
        scenario_name: each.name,
        ...(await headlines(lab.workspace).get(key, load)),
      }),
    });
  }
  return rows;
}

/** The base's results and a scenario's. */
export async function digestPair(lab: Lab, each: Case): Promise<[Digest, Digest]> {
  const own = await requireResults(lab, each);
  const base = await requireResults(lab, await caseOf(lab, each.base, BASE_MODEL), own.run);
  return [await storedDigest(lab, base), await storedDigest(lab, own)];
}

/** The comparison in sentences, from the numbers alone. */
export function analysisOf(base: Digest, other: Digest): string {
  const [before, after] = [base.headline, other.headline];
  const invalid = [
    before.simulation_status === 'invalid' && 'base',
    after.simulation_status === 'invalid' && 'scenario',
  ].filter((side) => side !== false);
  if (invalid.length > 0)
    return `The run of the ${listed(invalid)} is invalid, so no hydraulic conclusion is drawn.`;
  const units = unitsOf(columnsOf(headline, base.flowUnits));
  const keys = [
    'precipitation',
    'runoff_volume',
    'peak_outflow',
    'outflow_volume',
    'flood_volume',
    'flooded_nodes',
    'maximum_storage_volume',
  ] as const;
  const totals = keys.flatMap((key) => {
    const [from, to] = [before[key], after[key]];
    if (from === null || to === null || from === to) return [];
    return `${columnLabel(key)} goes from ${formatNumber(from)} to ${formatQuantity(to, units[key])}${from ? ` (${signed((100 * (to - from)) / from)} %)` : ''}.`;
  });
  const largest = (['link_flow', 'node_depth'] as const).flatMap((name) => {
    const {
      rows: [row],
      columns,
    } = elementChanges(base, other, name);
    return row?.change
      ? `The largest change in peak ${name.replace('_', ' ')} is at ${row.element_id}, from ${formatQuantity(row.base)} to ${formatQuantity(row.scenario, unitsOf(columns).change)}.`
      : [];
  });
  const verdicts = verdictChanges(base, other)?.rows;
  const count = (test: (row: NonNullable<typeof verdicts>[number]) => boolean): number =>
    verdicts?.filter(test).length ?? 0;
  return [
    `The scenario's run is ${after.simulation_status}.`,
    ...(totals.length + largest.length > 0
      ? [...totals, ...largest]
      : ['No total, peak flow or peak depth differs from the base.']),
    ...(verdicts
      ? [
          verdicts.length === 0
            ? 'No verdict changes.'
            : `${counted(verdicts.length, 'verdict')} changed. Newly beyond a criterion: ${count(({ verdict }) => verdict === 'exceeds')}. No longer beyond one: ${count(({ base_verdict }) => base_verdict === 'exceeds')}.`,
        ]
      : []),
  ].join(' ');
}

function signed(percent: number): string {
  return `${percent > 0 ? '+' : ''}${rounded(percent, 1)}`;
}
