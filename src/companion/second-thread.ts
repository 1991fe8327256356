import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { certain } from '../core/errors.ts';
import { serveSecondThread } from '../swmm/engines/thalweg/instance.ts';

serveSecondThread(nodeEndpoint(certain(parentPort)));
