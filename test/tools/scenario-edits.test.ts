import { describe, expect, test } from 'vitest';
import { failureOf } from '../support/host.ts';
import { model, SUBDIVISION } from '../support/models.ts';
import { study } from '../support/scenarios.ts';

const POND = model({
  JUNCTIONS: 'J1 102 3',
  STORAGE:
    'J2 101 3 0 TABULAR Area\nTwin 101 3 0 TABULAR Area\nTank 101 2 0.5 FUNCTIONAL 10 1 50\nBasin 101 2 0 PYRAMIDAL 10 20 3',
  OUTFALLS: 'Out 100 FREE\nSpill 100 FREE',
  CONDUITS: 'P1 J1 J2 100 0.013 0 0 ; the inlet\nBox Twin J2 10 0.013 0 0',
  ORIFICES: 'Hole J2 Out SIDE 0 0.6',
  WEIRS: 'Crest J2 Spill TRANSVERSE 2.5 1.7',
  XSECTIONS:
    'P1 CIRCULAR 0.45 0 0 0\nBox RECT_CLOSED 1 1 0 0\nHole CIRCULAR 0.1 0 0 0\nCrest RECT_OPEN 0.5 2 0 0',
  CURVES: 'Area Storage 0 100 3 400',
});
const field = (name, element, more) => ({ type: 'field', field: name, elements: [element], ...more });

test('each edit changes its own item, and no other line', async () => {
  const { lines } = await study(POND);
  const before = POND.split('\n').map((line) => line.trim());
  const after = await lines([
    { type: 'diameter', elements: ['*'], value: 0.6 },
    { type: 'roughness', elements: ['p1'], scale: 1.1 },
    { type: 'imperviousness', elements: ['Lot'], value: 40 },
    { type: 'storage_depth', elements: ['Tank'], value: 2.5 },
    { type: 'storage_size', elements: ['J2', 'Tank', 'Basin'], scale: 4 },
    { type: 'orifice_size', elements: ['Hole'], value: 0.15 },
    { type: 'weir_size', elements: ['Crest'], value: 3, height: 0.4 },
    { type: 'duration', hours: 30.5 },
    field('max_flow', 'P1', { value: 0.5 }),
    field('culvert_code', 'Box', { value: 9 }),
    field('flap_gate', 'Hole', { text: 'YES' }),
    field('entry_loss', 'P1', { value: 0.5 }),
    field('value', 'routing_step', { section: 'options', text: '2' }),
  ]);
  expect(after.filter((line) => !before.includes(line))).toEqual([
    'END_DATE 06/02/2024',
    'END_TIME 06:30:00',
    'ROUTING_STEP 2',
    'Lot RG J1 1 40 200 2 0',
    'P1 J1 J2 100 0.0143 0 0 0 0.5 ; the inlet',
    'P1 CIRCULAR 0.6 0 0 0',
    'Box RECT_CLOSED 1 1 0 0 1 9',
    'Hole CIRCULAR 0.15 0 0 0',
    'Crest RECT_OPEN 0.4 3 0 0',
    'J2 101 3 0 TABULAR J2_area',
    'Tank 101 2.5 0.5 FUNCTIONAL 40 1 200',
    'Basin 101 2 0 PYRAMIDAL 20 40 3',
    'Hole J2 Out SIDE 0 0.6 YES',
    'J2_area Storage 0 400',
    'J2_area 3 1600',
    '[LOSSES]',
    'P1 0.5 0 0 NO 0',
  ]);
});

test('an unknown element or an impossible value is refused by name, and nothing is stored', async () => {
  const { create, call } = await study(POND);
  const refusals = [
    [{ type: 'diameter', elements: ['P7'], value: 1 }, /no link named "P7".*"P1"/],
    [{ type: 'diameter', elements: ['P1'], value: 450 }, /diameter of P1 cannot be 450 m/],
    [{ type: 'diameter', elements: ['P1'], value: 0 }, /P1.*above zero/],
    [{ type: 'diameter', elements: ['Box'], value: 1 }, /Box.*RECT_CLOSED/],
    [{ type: 'diameter', elements: ['Hole'], value: 1 }, /Hole.*no conduit/],
    [{ type: 'diameter', elements: ['P1'] }, /value or a scale/],
    [{ type: 'diameter', elements: ['P1'], hours: 1 }, /hours/],
    [{ type: 'imperviousness', elements: ['Lot'], scale: 1.2 }, /Lot cannot be 120 %/],
    [{ type: 'storage_depth', elements: ['Tank'], value: 0.4 }, /Tank starts 0.5 deep/],
    [{ type: 'storage_size', elements: ['J1'], scale: 2 }, /J1.*no storage unit/],
    [{ type: 'use_series', series: 'Strom' }, /"Strom".*"Storm"/],
    [{ type: 'chicago_storm', a: 500, b: 1, c: 1.3, hours: 4, peak_position: 0.3 }, /less rain/],
    [{ type: 'scs_storm', distribution: 'II', depth: 50, interval_minutes: 7 }, /intervals of 7/],
    [{ type: 'rain_series', format: 'volume', csv: '0:00,1\n0:05,-99' }, /negative at 2024-06-01 00:05/],
    [{ type: 'rain_series', format: 'intensity', csv: '0:00,1\n0:05,2\n0:30,3' }, /uneven/],
    [field('invret', 'J1', { value: 1 }), /"invret".*"invert"/],
    [field('max_depth', 'J1', { value: -1 }), /J1.*negative/],
    [field('to_node', 'P1', { text: 'Nowhere' }), /"Nowhere"/],
    [field('outlet', 'Lot', { text: 'J1\n[FILES]' }), /character/],
    [field('shape', 'Tank', { text: 'TABULAR' }), /another meaning/],
    [field('value', 'FLOW_UNITS', { section: 'OPTIONS', text: 'CFS' }), /FLOW_UNITS/],
    [{ type: 'hydrograph', scale: 2 }, /not an edit of a SWMM model/],
  ];
  for (const [edit, cause] of refusals)
    expect(await failureOf(create([edit]))).toMatchObject({
      code: 'BAD_EDIT',
      message: expect.stringMatching(cause),
    });
  expect((await call('list_scenarios')).row_count).toBe(1);
});

