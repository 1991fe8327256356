import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import JSZip from 'jszip';
import { describe, expect, test } from 'vitest';
import { Grant } from '../../src/tools/grant.ts';
import { failureOf } from '../support/host.ts';
import { model, modelWithRainFile, RAIN_FILE } from '../support/models.ts';
import { IN_TAB, narrow, PERSON, rain, study } from '../support/scenarios.ts';

const codeOf = async (call) => (await failureOf(call)).code;

describe('the review gate', () => {
  test("refuses an agent's edits until they are approved, and again once they change", async () => {
    const { call, approve } = await study(model(), {}, { appUrl: 'https://example.org/' });
    const args = {
      scenario_name: 'Wetter',
      rainfall_multiplier: 1.2,
      authored_method: 'A climate allowance',
    };
    const refused = await failureOf(call('run_scenario', args, IN_TAB));
    expect(refused).toMatchObject({
      code: 'UNREVIEWED_INPUTS',
      review_url: expect.stringMatching(/^https:\/\/example.org\/#\/\w{12}\/scenarios\?scenario=scn_1$/),
      unreviewed_inputs: [
        {
          kind: 'rainfall_multiplier',
          count: 1,
          grant: IN_TAB.caller,
          authored_method: 'A climate allowance',
          reopened: false,
        },
      ],
    });
    expect(await codeOf(call('build_scenario', { scenario_id: 'scn_1' }, PERSON))).toBe('UNREVIEWED_INPUTS');
    expect(await codeOf(call('run_sweep', { storms: [{ scenario_id: 'scn_1' }] }, IN_TAB))).toBe(
      'UNREVIEWED_INPUTS',
    );
    await approve(refused);
    expect(await call('run_scenario', args, IN_TAB)).toMatchObject({
      scenario_id: 'scn_1',
      computed_status: 'complete',
      unreviewed_inputs: [],
    });

    // The same edit twice is not what was approved.
    await call('update_scenario', { scenario_id: 'scn_1', add_edits: [rain(1.2)] }, IN_TAB);
    for (const tool of ['build_scenario', 'start_simulation'])
      expect((await failureOf(call(tool, { scenario_id: 'scn_1' }, IN_TAB))).unreviewed_inputs).toMatchObject(
        [{ reopened: true }, { reopened: true }],
      );
    expect(
      (await call('update_scenario', { scenario_id: 'scn_1', add_edits: [narrow()] }, PERSON)).needs_review,
    ).toBe(true);
  });

  test("a person's own edits need no review, until an agent takes one away", async () => {
    const { create, call } = await study(model());
    const { scenario_id, needs_review } = await create([narrow(), rain(2)], PERSON);
    expect(needs_review).toBe(false);
    expect((await call('clone_scenario', { scenario_id }, IN_TAB)).needs_review).toBe(false);
    expect((await call('update_scenario', { scenario_id, remove_edits: [2] }, IN_TAB)).needs_review).toBe(
      true,
    );
  });

  test("covers a file that an agent writes into the base, and a build's own session", async () => {
    const { call, site, approve, run } = await study(modelWithRainFile('rain.dat'), {
      'rain.dat': RAIN_FILE,
    });
    const { results_session_id: session_id } = await run([narrow()]);
    expect(await codeOf(site.call('run_simulation', { session_id, rerun: true }, IN_TAB))).toBe(
      'UNREVIEWED_INPUTS',
    );
    expect(await codeOf(site.call('add_files', { session_id, filename: 'rain.dat', content: 'x' }))).toBe(
      'WRONG_KIND',
    );
    await call('add_files', { filename: 'rain.dat', content: RAIN_FILE.replace('36', '1') }, IN_TAB);
    const refused = await failureOf(call('run_simulation', {}, IN_TAB));
    expect(refused.unreviewed_inputs).toMatchObject([{ kind: 'side_file' }]);
    await approve(refused);
    expect((await call('run_simulation', {}, IN_TAB)).simulation).toBe('completed');
  });

  test('approvals in a zip count only where a person brings it', async () => {
    const { create, call, site, approve } = await study(model());
    await approve(await create([narrow()], IN_TAB));
    await call('export_session', { path: 'all.zip' });
    for (const [who, needs_review] of [
      [IN_TAB, true],
      [PERSON, false],
    ]) {
      const { session_id } = await site.call('open_path', { path: 'all.zip' }, who);
      expect(await site.call('get_scenario', { session_id, scenario_id: 'scn_1' })).toMatchObject({
        needs_review,
      });
    }
  });

  test('what runs first is listed in every result, the report and its manifest, and the package verifies', async () => {
    const { run, call, site, approve } = await study(model());
    const result = await run([narrow(0.15)]);
    const listed = { unreviewed_inputs: [{ title: 'P2: diameter 0.45 → 0.15 m', grant: 'test' }] };
    const own = { session_id: result.results_session_id };
    expect(result).toMatchObject(listed);
    for (const tool of ['get_node_results', 'calgary_screening', 'get_session', 'generate_report'])
      expect(await site.call(tool, own)).toMatchObject(listed);

    const { files } = await call('generate_report', { output_dir: '.' });
    const zip = await JSZip.loadAsync(readFileSync(files.zip));
    expect(JSON.parse(await zip.file('thalweg-manifest.json').async('text'))).toMatchObject(listed);
    const text = await (
      await JSZip.loadAsync(readFileSync(files.docx))
    )
      .file('word/document.xml')
      .async('text');
    for (const words of ['no person has reviewed', 'Table S-2', 'NOT REVIEWED'])
      expect(text).toContain(words);
    expect((await site.call('verify_package', { path: files.zip }, IN_TAB)).verdict).toBe('reproduced');

    const request = 'metadata/report_request.json';
    zip.file(request, (await zip.file(request).async('text')).replace('"value": 0.15', '"value": 0.3'));
    writeFileSync(join(site.root, 'forged.zip'), await zip.generateAsync({ type: 'uint8array' }));
    expect(
      (await site.call('verify_package', { path: 'forged.zip' })).differences.map(({ file }) => file),
    ).toContain('tables/scenario_results.csv');

    await approve(result);
    expect(await site.call('get_node_results', own)).not.toHaveProperty('unreviewed_inputs');
  });
});

describe('grants', () => {
  const granted = (site, terms) => {
    const grant = new Grant(site.registry, 'Helper', 'test');
    grant.allow({ level: 'launch', sessions: null, runsFirst: false, ...terms });
    return (name, args, options) => grant.call(name, args, { caller: grant.caller, ...options });
  };

  test('each level reaches only its own tools, and a client cannot claim more', async () => {
    const { site, id: session_id } = await study(model());
    const [read, draft] = ['read', 'draft'].map((level) => granted(site, { level }));
    expect((await read('get_scenario', { session_id })).computed_status).toBe('built');
    expect(await codeOf(read('create_scenario', { session_id, name: 'A' }, PERSON))).toBe(
      'AGENT_LEVEL_INSUFFICIENT',
    );
    const { scenario_id } = await draft('create_scenario', { session_id, name: 'A' });
    for (const tool of [
      'build_scenario',
      'start_simulation',
      'run_scenario',
      'cancel_run',
      'delete_scenario',
      'run_simulation',
      'close_session',
      'run_sweep',
      'size_element',
      'ras_run',
    ])
      expect(await codeOf(draft(tool, { session_id, scenario_id }))).toBe('AGENT_LEVEL_INSUFFICIENT');
  });

  test('a session outside the grant does not exist, and its scenarios go with it', async () => {
    const { site, id, run } = await study(model());
    const hidden = await site.upload(model());
    const { results_session_id } = await run([]);
    const [call, other] = [[id], [hidden.id]].map((sessions) => granted(site, { sessions }));
    const own = await call('upload_model', { inp_content: model() });
    expect((await call('list_sessions', {})).sessions.map((each) => each.session_id).sort()).toEqual(
      [id, own.session_id].sort(),
    );
    expect(await codeOf(call('get_session', { session_id: hidden.id }))).toBe('SESSION_NOT_FOUND');
    expect(await codeOf(call('ras_results_compare', { session_id: id, other_session_id: hidden.id }))).toBe(
      'SESSION_NOT_FOUND',
    );
    expect((await call('get_node_results', { session_id: results_session_id })).row_count).toBe(3);
    expect(await codeOf(other('get_node_results', { session_id: results_session_id }))).toBe(
      'SESSION_NOT_FOUND',
    );
  });
});
