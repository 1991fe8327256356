import PQueue from 'p-queue';
import { randomHex } from '../core/bytes.ts';
import { certain, ThalwegError, toFailure } from '../core/errors.ts';
import { formatDuration } from '../core/time.ts';
import { newRunId, type Run, type RunProgress, type Session } from './session.ts';
import type { Workspace } from './workspace.ts';

/** How often a run publishes its progress, and looks for a request to cancel from another tab or process. */
const HEARTBEAT_MS = 400;
/** Before this much is done, the pace so far says little about the rest. */
const FRACTION_FOR_ESTIMATE = 0.01;

export type RunPlan = Pick<
  Run,
  'engine' | 'caller' | 'inputs' | 'substitutions' | 'files' | 'element_steps'
> &
  Partial<Pick<Run, 'origin'>>;
export type RunResult = Pick<Run, 'files' | 'engine_seconds' | 'error'>;
export type RunWork = (signal: AbortSignal, progress: (fraction: number) => void) => Promise<RunResult>;

interface Waiting {
  seconds: number;
  signal?: AbortSignal;
  onProgress?: (progress: RunProgress) => void;
}

/** The life of runs. A run belongs to its session, not to the call that started it, and so outlives that call. */
export class Runs {
  private readonly own = new Map<string, { stop: AbortController; ended: Promise<Run> }>();

  /** Scenarios, sweeps and sizing take turns here, since more runs than cores only costs memory. */
  readonly pool: PQueue;

  constructor(
    private readonly workspace: Workspace,
    cores: number,
  ) {
    this.pool = new PQueue({ concurrency: cores });
  }

  /** Starts a run, unless the session has one under way; either way returns the id of the one that runs. */
  async start(
    sessionId: string,
    plan: RunPlan,
    timeLimitSeconds: number,
    work: RunWork,
    takesTurns = false,
  ): Promise<string> {
    const lease = randomHex(16);
    const release = await this.workspace.store.lease(lease);
    let run: Run | undefined;
    try {
      const { runs } = await this.workspace.update(sessionId, (session) =>
        session.runs.some(({ live }) => live)
          ? session
          : {
              ...session,
              runs: [
                ...session.runs,
                begun(session, plan, lease, takesTurns && this.pool.pending >= this.pool.concurrency),
              ],
            },
      );
      run = certain(runs.find(({ live }) => live));
    } finally {
      if (run?.live?.lease !== lease) await release();
    }
    if (run.live?.lease !== lease) return run.id;

    const key = `${sessionId} ${run.id}`;
    const stop = new AbortController();
    const ended = this.execute(sessionId, run, stop, timeLimitSeconds, work, takesTurns).finally(async () => {
      this.own.delete(key);
      await release();
    });
    this.own.set(key, { stop, ended });
    return run.id;
  }

  /** The run once it has ended, or as it stands when the time is up or the signal aborts. */
  async wait(sessionId: string, runId: string, { seconds, signal, onProgress }: Waiting): Promise<Run> {
    const deadline = Date.now() + 1000 * seconds;
    // The owner's own answer is the better one: on a full disk it could not be stored.
    const own: { ended?: Run } = {};
    let wake = (): void => undefined;
    void this.own.get(`${sessionId} ${runId}`)?.ended.then((run) => {
      own.ended = run;
      wake();
    });
    for (;;) {
      const run = own.ended ?? runNamed(await this.workspace.session(sessionId), runId);
      if (own.ended || !run.live || Date.now() >= deadline || signal?.aborted) return own.ended ?? run;
      onProgress?.({ fraction: run.live.fraction, seconds_left: run.live.seconds_left });
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(HEARTBEAT_MS, deadline - Date.now()));
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }

  /** Stops a run, whichever tab or process owns it, and returns it as it then stands. */
  async cancel(sessionId: string, runId: string): Promise<Run> {
    const own = this.own.get(`${sessionId} ${runId}`);
    if (own) {
      own.stop.abort(cancelled());
      return own.ended;
    }
    await this.change(sessionId, runId, (run) =>
      run.live ? { ...run, live: { ...run.live, cancel_requested: true } } : run,
    );
    return this.wait(sessionId, runId, { seconds: 5 });
  }

  /** Whether each run that is under way or waiting could have two cores. */
  hasSpareCores(): boolean {
    return 2 * Math.max(this.own.size, this.pool.pending + this.pool.size, 1) <= this.pool.concurrency;
  }

