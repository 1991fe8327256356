import { describe, expect, test } from 'vitest';
import { failureOf, host, runModel } from '../support/host.ts';
import { model, TRUNK_SEWER } from '../support/models.ts';

const FOOT = 0.3048;
const GALLON = 3.785411784e-3;
/** m³/s in one of each unit, by definition. */
const FLOW = {
  CFS: FOOT ** 3,
  GPM: GALLON / 60,
  MGD: (1e6 * GALLON) / 86_400,
  CMS: 1,
  LPS: 1e-3,
  MLD: 1e3 / 86_400,
};
const LABELS = { CFS: 'ft³/s', GPM: 'gal/min', MGD: 'Mgal/d', CMS: 'm³/s', LPS: 'L/s', MLD: 'ML/d' };

function twin(units) {
  if (['CMS', 'LPS', 'MLD'].includes(units)) return model({}, `FLOW_UNITS ${units}`);
  const ft = (metres) => metres / FOOT;
  return model(
    {
      SUBCATCHMENTS: `Lot RG J1 ${1e4 / FOOT ** 2 / 43_560} 100 ${ft(200)} 2 0`,
      JUNCTIONS: `J1 ${ft(102)} ${ft(3)}\nJ2 ${ft(101)} ${ft(3)}`,
      OUTFALLS: `Out ${ft(100)} NORMAL`,
      CONDUITS: `P1 J1 J2 ${ft(100)} 0.013 0 0\nP2 J2 Out ${ft(100)} 0.013 0 0`,
      XSECTIONS: `P1 CIRCULAR ${ft(0.45)} 0 0 0\nP2 CIRCULAR ${ft(0.45)} 0 0 0`,
      TIMESERIES: `Storm 0:00 ${36 / 25.4}\nStorm 1:00 ${36 / 25.4}`,
    },
    `FLOW_UNITS ${units}`,
  );
}

function expectWithin(value, expected, share) {
  expect(Math.abs(value / expected - 1), `${value} against ${expected}`).toBeLessThan(share);
}

describe.each(Object.keys(FLOW))('the paved hectare in %s', (units) => {
  test('gives the rational flow, the rain that fell, and the normal depth of Manning', async () => {
    const session = await runModel(twin(units));
    const isMetric = ['CMS', 'LPS', 'MLD'].includes(units);
    const [metres, millimetres, cubicMetres] = isMetric ? [1, 1, 1e3] : [FOOT, 25.4, 1e6 * GALLON];

    const lot = await session.row('subcatchment', 'Lot');
    expectWithin(lot.peak_runoff * FLOW[units], 0.1, 0.005);
    expectWithin(lot.rainfall_depth * millimetres, 72, 0.005);
    expectWithin(lot.runoff_depth * millimetres, 72, 0.005);
    expectWithin(lot.runoff_volume * cubicMetres, 720, 0.01);
    expectWithin(lot.series_peak_rainfall * millimetres, 36, 1e-5);

    // Manning, 450 mm at 1 % with n 0.013: 0.2851 m³/s full; 0.1 m³/s runs 0.184 m deep at 1.63 m/s.
    const pipe = await session.row('link', 'P2');
    expectWithin(pipe.peak_flow * FLOW[units], 0.1, 0.01);
    expect(pipe).toMatchObject({
      flow_ratio: 0.35,
      depth_ratio: 0.41,
      status: 'free_flow',
      flow_direction: 'forward',
    });
    expectWithin(pipe.peak_velocity * metres, 1.63, 0.015);
    expectWithin(pipe.peak_depth * metres, 0.184, 0.02);

    const node = await session.row('node', 'J2');
    expectWithin(node.peak_hgl * metres, 101.184, 1e-4);
    expectWithin(node.full_depth * metres, 3, 1e-5);
    expect(node).toMatchObject({ status: 'ok', peak_flooding: 0, hours_surcharged: 0 });

    const { units: labels, engine } = await session.call('get_link_results');
    expect(labels).toMatchObject({ peak_flow: LABELS[units], peak_velocity: isMetric ? 'm/s' : 'ft/s' });
    expect(engine).toEqual({ name: 'Thalweg SWMM', version: '1.0.0' });
  });
});

