import { describe, expect, test } from 'vitest';
import { failureOf, host, runModel } from '../support/host.ts';
import { model } from '../support/models.ts';

const CLEAN = { SUBCATCHMENTS: 'Lot RG J1 1 60 200 2 0' };
const variant = (sections, options) => model({ ...CLEAN, ...sections }, options);
const ids = (findings) => findings.map(({ finding_id }) => finding_id);
const pipes = (first, second = 'P2 J2 Out 100 0.013 0 0') => ({ CONDUITS: `${first}\n${second}` });
const NARROW = { XSECTIONS: 'P1 CIRCULAR 0.1 0 0 0\nP2 CIRCULAR 0.45 0 0 0' };

test('a clean model has no findings', async () => {
  expect(await (await runModel(variant())).findings()).toEqual([]);
});

test('a garbled number is a finding, not a check passed', async () => {
  const session = await (await host()).upload(variant(pipes('P1 J1 J2 100 0,13 0 0')));
  expect(await session.findings()).toMatchObject([
    { severity: 'critical', deterministic_basis: expect.stringContaining('"0,13"') },
  ]);
});

test.for([
  ['PDA-001:Lot', { SUBCATCHMENTS: 'Lot RG Nowhere 1 60 200 2 0' }],
  ['PDA-002:Lot', { SUBCATCHMENTS: 'Lot RG J1 1 160 200 2 0' }],
  ['PDA-003:Lot', { RAINGAGES: null }],
  ['PDA-004:Lot', { SUBCATCHMENTS: 'Lot RG J1 1 60 0 2 0' }],
  ['PDA-005:RG', { TIMESERIES: 'Storm 06/01/1999 0:00 36' }],
  ['PDA-006:Lot', { SUBCATCHMENTS: 'Lot RG J1 1 60 2 2 0' }],
  ['PDA-007:Lot', { SUBAREAS: 'Lot 0.2 0.012 0 0 100 OUTLET' }],
  ['PDA-008:Lot', { SUBCATCHMENTS: 'Lot RG J1 1 98 200 2 0' }],
  ['PDA-010:P1', pipes('P1 J9 J2 100 0.013 0 0', 'P2 J2 Out 100 0.013 0 0\nP0 J1 J2 100 0.013 0 0')],
  ['PDA-013:P1', pipes('P1 j1 J2 100 0.013 0 0')],
  ['PDA-014:J3', { JUNCTIONS: 'J1 102 3\nJ2 101 3\nJ3 100 3' }],
  [
    'PDA-015:J3',
    {
      JUNCTIONS: 'J1 102 3\nJ2 101 3\nJ3 100 3\nJ4 99 3',
      ...pipes('P1 J1 J2 100 0.013 0 0\nP3 J3 J4 50 0.013 0 0'),
    },
  ],
  ['PDA-016:P1', pipes('P1 J1 J2 2 0.013 0 0')],
  ['PDA-017:P1', pipes('P1 J1 J2 100 0.013 0 1.5')],
  ['PDA-018:P2', { XSECTIONS: 'P1 CIRCULAR 0.6 0 0 0\nP2 CIRCULAR 0.45 0 0 0' }],
  ['PDA-019:P1', pipes('P1 J1 J2 100 0.13 0 0')],
])('%s is found before any run, and nothing else', async ([id, sections]) => {
  expect(ids(await (await (await host()).upload(variant(sections))).findings())).toEqual([id]);
});

test.for([
  ['PDA-009:Lot', { SUBCATCHMENTS: 'Lot RG J1 1 0 200 2 0', INFILTRATION: 'Lot 200 100 4 7 0' }],
  ['PDA-021:Runoff', {}, 'WET_STEP 01:00:00\nDRY_STEP 01:00:00'],
  ['PDA-026:J2', { JUNCTIONS: 'J1 102 3\nJ2 101 0.3' }],
  ['PDA-027:P1', pipes('P1 J1 J2 100 0.013 -0.2 0')],
  [
    'PDA-030:model',
    {
      JUNCTIONS: 'J1 102 3',
      STORAGE: 'J2 101 3 0 FUNCTIONAL 0 0 2000',
      XSECTIONS: 'P1 CIRCULAR 0.45 0 0 0\nP2 CIRCULAR 0.05 0 0 0',
    },
  ],
  ['PDA-031:J1', NARROW],
  ['PDA-032:J1', { ...NARROW, JUNCTIONS: 'J1 102 3 0 0 500\nJ2 101 3' }, 'ALLOW_PONDING YES'],
  ['PDA-033:J1', { XSECTIONS: 'P1 CIRCULAR 0.25 0 0 0\nP2 CIRCULAR 0.45 0 0 0' }],
])('%s is found after a run', async ([id, sections, options]) => {
  expect(ids(await (await runModel(variant(sections, options))).findings())).toContain(id);
});

