import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { certain } from '../src/core/errors.ts';
import { choose, inBrowser, inScratchFolder, watchMemory } from './support.ts';

export type Answer = Record<string, unknown>;
type Call = (tool: string, args: Answer) => Promise<Answer>;
type Work = (connection: { open: (path: string) => Promise<Answer>; call: Call }) => Promise<void>;
/** Does the work, and gives the peak memory in MB. */
type Interface = (root: string, work: Work) => Promise<number>;

const CLI = 'dist/cli/thalweg.js';
const TOKEN = 'a-token-for-the-benchmark';
const AN_HOUR = 3_600_000;

function onCompanion(
  connect: (options: string[]) => Promise<{ call: Call; close?: () => unknown }>,
): Interface {
  return (root, work) =>
    inScratchFolder(async (workspace) => {
      const { call, close } = await connect(['--root', root, '--workspace', workspace]);
      const memory = watchMemory(workspace);
      try {
        await work({ open: (path) => call('open_path', { path }), call });
        return memory.stop();
      } finally {
        await close?.();
      }
    });
}

/** The file is chosen as a person would, which also starts its run. The other steps are an agent's in the tab. */
const inPage: Interface = (_, work) =>
  inBrowser(async (page, url, profile) => {
    const request = (method: string, params: object): Promise<Answer> =>
      page.evaluate(
        (payload) =>
          new Promise<Answer>((answered) => {
            addEventListener(
              'message',
              ({ data }: MessageEvent<{ payload?: { id?: number; result?: Answer } }>) => {
                if (data.payload?.id === payload.id && data.payload.result) answered(data.payload.result);
              },
            );
            postMessage({ channel: 'mcp-default', type: 'mcp', direction: 'client-to-server', payload });
          }),
        { jsonrpc: '2.0', id: Math.floor(1e9 * Math.random()), method, params },
      );
    await page.goto(url);
    await request('initialize', {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'Benchmark', version: '1' },
    });
    const asking = page.getByRole('group', { name: 'Agent Benchmark' });
    await asking.getByLabel('It may').selectOption('launch');
    await asking.getByLabel('Every session').check();
    await asking.getByLabel('Run its edits first').check();
    await asking.getByRole('button', { name: 'Allow' }).click();
    const memory = watchMemory(profile);
    await work({
      async open(path) {
        await choose(page, [path]);
        const id = await page.waitForFunction(() => location.hash.split('/')[1]);
        return { session_id: await id.jsonValue() };
      },
      call: async (name, args) => answerIn(await request('tools/call', { name, arguments: args })),
    });
    return memory.stop();
  });

function answerIn(result: Answer): Answer {
  return JSON.parse(certain((result.content as { text: string }[])[0]).text) as Answer;
}

export const INTERFACES: Record<string, Interface> = {
  page: inPage,
  mcp: onCompanion(async (options) => {
    const client = new Client({ name: 'benchmark', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...options] }),
    );
    return {
      call: async (name, args) =>
        answerIn(await client.callTool({ name, arguments: args }, undefined, { timeout: AN_HOUR })),
      close: () => client.close(),
    };
  }),
  rest: onCompanion(async (options) => {
    const server = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...options], {
      env: { ...process.env, THALWEG_TOKEN: TOKEN },
    });
    const [origin] = certain(/http:\/\/[^/]+/.exec(String(await once(server.stdout, 'data'))));
    const headers = { authorization: `Bearer ${TOKEN}` };
    return {
      call: async (tool, args) =>
        (
          await fetch(`${origin}/api/tool/${tool}`, { method: 'POST', headers, body: JSON.stringify(args) })
        ).json() as Promise<Answer>,
      close: () => server.kill(),
    };
  }),
  cli: onCompanion((options) =>
    Promise.resolve({
      call: async (tool, args) =>
        JSON.parse(
          (await promisify(execFile)(process.execPath, [CLI, 'call', tool, JSON.stringify(args), ...options]))
            .stdout,
        ) as Answer,
    }),
  ),
};
