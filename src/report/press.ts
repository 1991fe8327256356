import type { Remote } from 'comlink';
import { messageOf, ThalwegError } from '../core/errors.ts';
import { withWorker, type WorkerHandle } from '../core/workers.ts';
import type { PressJobs } from './press-jobs.ts';

/** A thread that draws pictures and compresses files while its caller writes on. */
export type Press = Remote<PressJobs>;

export function withPress<T>(
  {
    startPressWorker,
    signal = new AbortController().signal,
  }: { startPressWorker: () => WorkerHandle; signal?: AbortSignal },
  job: (press: Press) => Promise<T>,
): Promise<T> {
  const crashed = (cause: unknown): Error =>
    new ThalwegError(
      'INTERNAL',
      `Drawing or packing stopped: ${messageOf(cause)}.`,
      'Free some memory and try again.',
    );
  return withWorker<PressJobs, T>(startPressWorker, signal, crashed, job);
}
