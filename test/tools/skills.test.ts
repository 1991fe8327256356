import { readdirSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, test } from 'vitest';
import { SKILLS } from '../../src/agent/skills.ts';
import { failure } from '../../src/core/failure.ts';
import { serve } from '../../src/mcp/server.ts';
import { host } from '../support/host.ts';

/** Whatever a skill puts in code marks is a call of a tool, a tool, a key of some tool's schema, or an error code. */
function unknownNames(body, tools) {
  const schemas = JSON.stringify([tools, Object.keys(failure.shape), failure.shape.code.options]);
  return [...body.matchAll(/`(\w+)(?:\(([^)]*)\))?`/g)].flatMap(([, name, list]) => {
    if (list === undefined) return schemas.includes(`"${name}"`) ? [] : name;
    const properties = tools.find((tool) => tool.name === name)?.inputSchema.properties;
    return properties
      ? (list.match(/\w+/g) ?? []).filter((key) => !(key in properties)).map((key) => `${name}.${key}`)
      : name;
  });
}

test('every skill is in the Agent Skills format, has its gates, and names only what exists', async () => {
  const tools = await (await host()).registry.list();
  expect(unknownNames('`run_it(a)`, `get_session(session_id, depth)` and `get_sesion`', tools)).toEqual([
    'run_it',
    'get_session.depth',
    'get_sesion',
  ]);
  expect(SKILLS.map(({ name }) => name)).toEqual(readdirSync(new URL('../../skills', import.meta.url)));
  for (const { name, description, body } of SKILLS) {
    expect(name).toMatch(/^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
    expect(description).toMatch(/^.{20,1024}$/);
    expect(body).toMatch(/\n## QA gates\n[^]+\n## Stop rules\n/);
    expect(unknownNames(body, tools)).toEqual([]);
    for (const [, other] of body.matchAll(/the ([a-z]+(?:-[a-z]+)+) skill/g))
      expect(SKILLS.map((each) => each.name)).toContain(other);
  }
});

test('the skills are MCP prompts', async () => {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await serve((await host()).registry, () => 'test', ours);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(theirs);
  expect((await client.listPrompts()).prompts).toHaveLength(9);
  const { messages } = await client.getPrompt({
    name: 'scenario-study',
    arguments: { task: 'Size the pond' },
  });
  expect(messages[0].content.text).toMatch(/^# A scenario study[^]+Size the pond$/);
  await expect(client.getPrompt({ name: 'nothing' })).rejects.toThrow(/no prompt/);
});
