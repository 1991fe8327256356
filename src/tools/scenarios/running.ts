import { z } from 'zod';
import { ThalwegError } from '../../core/errors.ts';
import { unreviewedInput } from '../../core/failure.ts';
import { pageOf, sortedBy, unitsOf } from '../../core/table.ts';
import { runNotes, scenarioSummary } from '../../scenarios/describe.ts';
import {
  buildScenario,
  computedStatus,
  standingOf,
  startScenario,
  statusOfRun,
} from '../../scenarios/lifecycle.ts';
import { type Case, caseOf, scenarioIds } from '../../scenarios/scenario.ts';
import { storedDigest } from '../../scenarios/swmm/compare.ts';
import { headline } from '../../scenarios/swmm/digest.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { unreviewedIn } from '../../workspace/review-gate.ts';
import { type Run, runProgress, substitution } from '../../workspace/session.ts';
import { describeRun, runSummary } from '../describe-session.ts';
import { CREATES, page, paging, READS, SETTLES, tool, type ToolContext, unitsMap } from '../tool.ts';
import { awaitRun, waiting } from '../waiting.ts';
import { ofScenario, openCase, scenarioId, summaryOf } from './editing.ts';

export const launching = {
  confirm: z
    .boolean()
    .default(false)
    .describe('Needed for a large run. Set it only once the person has agreed'),
  wait_seconds: waiting.wait_seconds,
  time_limit_seconds: waiting.time_limit_seconds,
};
const ofRun = { ...ofScenario, run_id: z.string().max(40).optional().describe('By default the latest') };

const runState = z.object({
  ...ofScenario,
  run_id: z.string(),
  computed_status: computedStatus,
  progress: runProgress.nullable(),
  is_valid: z.boolean().describe('Whether it is of the scenario as it now is'),
  status_detail: z.string(),
  results_session_id: z.string(),
  unreviewed_inputs: z.array(unreviewedInput),
});

async function stateOf(
  context: ToolContext,
  each: Case,
  runId: string | undefined,
  seconds?: number,
): Promise<z.infer<typeof runState> & { run: Run; messages: string[] }> {
  const { build, latest } = await standingOf(context, each);
  if (!build || !latest)
    throw new ThalwegError(
      'NOT_FOUND',
      `${each.name} has not been run.`,
      'Build it and start it (build_scenario) (start_simulation).',
    );
  const run = await awaitRun(context, build.id, runId ?? latest.id, seconds);
  const now = await openCase(context, { session_id: each.base.id, scenario_id: each.id });
  const is_valid = (await standingOf(context, now)).validRuns.some(({ id }) => id === run.id);
  const built = await context.workspace.session(build.id);
  return {
    session_id: each.base.id,
    scenario_id: each.id,
    run_id: run.id,
    computed_status: statusOfRun(run),
    progress: describeRun(run).progress,
    is_valid,
    ...(await runNotes(context, built, run, is_valid)),
    results_session_id: build.id,
    unreviewed_inputs: unreviewedIn(built),
    run,
  };
}

