import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { failureOf, host } from '../support/host.ts';
import { model, modelWithRainFile, RAIN_FILE } from '../support/models.ts';
import { filesIn, zipOf } from '../support/zip.ts';

test('every tool has a description, flat schemas and annotations', async () => {
  const listed = await (await host()).registry.list();
  // The most that VS Code takes. Each group by itself is held under 40 in test/cli/serve.test.ts.
  expect(listed.length).toBeLessThanOrEqual(128);
  for (const tool of listed) {
    expect(tool.description.length).toBeGreaterThan(40);
    expect(Object.keys(tool.outputSchema.properties)).not.toHaveLength(0);
    expect(JSON.stringify(tool.inputSchema)).not.toMatch(/"(\$ref|const|anyOf|oneOf)"/);
  }
  expect(listed.filter((tool) => tool.annotations.destructiveHint).map((tool) => tool.name)).toEqual([
    'close_session',
    'remove_figure',
    'delete_scenario',
  ]);
});

test('every call is logged with its caller, failures too, and a model by its hash', async () => {
  const session = await (await host()).run(model());
  await failureOf(session.call('get_node_results', { limit: 0 }, { caller: 'an agent' }));
  const { rows } = await session.call('get_audit_log');
  expect(rows).toMatchObject([
    {
      tool: 'upload_model',
      caller: 'test',
      outcome: 'ok',
      arguments: expect.stringContaining(session.run.model_sha256),
    },
    { tool: 'run_simulation', outcome: 'ok' },
    { tool: 'get_node_results', caller: 'an agent', outcome: 'BAD_ARGUMENTS' },
  ]);
});

test('fifty calls at once are all answered and all logged', async () => {
  const session = await (await host()).run(model());
  const pages = await Promise.all(Array.from({ length: 50 }, () => session.call('get_link_results')));
  expect(pages.every((page) => page.row_count === 2)).toBe(true);
  expect((await session.call('get_audit_log')).row_count).toBe(52);
});

describe('an exported session', () => {
  async function exported() {
    const tools = await host({ 'model.inp': modelWithRainFile('.\\rain.dat'), 'rain.dat': RAIN_FILE });
    const session = await tools.openAndRun('model.inp');
    const { path } = await session.call('export_session', { path: join(tools.root, 'job.zip') });
    return { session, path, bytes: readFileSync(path) };
  }

  test('opens elsewhere with its results, files and log, and runs again', async () => {
    const { session, bytes, path } = await exported();
    const copy = await (await host({ 'job.zip': bytes })).open('job.zip');
    expect(copy.opened.runs).toEqual((await session.call('get_session')).runs);
    expect((await copy.call('get_audit_log')).rows.map(({ tool }) => tool)).toEqual([
      'open_path',
      'run_simulation',
      'open_path',
    ]);
    expect((await copy.call('get_link_results')).rows).toEqual((await session.call('get_link_results')).rows);
    await copy.call('run_simulation', { rerun: true });
    expect(await copy.bytes('results')).toEqual(await session.bytes('results'));
    expect(await failureOf(session.call('export_session', { path }))).toMatchObject({ code: 'FILE_EXISTS' });
  });

  test('is refused whole if a file was changed or a newer release wrote it', async () => {
    const files = await filesIn((await exported()).bytes);
    const report = Object.keys(files).find((path) => path.endsWith('.rpt'));
    const record = files['thalweg-session.json'].toString();
    const tools = await host({
      'changed.zip': await zipOf({ ...files, [report]: files[report].toString().replace('0.100', '0.010') }),
      'newer.zip': await zipOf({
        ...files,
        'thalweg-session.json': record.replace('"format": 1', '"format": 99'),
      }),
    });
    expect((await failureOf(tools.open('changed.zip'))).message).toContain('does not match its SHA-256');
    expect(await failureOf(tools.open('newer.zip'))).toMatchObject({ code: 'NEWER_FORMAT' });
    expect(readdirSync(join(tools.workspace, 'sessions'))).toEqual([]);
  });
});

test('a record that has lost the files of its run says so, and the model runs again', async () => {
  const tools = await host();
  const session = await tools.run(model());
  await tools.registry.services.workspace.update(session.id, (stored) => ({
    ...stored,
    runs: stored.runs.map((run) => ({ ...run, files: [] })),
  }));
  expect(await failureOf(session.call('get_link_results'))).toMatchObject({ code: 'DAMAGED_FILE' });
  expect((await session.call('run_simulation', { rerun: true })).simulation).toBe('completed');
});

test('a damaged record is listed as such, and spoils no other session', async () => {
  const tools = await host();
  const [sound, damaged] = [await tools.upload(model()), await tools.upload(model())];
  writeFileSync(join(tools.workspace, 'sessions', damaged.id, 'session.json'), '{"format": 1, "id');
  expect(await tools.call('list_sessions')).toMatchObject({
    sessions: [{ session_id: sound.id, model: 'model.inp', simulated: false, age_minutes: 0 }],
    unreadable: [{ session_id: damaged.id, error: { code: 'DAMAGED_FILE' } }],
  });
  expect((await damaged.call('close_session')).deleted).toBe(true);
});

test('a disk that fills in mid-run says so, keeps the earlier results and leaves no litter', async () => {
  const tools = await host();
  const session = await tools.run(model());
  const { store } = tools.registry.services.workspace;
  const createFile = store.createFile.bind(store);
  let drafts = 0;
  const full = vi.spyOn(store, 'createFile').mockImplementation(async (id) => {
    const draft = await createFile(id);
    // The first draft is the copy of the model, and the second the results.
    return ++drafts < 2
      ? draft
      : { ...draft, write: () => Promise.reject(Object.assign(new Error('no space'), { code: 'ENOSPC' })) };
  });
  expect(await failureOf(session.call('run_simulation', { rerun: true }))).toMatchObject({
    code: 'STORAGE_FULL',
  });
  expect(await failureOf(tools.upload(model()))).toMatchObject({ code: 'STORAGE_FULL' });
  full.mockRestore();

  expect((await session.call('get_link_results')).run_id).toBe(session.run.run_id);
  expect(readdirSync(join(tools.workspace, 'sessions'))).toEqual([session.id]);
  expect(readdirSync(join(tools.workspace, 'drafts'))).toEqual([]);
});

test('two companions on one workspace lose none of 200 sessions, nor any call to one of them', async () => {
  const first = await host();
  const both = [first, await host({}, { workspace: first.workspace })];
  const opened = await Promise.all(Array.from({ length: 200 }, (_, at) => both[at % 2].upload(model())));
  const session_id = opened[0].id;
  await both[1].call('run_simulation', { session_id });
  await Promise.all(
    Array.from({ length: 20 }, (_, at) => both[at % 2].call('get_link_results', { session_id })),
  );
  expect((await first.call('get_audit_log', { session_id })).row_count).toBe(22);
  const { sessions } = await (await host({}, { workspace: first.workspace })).call('list_sessions');
  expect(sessions.map((each) => each.session_id).sort()).toEqual(opened.map(({ id }) => id).sort());
});
