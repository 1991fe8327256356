import { z } from 'zod';
import { ThalwegError } from '../core/errors.ts';
import { locatedMessage } from '../core/failure.ts';
import { FLOW_UNITS } from '../core/units.ts';
import { reconciliationSummary } from '../review/reconciliation/status.ts';
import { runCaveats } from '../swmm/caveats.ts';
import { startSimulation } from '../swmm/simulate.ts';
import { isFlooded } from '../swmm/summaries/nodes.ts';
import { BASE_MODEL } from '../workspace/review-gate.ts';
import {
  currentRun,
  fileWithRole,
  requireKind,
  type Run,
  runProgress,
  type Session,
  substitution,
} from '../workspace/session.ts';
import { describeRun, runSummary } from './describe-session.ts';
import { provenance, provenanceOf } from './provenance.ts';
import { sessionId, SETTLES, tool, type ToolContext } from './tool.ts';
import { awaitRun, waiting } from './waiting.ts';

const WARNINGS_LISTED = 10;
const SUBSTITUTIONS_LISTED = 100;

const finished = z.object({
  execution_integrity: provenance.execution_integrity,
  results_usable: z.boolean(),
  model_sha256: z.string().nullable(),
  execution_model_sha256: z.string().nullable(),
  legacy_defaults_normalized: z.boolean(),
  solver_option_substitutions: z.array(substitution),
  other_substitutions: z.array(substitution),
  flow_units: z.enum(FLOW_UNITS),
  runoff_continuity_error_pct: z.number().nullable(),
  flow_continuity_error_pct: z.number().nullable(),
  unconverged_steps_pct: z.number().nullable(),
  warnings: z.array(locatedMessage).describe(`The first ${WARNINGS_LISTED}`),
  warning_count: z.number(),
  flooded_nodes: z.number(),
  rpt_reconciliation: reconciliationSummary,
  engine_seconds: z.number().nullable(),
});

const simulation = z.object({
  session_id: z.string(),
  simulation: z.enum(['completed', 'completed_invalid', 'running']),
  run_id: z.string(),
  engine: provenance.engine,
  progress: runProgress.optional().describe('While running'),
  ...finished.partial().shape,
  note: z.string(),
});

export const RUNNING_TOOLS = {
  run_simulation: tool({
    title: 'Run the model',
    description:
      'Runs the SWMM model and reports whether its results can be relied on. A run that takes longer than the call ' +
      'waits goes on: the answer is then `simulation: "running"`, and calling again with its run_id waits for it. ' +
      'Inputs that have been run already are not run again unless `rerun` is set.',
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({
      session_id: sessionId,
      rerun: z.boolean().default(false),
      second_run: z
        .boolean()
        .default(false)
        .describe(
          "Run it on EPA's engine as a check; get_reconciliation and the report then show the differences. Results stay those of the main run",
        ),
      ...waiting,
    }),
    output: simulation,
    async run(args, context) {
      const { workspace } = context;
      const session = requireKind(await workspace.session(args.session_id), 'swmm');
      const done = args.rerun ? undefined : currentRun(session, args.second_run ? 'second' : 'main');
      // Results computed elsewhere stand in for a run only where there is no model to run.
      const reusable = done && (done.origin !== 'imported' || session.inputs.length === 0) ? done : undefined;
      const runId =
        args.run_id ??
        (
          session.runs.find(({ live, origin }) => live && (origin === 'second') === args.second_run) ??
          reusable
        )?.id ??
        (await (args.second_run
          ? startSimulation(
              { ...context, engine: context.epaEngine },
              session,
              args.time_limit_seconds,
              'second',
            )
          : startSimulation(context, session, args.time_limit_seconds)));
      const run = await awaitRun(context, session.id, runId, args.wait_seconds);
      if (run.error) throw ThalwegError.from({ ...run.error, run_id: run.id });
      return run.live ? stillRunning(session, run, run.live) : completed(session, run, context);
    },
  }),

  cancel_run: tool({
    title: 'Cancel a run',
    description: "Stops the session's run, whoever started it. A run that has ended stays as it is.",
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({
      session_id: sessionId,
      scenario_id: z
        .string()
        .max(40)
        .optional()
        .describe('Or the id of a sweep or a sizing. By default the session itself'),
      run_id: z.string().max(40).optional().describe('By default the latest'),
    }),
    output: runSummary.extend({ session_id: z.string() }),
    async run({ session_id, scenario_id = BASE_MODEL, run_id }, { workspace, runs }) {
      const session = await (scenario_id === BASE_MODEL
        ? workspace.session(session_id)
        : workspace.owned(session_id, scenario_id));
      const id = run_id ?? session?.runs.at(-1)?.id;
      if (!session || id === undefined)
        throw new ThalwegError('NOT_FOUND', 'There is no run to cancel.', 'Nothing needs doing.');
      return { session_id, ...describeRun(await runs.cancel(session.id, id)) };
    },
  }),
};

function stillRunning(
  session: Session,
  run: Run,
  { fraction, seconds_left }: z.infer<typeof runProgress>,
): z.infer<typeof simulation> {
  return {
    session_id: session.id,
    simulation: 'running',
    run_id: run.id,
    engine: run.engine,
    progress: { fraction, seconds_left },
    note: 'The run goes on. Call run_simulation with this run_id to wait for it, or cancel_run to stop it.',
  };
}

async function completed(
  session: Session,
  run: Run,
  { swmm }: ToolContext,
): Promise<z.infer<typeof simulation>> {
  const loaded = await swmm.load(session.id, run);
  const { results, summaries } = loaded;
  const { reconcile } = await import('../review/reconciliation/reconcile.ts');
  const integrity = results.integrity();
  const solverOptions = run.substitutions.filter(({ kind }) => kind === 'solver_option');
  const verdict = integrity.results_usable
    ? []
    : ['The run is invalid: draw no hydraulic conclusion from it.'];
  return {
    ...provenanceOf({ ...loaded, session, run }),
    simulation: integrity.results_usable ? 'completed' : 'completed_invalid',
    results_usable: integrity.results_usable,
    model_sha256: fileWithRole(run.inputs, 'model')?.sha256 ?? null,
    execution_model_sha256: fileWithRole(run.files, 'model')?.sha256 ?? null,
    legacy_defaults_normalized: solverOptions.length > 0,
    solver_option_substitutions: solverOptions,
    other_substitutions: run.substitutions
      .filter(({ kind }) => kind !== 'solver_option')
      .slice(0, SUBSTITUTIONS_LISTED),
    flow_units: results.flowUnits,
    runoff_continuity_error_pct: integrity.runoff_continuity_error_pct,
    flow_continuity_error_pct: integrity.flow_continuity_error_pct,
    unconverged_steps_pct: integrity.unconverged_steps_pct,
    warnings: results.warnings().slice(0, WARNINGS_LISTED),
    warning_count: results.warnings().length,
    flooded_nodes: summaries.node().rows.filter(isFlooded).length,
    rpt_reconciliation: (await reconcile(results)).summary,
    engine_seconds: run.engine_seconds,
    note: [integrity.reason, ...verdict, ...runCaveats(run, results)].join(' '),
  };
}
