import { type Endpoint, type Remote, transferHandlers, wrap } from 'comlink';
import { certain, ThalwegError, toFailure } from './errors.ts';
import type { Failure } from './failure.ts';

/** Comlink keeps only an error's message. Call this on both sides of a worker to keep its code too. */
export function carryErrorsAcrossWorkers(): void {
  transferHandlers.set('throw', {
    ...certain(transferHandlers.get('throw')),
    serialize: (thrown: { value: unknown }) => [toFailure(thrown.value), []],
    deserialize: (failure: Failure) => {
      throw ThalwegError.from(failure);
    },
  });
}

/** A thread that a host has started for one job. */
export interface WorkerHandle {
  endpoint: Endpoint;
  onCrash(report: (cause: unknown) => void): void;
  terminate(): void;
}

/** Does a job on a thread of its own, and ends the thread when the job ends, the signal aborts or it crashes. */
export async function withWorker<Api, T>(
  start: () => WorkerHandle,
  signal: AbortSignal,
  crashed: (cause: unknown) => Error,
  job: (worker: Remote<Api>) => Promise<T>,
): Promise<T> {
  carryErrorsAcrossWorkers();
  signal.throwIfAborted();
  const worker = start();
  let stop = (): void => undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      stop = () => reject(signal.reason as Error);
      signal.addEventListener('abort', stop);
      worker.onCrash((cause) => reject(crashed(cause)));
      job(wrap<Api>(worker.endpoint)).then(resolve, reject);
    });
  } finally {
    // Not by the listener's own `signal` option: with that, Node 20 keeps every job of a sweep until it ends.
    signal.removeEventListener('abort', stop);
    worker.terminate();
  }
}
