import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampleWatershed } from '../../build/synthetic/watershed.ts';
import { simulateOnEpa } from '../../src/swmm/engines/epa/simulate.ts';
import { FEATURES } from '../solver/features.ts';
import { solve } from '../solver/run.ts';
import { CORPUS, corpusFiles } from '../support/corpus.ts';
import { host } from '../support/host.ts';
import { memoryHost } from '../support/memory-host.ts';
import { model, SUBDIVISION, TRUNK_SEWER } from '../support/models.ts';
import { CREEK_FILES } from '../support/ras.ts';
import { filesIn, zipOf } from '../support/zip.ts';
import { binaryDamage, jsonDamage, textDamage } from './damage.ts';
import { answers, crash, expectNoFault, fuzzFiles, misread } from './trial.ts';

// Damaged files go through the tools that read them. None may crash, hang, or turn a garbled number into another.
const LARGEST_BYTES = 60_000;
const EPA = new WebAssembly.Module(readFileSync(new URL('../../dist/cli/epa-swmm.wasm', import.meta.url)));

/** The small files that fit `names`, of each corpus folder that has a file fitting `marker`. */
function corpusProjects(set, marker, names) {
  return [...new Set(corpusFiles(set, marker).map((path) => join(CORPUS, dirname(path))))]
    .map((folder) =>
      readdirSync(folder)
        .filter((name) => names.test(name))
        .map((name) => join(folder, name)),
    )
    .filter((paths) => paths.every((path) => statSync(path).size < 3 * LARGEST_BYTES))
    .map((paths) => Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path)])));
}

const MODELS = [
  ...[SUBDIVISION, TRUNK_SEWER, ...Object.values(FEATURES).map((each) => each.model)].map((text) =>
    Buffer.from(text),
  ),
  ...corpusFiles('swmm', /\.inp$/)
    .map((path) => readFileSync(join(CORPUS, path)))
    .filter(({ length }) => length < LARGEST_BYTES),
];

/** Reports and results of both engines. */
async function finishedRuns() {
  const runs = [];
  for (const name of ['inlets-on-grade', 'rdii', 'dry-weather', 'events-and-averages']) {
    for (const run of [undefined, (job, listener) => simulateOnEpa(EPA, job, listener)]) {
      const { reportBytes, out } = await solve(FEATURES[name].model, {}, { run });
      runs.push({ 'a.rpt': reportBytes, 'a.out': out });
    }
  }
  for (const text of [TRUNK_SEWER, ...MODELS.filter(({ length }) => length < 8000).slice(-12)]) {
    const { reportBytes, out, output } = await solve(text);
    if (output && out.length < 1e6) runs.push({ 'a.rpt': reportBytes, 'a.out': out });
  }
  return runs;
}

const RESULT_CALLS = () => [
  ['run_simulation'],
  ['get_node_results'],
  ['get_link_results'],
  ['get_subcatchment_results'],
  ['get_timeseries', { object_type: 'system', variable: 'outflow' }],
  ['get_reconciliation'],
];

