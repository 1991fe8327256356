import { z } from 'zod';
import { formatDuration, SECONDS_PER_WEEK } from '../core/time.ts';
import { DEFAULT_TIME_LIMIT_SECONDS } from '../swmm/simulate.ts';
import type { Run } from '../workspace/session.ts';
import { wasCancelled } from './endpoint.ts';
import type { ToolContext } from './tool.ts';

/** The arguments of a tool that starts a run. */
export const waiting = {
  run_id: z.string().max(40).optional().describe('Wait for this run instead of starting one'),
  wait_seconds: z
    .number()
    .min(0)
    .max(SECONDS_PER_WEEK)
    .optional()
    .describe('How long this call waits. Over MCP the default is 50, inside the timeout of most clients'),
  time_limit_seconds: z
    .number()
    .min(1)
    .max(SECONDS_PER_WEEK)
    .default(DEFAULT_TIME_LIMIT_SECONDS)
    .describe('The run is stopped after this long; from 1 s to a week'),
};

/** Reports its progress. Whoever started the run stops it by cancelling the call. */
export async function awaitRun(
  { runs, caller, signal, onProgress, defaultWaitSeconds }: ToolContext,
  sessionId: string,
  runId: string,
  seconds = defaultWaitSeconds,
): Promise<Run> {
  const run = await runs.wait(sessionId, runId, {
    seconds,
    signal,
    onProgress: ({ fraction, seconds_left }) =>
      onProgress?.(
        fraction,
        seconds_left === null ? 'Starting' : `About ${formatDuration(seconds_left)} left`,
      ),
  });
  return run.live && run.caller === caller && wasCancelled(signal) ? runs.cancel(sessionId, runId) : run;
}
