import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { certain } from '../core/errors.ts';
import { simulateOnThalweg } from '../swmm/engines/thalweg/simulate.ts';
import { serveEngine } from '../swmm/engines/in-worker.ts';
import { startWorker } from './workers.ts';

serveEngine(
  (...run) => simulateOnThalweg(...run, () => startWorker(new URL('second-thread.js', import.meta.url))),
  nodeEndpoint(certain(parentPort)),
);
