import { readFile } from 'node:fs/promises';
import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { certain } from '../core/errors.ts';
import { simulateOnThalweg } from '../swmm/engines/thalweg/simulate.ts';
import { serveEngine } from '../swmm/engines/in-worker.ts';
import { startWorker } from './workers.ts';

serveEngine(
  async (job, listener) => {
    const wasm = await WebAssembly.compile(await readFile(new URL('solver.wasm', import.meta.url)));
    return simulateOnThalweg(wasm, job, listener, () =>
      startWorker(new URL('second-thread.js', import.meta.url)),
    );
  },
  nodeEndpoint(certain(parentPort)),
);
