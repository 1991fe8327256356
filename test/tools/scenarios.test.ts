import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { installStandIn } from '../support/companion.ts';
import { failureOf, folderWith, host } from '../support/host.ts';
import { ENDLESS, model } from '../support/models.ts';
import { openCreek } from '../support/ras.ts';
import { IN_TAB, narrow, rain, study } from '../support/scenarios.ts';

afterEach(() => vi.unstubAllEnvs());
const codeOf = async (call) => (await failureOf(call)).code;

describe('the life of a scenario', () => {
  test('one without edits is its base exactly, through the same normalisation', async () => {
    const { run, call } = await study(model({}, 'MAX_TRIALS 0'));
    const { scenario_id, comparison, elements, verdicts_changed } = await run([]);
    const [base, own] = [
      await call('get_run', { scenario_id: 'BASE_MODEL' }),
      await call('get_run', { scenario_id }),
    ];
    const hashes = ({ files }) => files.filter(({ role }) => role !== 'report').map(({ sha256 }) => sha256);
    expect(hashes(own)).toEqual(hashes(base));
    expect(own.substitutions).toMatchObject([{ option: 'MAX_TRIALS', effective_value: '8' }]);
    expect(comparison.rows[1]).toEqual({ ...comparison.rows[0], scenario_id, scenario_name: 'Case 1' });
    expect([elements.rows[0].change, verdicts_changed.row_count]).toEqual([0, 0]);
  });

  test('goes from created to complete, and an edit makes its build and run invalid', async () => {
    const { create, call, site, opened } = await study(model());
    const { scenario_id, ...made } = await create([narrow()]);
    const on = (tool, args) => call(tool, { scenario_id, ...args });
    expect(made).toMatchObject({
      computed_status: 'created',
      edits: ['P2: diameter 0.45 → 0.2 m'],
      estimate: { elements: 6, steps: 2880, basis: 'no run yet' },
    });
    expect(await codeOf(on('start_simulation'))).toBe('NOT_BUILT');
    expect((await on('build_scenario')).computed_status).toBe('built');
    const { run_id } = await on('start_simulation');
    expect(await on('get_run_status', { wait_seconds: 60 })).toMatchObject({
      run_id,
      computed_status: 'complete',
      is_valid: true,
    });
    const done = await on('get_scenario');
    expect(done).toMatchObject({
      latest_run_id: run_id,
      latest_run_is_valid: true,
      estimate: { basis: 'runs of this model' },
    });
    const { files } = await on('get_run');
    expect(done.estimate.result_bytes / files.find(({ role }) => role === 'results').bytes).toBeCloseTo(1, 0);
    expect(await codeOf(on('retry_run'))).toBe('BAD_ARGUMENTS');

    expect((await on('update_scenario', { name: 'Renamed' })).latest_run_is_valid).toBe(true);
    expect(await on('update_scenario', { add_edits: [rain(2)] })).toMatchObject({
      latest_run_is_valid: false,
      build_is_valid: false,
    });
    expect(await codeOf(on('start_simulation'))).toBe('NOT_BUILT');
    expect(await codeOf(on('compare_scenarios'))).toBe('NO_RESULTS');
    expect(await on('build_scenario')).toMatchObject({
      computed_status: 'built',
      latest_run_is_valid: false,
    });
    expect((await call('list_runs')).rows).toMatchObject([{ scenario_id, run_id, is_valid: false }]);
    expect(await on('clone_scenario', { remove_edits: [1] })).toMatchObject({
      scenario_id: 'scn_2',
      name: 'Renamed (copy)',
      edit_count: 1,
    });
    expect((await call('get_session')).files).toEqual(opened.files);
    expect((await site.call('list_sessions')).row_count).toBe(1);
    await call('close_session');
    expect(await site.registry.services.workspace.store.sessionIds()).toEqual([]);
  });

  test('a large run asks first; runs queue for a core, and can be cancelled and retried', async () => {
    const { create, call } = await study(ENDLESS, {}, { cores: 1 });
    const [first, second] = [await create([]), await create([narrow()])].map(
      ({ scenario_id }) =>
        (tool, args) =>
          call(tool, { scenario_id, ...args }),
    );
    for (const on of [first, second]) await on('build_scenario');
    expect(await codeOf(first('start_simulation'))).toBe('CONFIRMATION_REQUIRED');
    expect((await first('start_simulation', { confirm: true })).computed_status).toBe('computing');
    expect((await second('start_simulation', { confirm: true })).computed_status).toBe('queued');
    expect((await second('cancel_run')).status).toBe('cancelled');
    await first('cancel_run');
    expect((await second('retry_run', { confirm: true })).computed_status).toBe('computing');
    await second('cancel_run');
    expect((await call('list_runs', { status_filter: 'cancelled' })).row_count).toBe(3);
  });

  test('an invalid run gets no verdicts and no conclusion', async () => {
    const result = await (
      await study(model())
    ).run([
      { type: 'field', section: 'OPTIONS', field: 'value', elements: ['MAX_TRIALS'], value: 2 },
      { type: 'field', section: 'OPTIONS', field: 'value', elements: ['HEAD_TOLERANCE'], value: 1e-12 },
    ]);
    expect(result.comparison.rows[1].simulation_status).toBe('invalid');
    expect(result.comparison.rows[1]).not.toHaveProperty('criteria_exceeded');
    expect(result.verdicts_changed).toBeUndefined();
    expect(result.deterministic_analysis).toMatch(/invalid/);
  });

  test("a comparison is against the real base, and under the base's criteria", async () => {
    const { call, site, configure } = await study(model());
    const result = await call('run_scenario', {
      scenario_name: 'Narrow',
      conduit_diameter_overrides: '{"P2": 0.15}',
      rainfall_multiplier: 1.2,
    });
    expect(result.comparison.rows).toMatchObject([
      {
        scenario_id: 'BASE_MODEL',
        peak_outflow: 0.1,
        flooded_nodes: 0,
        runoff_volume: expect.closeTo(0.72, 2),
      },
      { scenario_id: 'scn_1', peak_subcatchment_runoff: 0.12, flooded_nodes: 1 },
    ]);
    expect(result.elements.rows[0]).toMatchObject({ element_id: 'P2', base: 0.1 });
    expect(result.verdicts_changed.rows).toContainEqual(
      expect.objectContaining({ element_id: 'J2', base_verdict: 'within', verdict: 'exceeds' }),
    );
    await configure({ calgary_enabled: false });
    expect((await site.call('calgary_screening', { session_id: result.results_session_id })).status).toMatch(
      /switched off/,
    );
    expect((await call('compare_scenarios')).comparison.rows[1]).not.toHaveProperty('criteria_exceeded');
  });

  test('an export takes scenarios and their results along', async () => {
    const { run, call, site } = await study(model());
    const { comparison } = await run([narrow()]);
    await call('export_session', { path: 'all.zip' });
    await call('close_session');
    expect((await (await site.open('all.zip')).call('compare_scenarios')).comparison).toEqual(comparison);
  });
});

