import { expect, test } from 'vitest';
import { FEATURES } from '../solver/features.ts';
import { host } from '../support/host.ts';

async function checked(name) {
  const session = await (await host({ 'model.inp': FEATURES[name].model })).open('model.inp');
  const main = await session.call('run_simulation');
  expect((await session.call('get_reconciliation')).second_run).toBeNull();
  const second = await session.call('run_simulation', { second_run: true });
  return { session, main, second, reconciliation: await session.call('get_reconciliation') };
}

test("a second run is on EPA's engine, is made once, and leaves the results those of the main run", async () => {
  const { session, main, second, reconciliation } = await checked('weirs-free');
  expect([main.engine.name, second.engine.name]).toEqual(['Thalweg SWMM', 'EPA SWMM']);
  expect(reconciliation).toMatchObject({
    run_id: main.run_id,
    second_run: { run_id: second.run_id, known_causes: [] },
  });
  expect(reconciliation.second_run.verdict).toContain('agrees within 1 %');
  expect((await session.call('run_simulation', { second_run: true })).run_id).toBe(second.run_id);
  expect((await session.call('run_simulation')).run_id).toBe(main.run_id);
});

test('where 5.2.2 is known to be wrong, the differences come with that cause', async () => {
  const { second_run } = (await checked('inlets-on-grade')).reconciliation;
  expect(second_run.differences.rows.length).toBeGreaterThan(0);
  expect(second_run.known_causes.join()).toContain('street sections with a gutter');
});
