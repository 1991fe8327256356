import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withWorker } from './workers.ts';

test('a signal that outlives a job keeps nothing of it', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { signal } = new AbortController();
  const start = () => ({
    endpoint: { addEventListener() {}, postMessage() {} },
    onCrash() {},
    terminate() {},
  });
  const run = async () => new WeakRef(await withWorker(start, signal, Error, () => Promise.resolve({})));
  const result = await run();
  await setTimeout(0);
  collect();
  expect([result.deref(), signal.aborted]).toEqual([undefined, false]);
});
