import { once } from 'node:events';
import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { memorySource, streamedFile, bytesOf } from '../../src/core/bytes.ts';
import { zip } from '../../src/workspace/zip.ts';
import { startCompanion } from '../support/companion.ts';
import { folderWith } from '../support/host.ts';
import { model } from '../support/models.ts';
import { townModel } from '../support/town.ts';

async function companion(root, workspace, env) {
  const served = await startCompanion(root, workspace, [], env);
  onTestFinished(() => void served.child.kill('SIGKILL'));
  const call = async (tool, args = {}) =>
    (await served.fetch(`/api/tool/${tool}`, { method: 'POST', body: JSON.stringify(args) })).json();
  return { ...served, call };
}

test('a companion killed while it writes loses nothing that it had confirmed', async () => {
  const [root, workspace] = [folderWith(), folderWith()];
  const text = model({ TITLE: 'A long title. '.repeat(50).concat('\n').repeat(2000) });
  const confirmed = new Map();
  for (const delay of [0, 7, 23]) {
    const { child, call } = await companion(root, workspace);
    const before = confirmed.size;
    const write = async () => {
      for (;;) {
        const { session_id } = await call('upload_model', { inp_content: text });
        confirmed.set(session_id, 'opened');
        await call('set_report_details', { session_id, details: { client: 'Ms Brook' } });
        confirmed.set(session_id, 'detailed');
      }
    };
    const writers = Promise.allSettled([write(), write(), write(), write()]);
    while (confirmed.size < before + 5) await sleep(1);
    await sleep(delay);
    child.kill('SIGKILL');
    await Promise.all([writers, once(child, 'exit')]);
  }

  const { call } = await companion(root, workspace);
  const { sessions, unreadable = [] } = await call('list_sessions');
  expect(unreadable).toEqual([]);
  expect(sessions.map(({ session_id }) => session_id)).toEqual(expect.arrayContaining([...confirmed.keys()]));
  await Promise.all(
    sessions.map(async ({ session_id }) => {
      const stored = JSON.stringify(
        await call('set_report_details', { session_id, details: { consultant: 'Weir & Co' } }),
      );
      expect(stored).toContain(confirmed.get(session_id) === 'detailed' ? '"client"' : '"consultant"');
      expect((await call('read_lines', { session_id })).row_count).toBe(text.trimEnd().split('\n').length);
    }),
  );
  expect(readdirSync(join(workspace, 'drafts'))).toEqual([]);
  expect(readdirSync(join(workspace, 'sessions')).filter((name) => !name.endsWith('.lock'))).toHaveLength(
    sessions.length,
  );
});

describe('with little memory', () => {
  const LITTLE = { NODE_OPTIONS: '--max-old-space-size=100' };

  test('a run that exhausts it fails alone, and the next one works', async () => {
    const { call } = await companion(
      folderWith({ 'large.inp': townModel(25_000), 'small.inp': model() }),
      folderWith(),
      LITTLE,
    );
    const run = async (path) =>
      call('run_simulation', { session_id: (await call('open_path', { path })).session_id });
    expect((await run('large.inp')).error).toMatchObject({
      code: 'ENGINE_CRASHED',
      message: expect.stringMatching(/memory/),
    });
    expect((await run('small.inp')).simulation).toBe('completed');
    expect((await call('list_sessions')).sessions).toHaveLength(2);
  });

  test('a zip bomb, a vast model and an oversized upload are refused, and the next call works', async () => {
    const blank = streamedFile('a.inp', memorySource(Buffer.alloc(60 * 2 ** 20, ' ')));
    const bomb = Buffer.from(await bytesOf(zip([blank])));
    // It claims a kilobyte, so only counting what comes out can stop it.
    bomb.writeUInt32LE(1000, bomb.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
    const root = folderWith({ 'bomb.zip': bomb, 'vast.inp': model(), 'small.inp': model() });
    truncateSync(join(root, 'vast.inp'), 3 * 2 ** 30);
    const { call, fetch } = await companion(root, folderWith(), LITTLE);

    expect((await call('open_path', { path: 'bomb.zip' })).error.code).toBe('DAMAGED_FILE');
    expect((await call('open_path', { path: 'vast.inp' })).error.code).toBe('TOO_LARGE');
    let sent = 0;
    const endless = new ReadableStream({
      pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20).fill(32), sent++),
    });
    const answer = await fetch('/api/tool/upload_model', {
      method: 'POST',
      body: endless,
      duplex: 'half',
    }).catch(() => ({ status: 413 }));
    expect([answer.status, sent < 200]).toEqual([413, true]);
    expect((await call('open_path', { path: 'small.inp' })).session_id).toBeTypeOf('string');
  });
});
