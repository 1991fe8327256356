import { min } from 'd3';
import { z } from 'zod';
import { shortened } from '../../core/text.ts';
import { sha256 } from '../../core/bytes.ts';
import { certain, ThalwegError } from '../../core/errors.ts';
import { unreviewedInput } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatQuantity } from '../../core/numbers.ts';
import { readEdits, type ScenarioEdit } from '../../scenarios/edits.ts';
import { estimateOf, requireConfirmed } from '../../scenarios/estimate.ts';
import {
  caseOf,
  findOrCreateScenario,
  requireApproved,
  solverFor,
  unreviewedOf,
} from '../../scenarios/scenario.ts';
import { Batch, TRIALS, watchedValue } from '../../scenarios/swmm/batch.ts';
import {
  expectedTrials,
  searchSizes,
  sizingNote,
  sizingOf,
  sizingRequest,
  trialTable,
} from '../../scenarios/swmm/sizing.ts';
import { defineSweep, startSweep, sweepNamed, sweepState } from '../../scenarios/swmm/sweep.ts';
import { BASE_MODEL, reviewUrl } from '../../workspace/review-gate.ts';
import { requireKind, requireUnowned, type Run, type Session } from '../../workspace/session.ts';
import {
  authoredMethod,
  orJson,
  paging,
  sessionId,
  SETTLES,
  tablePage,
  tool,
  type ToolContext,
  unitPage,
} from '../tool.ts';
import { awaitRun } from '../waiting.ts';
import { editList, ofScenario, openCase, scenarioId, scenarioName } from './editing.ts';
import { launching } from './running.ts';

const side = orJson(
  z
    .array(
      z.strictObject({
        scenario_id: scenarioId.optional(),
        name: scenarioName.optional(),
        edits: editList.optional(),
      }),
    )
    .min(1)
    .max(LIMITS.scenarios),
).optional();

const batchStatus = z.enum(['running', 'complete', 'cancelled', 'interrupted', 'error']);

function batchStatusOf(run: Run | undefined): z.infer<typeof batchStatus> {
  return !run ? 'interrupted' : run.status === 'failed' ? 'error' : run.status;
}

async function idsOf(
  context: ToolContext,
  baseId: string,
  entries: z.infer<typeof side>,
  method?: string,
): Promise<string[]> {
  const ids = [];
  for (const { scenario_id, name, edits } of entries ?? [{ scenario_id: BASE_MODEL }]) {
    if (scenario_id === undefined ? !name || !edits : edits)
      throw new ThalwegError(
        'BAD_ARGUMENTS',
        'A storm or an alternative is a scenario that exists, or a new one.',
        'Give `scenario_id` alone, or `name` with `edits`.',
      );
    const base = await context.workspace.session(baseId);
    const each = await (scenario_id === undefined
      ? findOrCreateScenario(context, base, { name, edits: readEdits(edits ?? []), method })
      : caseOf(context, base, scenario_id));
    ids.push(each.id);
  }
  return [...new Set(ids)];
}

