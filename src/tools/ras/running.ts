import { z } from 'zod';
import { createHasher, sha256, streamOf } from '../../core/bytes.ts';
import { certain, ThalwegError } from '../../core/errors.ts';
import { safeFileName } from '../../core/paths.ts';
import { encodeText } from '../../core/text.ts';
import { runQa } from '../../ras/checks/run-qa.ts';
import { type RasProject, rasSessions } from '../../ras/project.ts';
import { outcomeFields, RAS_OUTCOMES, startRasRun } from '../../ras/run/compute.ts';
import { PLAN_OUTPUT, terrainJob } from '../../ras/run/host.ts';
import { maySee } from '../../workspace/access.ts';
import { LINKS } from '../../workspace/linked.ts';
import { manifestOf } from '../../workspace/manifest.ts';
import { unreviewedIn } from '../../workspace/review-gate.ts';
import { engineIdentity, runProgress } from '../../workspace/session.ts';
import { deliver, outputDir } from '../deliver.ts';
import { describeRun } from '../describe-session.ts';
import type { ToolAnnotations } from '../endpoint.ts';
import { CREATES, sessionId, tool, type ToolContext } from '../tool.ts';
import { awaitRun, waiting } from '../waiting.ts';
import { openResults, planName } from './context.ts';

const LAUNCHES: ToolAnnotations = { ...CREATES, openWorldHint: true };
const TERRAIN_SECONDS = 6 * 3600;

