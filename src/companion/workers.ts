import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { WorkerHandle } from '../core/workers.ts';
import { EPA_ENGINE } from '../swmm/engines/epa/identity.ts';
import { engineInWorker } from '../swmm/engines/in-worker.ts';
import { THALWEG_ENGINE } from '../swmm/engines/thalweg/identity.ts';
import type { Host } from '../tools/registry.ts';

export function startWorker(script: URL): WorkerHandle {
  const worker = new Worker(script);
  return {
    endpoint: nodeEndpoint(worker),
    onCrash: (report) => worker.once('error', report),
    terminate: () => void worker.terminate(),
  };
}

/** The build puts each worker's script, and the module that it loads, beside this file. */
export function nodeWorkers(
  folder: string | URL = import.meta.url,
): Pick<Host, 'engine' | 'epaEngine' | 'startSqlWorker' | 'startPressWorker'> {
  const starter = (script: string) => (): WorkerHandle => startWorker(new URL(script, folder));
  return {
    engine: engineInWorker(THALWEG_ENGINE, starter('solver-worker.js'), () =>
      readFile(new URL('solver.wasm', folder)),
    ),
    epaEngine: engineInWorker(EPA_ENGINE, starter('epa-worker.js'), () =>
      readFile(new URL('epa-swmm.wasm', folder)),
    ),
    startSqlWorker: starter('sql-worker.js'),
    startPressWorker: starter('press-worker.js'),
  };
}
