import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { folderWith } from '../support/host.ts';
import { ENDLESS, lineOf, model, modelWithRainFile, RAIN_FILE } from '../support/models.ts';

const CLI = fileURLToPath(new URL('../../dist/cli/thalweg.js', import.meta.url));

function shell(files) {
  const cwd = folderWith(files);
  const options = {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, THALWEG_WORKSPACE: join(cwd, '.workspace') },
  };
  const thalweg = (...args) => spawnSync(process.execPath, [CLI, ...args], options);
  const call = (tool, args) => JSON.parse(thalweg('call', tool, JSON.stringify(args)).stdout);
  return { cwd, options, thalweg, call, read: (name) => readFileSync(join(cwd, name)) };
}

describe('thalweg run', () => {
  test('takes the arguments of runswmm', () => {
    const { thalweg, read, cwd } = shell({
      'job/a.inp': modelWithRainFile('C:\\x\\RAIN.DAT'),
      'job/rain.dat': RAIN_FILE,
    });
    expect(thalweg('run', 'job/a.inp', 'b.rpt', 'b.out')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Thalweg SWMM 1.0.0[^]*Integrity: valid/),
    });
    expect(read('b.rpt').toString()).toMatch(/Total Precipitation \.+ +0\.072 +72\.000/);

    expect(thalweg('run', 'job/a.inp').status).toBe(0);
    expect(read('job/a.out')).toEqual(read('b.out'));

    expect(thalweg('run', 'job/a.inp', 'c.rpt').status).toBe(0);
    expect(read('c.rpt').toString()).toContain('<<< Link P2 >>>');
    expect(existsSync(join(cwd, 'c.out'))).toBe(false);
  });

  test('exits 1 with the file and line of an error, and leaves no half results', () => {
    const text = model({ JUNCTIONS: 'J1 102 3\nJ2 high 3' });
    const { thalweg, cwd } = shell({ 'a.inp': text });
    expect(thalweg('run', 'a.inp')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`a.inp:${lineOf(text, 'J2 high')}: 211`),
    });
    expect(readdirSync(cwd).sort()).toEqual(['a.inp', 'a.rpt']);
  });

  test('overwrites none of its inputs, and writes nowhere that a model names', () => {
    const files = {
      'a.inp': model({ FILES: 'SAVE HOTSTART "../../escape.hsf"' }),
      'b.inp': model({ FILES: 'SAVE HOTSTART b.inp' }),
    };
    const { thalweg, read, cwd } = shell(files);
    expect(thalweg('run', 'a.inp', 'a.inp').status).toBe(1);
    expect(thalweg('run', 'a.inp', 'b.inp').stderr).toContain('b.inp is named as a model');
    expect(thalweg('run', 'b.inp').status).toBe(1);
    expect(thalweg('run', 'a.inp').status).toBe(0);
    expect([read('a.inp').toString(), read('b.inp').toString()]).toEqual(Object.values(files));
    expect(readdirSync(cwd)).toContain('escape.hsf');
  });

  test('stops at a time limit', () => {
    expect(shell({ 'a.inp': ENDLESS }).thalweg('run', 'a.inp', '--time-limit', '0.5')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('time limit'),
    });
  });
});

describe('thalweg call', () => {
  test('keeps a session from one process to the next', () => {
    const { call } = shell({ 'a.inp': model() });
    const { session_id } = call('open_path', { path: 'a.inp' });
    expect(call('run_simulation', { session_id }).simulation).toBe('completed');
    expect(call('get_subcatchment_results', { session_id }).rows).toMatchObject([{ peak_runoff: 0.1 }]);
    expect(call('get_audit_log', { session_id }).rows.map(({ caller }) => caller)).toEqual(
      Array(3).fill('command line'),
    );
  });

  test('prints an error as JSON and exits 1', () => {
    const { status, stdout } = shell().thalweg('call', 'open_path', '{path}');
    expect([status, JSON.parse(stdout).error.code]).toEqual([1, 'BAD_ARGUMENTS']);
  });

  test('a run whose process is killed reads as interrupted, and its litter is cleared', async () => {
    const { call, options, cwd } = shell({ 'a.inp': ENDLESS });
    const { session_id } = call('open_path', { path: 'a.inp' });
    const running = spawn(
      process.execPath,
      [CLI, 'call', 'run_simulation', JSON.stringify({ session_id })],
      options,
    );
    await vi.waitFor(
      () => expect(call('get_session', { session_id }).runs[0].progress.fraction).toBeGreaterThan(0),
      30_000,
    );
    running.kill('SIGKILL');
    await once(running, 'exit');
    expect(call('get_session', { session_id }).runs).toMatchObject([{ status: 'interrupted' }]);
    expect(readdirSync(join(cwd, '.workspace', 'drafts'))).toEqual([]);
  });
});
