import { group } from 'd3';
import { z } from 'zod';
import { ThalwegError } from '../../core/errors.ts';
import { unreviewedInput } from '../../core/failure.ts';
import { pageOf, unitsOf } from '../../core/table.ts';
import { rasSessions } from '../../ras/project.ts';
import { readEdits } from '../../scenarios/edits.ts';
import {
  buildScenario,
  computedStatus,
  resultsOf,
  startScenario,
  statusOfRun,
} from '../../scenarios/lifecycle.ts';
import {
  type Case,
  caseOf,
  findOrCreateScenario,
  unreviewedAmong,
  unreviewedOf,
} from '../../scenarios/scenario.ts';
import {
  scenarioRow,
  elementChange,
  elementChanges,
  isSameSource,
  requireResults,
  verdictChange,
  verdictChanges,
} from '../../scenarios/swmm/compare.ts';
import { analysisOf, comparisonRows, digestPair } from '../../scenarios/swmm/overview.ts';
import { COMPARED_NAMES } from '../../scenarios/swmm/quantities.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { BASE_MODEL } from '../../workspace/review-gate.ts';
import type { Session } from '../../workspace/session.ts';
import { planName } from '../ras/context.ts';
import { RAS_SERIES_TOOLS } from '../ras/series.ts';
import {
  authoredMethod,
  orJson,
  page,
  paging,
  READS,
  SETTLES,
  tool,
  type ToolContext,
  unitPage,
  unitsMap,
} from '../tool.ts';
import { awaitRun } from '../waiting.ts';
import { editList, ofScenario, openCase, scenarioId, scenarioName } from './editing.ts';
import { launching } from './running.ts';

const compared = z.object({
  deterministic_analysis: z.string().optional(),
  comparison: z
    .object({ units: unitsMap, ...page(scenarioRow) })
    .optional()
    .describe(`${BASE_MODEL} first`),
  elements: z
    .object({ units: unitsMap, ...page(elementChange) })
    .optional()
    .describe('Ranked by change'),
  verdicts_changed: z.object(page(verdictChange)).optional().describe('Absent where a run is invalid'),
  hec_ras: RAS_SERIES_TOOLS.ras_results_compare.output.optional(),
  unreviewed_inputs: z.array(unreviewedInput),
});
const ranking = {
  rank_by: z.enum(COMPARED_NAMES).default('link_flow'),
  ...paging(20),
};

/** `focus` is set against the base element by element. The table has `ids`, or every scenario with results. */
async function compare(
  context: ToolContext,
  base: Session,
  focus: Case | undefined,
  ids: string[] | undefined,
  { rank_by, offset, limit }: z.infer<z.ZodObject<typeof ranking>>,
): Promise<z.infer<typeof compared>> {
  if (base.kind === 'ras') {
    if (!focus)
      throw new ThalwegError(
        'BAD_ARGUMENTS',
        'HEC-RAS scenarios are compared one at a time.',
        'Name one (`scenario_id`).',
      );
    const { ras_results_compare: plans } = RAS_SERIES_TOOLS;
    const { build } = await requireResults(context, focus);
    const args = { session_id: base.id, plan: focus.plan, other_session_id: build.id, offset, limit };
    return {
      hec_ras: await plans.run(plans.input.parse(args), context),
      unreviewed_inputs: await unreviewedOf(focus),
    };
  }
  const pair = focus && (await digestPair(context, focus));
  const { rows: wanted, ...rest } = pageOf(
    await comparisonRows(context, base, ids),
    focus ? 0 : offset,
    limit,
  );
  const rows = [];
  for (const { row } of wanted) rows.push(await row());
  const units = unitsOf(columnsOf(scenarioRow, (await context.swmm.requireModel(base)).options().flowUnits));
  const verdicts = pair && verdictChanges(...pair);
  return {
    deterministic_analysis: pair && analysisOf(...pair),
    comparison: { units, rows, ...rest },
    elements: pair && unitPage(elementChanges(...pair, rank_by), offset, limit),
    verdicts_changed: verdicts ? pageOf(verdicts.rows, offset, limit) : undefined,
    unreviewed_inputs: await unreviewedAmong([...(focus ? [focus] : []), ...wanted.map(({ each }) => each)]),
  };
}

