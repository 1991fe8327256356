import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Hono } from 'hono';
import { Guard } from '../../src/companion/http/guard.ts';
import WebSocket from 'ws';
import { startCompanion, THALWEG, TOKEN, writeScript } from '../support/companion.ts';
import { folderWith } from '../support/host.ts';
import { ENDLESS, model } from '../support/models.ts';

async function served(args, workspace = folderWith()) {
  const root = folderWith({ 'a b.inp': model(), 'endless.inp': ENDLESS });
  const companion = await startCompanion(root, workspace, args);
  onTestFinished(() => void companion.child.kill('SIGKILL'));
  const post = (name, body) =>
    companion.fetch(`/api/tool/${name}`, { method: 'POST', body: JSON.stringify(body) });
  return { ...companion, root, workspace, post, call: async (name, body) => (await post(name, body)).json() };
}

const ROUTES = [
  '/',
  '/health',
  '/mcp',
  '/api/tools',
  '/openapi.json',
  '/files/a/b',
  '/link/offer?path=.',
  '/app/guess/index.html',
];

test('every route and the socket need the token, its own host, and no foreign origin', async () => {
  const { fetch, origin, link } = await served(['--tab']);
  const statuses = (headers) =>
    Promise.all(ROUTES.map(async (route) => (await fetch(route, { headers })).status));
  expect(new Set(await statuses({ authorization: 'Bearer wrong' }))).toEqual(new Set([401]));
  expect(new Set(await statuses({ origin: 'https://elsewhere.example' }))).toEqual(new Set([403]));
  const rebound = await new Promise((resolve) =>
    get(
      `${origin}/health`,
      { headers: { host: 'elsewhere.example', authorization: `Bearer ${TOKEN}` } },
      resolve,
    ),
  );
  expect(rebound.statusCode).toBe(403);
  const socket = (token, from) =>
    new Promise((resolve) => {
      const opened = new WebSocket(`${origin.replace('http', 'ws')}/link/tab`, ['thalweg', token], {
        origin: from,
      });
      opened.on('open', () => resolve('open')).on('error', ({ message }) => resolve(message.slice(-3)));
    });
  expect([
    await socket('wrong', origin),
    await socket(TOKEN, 'https://elsewhere.example'),
    await socket(TOKEN, origin),
  ]).toEqual(['401', '403', 'open']);
  const app = link.split('#')[0].slice(origin.length);
  expect((await fetch(app)).headers.get('content-security-policy')).toContain("default-src 'none'");
  expect((await fetch(`${app}..%2fcli/thalweg.js`)).status).toBe(404);
});

test('only the token pairs an origin', async () => {
  const { fetch } = await served();
  const origin = 'https://static.example';
  await fetch('/link/pair', { method: 'POST', headers: { origin, authorization: 'Bearer wrong' } });
  expect((await fetch('/health', { headers: { origin } })).status).toBe(403);
  await fetch('/link/pair', { method: 'POST', headers: { origin } });
  expect((await fetch('/health', { headers: { origin } })).headers.get('access-control-allow-origin')).toBe(
    origin,
  );
});

test("a paired page's paths stay inside the roots", async () => {
  const [{ fetch, root }, outside] = [await served(), folderWith({ 'secret.inp': 'x' })];
  symlinkSync(outside, join(root, 'out'));
  for (const route of [
    `offer?path=${outside}`,
    'offer?path=out',
    'file?location=out/secret.inp&offset=0&length=1&size=1',
  ])
    expect((await fetch(`/link/${route}`)).status).toBe(403);
  expect((await fetch('/link/file?path=out/new/a.txt', { method: 'POST', body: 'x' })).status).toBe(403);
});