test('an edit that the engine would ignore is refused', async () => {
  const street = await failureOf(
    (await study(SUBDIVISION)).create([{ type: 'roughness', elements: ['StreetA1'], value: 0.02 }]),
  );
  expect(street.message).toMatch(/from its street/);
  const dry = await failureOf(
    (await study(model({}, 'IGNORE_RAINFALL YES'))).create([{ type: 'rainfall_multiplier', scale: 2 }]),
  );
  expect(dry.message).toMatch(/IGNORE_RAINFALL/);
});

describe("the engine's precipitation", () => {
  const precipitation = async (text, edits, files) =>
    (await (await study(text, files)).run(edits)).comparison.rows.map((row) => row.precipitation);
  const more = [{ type: 'rainfall_multiplier', scale: 1.2 }];

  test.each([
    ['intensities', {}],
    [
      'a running total',
      { RAINGAGES: 'RG CUMULATIVE 1:00 1 TIMESERIES Storm', TIMESERIES: 'Storm 6/1/2024 0 36 1 72' },
    ],
    ['a series file', { TIMESERIES: 'Storm FILE "my storm.dat"' }],
    ['a rain file', { RAINGAGES: 'RG INTENSITY 1:00 1 FILE rain.dat STA MM' }],
  ])('is 1.2 times as much for 1.2 times %s', async (_, sections) => {
    const files = {
      'my storm.dat': '; mm/h\r\n06/01/2024 0:00 36\r\n1:00 36\r\n',
      'rain.dat': 'STA 2024 6 1 0 0 36\nSTA 2024 6 1 1 0 36\n',
    };
    expect(await precipitation(model(sections), more, files)).toEqual([72, 86.4]);
  });

  test.each([
    [{ type: 'use_series', series: 'Small' }, 5],
    [{ type: 'rain_series', format: 'intensity', csv: 'Time,Rain (in/h)\n0:00,1\n0:30,2' }, 38.1],
    [{ type: 'rain_series', format: 'cumulative', csv: '0:00;0\n0:30;4,5\n1:00;20' }, 20],
    [{ type: 'rain_series', format: 'volume', csv: '0:00,3\n2:10,4', interval_minutes: 10 }, 7],
    [{ type: 'chicago_storm', a: 600, b: 4, c: 0.5, hours: 1, peak_position: 0.3 }, 75],
    // The base runs for four hours, so this also shows that the run is lengthened to hold the storm.
    [{ type: 'scs_storm', distribution: 'II', depth: 90 }, 90],
  ])('is that of %j', async (edit, depth) => {
    expect(
      (await precipitation(model({ TIMESERIES: 'Storm 0 36 1 36\nSmall 0:00 10 0:15 10' }), [edit]))[1],
    ).toBeCloseTo(depth, 2);
  });
});

test('a pasted inflow arrives whole, in the units of the model', async () => {
  const { run, call } = await study(model({ TIMESERIES: 'Storm 0 0' }));
  const { comparison, scenario_id } = await run([
    { type: 'inflow_series', elements: ['J1'], csv: 'Hours,Flow (L/s)\n0,0\n1,100\n2,0' },
  ]);
  // A triangle two hours wide and 0.1 m³/s high.
  expect((await call('get_scenario', { scenario_id })).hydrology_check.features[1]).toMatchObject({
    kind: 'inflow',
    peak: 0.1,
    volume: 360,
  });
  expect(comparison.rows[1].outflow_volume).toBeCloseTo(0.36, 2);
});