describe('damaged input', { timeout: 600 * fc.readConfigureGlobal().numRuns }, () => {
  test('.inp', () =>
    fuzzFiles(
      MODELS.map((bytes) => ({ 'a.inp': bytes })),
      /inp/,
      textDamage,
      () => [['preliminary_design_review'], ['get_table_catalog']],
    ));

  test('.rpt', async () => fuzzFiles(await finishedRuns(), /rpt/, textDamage, RESULT_CALLS));

  test('.out', async () => fuzzFiles(await finishedRuns(), /out/, binaryDamage, RESULT_CALLS));

  test('HEC-RAS text', () => {
    const names = /\.(prj|[pgfu]\d\d)$/i;
    const own = Object.fromEntries(Object.entries(CREEK_FILES).filter(([name]) => names.test(name)));
    return fuzzFiles([own, ...corpusProjects('ras', /\.g\d\d$/i, names)], names, textDamage, (name) => {
      const [ending, kind] = /(\w)\w\w$/.exec(name.toLowerCase());
      const own = {
        g: [
          ['ras_geometry_info', { geometry: ending, limit: 500 }],
          ['ras_2d_areas', { geometry: ending }],
        ],
        f: [['ras_steady_flow_info', { flow: ending, limit: 500 }]],
        u: [['ras_unsteady_flow_info', { flow: ending }]],
        p: [['ras_plan_info', { plan: ending === 'prj' ? undefined : ending }]],
      };
      return [['ras_project_info'], ['ras_check_plan'], ...own[kind]];
    });
  });

  test('HEC-HMS text', () => {
    const names = /\.(hms|basin|met|control|run|gage|results)$/;
    return fuzzFiles(
      [sampleWatershed(), ...corpusProjects('hms', /\.basin$/, names)],
      names,
      textDamage,
      () => [['hms_project_info'], ['hms_basin_summary'], ['hms_review'], ['hms_run_results']],
    );
  });

  test('query plans', async () => {
    const { reportBytes, out } = await solve(FEATURES['inlets-on-grade'].model);
    const call = memoryHost({
      'a.inp': FEATURES['inlets-on-grade'].model,
      'a.rpt': reportBytes,
      'a.out': out,
    });
    const { session_id } = await call('open_path', { path: '.' });
    const plans = [
      {
        table: 'link_summary',
        filters: [{ column: 'depth_ratio', op: 'between', value: [0.1, 0.9] }],
        group_by: ['shape'],
        metrics: [{ function: 'max', column: 'peak_flow' }],
      },
      {
        operation: 'select',
        table: 'node_timeseries',
        columns: ['timestamp', 'depth'],
        filters: [
          { column: 'node_id', op: 'in', value: ['u0', 'u1'] },
          { column: 'depth', op: 'gt', value: 0 },
        ],
        order_by: [{ column: 'depth', direction: 'desc' }],
        limit: 5,
        offset: 1,
      },
      {
        operation: 'select',
        table: 'inp_conduits',
        filters: [
          { column: 'raw_text', op: 'like', value: 'c%' },
          { column: 'length', op: 'not_null' },
        ],
      },
      { operation: 'search_input', term: 'STREET', section: 'XSECTIONS' },
      { operation: 'describe_table', table: 'node_summary' },
    ].map((action) => ({ actions: [action] }));
    for (const plan of plans)
      expect((await call('query_results', { session_id, plan })).error).toBeUndefined();
    await expectNoFault(fc.tuple(fc.constantFrom(...plans), jsonDamage), async ([sound, damage]) => {
      const [plan, note] = damage(sound);
      const answer = await call('query_results', { session_id, plan });
      // A plan's values are bound, so SQLite itself has nothing to refuse.
      return [crash({ answer }) ?? /^SQLite refused.{25}/.exec(answer.error?.message)?.[0], note];
    });
  });

  test('exported sessions', async () => {
    const tools = await host();
    const session = await tools.run(model());
    await session.call('run_scenario', { scenario_name: 'Wetter', rainfall_multiplier: 1.2 });
    await session.call('set_report_configuration', { configuration: { suppress_empty_sections: false } });
    const whole = readFileSync(
      (await session.call('export_session', { path: join(tools.root, 'a.zip') })).path,
    );
    const calls = [
      ['get_session'],
      ['get_link_results'],
      ['preliminary_design_review'],
      ['list_scenarios'],
      ['compare_scenarios'],
      ['get_audit_log'],
    ];
    const [files, sound] = [await filesIn(whole), await answers({ 'a.zip': whole }, calls)];
    expect(Object.values(sound).filter(({ error }) => error)).toEqual([]);
    const record = JSON.parse(files['thalweg-session.json']);
    await expectNoFault(fc.oneof(binaryDamage, jsonDamage), async (damage) => {
      const [changed, note] = typeof damage === 'function' ? damage(record) : damage.apply(whole);
      const isZip = Buffer.isBuffer(changed);
      const zip = isZip
        ? changed
        : await zipOf({ ...files, 'thalweg-session.json': JSON.stringify(changed ?? null) });
      const damaged = await answers({ 'a.zip': zip }, calls);
      return [crash(damaged) ?? (isZip ? misread(sound, damaged) : undefined), note];
    });
  });
});