describe('sweeps and sizing', () => {
  const storms = [0.5, 1, 1.5].map((scale) => ({ name: `× ${scale}`, edits: [rain(scale)] }));

  test('a sweep gives the rows of the same runs made one by one, and keeps no files', async () => {
    const { call, run, site } = await study(model());
    const alternatives = [{ scenario_id: 'BASE_MODEL' }, { name: 'Narrow', edits: [narrow(0.15)] }];
    const sweep = await call('run_sweep', {
      storms,
      alternatives,
      watch: [{ element: 'P1', quantity: 'link_flow' }],
    });
    expect(sweep).toMatchObject({ status: 'complete', runs_done: 6, units: { 'P1 flow': 'm³/s' } });
    expect(sweep.rows.map((row) => row.precipitation)).toEqual([36, 36, 72, 72, 108, 108]);
    expect(sweep.rows[0]['P1 flow']).toBeCloseTo(0.05, 3);
    expect(await site.registry.services.workspace.store.sessionIds()).toHaveLength(2);
    const { scenario_id, scenario_name, simulation_status, ...alone } = (await run([rain(1.5), narrow(0.15)]))
      .comparison.rows[1];
    expect([scenario_id, scenario_name]).toEqual(['scn_5', 'Case 1']);
    expect(sweep.rows[5]).toMatchObject({ ...alone, status: simulation_status });
  });

  test('a cancelled sweep resumes in another process, and runs only what is left', async () => {
    const { call, site, id: session_id } = await study(model(), {}, { cores: 1 });
    const alternatives = [
      { scenario_id: 'BASE_MODEL' },
      { name: 'Endless', edits: [{ type: 'duration', hours: 900_000 }] },
    ];
    const { sweep_id } = await call('run_sweep', { alternatives, wait_seconds: 0, confirm: true });
    await expect
      .poll(async () => (await call('run_sweep', { sweep_id, wait_seconds: 0.2, confirm: true })).runs_done, {
        timeout: 20_000,
      })
      .toBe(1);
    expect((await call('cancel_run', { scenario_id: sweep_id })).status).toBe('cancelled');
    await call('update_scenario', { scenario_id: 'scn_1', edits: [narrow()] });
    const { engine } = site.registry.services;
    const counted = { ...engine, run: vi.fn(engine.run) };
    const again = await host({}, { workspace: site.workspace, engine: counted });
    expect(await again.call('run_sweep', { session_id, sweep_id })).toMatchObject({
      status: 'complete',
      runs_done: 2,
    });
    expect(counted.run).toHaveBeenCalledTimes(1);
  });

  test("the smallest pipe is Manning's, and comes as a scenario to review", async () => {
    // 0.1 m³/s on a 1 % grade fills a pipe of 0.304 m, so 300 mm runs full and 375 mm is the first that does not.
    const found = await (
      await study(model())
    ).call(
      'size_element',
      { element: 'P2', criteria: [{ element: 'P2', quantity: 'link_depth_ratio', at_most: 0.8 }] },
      IN_TAB,
    );
    expect(found).toMatchObject({
      size: 0.375,
      unit: 'm',
      scenario_id: 'scn_1',
      unreviewed_inputs: [{ kind: 'diameter' }],
    });
    expect(found.trials.rows).toContainEqual(expect.objectContaining({ size: 0.3, meets: false }));
  });

  test('an orifice is sized to the orifice equation, and within a band between two criteria', async () => {
    const { call } = await study(
      model({
        JUNCTIONS: 'J1 102 3',
        STORAGE: 'J2 100.5 30 0 FUNCTIONAL 0 0 5',
        CONDUITS: 'P1 J1 J2 100 0.013 0 1.2',
        ORIFICES: 'P2 J2 Out BOTTOM 0 0.6',
        OUTFALLS: 'Out 100 FREE',
      }),
    );
    // At 1 m of head, 0.1 m³/s needs 0.1 / (0.6 √(2g)) = 0.0376 m², a diameter of 0.2189 m.
    const depth = { element: 'J2', quantity: 'node_depth', at_most: 1 };
    expect((await call('size_element', { element: 'P2', criteria: [depth] })).size).toBe(0.22);
    const impossible = await call('size_element', {
      element: 'P2',
      criteria: [depth, { element: 'Out', quantity: 'node_inflow', at_most: 0.05 }],
      sizes: [0.1, 0.2, 0.3],
    });
    expect(impossible).toMatchObject({ size: null, note: expect.stringMatching(/^None of the 3 sizes/) });
  });
});

