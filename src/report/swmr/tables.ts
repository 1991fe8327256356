import { group } from 'd3';
import { formatNumber } from '../../core/numbers.ts';
import { plainColumns, type Table } from '../../core/table.ts';
import { classTable } from '../../review/classes.ts';
import { criteriaRegister } from '../../review/criteria.ts';
import { type Decision, latestDecisions } from '../../review/findings/decisions.ts';
import { registerOf } from '../../review/findings/register.ts';
import { NO_SECOND_RUN } from '../../review/reconciliation/second-run.ts';
import type { RunStudy } from '../../review/study.ts';
import { areaTable, catchmentTable, stormTable } from './catchment-tables.ts';
import { checklistOf, readinessOf } from './checklist.ts';
import type { ReportRequest } from './details.ts';
import { modelTable } from './model-table.ts';
import { conduitTable, controlSumTable, controlTable, inflowTable, inletTable } from './network-tables.ts';
/** Every table behind the report. The document prints some columns of each, and the package has them whole. */
export type ReportTables = Awaited<ReturnType<typeof reportTables>>;

// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- the type is made from this
export async function reportTables(study: RunStudy, request: ReportRequest, decisions: readonly Decision[]) {
  const { model, loaded, screening, reconciliation } = study;
  const [links, subcatchments] = await Promise.all([
    loaded.summaries.link(),
    loaded.summaries.subcatchment(),
  ]);
  const checklist = checklistOf(study, request);
  const catchments = catchmentTable(study, subcatchments);
  return {
    ...screening,
    nodes: loaded.summaries.node(),
    links,
    subcatchments,
    catchments,
    areas: areaTable(catchments),
    storms: stormTable(study),
    conduits: conduitTable(study, links),
    controls: controlTable(study, links),
    controlSums: controlSumTable(study, links),
    inlets: inletTable(study),
    inflows: inflowTable(study),
    criteria: criteriaRegister(study.criteria),
    envelope: modelTable(study, 'depth_velocity_criterion', {}, study.criteria.envelope.points, {
      velocity: 'm/s',
      depth: 'm',
    }),
    classes: classTable(model, study.classes),
    differences: reconciliation.differences,
    continuity: reconciliation.continuity,
    secondRun: study.secondRun?.differences ?? NO_SECOND_RUN,
    findings: { ...registerOf(study.groups()), rows: study.groups().flatMap(({ findings }) => findings) },
    decisions: decisionTable(study, decisions),
    substitutions: modelTable(
      study,
      'substitutions',
      { option: null, line: null, original_value: null, effective_value: null, units: null, reason: null },
      study.run.substitutions,
    ),
    checklist,
    readiness: readinessOf(checklist),
  };
}

/** Each decision with the findings that it still stands for. One that later decisions have wholly replaced is left out. */
function decisionTable(study: RunStudy, decisions: readonly Decision[]): Table {
  const latest = latestDecisions(decisions);
  const decided = group(
    study.groups().flatMap(({ findings }) => findings),
    ({ finding_id }) => latest.get(finding_id),
  );
  const rows = decisions.flatMap((each) =>
    Array.from(
      group(decided.get(each) ?? [], ({ resolution_status }) => resolution_status === 'reopened'),
      ([isReopened, own]) => ({
        findings:
          own
            .slice(0, 5)
            .map(({ finding_id }) => finding_id)
            .join(', ') + (own.length > 5 ? ` and ${formatNumber(own.length - 5)} more` : ''),
        engineer_decision: isReopened
          ? `Reopened: its numbers changed after "${each.decision}"`
          : each.decision,
        comment: each.comment,
        by: each.by,
        date: each.at.slice(0, 10),
      }),
    ),
  );
  return {
    name: 'decisions',
    title: 'Decisions',
    columns: plainColumns('findings engineer_decision comment by date'),
    rows,
  };
}