describe('peaks', () => {
  test('a pipe drawn against its flow shows the whole flow, as reverse', async () => {
    const session = await runModel(model({ CONDUITS: 'P1 J2 J1 100 0.013 0 0\nP2 J2 Out 100 0.013 0 0' }));
    const pipe = await session.row('link', 'P1');
    expect(pipe).toMatchObject({ flow_direction: 'reverse', series_peak_forward_flow: 0 });
    expect(pipe.peak_flow).toBeCloseTo(0.1, 2);
    expect(pipe.series_peak_reverse_flow).toBeCloseTo(0.1, 2);
    const series = await session.call('get_timeseries', {
      object_type: 'link',
      object_id: 'P1',
      variable: 'flow',
    });
    expect(series.peak).toBeCloseTo(-0.1, 2);
    const outflow = await session.call('get_timeseries', {
      object_type: 'node',
      object_id: 'J1',
      variable: 'outflow',
    });
    expect(outflow.peak).toBeCloseTo(0.1, 2);
  });

  test('a peak between two reporting steps is in the summary, and its time counts from the report start', async () => {
    const spike = 'Spike 0:00 0\nSpike 1:20 0\nSpike 1:25 0.2\nSpike 1:30 0\nStorm 0:00 0';
    const session = await runModel(
      model(
        { INFLOWS: 'J1 FLOW Spike', TIMESERIES: spike },
        'REPORT_STEP 01:00:00\nREPORT_START_DATE 06/01/2024\nREPORT_START_TIME 01:00',
      ),
    );
    expect((await session.row('node', 'J1')).peak_inflow).toBeCloseTo(0.2, 2);
    const series = await session.call('get_timeseries', {
      object_type: 'node',
      object_id: 'J1',
      variable: 'inflow',
    });
    expect(series).toMatchObject({ peak: 0, engine_time_of_peak: '2024-06-01T01:25:00' });
    expect(series.engine_peak).toBeCloseTo(0.2, 2);
    expect(series.points[0].t).toBe('2024-06-01T01:00:00');
  });

  test('a level below the datum peaks at its highest', async () => {
    const session = await runModel(model({ JUNCTIONS: 'J1 -8 3\nJ2 -9 3', OUTFALLS: 'Out -10 NORMAL' }));
    const { peak } = await session.call('get_timeseries', {
      object_type: 'node',
      object_id: 'J2',
      variable: 'head',
    });
    expect(peak).toBeCloseTo(-9 + 0.184, 2);
  });

  test('a thinned series keeps its peak, timed from the whole series', async () => {
    const spike =
      'Spike 0:00 0.01\nSpike 2:06 0.01\nSpike 2:07 0.05\nSpike 2:08 0.01\nSpike 4:00 0.01\nStorm 0:00 0';
    const session = await runModel(
      model(
        { INFLOWS: 'J1 FLOW Spike', TIMESERIES: spike },
        'REPORT_STEP 00:00:10\nVARIABLE_STEP 0\nROUTING_STEP 1',
      ),
    );
    const ask = { object_type: 'node', object_id: 'j1', variable: 'lateral_inflow' };
    const series = await session.call('get_timeseries', ask);
    expect(series).toMatchObject({
      object_id: 'J1',
      // The engine's rounding can drop the last period.
      n_source_points: expect.toBeOneOf([1439, 1440]),
      decimated: true,
      time_of_peak: '2024-06-01T02:07:00',
    });
    expect(series.peak).toBeCloseTo(0.05, 2);
    expect(series.points.length).toBeLessThanOrEqual(200);
    expect(series.points).toContainEqual({ t: series.time_of_peak, v: series.peak });

    const part = await session.call('get_timeseries', {
      ...ask,
      start: '2024-06-01T03:00',
      end: '2024-06-01T03:01',
    });
    expect(part).toMatchObject({ n_source_points: 7, decimated: false });
    expect(part.peak).toBeCloseTo(0.01, 6);
  });

  test('a mass inflow gives the concentration that it must', async () => {
    // 500 mg/s into 50 L/s.
    const inflows = 'J1 FLOW "" FLOW 1 1 0.05\nJ1 Salt "" MASS 1 1 500';
    const session = await runModel(
      model(
        { POLLUTANTS: 'Salt MG/L 0 0 0 0', INFLOWS: inflows, TIMESERIES: 'Storm 0:00 0' },
        'FLOW_ROUTING KINWAVE',
      ),
    );
    const series = await session.call('get_timeseries', {
      object_type: 'link',
      object_id: 'P2',
      variable: 'salt',
    });
    expect(series.units.v).toBe('mg/L');
    expect(series.points.at(-1).v).toBeCloseTo(10, 1);
  });
});