  /** The signal takes a job out of the queue. One that has begun keeps its turn until it has ended. */
  inTurn<T>(job: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal.reason);
    signal.throwIfAborted();
    signal.addEventListener('abort', leave);
    return this.pool.add(() => (signal.removeEventListener('abort', leave), job()), {
      signal: waiting.signal,
    });
  }

  /** Ends this process's runs of a session that is about to go. Other owners stop once it has gone. */
  async stopOwn(sessionId: string): Promise<void> {
    const ids = [...this.own.keys()].filter((key) => key.startsWith(`${sessionId} `));
    await Promise.all(ids.map((key) => this.cancel(sessionId, key.slice(sessionId.length + 1))));
  }

  private async execute(
    sessionId: string,
    run: Run,
    stop: AbortController,
    limit: number,
    work: RunWork,
    takesTurns: boolean,
  ): Promise<Run> {
    let started: number | undefined;
    let fraction = 0;
    const heartbeat = setInterval(() => {
      const seconds = started === undefined ? 0 : (Date.now() - started) / 1000;
      if (seconds > limit) stop.abort(overTime(limit, fraction));
      const seconds_left =
        fraction < FRACTION_FOR_ESTIMATE ? null : Math.round((seconds * (1 - fraction)) / fraction);
      void this.publish(
        sessionId,
        run.id,
        { fraction, seconds_left, is_queued: started === undefined },
        stop,
      );
    }, HEARTBEAT_MS);

    let result: RunResult;
    try {
      const begin = (): Promise<RunResult> => {
        started = Date.now();
        return work(stop.signal, (done) => (fraction = done));
      };
      result = await (takesTurns ? this.inTurn(begin, stop.signal) : begin());
    } catch (error) {
      result = {
        files: [],
        engine_seconds: null,
        error: toFailure(stop.signal.aborted ? stop.signal.reason : error),
      };
    } finally {
      clearInterval(heartbeat);
    }
    const ended = finished(run, result);
    return this.change(sessionId, run.id, () => ended).catch((error: unknown) =>
      finished(run, { ...result, error: result.error ?? toFailure(error) }),
    );
  }

  private async publish(
    sessionId: string,
    runId: string,
    progress: RunProgress & { is_queued: boolean },
    stop: AbortController,
  ): Promise<void> {
    try {
      const { live } = await this.change(sessionId, runId, (run) =>
        run.live ? { ...run, live: { ...run.live, ...progress } } : run,
      );
      if (live?.cancel_requested) stop.abort(cancelled());
    } catch (error) {
      // Progress that cannot be stored is no reason to stop. A session deleted elsewhere is.
      if (toFailure(error).code === 'SESSION_NOT_FOUND') stop.abort(error);
    }
  }

  private async change(sessionId: string, runId: string, change: (run: Run) => Run): Promise<Run> {
    const session = await this.workspace.update(sessionId, (stored) => ({
      ...stored,
      runs: stored.runs.map((run) => (run.id === runId ? change(run) : run)),
    }));
    return runNamed(session, runId);
  }
}

function begun(session: Session, plan: RunPlan, lease: string, is_queued: boolean): Run {
  const now = new Date();
  return {
    origin: 'computed',
    ...plan,
    id: newRunId(session.runs, now),
    status: 'running',
    started_at: now.toISOString(),
    engine_seconds: null,
    error: null,
    live: { lease, fraction: 0, seconds_left: null, cancel_requested: false, is_queued },
  };
}

function finished(run: Run, result: RunResult): Run {
  const status = result.error ? (result.error.code === 'CANCELLED' ? 'cancelled' : 'failed') : 'complete';
  const ended: Run = { ...run, ...result, status, files: [...run.files, ...result.files] };
  delete ended.live;
  return ended;
}

function runNamed(session: Session, runId: string): Run {
  const run = session.runs.find(({ id }) => id === runId);
  if (run) return run;
  throw new ThalwegError(
    'NOT_FOUND',
    `The session has no run ${runId.slice(0, 40)}.`,
    'Use one of the choices.',
    {
      choices: session.runs.map(({ id }) => id).slice(-20),
    },
  );
}

function cancelled(): ThalwegError {
  return new ThalwegError(
    'CANCELLED',
    'The run was cancelled.',
    'Run the model again when you need its results.',
  );
}

function overTime(limit: number, fraction: number): ThalwegError {
  return new ThalwegError(
    'TIME_LIMIT',
    `The run reached its time limit of ${formatDuration(limit)}, ${Math.round(100 * fraction)} % of the way through.`,
    'Run it with a longer time limit, or shorten the simulated period.',
  );
}
