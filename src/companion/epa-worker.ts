import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { certain } from '../core/errors.ts';
import { simulateOnEpa } from '../swmm/engines/epa/simulate.ts';
import { serveEngine } from '../swmm/engines/in-worker.ts';

serveEngine(simulateOnEpa, nodeEndpoint(certain(parentPort)));
