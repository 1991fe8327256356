import { parse } from 'yaml';
import { z } from 'zod';
import { unknownName } from '../core/suggest.ts';

export interface Skill {
  name: string;
  description: string;
  body: string;
}

const frontMatter = z.object({ name: z.string(), description: z.string() });

/** The playbooks of skills/, which the build takes in. */
export const SKILLS: Skill[] = Object.values(
  import.meta.glob<string>('../../skills/*/SKILL.md', { query: '?raw', import: 'default', eager: true }),
).map((text) => {
  const [, head = '', ...rest] = text.split(/^---\r?\n/m);
  return { ...frontMatter.parse(parse(head)), body: rest.join('---\n').trim() };
});

export function skillNamed(name: string): Skill {
  const skill = SKILLS.find((each) => each.name === name);
  if (skill) return skill;
  throw unknownName(
    'skill',
    name,
    SKILLS.map((each) => each.name),
  );
}
