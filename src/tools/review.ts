import { z } from 'zod';
import { sumOf } from '../core/numbers.ts';
import { unknownName } from '../core/suggest.ts';
import { type Page, pageOf, type Row, sortedBy, type Table } from '../core/table.ts';
import { classTable } from '../review/classes.ts';
import { criteriaRegister, criterionRow, DISCLAIMER } from '../review/criteria.ts';
import { decision, DECISIONS, numbersOf } from '../review/findings/decisions.ts';
import {
  type Finding,
  type FindingGroup,
  findingRow,
  groupRow,
  registerOf,
} from '../review/findings/register.ts';
import { SEVERITIES } from '../review/findings/rule.ts';
import { continuityRow } from '../review/reconciliation/continuity.ts';
import { reconcile } from '../review/reconciliation/reconcile.ts';
import { engineDifference, secondRunSummary } from '../review/reconciliation/second-run.ts';
import { type Comparison, comparisonRow, reconciliationSummary } from '../review/reconciliation/status.ts';
import { CHECK_NAMES, checkTally, isFlagged, tally, worstFirst } from '../review/screening/screening.ts';
import { runStudyOf, screeningStatus, secondRunOf, studyOf } from '../review/study.ts';
import { fold } from '../swmm/inp/keywords.ts';
import { provenance, provenanceOf } from './provenance.ts';
import { anyCase, CREATES, page, paging, READS, sessionId, tablePage, tool, unitPage } from './tool.ts';

const FIRST_ROWS = 30;

