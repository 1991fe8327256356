import { expect, test } from 'vitest';
import { groupsOf } from '../../src/tools/groups.ts';
import { host } from '../support/host.ts';

const HEADINGS = {
  any: 'Several kinds of model',
  swmm: 'SWMM',
  ras: 'HEC-RAS',
  hms: 'HEC-HMS',
  scenarios: 'Scenarios',
};

test('the tool reference is that of the registry; `npx vitest run reference -u` writes it', async () => {
  const tools = await (await host()).registry.list();
  const entry = ({ name, description, inputSchema: { properties = {}, required = [] } }) => {
    const names = Object.keys(properties).map((key) =>
      required.includes(key) ? `**\`${key}\`**` : `\`${key}\``,
    );
    return `### \`${name}\`\n\n${description}\n\n${names.length > 0 ? `Takes ${names.join(', ')}.\n\n` : ''}`;
  };
  const sections = Object.entries(HEADINGS).map(
    ([group, heading]) =>
      `## ${heading}\n\n${tools
        .filter(({ name }) => (groupsOf(name).length > 1 ? 'any' : groupsOf(name)[0]) === group)
        .map(entry)
        .join('')}`,
  );
  const head =
    '# Tool reference\n\nGenerated from the registry. Required arguments are bold. `thalweg call` with no tool prints the full schemas.\n\n';
  await expect(`${(head + sections.join('')).trim()}\n`).toMatchFileSnapshot('../../docs/tool-reference.md');
});