export const SCENARIO_RUN_TOOLS = {
  build_scenario: tool({
    title: 'Build a scenario',
    description:
      'Writes the edited model, ready to run. A build that is still valid is kept. Refused while an input awaits review.',
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({ ...ofScenario, rebuild: z.boolean().default(false) }),
    output: scenarioSummary,
    async run(args, context) {
      const each = await openCase(context, args);
      await buildScenario(context, each, args.rebuild);
      return summaryOf(context, each);
    },
  }),

  start_simulation: tool({
    title: 'Start a scenario',
    description:
      'Starts a scenario that has a valid build, and answers at once unless told to wait. Follow it with get_run_status.',
    annotations: CREATES,
    level: 'launch',
    input: z.strictObject({ ...ofScenario, ...launching }),
    output: runState,
    async run(args, context) {
      const each = await openCase(context, args);
      const { run } = await startScenario(context, each, args);
      return runState.parse(
        await stateOf(context, await openCase(context, args), run, args.wait_seconds ?? briefWait(context)),
      );
    },
  }),

  get_run_status: tool({
    title: "A run's status",
    description: "Where a scenario's run stands. With `wait_seconds` it waits that long for the run to end.",
    annotations: READS,
    input: z.strictObject({
      ...ofRun,
      wait_seconds: waiting.wait_seconds.describe('Keep it under 50 over MCP'),
    }),
    output: runState,
    // Only the call that starts a run may stop it by being cancelled.
    run: async (args, context) =>
      runState.parse(
        await stateOf(
          { ...context, caller: '' },
          await openCase(context, args),
          args.run_id,
          args.wait_seconds ?? 0,
        ),
      ),
  }),

  get_run: tool({
    title: 'Describe a run',
    description:
      "A scenario's run in full: its engine, time, files with their SHA-256, messages and, for SWMM, its headline results.",
    annotations: READS,
    input: z.strictObject(ofRun),
    output: z.object({
      ...runSummary.shape,
      ...runState.shape,
      messages: z.array(z.string()).describe('The first 50'),
      substitutions: z.array(substitution).describe('The first 50'),
      units: unitsMap.optional(),
      results: headline.optional(),
    }),
    async run(args, context) {
      const { run, messages, ...state } = await stateOf(
        context,
        await openCase(context, args),
        args.run_id,
        0,
      );
      const build = await context.workspace.session(state.results_session_id);
      const digest =
        build.kind === 'swmm' && run.status === 'complete'
          ? await storedDigest(context, { build, run })
          : undefined;
      return {
        ...describeRun(run),
        ...state,
        messages: messages.slice(0, 50),
        substitutions: run.substitutions.slice(0, 50),
        units: digest && unitsOf(columnsOf(headline, digest.flowUnits)),
        results: digest?.headline,
      };
    },
  }),

  list_runs: tool({
    title: 'List runs',
    description: 'The runs of a base model and its scenarios, newest first.',
    annotations: READS,
    input: z.strictObject({
      ...ofScenario,
      scenario_id: scenarioId.optional(),
      status_filter: computedStatus.optional(),
      ...paging(20),
    }),
    output: z.object(
      page(
        runSummary
          .pick({ run_id: true, caller: true, started_at: true, engine_seconds: true })
          .extend({ scenario_id: z.string(), computed_status: computedStatus, is_valid: z.boolean() }),
      ),
    ),
    async run({ session_id, scenario_id, status_filter, offset, limit }, context) {
      const base = await context.workspace.session(session_id);
      const rows = [];
      for (const id of scenario_id === undefined ? scenarioIds(base) : [scenario_id]) {
        const { build, validRuns } = await standingOf(context, await caseOf(context, base, id));
        for (const run of build?.runs ?? []) {
          const { caller, started_at, engine_seconds } = run;
          rows.push({
            scenario_id: id,
            run_id: run.id,
            computed_status: statusOfRun(run),
            is_valid: validRuns.includes(run),
            caller,
            started_at,
            engine_seconds,
          });
        }
      }
      return pageOf(
        sortedBy(rows, 'started_at', 'desc').filter(
          (row) => !status_filter || row.computed_status === status_filter,
        ),
        offset,
        limit,
      );
    },
  }),

  retry_run: tool({
    title: 'Retry a run',
    description:
      'Starts a new run in place of one that failed, was interrupted or was cancelled. The scenario must not have changed.',
    annotations: CREATES,
    level: 'launch',
    input: z.strictObject({ ...ofRun, ...launching }),
    output: runState,
    async run(args, context) {
      const each = await openCase(context, args);
      const { computed_status, run_id } = await stateOf(context, each, args.run_id, 0);
      if (computed_status !== 'error' && computed_status !== 'cancelled')
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          `Run ${run_id} is ${computed_status}, so there is nothing to retry.`,
          'To run it again, start it (start_simulation).',
        );
      const { run } = await startScenario(context, each, args);
      return runState.parse(
        await stateOf(context, await openCase(context, args), run, args.wait_seconds ?? briefWait(context)),
      );
    },
  }),
};

/** On the command line a run cannot outlive its call, so there even a start waits. */
function briefWait({ defaultWaitSeconds }: ToolContext): number {
  return Number.isFinite(defaultWaitSeconds) ? 0 : defaultWaitSeconds;
}