export const REVIEW_TOOLS = {
  preliminary_design_review: tool({
    title: 'Review the model',
    description:
      'The findings register: faults of the input, the health of the run, hydraulic problems and criteria exceeded. ' +
      '`groups` has one row per kind of finding. `findings` leads with the worst few of each; filter or page for the ' +
      'rest. Before a run it reviews the input alone.',
    annotations: READS,
    input: z.strictObject({
      session_id: sessionId,
      group_id: z.string().max(20).optional().describe('Such as PDA-031'),
      severity: anyCase(z.enum(SEVERITIES).optional()),
      object_id: z.string().max(1024).optional(),
      ...paging(30),
    }),
    output: z.object({
      ...z.object(provenance).partial().shape,
      rpt_reconciliation: reconciliationSummary.nullable(),
      groups: z.array(groupRow),
      findings: z.object(page(findingRow)),
      not_assessed: z.array(z.string()),
      disclaimer: z.string(),
    }),
    async run({ session_id, group_id, severity, object_id, offset, limit }, { workspace, swmm }) {
      const session = await workspace.session(session_id);
      const study = await studyOf(swmm, session);
      const { run, loaded } = study;
      const rows = registerOf(study.groups()).rows.filter(
        (row) =>
          (!group_id || row.group_id === fold(group_id)) &&
          (!severity || row.severity === severity) &&
          (!object_id || fold(row.object_id) === fold(object_id)),
      );
      return {
        ...(run && loaded ? provenanceOf({ ...loaded, run, session }) : { session_id }),
        rpt_reconciliation: study.reconciliation?.summary ?? null,
        groups: study.groups().map((each) => groupRow.parse(each)),
        findings: pageOf(rows, offset, limit),
        not_assessed: study.unassessed(),
        disclaimer: DISCLAIMER,
      };
    },
  }),

  decide_findings: tool({
    title: 'Accept or reject findings',
    description:
      "Records the engineer's decision on findings: accept (it is real), reject (it needs no action) or defer. The " +
      'decision, its comment and who called reach the report. It lapses if the numbers behind a finding change.',
    annotations: CREATES,
    input: z.strictObject({
      session_id: sessionId,
      ids: z
        .array(z.string().max(1100))
        .min(1)
        .max(10_000)
        .describe('Finding ids, or a group id for all its findings'),
      decision: anyCase(decision),
      comment: z.string().trim().max(2000).default(''),
    }),
    output: z.object({ session_id: z.string(), decided: z.number(), open: z.number() }),
    async run({ session_id, ids, ...decided }, { workspace, swmm, caller }) {
      const groupsNow = async (): Promise<FindingGroup[]> =>
        (await studyOf(swmm, await workspace.session(session_id))).groups();
      const groups = await groupsNow();
      const known = new Map<string, readonly Finding[]>(
        groups.flatMap(({ group_id, findings }) => [
          [group_id, findings] as const,
          ...findings.map((each) => [each.finding_id, [each]] as const),
        ]),
      );
      const chosen = ids.flatMap((id) => {
        const found = known.get(id);
        if (!found) throw unknownName('finding or group', id, known.keys());
        return found;
      });
      const findings = Object.fromEntries(chosen.map((each) => [each.finding_id, numbersOf(each)]));
      await DECISIONS.change(workspace, session_id, (earlier) => [
        ...earlier,
        { ...decided, by: caller, at: new Date().toISOString(), findings },
      ]);
      return {
        session_id,
        decided: Object.keys(findings).length,
        open: sumOf(await groupsNow(), ({ open }) => open),
      };
    },
  }),

  get_reconciliation: tool({
    title: 'Reconcile the results',
    description:
      "Checks Thalweg's reading of the binary results against the engine's own report: peak flow, velocity and depth, " +
      'and the water balances. `between_steps` is a real peak that the reporting step missed, not a disagreement.',
    annotations: READS,
    input: z.strictObject({ session_id: sessionId, ...paging(40) }),
    output: z.object({
      ...provenance,
      summary: reconciliationSummary,
      flagged_links: z
        .object(page(comparisonRow))
        .describe('One row per link and quantity that differs, worst first'),
      flagged_nodes: z.object(page(comparisonRow)),
      continuity: z.object(page(continuityRow)),
      second_run: secondRunSummary
        .extend({ differences: z.object(page(engineDifference)) })
        .nullable()
        .describe("Against EPA's engine, after run_simulation with second_run"),
    }),
    async run({ session_id, offset, limit }, { swmm }) {
      const current = await swmm.current(session_id);
      const { summary, differences, continuity } = await reconcile(current.results);
      const second = await secondRunOf(swmm, current.session, current);
      const flagged = (type: string): Page<Comparison> =>
        pageOf(
          differences.rows.filter(({ element_type }) => element_type === type),
          offset,
          limit,
        );
      return {
        ...provenanceOf(current),
        summary,
        flagged_links: flagged('Link'),
        flagged_nodes: flagged('Node'),
        continuity: pageOf(continuity.rows, 0, Infinity),
        second_run: second && {
          ...second.summary,
          differences: pageOf(second.differences.rows, offset, limit),
        },
      };
    },
  }),

  calgary_screening: tool({
    title: 'Screen against criteria',
    description:
      "Screens the run against the criteria pack, Calgary's unless another is configured. Values are metric whatever " +
      'the model uses. `checks` counts the verdicts; name a `check` for its rows, worst first. Set criteria and ' +
      'correct inferred classes with set_report_configuration. An invalid run gets no verdict.',
    annotations: READS,
    input: z.strictObject({
      session_id: sessionId,
      check: anyCase(z.enum([...CHECK_NAMES, 'classes']).optional()),
      ...paging(FIRST_ROWS),
    }),
    output: z.object({
      ...provenance,
      status: z.string(),
      criteria_pack: z.string(),
      checks: z.array(checkTally),
      not_assessed: z.array(z.string()),
      check: tablePage.optional().describe('The rows of the check that was named'),
      velocity_screen_flagged: tablePage.optional(),
      storage_classification: tablePage.optional().describe('Trap lows, ponds and other storage'),
      release_rates: tablePage.optional(),
      criteria_register: z.object(page(criterionRow)).optional(),
      disclaimer: z.string(),
    }),
    async run({ session_id, check, offset, limit }, { swmm }) {
      const study = await runStudyOf(swmm, session_id);
      const { screening, criteria, loaded } = study;
      const isUsable = loaded.results.integrity().hydraulic_conclusions_allowed;
      const paged = (
        tables: Table[],
        keeps: (row: Row) => boolean = () => isUsable,
      ): z.infer<typeof tablePage> =>
        unitPage(
          {
            columns: tables.flatMap(({ columns }) => columns),
            rows: worstFirst(tables.flatMap(({ rows }) => rows.filter(keeps))),
          },
          offset,
          limit,
        );
      return {
        ...provenanceOf({ ...loaded, ...study }),
        status: screeningStatus(study),
        criteria_pack: criteria.name,
        checks: tally(screening),
        not_assessed: study.unassessed(),
        ...(check
          ? {
              check: paged(
                [check === 'classes' ? classTable(study.model, study.classes) : screening[check]],
                () => true,
              ),
            }
          : {
              velocity_screen_flagged: paged(
                [{ ...screening.velocity, rows: sortedBy(screening.velocity.rows, 'peak_velocity', 'desc') }],
                isFlagged,
              ),
              storage_classification: paged([screening.trap_lows, screening.storage]),
              release_rates: paged([screening.release]),
              criteria_register: pageOf(criteriaRegister(criteria).rows, 0, Infinity),
            }),
        disclaimer: DISCLAIMER,
      };
    },
  }),
};
