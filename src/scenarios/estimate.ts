import { median } from 'd3';
import { z } from 'zod';
import { ThalwegError } from '../core/errors.ts';
import { formatBytes } from '../core/limits.ts';
import { significant } from '../core/numbers.ts';
import { formatDuration } from '../core/time.ts';
import type { Session } from '../workspace/session.ts';
import { type Case, solverFor } from './scenario.ts';
import type { Lab } from './solver.ts';

/** Past either, a run is large. */
const LARGE = { seconds: 600, bytes: 2 * 2 ** 30 };
/** A shorter run is mostly the engine starting, and says little of a long one of another model. */
const TELLING_SECONDS = 0.2;

export const estimate = z.object({
  elements: z.number().describe('Or cross sections and cells'),
  steps: z.number(),
  cpu_seconds: z.number(),
  result_bytes: z.number(),
  basis: z.enum(['runs of this model', 'runs of other models', 'no run yet']),
  needs_confirmation: z.boolean(),
});
type Estimate = z.infer<typeof estimate>;

/** The median pace of runs, in seconds for each element and step. */
function paceOf(sessions: readonly (Session | undefined)[], shortest: number): number | undefined {
  return median(
    sessions.flatMap((session) => session?.runs.slice(-3) ?? []),
    ({ status, engine_seconds: seconds, element_steps }) =>
      status === 'complete' && seconds !== null && seconds >= shortest && element_steps
        ? seconds / element_steps
        : undefined,
  );
}

export async function estimateOf({ workspace }: Lab, each: Case): Promise<Estimate> {
  const { base } = each;
  const { elements, steps, element_steps, result_bytes } = await (await each.variant()).workload();
  const own = paceOf([await workspace.owned(base.id, each.id)], 0) ?? paceOf([base], 0);
  const others =
    own ??
    paceOf(
      (await workspace.sessions()).sessions.filter(({ kind }) => kind === base.kind),
      TELLING_SECONDS,
    );
  const cpu_seconds = significant(element_steps * (others ?? solverFor(base).secondsPerElementStep), 2);
  return {
    elements,
    steps,
    cpu_seconds,
    result_bytes,
    basis:
      own !== undefined ? 'runs of this model' : others !== undefined ? 'runs of other models' : 'no run yet',
    needs_confirmation: cpu_seconds > LARGE.seconds || result_bytes > LARGE.bytes,
  };
}

export function requireConfirmed(
  { cpu_seconds, result_bytes }: Pick<Estimate, 'cpu_seconds' | 'result_bytes'>,
  runs: number,
  isConfirmed: boolean,
): void {
  if (isConfirmed || (cpu_seconds * runs <= LARGE.seconds && result_bytes <= LARGE.bytes)) return;
  throw new ThalwegError(
    'CONFIRMATION_REQUIRED',
    `This is large: about ${formatDuration(cpu_seconds * runs)} of computing, and ${formatBytes(result_bytes)} of results${runs > 1 ? ` in each of ${runs} runs` : ''}.`,
    'Go ahead only if that is meant (`confirm`).',
  );
}
