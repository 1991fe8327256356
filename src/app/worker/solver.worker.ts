import wasmUrl from '../../../.generated/solver.wasm?url';
import type { WorkerHandle } from '../../core/workers.ts';
import { serveEngine } from '../../swmm/engines/in-worker.ts';
import { simulateOnThalweg } from '../../swmm/engines/thalweg/simulate.ts';
import { handleOf } from './worker-handle.ts';

const startSecondThread = (): WorkerHandle =>
  handleOf(new Worker(new URL('./second-thread.worker.ts', import.meta.url), { type: 'module' }));

serveEngine(async (job, listener) => {
  // Not compileStreaming, which fails on a static host that does not know the MIME type of .wasm.
  const wasm = await WebAssembly.compile(await (await fetch(wasmUrl)).arrayBuffer());
  return simulateOnThalweg(wasm, job, listener, crossOriginIsolated ? startSecondThread : undefined);
});