export const BATCH_TOOLS = {
  run_sweep: tool({
    title: 'Run storms by alternatives',
    description:
      "Runs every storm with every alternative on all cores, and keeps one row of each. Both are scenarios: a run has the storm's edits, then the " +
      "alternative's. Call again with the `sweep_id` to wait for it, to page its rows, or to resume it after a cancel or a reload.",
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({
      session_id: sessionId,
      sweep_id: z.string().max(40).optional(),
      storms: side.describe('By default the base alone'),
      alternatives: side.describe('By default the base alone'),
      watch: orJson(z.array(watchedValue).max(20))
        .default([])
        .describe('Values to keep besides the headline'),
      authored_method: authoredMethod,
      ...launching,
      ...paging(50),
    }),
    output: tablePage.extend({
      session_id: z.string(),
      sweep_id: z.string(),
      status: batchStatus,
      runs_done: z.number(),
      unreviewed_inputs: z.array(unreviewedInput),
    }),
    async run(args, context) {
      const { session_id, sweep_id, watch, authored_method } = args;
      const opened = async (): Promise<Session> =>
        requireUnowned(requireKind(await context.workspace.session(session_id), 'swmm'));
      await opened();
      if (sweep_id === undefined && !args.storms && !args.alternatives)
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'There is nothing to sweep.',
          'Give `storms`, `alternatives` or both, or a `sweep_id`.',
        );
      const sweep =
        sweep_id === undefined
          ? await defineSweep(context, await opened(), {
              storms: await idsOf(context, session_id, args.storms, authored_method),
              alternatives: await idsOf(context, session_id, args.alternatives, authored_method),
              watch,
            })
          : sweepNamed(await opened(), sweep_id);
      const base = await opened();
      const before = await sweepState(context, base, sweep);
      const run =
        before.done === before.table.rows.length
          ? undefined
          : await awaitRun(
              context,
              before.session.id,
              await startSweep(context, base, sweep, args),
              args.wait_seconds,
            );
      if (run?.status === 'failed' && run.error) throw ThalwegError.from(run.error);
      const { table, done, unreviewed } = await sweepState(context, await opened(), sweep);
      const status = done === table.rows.length ? 'complete' : batchStatusOf(run);
      return {
        session_id,
        sweep_id: sweep.id,
        status,
        runs_done: done,
        ...unitPage(table, args.offset, args.limit),
        unreviewed_inputs: unreviewed,
      };
    },
  }),

  size_element: tool({
    title: 'Size an orifice, pipe or pond',
    description:
      'Finds by trial runs the smallest orifice, pipe or pond that meets the criteria, and makes it a scenario to review. The size just before ' +
      'the answer has been run and fails. While `status` is "running", call again with the same arguments.',
    annotations: SETTLES,
    level: 'launch',
    input: z.strictObject({
      ...ofScenario,
      scenario_id: scenarioId
        .default(BASE_MODEL)
        .describe('The scenario to size it in, such as the design storm'),
      ...sizingRequest.shape,
      criteria: orJson(sizingRequest.shape.criteria),
      ...launching,
    }),
    output: z.object({
      session_id: z.string(),
      sizing_id: z.string().describe('For cancel_run'),
      status: batchStatus,
      size: z.number().nullable().optional().describe('Null where none that was tried meets the criteria'),
      unit: z.string(),
      scenario_id: z.string().optional(),
      trials: tablePage.optional(),
      note: z.string(),
      unreviewed_inputs: z.array(unreviewedInput),
      review_url: z.string().optional(),
    }),
    async run(args, context) {
      const each = await openCase(context, args);
      const request = sizingRequest.parse(args);
      const model = await context.swmm.requireModel(each.base);
      const sizing = sizingOf(model, request);
      const editsAt = (size: number): ScenarioEdit[] => [...each.edits, sizing.editFor(size)];
      await requireApproved(context, each);
      // An element that cannot be sized at all is refused now, not once for every trial.
      await solverFor(each.base).vary(context, each.base, editsAt(certain(min(sizing.sizes))));
      requireConfirmed(await estimateOf(context, each), expectedTrials(sizing), args.confirm);

      const sizing_id = `size_${(await sha256(JSON.stringify([each.version, request]))).slice(0, 8)}`;
      const open = (): Promise<Batch> => Batch.open(context, each.base, sizing_id, request.criteria);
      const batch = await open();
      const started = await batch.start(args.time_limit_seconds, async (run, progress) => {
        let done = 0;
        await searchSizes(sizing.sizes, request, (size) =>
          run(editsAt(size)).finally(() => progress(Math.min(0.99, ++done / expectedTrials(sizing)))),
        );
      });
      const run = await awaitRun(context, batch.session.id, started, args.wait_seconds);
      if (run.error) throw ThalwegError.from(run.error);
      const head = {
        session_id: each.base.id,
        sizing_id,
        status: batchStatusOf(run),
        unit: sizing.unit,
        unreviewed_inputs: await unreviewedOf(each),
      };
      if (run.live) return { ...head, note: 'The search goes on. Call again with the same arguments.' };

      // The search is the same every time, so it is gone through again on what it stored.
      const stored = TRIALS.of((await open()).session);
      const search = await searchSizes(sizing.sizes, request, async (size) =>
        certain(stored[await batch.keyOf(editsAt(size))]),
      );
      const { size } = search;
      const trials = unitPage(
        trialTable(search, request, sizing, model.options().flowUnits),
        0,
        LIMITS.pageRows,
      );
      const note = sizingNote(search, request, sizing, model.options().flowUnits);
      if (size === null) return { ...head, size, trials, note };
      const made = await findOrCreateScenario(context, await context.workspace.session(each.base.id), {
        name: `${request.element.slice(0, 40)} ${formatQuantity(size, sizing.unit)}${each.id === BASE_MODEL ? '' : `, ${each.name.slice(0, 35)}`}`,
        description: note,
        edits: editsAt(size),
        method: shortened(`size_element: ${note}`, 300),
      });
      const unreviewed_inputs = await unreviewedOf(made);
      const review_url = unreviewed_inputs.length > 0 ? reviewUrl(context, each.base.id, made.id) : undefined;
      return { ...head, size, scenario_id: made.id, trials, note, unreviewed_inputs, review_url };
    },
  }),
};