describe('the hydrology check', () => {
  const check = async (sections, options) => (await study(model(sections, options))).call('get_scenario');
  const inflow = (series) => ({ INFLOWS: 'J1 FLOW Q', TIMESERIES: `Storm 0 36 1 36\nQ ${series}` });

  test('finds nothing amiss in a sound model', async () => {
    expect(await check()).toMatchObject({
      hydrology_check: {
        features: [{ id: 'RG', series: 'Storm', peak: 36, depth: 72, volume: 720 }],
        warnings: [],
      },
      inflow_anchor_mismatch: null,
    });
  });

  test.each([
    [['PEAK_OUTSIDE_WINDOW', 'RAIN_CUT_OFF'], { TIMESERIES: 'Storm 3 5 4 40 5 5' }],
    [['NOTHING_IN_WINDOW'], { TIMESERIES: 'Storm 6/1/2023 0 36 1 36' }],
    [['INTERVAL_MISMATCH'], { RAINGAGES: 'RG INTENSITY 0:15 1 TIMESERIES Storm' }],
    [['NEGATIVE_VALUES'], { TIMESERIES: 'Storm 0 36 1 -99 2 1' }],
    [['SERIES_ENDS_EARLY'], { TIMESERIES: 'Storm 0 5 1 20 2 40' }],
    [['LIKELY_UNIT_SLIP'], { TIMESERIES: 'Storm 0 1.4 1 1.4' }],
    [['LIKELY_UNIT_SLIP'], {}, 'FLOW_UNITS CFS'],
    [['SERIES_NOT_FOUND'], { TIMESERIES: null }],
    [['SERIES_ENDS_EARLY'], inflow('0 0.1 2 0.1')],
    [['INFLOW_ANCHOR_MISMATCH'], inflow('1 0.1 4 0.1')],
    [['LIKELY_UNIT_SLIP'], inflow('0 0 1 100 2 0')],
  ])('warns %s', async (codes, sections, options) => {
    expect((await check(sections, options)).hydrology_check.warnings.map((each) => each.error_code)).toEqual(
      codes,
    );
  });

  test('names inflows that start apart, and series that nothing uses', async () => {
    expect(
      await check({
        INFLOWS: 'J1 FLOW A\nJ2 FLOW B',
        TIMESERIES: 'Storm 0 36\nA 0 0 4 0.1\nB 1 0 4 0.1\nForgotten 0 50',
      }),
    ).toMatchObject({
      inflow_anchor_mismatch: [
        { id: 'J1', first_at: '2024-06-01T00:00:00' },
        { id: 'J2', first_at: '2024-06-01T01:00:00' },
      ],
      unbound_series: ['Forgotten'],
      say_to_user: expect.stringContaining('Forgotten'),
    });
  });

  test("gives the engine's rain under monthly adjustments, and its inflow under a pattern", async () => {
    const { call } = await study(
      model(
        {
          ADJUSTMENTS: 'RAINFALL 1 1 1 1 2 3 1 1 1 1 1 1',
          TIMESERIES: 'Storm 0 1 1 2 2 3 3 4 4 5 5 6 6 7\nQ 0 0 4 0.02 8 0',
          INFLOWS: 'J2 FLOW Q FLOW 1 2 0.01 Hours',
          PATTERNS: 'Hours HOURLY 3 2 1 0.5',
        },
        'START_DATE 05/31/2024\nSTART_TIME 20:00',
      ),
    );
    const { rain, features } = (await call('get_scenario')).hydrology_check;
    await call('run_simulation');
    const { results } = await call('get_run', { scenario_id: 'BASE_MODEL' });
    expect(rain.depth).toBe(results.precipitation);
    const { rows } = await call('get_node_results');
    const [j1, j2] = ['J1', 'J2'].map((id) => rows.find((row) => row.node_id === id).inflow_volume);
    expect(features[1].volume / 1000).toBeCloseTo(j2 - j1, 1);
  });

  test('stays under 4 kB for a model of many inputs, which can be paged', async () => {
    const names = Array.from({ length: 300 }, (_, at) => `A_long_name_for_node_${at}`);
    const { create, call } = await study(
      model({
        JUNCTIONS: `J1 102 3\nJ2 101 3\n${names.map((name) => `${name} 100 1`).join('\n')}`,
        INFLOWS: names.map((name) => `${name} FLOW Q`).join('\n'),
        TIMESERIES: `Storm 0 36\nQ 1 1 2 1\n${names.map((name) => `${name} 0 1`).join('\n')}`,
      }),
    );
    const summary = await create(names.slice(0, 40).map((name) => field('invert', name, { value: 99 })));
    expect(JSON.stringify(summary).length).toBeLessThan(4000);
    expect(summary).toMatchObject({
      edit_count: 40,
      unreviewed_count: 40,
      hydrology_check: { feature_count: 301, warning_count: 600 },
    });
    expect((await call('get_hydrology_check', { offset: 300 })).features.rows).toMatchObject([
      { id: names[299] },
    ]);
  });
});
