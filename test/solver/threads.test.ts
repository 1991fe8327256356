import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startWorker } from '../../src/companion/workers.ts';
import { simulateOnThalweg } from '../../src/swmm/engines/thalweg/simulate.ts';
import { townModel } from '../support/town.ts';
import { solve, wasm } from './run.ts';

const built = (script) => new URL(`../../dist/cli/${script}`, import.meta.url);

async function onThreads(script) {
  const threads = [];
  const start = () => threads[threads.push(startWorker(built(script))) - 1];
  const run = (job, listener) =>
    simulateOnThalweg(wasm, { ...job, hasSpareCore: script !== undefined }, listener, start);
  const { out, report } = await solve(townModel(), {}, { run });
  const tables = report.titles.filter((title) => /Summary$/.test(title) && !/Step/.test(title));
  return {
    threads: threads.length,
    out: Buffer.from(out),
    tables: tables.map((title) => report.table(title).rows),
  };
}

describe('a network with loops, pumps, weirs, floods and a pollutant', async () => {
  const alone = await onThreads();

  test.each([
    ['on two threads', 'second-thread.js'],
    ['when the second thread cannot start', 'absent.js'],
  ])('gives the same bytes %s', async (_, script) => {
    const { threads, out, tables } = await onThreads(script);
    expect([alone.threads, threads]).toEqual([0, 1]);
    expect(out.equals(alone.out)).toBe(true);
    expect(tables).toEqual(alone.tables);
  });
});

test('a device that will not reserve 4 GiB still runs a model', async () => {
  const { Memory } = WebAssembly;
  const spy = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
    if (limits.maximum > 4096) throw new RangeError('Out of memory');
    return new Memory(limits);
  });
  onTestFinished(() => spy.mockRestore());
  expect((await solve(townModel(40))).errors).toEqual([]);
  expect(spy).toHaveBeenCalledTimes(3);
});