describe('summaries', () => {
  test('an undersized pipe floods its manhole by what it cannot carry', async () => {
    const session = await runModel(model({ XSECTIONS: 'P1 CIRCULAR 0.15 0 0 0\nP2 CIRCULAR 0.45 0 0 0' }));
    const [node, pipe] = [await session.row('node', 'J1'), await session.row('link', 'P1')];
    expect(session.run.flooded_nodes).toBe(1);
    expect(node).toMatchObject({ status: 'flooded', peak_depth: 3, depth_ratio: 1 });
    expect(node.peak_flooding + pipe.peak_flow).toBeCloseTo(0.1, 2);
  });

  test('pumps and weirs have no velocity, and their blank cells shift nothing', async () => {
    const session = await runModel(TRUNK_SEWER);
    const [pump, weir] = [await session.row('link', 'LiftPump'), await session.row('link', 'ReliefWeir')];
    expect(pump).toMatchObject({
      type: 'pump',
      peak_velocity: null,
      depth_ratio: null,
      full_depth: null,
      status: null,
    });
    expect(pump.flow_ratio).toBeCloseTo(pump.peak_flow / 36, 2);
    expect(weir).toMatchObject({ type: 'weir', peak_velocity: null, flow_ratio: null, full_depth: 4 });
    // Q = C L H^1.5, for a weir 10 ft long.
    expect(weir.depth_ratio).toBeCloseTo((weir.peak_flow / 33.3) ** (2 / 3) / 4, 1.5);
  });

  test('the rim is the one that the engine used', async () => {
    const session = await runModel(model({ JUNCTIONS: 'J1 102 3\nJ2 101 0.2' }));
    expect((await session.row('node', 'J2')).full_depth).toBe(0.45);
    expect(session.run.warnings).toMatchObject([
      { code: '02', element_type: 'node', element_id: 'J2', line_text: 'J2 101 0.2' },
    ]);
  });

  test('without links, node results are unknown and not zero', async () => {
    const none = { JUNCTIONS: null, CONDUITS: null, XSECTIONS: null };
    const session = await runModel(model({ ...none, SUBCATCHMENTS: 'Lot RG Out 1 100 200 2 0' }));
    expect(session.run).toMatchObject({
      flow_continuity_error_pct: expect.toBeOneOf([null, 0]),
      flooded_nodes: 0,
    });
    expect(await session.row('node', 'Out')).toMatchObject({
      peak_depth: null,
      peak_flooding: null,
      status: null,
    });
    expect(await session.call('get_link_results')).toMatchObject({ rows: [], row_count: 0 });
  });

  test('an invalid run gives its numbers but no verdicts', async () => {
    const session = await runModel(
      model(
        { XSECTIONS: 'P1 CIRCULAR 0.45 0 0 0\nP2 CIRCULAR 0.15 0 0 0' },
        'MAX_TRIALS 1\nVARIABLE_STEP 0\nROUTING_STEP 30',
      ),
    );
    expect(session.run).toMatchObject({ simulation: 'completed_invalid', results_usable: false });
    expect(await session.row('node', 'J2')).not.toHaveProperty('status');
    expect(await session.row('link', 'P2')).not.toHaveProperty('status');
    expect((await session.row('link', 'P2')).peak_flow).toBeGreaterThan(0);
  });

  test("rows are filtered, sorted by our names or another server's, and paged", async () => {
    const session = await runModel(TRUNK_SEWER);
    const first = await session.call('get_link_results', { sort_by: 'Peak Flow (m³/s)', limit: 5 });
    const rest = await session.call('get_link_results', { sort_by: 'peak_flow', offset: first.next_offset });
    expect(first).toMatchObject({ sorted_by: 'peak_flow', row_count: 13, truncated: true, next_offset: 5 });
    expect(rest).toMatchObject({ truncated: false, next_offset: null });
    const flows = [...first.rows, ...rest.rows].map((row) => row.peak_flow);
    expect(flows).toHaveLength(13);
    expect(flows).toEqual(flows.toSorted((a, b) => b - a));

    expect((await session.call('get_node_results', { node_type: 'Storage' })).rows).toMatchObject([
      { node_id: 'WetWell' },
    ]);
    expect((await session.call('get_node_results', { node_type: '' })).row_count).toBe(14);
    expect(await session.call('get_node_results', { sort_by: 'colour' })).toMatchObject({
      sorted_by: 'depth_ratio',
      note: expect.stringContaining('colour'),
    });
  });
});

test('a wrong call names its fault and the choices', async () => {
  const tools = await host();
  const session = await tools.upload(model());
  expect(await failureOf(session.call('get_node_results'))).toMatchObject({ code: 'NO_RESULTS' });
  await session.call('run_simulation');
  const series = (args) =>
    failureOf(
      session.call('get_timeseries', { object_type: 'link', object_id: 'P1', variable: 'flow', ...args }),
    );
  expect(await series({ object_id: 'P2x' })).toMatchObject({ code: 'NOT_FOUND', choices: ['P2', 'P1'] });
  expect((await series({ variable: 'head' })).choices).toContain('velocity');
  expect(await series({ start: '1/6/2024' })).toMatchObject({ code: 'BAD_ARGUMENTS' });
  expect((await failureOf(session.call('get_node_results', { limt: 3 }))).message).toContain('limt');
  expect((await failureOf(tools.call('get_node_result'))).choices[0]).toBe('get_node_results');
  expect(await failureOf(tools.call('get_session', { session_id: '../../etc' }))).toMatchObject({
    code: 'SESSION_NOT_FOUND',
  });
});
