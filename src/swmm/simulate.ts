import { ThalwegError } from '../core/errors.ts';
import { rounded } from '../core/numbers.ts';
import { safeFileName, withoutExtension } from '../core/paths.ts';
import { type Caller, requireReviewed } from '../workspace/review-gate.ts';
import type { Runs, RunWork } from '../workspace/runs.ts';
import type { Run, RunFile, Session } from '../workspace/session.ts';
import type { Engine, NamedBytes } from './engines/engine.ts';
import { executionCopy } from './execution/copy.ts';
import { engineFailure } from './locate.ts';
import type { LoadedRun, ModelSource, SwmmSessions } from './sessions.ts';
import { swmmWorkload } from './workload.ts';

/** Above any design run; a continuous one that needs more can ask for it. */
export const DEFAULT_TIME_LIMIT_SECONDS = 6 * 3600;

export interface Simulator {
  swmm: SwmmSessions;
  runs: Runs;
  engine: Engine;
}

/** Starts the session's model on the engine, and returns the run's id without waiting for it. */
export async function startSimulation(
  context: Simulator & Caller,
  session: Session,
  timeLimitSeconds: number,
  origin: Run['origin'] = 'computed',
): Promise<string> {
  const { swmm, runs, engine, caller } = context;
  requireReviewed(context, session);
  const source = await swmm.source(session);
  const { work, ...prepared } = await prepareRun(context, session.id, source);
  const plan = {
    ...prepared,
    engine: { name: engine.name, version: engine.version },
    origin,
    caller,
    inputs: session.inputs,
    element_steps: swmmWorkload(source.model).element_steps,
  };
  return runs.start(session.id, plan, timeLimitSeconds, work, session.owner !== undefined);
}

/** Runs a model that is stored nowhere, just as a session's would run. Its files last only while `read` does. */
export function runInScratch<T>(
  context: Simulator,
  source: ModelSource,
  [signal, progress]: Parameters<RunWork>,
  read: (loaded: LoadedRun) => Promise<T>,
): Promise<T> {
  const { workspace } = context.swmm;
  return workspace.scratch(async (id) => {
    const { files, error } = await (await prepareRun(context, id, source)).work(signal, progress);
    if (error) throw ThalwegError.from(error);
    return read(await context.swmm.read(id, source.model, files));
  });
}

/** Stores the copy that will run under `id`, where the work then puts what the engine writes. */
async function prepareRun(
  { swmm: { workspace }, runs, engine }: Simulator,
  id: string,
  { model, name, sideFiles }: ModelSource,
): Promise<Pick<Run, 'files' | 'substitutions'> & { work: RunWork }> {
  const { job, substitutions } = executionCopy(model, name, sideFiles, 'everything');
  const store = (role: RunFile['role'], files: NamedBytes[]): Promise<RunFile[]> =>
    Promise.all(files.map(async (file) => ({ ...(await workspace.save(id, file.name, file.bytes)), role })));
  const stem = withoutExtension(safeFileName(name));

  const work: RunWork = async (signal, progress) => {
    const series = await workspace.writer(id, `${stem}.out`);
    try {
      const outcome = await engine.run(
        { ...job, binaryResults: true, hasSpareCore: runs.hasSpareCores() },
        async ({ fraction, results }) => {
          progress(fraction);
          await series.write(results);
        },
        signal,
      );
      const files = await store('report', [{ name: `${stem}.rpt`, bytes: outcome.report }]);
      const engine_seconds = rounded(outcome.seconds, 3);
      if (outcome.errorCode !== 0) {
        return { files, engine_seconds, error: engineFailure(outcome, model, sideFiles).failure };
      }
      files.push(
        { ...(await series.finish()), role: 'results' },
        ...(await store('saved', outcome.savedFiles)),
      );
      return { files, engine_seconds, error: null };
    } finally {
      await series.discard();
    }
  };

  const files = [...(await store('model', [job.model])), ...(await store('side', job.sideFiles))];
  return { files, substitutions, work };
}
