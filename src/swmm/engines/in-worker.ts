import { expose, proxy, transfer, type Endpoint } from 'comlink';
import { messageOf, ThalwegError } from '../../core/errors.ts';
import { RecentLoads } from '../../core/memo.ts';
import { carryErrorsAcrossWorkers, withWorker, type WorkerHandle } from '../../core/workers.ts';
import type { Engine, EngineIdentity, EngineJob, EngineListener, EngineOutcome } from './engine.ts';

type Simulate = (
  wasm: WebAssembly.Module,
  job: EngineJob,
  listener: EngineListener,
) => Promise<EngineOutcome>;

/**
 * Gives every run a thread to itself. Ending the thread is how a run is cancelled. The runs share one compiled
 * module, so that each starts with the code that those before it have had optimised.
 */
export function engineInWorker(
  identity: EngineIdentity,
  start: () => WorkerHandle,
  readModule: () => Promise<BufferSource>,
): Engine {
  const compiled = new RecentLoads<WebAssembly.Module>(1);
  const compile = (): Promise<WebAssembly.Module> =>
    compiled
      .get(identity.name, async () => WebAssembly.compile(await readModule()))
      .catch((cause: unknown) => {
        throw crashed(cause);
      });
  return {
    ...identity,
    run: (job, listener, signal) =>
      withWorker<Simulate, EngineOutcome>(start, signal, crashed, async (simulate) =>
        simulate(await compile(), job, proxy(listener)),
      ),
  };
}

/** The worker's side of `engineInWorker`. */
export function serveEngine(simulate: Simulate, endpoint?: Endpoint): void {
  carryErrorsAcrossWorkers();
  const serve: Simulate = async (wasm, job, listener) => {
    try {
      const outcome = await simulate(wasm, job, (update) =>
        listener(transfer(update, [update.results.buffer])),
      );
      return transfer(outcome, [outcome.report.buffer]);
    } catch (error) {
      throw error instanceof ThalwegError ? error : crashed(error);
    }
  };
  expose(serve, endpoint);
}

function crashed(cause: unknown): ThalwegError {
  return new ThalwegError(
    'ENGINE_CRASHED',
    `The engine crashed: ${messageOf(cause)}. Other runs and sessions are not affected.`,
    'Check the model for impossible values; a very large one may need more memory than this machine gives.',
  );
}