describe('HEC-RAS', () => {
  const flood = [{ type: 'hydrograph', scale: 1.2 }];

  test('the hydrology check follows the edits, and a table that ends early is named', async () => {
    const { call } = await openCreek();
    const [before] = (await call('create_scenario', { name: 'As is', plan: 'p01' })).hydrology_check.features;
    const after = await call('create_scenario', { name: 'Flood', plan: 'p01', edits: flood });
    expect(after.hydrology_check.features[0].volume / before.volume).toBeCloseTo(1.2, 4);
    const longer = await call('update_scenario', {
      scenario_id: after.scenario_id,
      add_edits: [{ type: 'plan', end: '2025-07-01T00:00' }],
    });
    expect(longer.hydrology_check.warnings).toMatchObject([{ error_code: 'SERIES_ENDS_EARLY' }]);
    expect(await codeOf(call('build_scenario', { scenario_id: after.scenario_id }))).toBe('INVALID_OPTION');
  });

  test.skipIf(process.platform === 'win32')(
    'a scenario is computed and compared, and the edit tools pass the same gate',
    async () => {
      const programs = folderWith();
      vi.stubEnv('ProgramFiles', programs);
      installStandIn(programs, 'compute', '6.6');
      const { call, site } = await openCreek();
      const { hec_ras } = await call('run_scenario', { scenario_name: 'Flood', plan: 'p01', edits: flood });
      expect(hec_ras.other.qa.status).toBe('pass');
      expect(hec_ras.sections.rows[0].flow_change_pct).toBeCloseTo(20, 0);

      const { session_id, unreviewed_inputs } = await call(
        'ras_flow_set_hydrograph',
        { plan: 'p01', scale: 1.2 },
        IN_TAB,
      );
      expect(unreviewed_inputs).toMatchObject([{ kind: 'hec_ras_file', grant: IN_TAB.caller }]);
      const copy = await site.call('ras_project_copy', { session_id }, IN_TAB);
      for (const id of [session_id, copy.session_id])
        expect(await codeOf(site.call('ras_run', { session_id: id, plan: 'p01' }, IN_TAB))).toBe(
          'UNREVIEWED_INPUTS',
        );
      const { path } = await site.call('ras_manifest_write', { session_id, output_dir: '.' });
      expect(JSON.parse(readFileSync(path, 'utf8')).unreviewed_inputs).toEqual(unreviewed_inputs);
    },
  );
});