test('600 findings of one rule are one group, hide no other, and can all be paged', async () => {
  const orphans = Array.from({ length: 600 }, (_, n) => `X${n} 100 3`).join('\n');
  const session = await (
    await host()
  ).upload(variant({ JUNCTIONS: `J1 102 3\nJ2 101 3\n${orphans}`, ...pipes('P1 J1 J2 2 0.013 0 0') }));
  const { groups, findings } = await session.call('preliminary_design_review', { limit: 10 });
  expect(groups.map(({ group_id, count }) => [group_id, count])).toEqual([
    ['PDA-014', 600],
    ['PDA-016', 1],
  ]);
  expect(ids(findings.rows)).toContain('PDA-016:P1');
  expect(
    new Set(ids([...(await session.findings()), ...(await session.findings({ offset: 500 }))])).size,
  ).toBe(601);
  expect(await session.call('decide_findings', { ids: ['PDA-014'], decision: 'Reject' })).toMatchObject({
    decided: 600,
    open: 1,
  });
});

test('a decision lapses when the numbers behind its finding change', async () => {
  const session = await runModel(variant());
  await session.configure({ velocity_threshold: 1 });
  await session.call('decide_findings', { ids: ['PDA-044:P1'], decision: 'reject', comment: 'Lined.' });
  expect(await session.findings({ object_id: 'P1' })).toMatchObject([
    {
      engineer_decision: 'reject',
      resolution_status: 'decided',
      reviewer_comment: 'Lined.',
      decided_by: 'test',
      limit: 1,
    },
  ]);
  await session.configure({ velocity_threshold: 0.5 });
  expect(await session.findings({ object_id: 'P1' })).toMatchObject([
    { engineer_decision: 'defer', resolution_status: 'reopened' },
  ]);
  expect(
    (await failureOf(session.call('decide_findings', { ids: ['PDA-044:P7'], decision: 'accept' }))).code,
  ).toBe('NOT_FOUND');
});

describe('reconciliation', () => {
  /** The reconciliation of the paved hectare's own results, with one of its files changed. */
  async function reconciled(change) {
    const session = await runModel(model());
    const [out, rpt] = [await session.bytes('results'), (await session.bytes('report')).toString()];
    const [resultsAt, periods] = [out.readInt32LE(out.length - 16), out.readInt32LE(out.length - 12)];
    // A period is a date, then 8 values for the subcatchment, 6 for each of 3 nodes and 5 for each link.
    const scale = (column, factor, only) => {
      for (let period = 0; period < periods; period++) {
        const at = resultsAt + (period * (out.length - 24 - resultsAt)) / periods + 8 + 4 * column;
        if (only === undefined || only === period) out.writeFloatLE(out.readFloatLE(at) * factor, at);
      }
    };
    const changed = change(scale, rpt);
    const opened = await (
      await host({ 'm/a.inp': model(), 'm/a.rpt': changed ?? rpt, 'm/a.out': out })
    ).open('m');
    return { ...(await opened.call('get_reconciliation')), findings: ids(await opened.findings()) };
  }

  test('untouched results pass', async () => {
    expect((await reconciled(() => undefined)).summary).toMatchObject({
      links_checked: 2,
      ok: 2,
      between_steps: 0,
      verdict: expect.stringMatching(/^Pass/),
    });
  });

  test.for([
    ['one flow doubled', (scale) => scale(26, 2, 20), 'RPT-001:P1'],
    ['a flow series halved', (scale) => scale(26, 0.5), 'RPT-001:P1'],
    ['one velocity doubled', (scale) => scale(28, 2, 20), 'RPT-001:P1'],
    ['a depth series a tenth low', (scale) => scale(8, 0.9), 'RPT-001:J1'],
    ['the outflow series halved', (scale) => scale(47, 0.5), 'RPT-004:Outflow volume'],
    ["the report's peak flow raised", (_, rpt) => rpt.replace(/(P1 +CONDUIT +)0\.1/, '$10.9'), 'RPT-001:P1'],
    [
      "the report's velocity raised",
      (_, rpt) => rpt.replace(/(P1 +CONDUIT.*:\d\d +)1\./, '$19.'),
      'RPT-003:P1',
    ],
    [
      "the report's continuity error changed",
      (_, rpt) => rpt.replace(/(Continuity Error \(%\) \.+ +)-?0\.\d+/, '$10.900'),
      'RPT-004:Runoff continuity error',
    ],
  ])('%s is caught', async ([, change, finding]) => {
    const { summary, findings } = await reconciled(change);
    expect(summary.verdict).toMatch(/^Review required/);
    expect(findings).toContain(finding);
  });

  test('a peak that a coarse step misses is no disagreement', async () => {
    const burst = { RAINGAGES: 'RG INTENSITY 0:10 1 TIMESERIES Storm', TIMESERIES: 'Storm 0:10 60' };
    const session = await runModel(model(burst, 'REPORT_STEP 01:00:00'));
    const { summary, flagged_links } = await session.call('get_reconciliation');
    expect(summary).toMatchObject({
      between_steps: 2,
      discrepancy: 0,
      review: 0,
      verdict: expect.stringMatching(/^Pass/),
    });
    expect(flagged_links.rows[0].delta_pct).toBeLessThan(-90);
    expect(ids(await session.findings())).toContain('RPT-005:model');
  });
});
