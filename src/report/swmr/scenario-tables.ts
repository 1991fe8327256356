import { certain } from '../../core/errors.ts';
import { columnLabel, plainColumns, type Table } from '../../core/table.ts';
import type { RunStudy } from '../../review/study.ts';
import { swmmEdit } from '../../scenarios/edits.ts';
import { titleOf } from '../../scenarios/scenario.ts';
import { editsFor } from '../../scenarios/solver.ts';
import { applySwmmEdits } from '../../scenarios/swmm/apply.ts';
import { scenarioRow, elementChanges, verdictChanges } from '../../scenarios/swmm/compare.ts';
import { type Digest, digestOf } from '../../scenarios/swmm/digest.ts';
import type { Compared } from '../../scenarios/swmm/quantities.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { BASE_MODEL } from '../../workspace/review-gate.ts';
import type { ReportRequest } from './details.ts';

/** The package's tables hold this many of each scenario's largest changes. */
const CHANGES_KEPT = 200;

export type ScenarioTables = Record<'edits' | 'results' | 'verdicts' | 'flows' | 'depths', Table>;

/** Null for a report without scenarios. `source` is the base that their edits were made to. */
export async function scenarioTables(
  study: RunStudy,
  { scenarios }: ReportRequest,
  digests: readonly Digest[],
  source: () => Promise<ModelSource>,
): Promise<ScenarioTables | null> {
  if (scenarios.length === 0) return null;
  const [base, model] = [await digestOf(study.loaded, study.settings), await source()];
  const cases = scenarios.map((each, at) => ({ ...each, digest: certain(digests[at]) }));
  const stacked = (name: string, tableOf: (digest: Digest) => Table | null): Table => ({
    name,
    title: columnLabel(name),
    columns: [{ key: 'scenario_name' }, ...(tableOf(base)?.columns ?? [])],
    rows: cases.flatMap(
      ({ name: scenario_name, digest }) =>
        tableOf(digest)?.rows.map((row) => ({ scenario_name, ...row })) ?? [],
    ),
  });
  const largest = (digest: Digest, compared: Compared): Table => {
    const table = elementChanges(base, digest, compared);
    return { ...table, rows: table.rows.filter(({ change }) => change).slice(0, CHANGES_KEPT) };
  };
  return {
    edits: {
      name: 'scenario_edits',
      title: 'Scenario edits',
      columns: plainColumns('scenario_id scenario_name description changes origin'),
      rows: cases.map(({ id, name, description, edits, author: by, approved_at }) => ({
        scenario_id: id,
        scenario_name: name,
        description,
        changes:
          applySwmmEdits(model, editsFor(swmmEdit, 'SWMM', edits))
            .applied.map(titleOf)
            .join('; ') || 'None',
        origin: by
          ? `Written by ${by.grant}. ${approved_at ? `Approved by a person on ${approved_at.slice(0, 10)}.` : 'NOT REVIEWED.'}`
          : 'Entered by a person.',
      })),
    },
    results: {
      name: 'scenario_results',
      title: 'Scenario results',
      columns: columnsOf(scenarioRow, base.flowUnits),
      rows: [{ id: BASE_MODEL, name: 'Base model', digest: base }, ...cases].map(({ id, name, digest }) => ({
        scenario_id: id,
        scenario_name: name,
        ...digest.headline,
      })),
    },
    verdicts: stacked('scenario_verdicts', (digest) => verdictChanges(base, digest)),
    flows: stacked('scenario_flow_changes', (digest) => largest(digest, 'link_flow')),
    depths: stacked('scenario_depth_changes', (digest) => largest(digest, 'node_depth')),
  };
}