export const COMPARISON_TOOLS = {
  compare_scenarios: tool({
    title: 'Compare scenarios',
    description:
      'Sets scenarios against the base: peaks, flooding and volumes in one table. With a `scenario_id`, also the elements ranked by change, with ' +
      'the timing of their peaks, and the criteria verdicts that changed. For a hydrograph, use get_timeseries with the results_session_id.',
    annotations: READS,
    input: z.strictObject({ ...ofScenario, scenario_id: scenarioId.optional(), ...ranking }),
    output: compared,
    async run({ session_id, scenario_id, ...rest }, context) {
      const base = await context.workspace.session(session_id);
      const focus = scenario_id === undefined ? undefined : await caseOf(context, base, scenario_id);
      return compare(context, base, focus, focus && [focus.id], rest);
    },
  }),

  run_scenario: tool({
    title: 'Run a scenario',
    description:
      'In one call: creates a scenario or takes one by its id, builds and runs it, runs the base if need be, and compares. After a refusal ' +
      'for review, or while `computed_status` is not yet final, call again with the same arguments: no second scenario is made.',
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({
      ...ofScenario,
      scenario_id: scenarioId.optional(),
      scenario_name: scenarioName.optional(),
      conduit_diameter_overrides: orJson(z.record(z.string(), z.number()).nullish()).describe(
        "From link to diameter, in the model's m or ft",
      ),
      rainfall_multiplier: z.number().nullish(),
      edits: editList.default([]),
      plan: planName,
      authored_method: authoredMethod,
      ...launching,
    }),
    output: compared.extend({
      ...ofScenario,
      computed_status: computedStatus,
      results_session_id: z.string(),
    }),
    async run(args, context) {
      const { workspace, defaultWaitSeconds } = context;
      const deadline = Date.now() + 1000 * (args.wait_seconds ?? defaultWaitSeconds);
      const base = await workspace.session(args.session_id);
      const overrides = group(Object.entries(args.conduit_diameter_overrides ?? {}), ([, value]) => value);
      const edits = readEdits([
        ...Array.from(overrides, ([value, links]) => ({
          type: 'diameter',
          elements: links.map(([id]) => id),
          value,
        })),
        ...(typeof args.rainfall_multiplier === 'number'
          ? [{ type: 'rainfall_multiplier', scale: args.rainfall_multiplier }]
          : []),
        ...args.edits,
      ]);
      if (args.scenario_id === undefined ? args.scenario_name === undefined : edits.length > 0)
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'run_scenario takes a new scenario or one that exists.',
          'Give `scenario_name` with the edits, or `scenario_id` alone.',
        );
      const each = await (args.scenario_id === undefined
        ? findOrCreateScenario(context, base, {
            name: args.scenario_name,
            plan: args.plan,
            edits,
            method: args.authored_method,
          })
        : caseOf(context, base, args.scenario_id));

      const build = await buildScenario(context, each);
      const started = [];
      for (const one of base.kind === 'swmm' && each.id !== BASE_MODEL
        ? [each, await caseOf(context, base, BASE_MODEL)]
        : [each]) {
        const run = (await resultsOf(context, one))?.run;
        const isDone =
          run && (base.kind !== 'swmm' || isSameSource(run, { origin: 'computed', engine: context.engine }));
        if (!isDone) started.push(await startScenario(context, one, args));
      }
      const runs = await Promise.all(
        started.map(({ session, run }) => awaitRun(context, session, run, (deadline - Date.now()) / 1000)),
      );
      const head = { session_id: base.id, scenario_id: each.id, results_session_id: build.id };
      const [failed, live] = [runs.find(({ error }) => error), runs.find((run) => run.live)];
      if (failed?.error)
        throw ThalwegError.from({ ...failed.error, run_id: failed.id, scenario_id: each.id });
      if (live)
        return { ...head, computed_status: statusOfRun(live), unreviewed_inputs: await unreviewedOf(each) };

      const now = await openCase(context, head);
      const hasBase =
        base.kind === 'swmm' ||
        rasSessions(context)
          .project(base)
          .has(`${each.plan ?? ''}.hdf`);
      const result = hasBase
        ? await compare(context, now.base, now, undefined, { rank_by: 'link_flow', offset: 0, limit: 20 })
        : {
            deterministic_analysis: 'The base has no results to compare with.',
            unreviewed_inputs: await unreviewedOf(now),
          };
      return { ...head, computed_status: 'complete' as const, ...result };
    },
  }),
};
