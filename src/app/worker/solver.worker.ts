import type { WorkerHandle } from '../../core/workers.ts';
import { serveEngine } from '../../swmm/engines/in-worker.ts';
import { simulateOnThalweg } from '../../swmm/engines/thalweg/simulate.ts';
import { handleOf } from './worker-handle.ts';

const startSecondThread = (): WorkerHandle =>
  handleOf(new Worker(new URL('./second-thread.worker.ts', import.meta.url), { type: 'module' }));

serveEngine((...run) => simulateOnThalweg(...run, crossOriginIsolated ? startSecondThread : undefined));