export const RAS_RUN_TOOLS = {
  ras_run: tool({
    title: 'Compute a HEC-RAS plan',
    description:
      'Checks a plan and computes it with the installed HEC-RAS, in a working copy, whose session_id it returns. It needs the companion. A long run answers `status: "running"`: call again with that session_id and run_id to wait. Rely on results only where `status` is "computed".',
    annotations: LAUNCHES,
    level: 'launch',
    input: z.strictObject({ session_id: sessionId, plan: planName, ...waiting }),
    output: z.object({
      session_id: z.string(),
      copy_of: z.string().nullable(),
      run_id: z.string(),
      status: z
        .enum(['running', 'computed', 'failed'])
        .describe("Judged by the results' Solution, run QA and the data errors"),
      engine: engineIdentity,
      progress: runProgress.optional(),
      ...z.object(outcomeFields).partial().shape,
      qa: runQa.nullable(),
      note: z.string().optional(),
    }),
    async run(args, context) {
      const project = await rasSessions(context).open(args.session_id);
      const { session, run: id } =
        args.run_id === undefined
          ? await start(project, args, context)
          : { session: args.session_id, run: args.run_id };
      const run = await awaitRun(context, session, id, args.wait_seconds);
      const now = await rasSessions(context).open(session);
      const [outcome, head] = [
        RAS_OUTCOMES.of(now.session)[id],
        { session_id: session, copy_of: now.record.copy_of, run_id: id, engine: run.engine },
      ];
      if (run.live)
        return {
          ...head,
          status: 'running' as const,
          qa: null,
          progress: { fraction: run.live.fraction, seconds_left: run.live.seconds_left },
        };
      if (!outcome) throw ThalwegError.from({ ...certain(run.error), run_id: id });
      const qa = outcome.requested_plan_computed
        ? (await openResults(context, session, outcome.plan)).qa
        : null;
      const isGood =
        qa !== null &&
        qa.status !== 'fail' &&
        /finished successfully/i.test(qa.solution ?? '') &&
        outcome.data_errors.length === 0;
      return {
        ...head,
        status: isGood ? ('computed' as const) : ('failed' as const),
        ...outcome,
        qa,
        note: run.error?.message,
      };
    },
  }),

  ras_create_terrain: tool({
    title: 'Create a HEC-RAS terrain',
    description:
      "Builds a terrain HDF from rasters with HEC-RAS's own RasProcess.exe. It needs the companion, and never replaces a file.",
    annotations: LAUNCHES,
    level: 'launch',
    input: z.strictObject(terrainJob.shape),
    output: z.object({ path: z.string(), size_bytes: z.number(), log_tail: z.string() }),
    async run(job, { rasHost, roots, signal }) {
      const { path, output } = await rasHost.createTerrain(
        job,
        AbortSignal.any([AbortSignal.timeout(1000 * TERRAIN_SECONDS), ...(signal ? [signal] : [])]),
      );
      const [file] = (await roots.offer(path).catch(() => undefined))?.files ?? [];
      const { Hdf } = await import('../../ras/hdf/file.ts');
      if (!file?.source || !(await Hdf.open(path, file.source)).has('/Terrain'))
        throw new ThalwegError(
          'ENGINE_ERROR',
          `RasProcess.exe wrote no terrain. It said: ${output || 'nothing'}`,
          'Check the rasters and their projection.',
        );
      return { path, size_bytes: file.size, log_tail: output };
    },
  }),

  ras_manifest_write: tool({
    title: 'Write a HEC-RAS manifest',
    description:
      "Writes a record of a session: its inputs, results and figures with their SHA-256, each plan's run QA, the edits, the runs and every tool call.",
    annotations: CREATES,
    onlyExports: true,
    input: z.strictObject({ session_id: sessionId, output_dir: outputDir }),
    output: z.object({
      path: z.string(),
      sha256: z.string(),
      file_count: z.number(),
      edit_count: z.number(),
      call_count: z.number(),
    }),
    async run({ session_id, output_dir }, context) {
      const { workspace } = context;
      const [session, project] = [
        await workspace.session(session_id),
        await rasSessions(context).open(session_id),
      ];
      const { base, copy_of, edits } = project.record;
      const files = [
        ...session.inputs.map(({ reference, ...file }) => ({
          ...file,
          name: reference ?? file.name,
          role: PLAN_OUTPUT.test(file.name) ? 'results' : 'input',
        })),
        ...session.attachments,
      ];
      for (const link of LINKS.of(session)) {
        const hasher = await createHasher();
        await streamOf(await context.links.open(link)).pipeTo(
          new WritableStream({ write: (chunk) => void hasher.update(chunk) }),
        );
        files.push({
          name: link.path,
          sha256: hasher.digest(),
          bytes: link.bytes,
          role: PLAN_OUTPUT.test(link.path) ? 'results' : 'input',
        });
      }
      const plans = [];
      for (const plan of project.ids('plan'))
        plans.push({
          plan,
          qa: await openResults(context, session_id, plan).then(
            ({ qa }) => qa,
            () => null,
          ),
        });
      // The call that makes a copy is logged with the original.
      const logs = [
        ...(copy_of !== null &&
        (await workspace.has(copy_of)) &&
        maySee(context.access, await workspace.session(copy_of))
          ? [copy_of]
          : []),
        session_id,
      ];
      const tool_calls = (
        await Promise.all(
          logs.map(async (id) =>
            (await workspace.auditLog(id)).map((entry) => ({ session_id: id, ...entry })),
          ),
        )
      ).flat();
      const outcomes = RAS_OUTCOMES.of(session);
      const runs = session.runs.map((run) => ({
        ...describeRun(run),
        inputs: run.inputs,
        ...outcomes[run.id],
      }));
      const manifest = manifestOf(
        'hec-ras',
        {
          project: session.name,
          session_id,
          copy_of,
          written_at: new Date().toISOString(),
          plans,
          edits,
          unreviewed_inputs: unreviewedIn(session),
          runs,
          tool_calls,
        },
        files,
      );
      const bytes = encodeText(`${JSON.stringify(manifest, null, 2)}\n`);
      const { path, sha256: hash } = await deliver(
        context,
        session_id,
        output_dir,
        'manifest',
        safeFileName(`${base}_manifest_${(await sha256(bytes)).slice(0, 8)}.json`),
        bytes,
      );
      return {
        path,
        sha256: hash,
        file_count: files.length,
        edit_count: edits.length,
        call_count: tool_calls.length,
      };
    },
  }),
};

async function start(
  project: RasProject,
  { plan, time_limit_seconds }: { plan?: string; time_limit_seconds: number },
  context: ToolContext,
): ReturnType<typeof startRasRun> {
  const live = (await context.workspace.session(project.session.id)).runs.find((run) => run.live);
  if (live)
    throw new ThalwegError(
      'RUN_IN_PROGRESS',
      'This session is being computed.',
      'Wait for that run (`run_id`), or stop it (cancel_run).',
      { run_id: live.id },
    );
  return startRasRun(context, project, await project.planId(plan), time_limit_seconds);
}
