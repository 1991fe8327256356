import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { certain } from '../core/errors.ts';
import { servePress } from '../report/press-jobs.ts';

servePress(nodeEndpoint(certain(parentPort)));