test('REST has one typed operation per tool, statuses for its errors, and files', async () => {
  const { fetch, post, call, root } = await served();
  const [{ tools }, { paths }] = await Promise.all(
    ['/api/tools', '/openapi.json'].map(async (route) => (await fetch(route)).json()),
  );
  expect(Object.keys(paths)).toEqual([...tools.map(({ rest }) => rest), '/api/agent']);
  expect(paths['/api/tool/open_path'].post.requestBody.content['application/json'].schema.required).toEqual([
    'path',
  ]);
  expect(JSON.stringify(tools.map(({ inputSchema }) => inputSchema))).not.toMatch(
    /"(\$ref|const|anyOf|oneOf)"/,
  );
  expect([(await post('nothing', {})).status, (await post('open_path', {})).status]).toEqual([404, 400]);
  const { session_id } = await call('open_path', { path: 'a b.inp' });
  expect(await (await fetch(`/files/${session_id}/a%20b.inp`)).text()).toBe(
    readFileSync(join(root, 'a b.inp'), 'utf8'),
  );
  expect((await fetch(`/files/${session_id}/..%2Fsession.json`)).status).toBe(404);
});

test('too many requests are refused', async () => {
  const app = new Hono().use(new Guard(TOKEN).middleware).get('/api/x', (context) => context.text('ok'));
  const statuses = [];
  for (let count = 0; count <= 6000; count++)
    statuses.push(
      (await app.request('/api/x', { headers: { host: '127.0.0.1:0', authorization: `Bearer ${TOKEN}` } }))
        .status,
    );
  expect(statuses.slice(-2)).toEqual([200, 429]);
});

test.each(['swmm', 'ras', 'hms'])('the %s group fits a cap of 40 tools', async (group) => {
  const { tools } = await (await (await served(['--tools', group])).fetch('/health')).json();
  expect(tools).toBeGreaterThan(10);
  expect(tools).toBeLessThanOrEqual(40);
});

test('the read-only HMS server can call nothing else', async () => {
  const { fetch, call } = await served(['--tools', 'hms', '--read-only']);
  const { tools } = await (await fetch('/api/tools')).json();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'open_path',
  ]);
  expect((await call('server_info', {})).roots).toHaveLength(1);
  for (const name of ['close_session', 'ras_info'])
    expect((await call(name, {})).error.code).toBe('UNKNOWN_TOOL');
  expect((await fetch('/link/file?path=a.txt', { method: 'POST', body: 'x' })).status).toBe(403);
});

test('stdio answers what it was sent before its input ended, and prints nothing else', () => {
  const messages = [
    {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'pipe', version: '1' } },
    },
    { id: 2, method: 'tools/call', params: { name: 'list_sessions', arguments: {} } },
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
  const lines = execFileSync(process.execPath, [THALWEG, 'mcp', '--workspace', folderWith()], {
    input,
    encoding: 'utf8',
    timeout: 30_000,
  })
    .trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { id: 1 },
    { id: 2, result: { structuredContent: { row_count: 0 } } },
  ]);
});

test('sessions survive a kill in mid-run', async () => {
  const first = await served();
  const { session_id } = await first.call('open_path', { path: 'endless.inp' });
  await first.call('run_simulation', { session_id, wait_seconds: 0.5 });
  first.child.kill('SIGKILL');
  const second = await served([], first.workspace);
  await vi.waitFor(
    async () => expect((await second.call('get_session', { session_id })).runs[0].status).toBe('interrupted'),
    30_000,
  );
}, 60_000);

test.skipIf(process.platform === 'win32')(
  "the native engine is the user's own program, under its own name and version",
  async () => {
    // It stands in for runswmm by way of the engine that ships.
    const folder = folderWith({ 'a.inp': model() });
    writeScript(
      join(folder, 'runswmm'),
      `[ "$1" = --version ] && echo 5.2.4 && exit; exec '${process.execPath}' '${THALWEG}' run "$@"`,
    );
    const run = (...args) =>
      execFileSync(process.execPath, [THALWEG, 'run', ...args], {
        cwd: folder,
        encoding: 'utf8',
        env: { ...process.env, SWMM_EXE: './runswmm' },
      });
    expect(run('a.inp', 'n.rpt', 'n.out', '--engine', 'native')).toMatch(/^EPA SWMM \(native\) 5.2.4 ran/);
    run('a.inp');
    expect(readFileSync(join(folder, 'n.out')).equals(readFileSync(join(folder, 'a.out')))).toBe(true);
  },
);
