import { z } from 'zod';
import { sha256 } from '../core/bytes.ts';
import { certain, ThalwegError } from '../core/errors.ts';
import type { UnreviewedInput } from '../core/failure.ts';
import { formatBytes, LIMITS } from '../core/limits.ts';
import { oncePer, RecentLoads } from '../core/memo.ts';
import { columnLabel } from '../core/table.ts';
import { firstFew } from '../core/text.ts';
import { PLAN_OUTPUT } from '../ras/run/host.ts';
import { Part } from '../workspace/part.ts';
import {
  author,
  authorOf,
  BASE_MODEL,
  isApproved,
  requireReviewed,
  unreviewedIn,
} from '../workspace/review-gate.ts';
import { identityOf, requireUnowned, type Session } from '../workspace/session.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { scenarioEdit, type ScenarioEdit } from './edits.ts';
import { RAS_SOLVER } from './ras/solver.ts';
import type { AppliedEdit, Lab, Solver, Variant } from './solver.ts';
import { SWMM_SOLVER } from './swmm/solver.ts';

export const scenarioRecord = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  plan: z.string().optional(),
  edits: z.array(scenarioEdit),
  /** The last agent to change the edits. */
  author: author.nullable(),
  /** Whether a person had approved it before that change. */
  wasApproved: z.boolean(),
  created_at: z.string(),
});
export type Scenario = z.infer<typeof scenarioRecord>;

export const SCENARIOS = new Part('scenarios', z.array(scenarioRecord), []);
/** Numbers are never used again, so an old link cannot lead to another scenario. */
const SCENARIO_COUNT = new Part('scenario_count', z.number(), 0);

const SOLVERS: Partial<Record<Session['kind'], Solver>> = { swmm: SWMM_SOLVER, ras: RAS_SOLVER };

export function solverFor(session: Session): Solver {
  const solver = SOLVERS[session.kind];
  if (solver) return solver;
  throw new ThalwegError(
    'WRONG_KIND',
    `${session.name} is not a model that Thalweg can run, so it has no scenarios.`,
    'Open a SWMM model or a HEC-RAS project.',
  );
}

/** A scenario with all that follows from it and its base. */
export interface Case extends Scenario {
  base: Session;
  /** The hash of its edits and of the base's files: what a build is of, and what a person approves. */
  version: string;
  variant: () => Promise<Variant>;
}

export function scenarioIds(base: Session): string[] {
  return [BASE_MODEL, ...SCENARIOS.of(base).map(({ id }) => id)];
}

/** The base itself is a scenario without edits. */
export async function caseOf(lab: Lab, base: Session, id: string): Promise<Case> {
  const all = SCENARIOS.of(requireUnowned(base));
  const scenario = id === BASE_MODEL ? await baseScenario(lab, base) : all.find((each) => each.id === id);
  if (scenario) return withBase(lab, base, scenario);
  throw new ThalwegError(
    'NOT_FOUND',
    `${base.name} has no scenario ${id.slice(0, 40)}.`,
    'Use one of the choices, or list them (list_scenarios).',
    {
      choices: [BASE_MODEL, ...all.slice(-99).map((each) => each.id)],
    },
  );
}

async function baseScenario(lab: Lab, base: Session, wanted?: string): Promise<Scenario> {
  const plan = await solverFor(base).choosePlan(lab, base, wanted);
  return {
    id: BASE_MODEL,
    name: 'Base model',
    description: '',
    plan,
    edits: [],
    author: null,
    wasApproved: false,
    created_at: base.created_at,
  };
}

/** A page asks again at every tick of a run, and to apply an edit is to read the model again. */
const variants = oncePer<Workspace, RecentLoads<Variant>>(() => new RecentLoads<Variant>(2));

async function withBase(lab: Lab, base: Session, scenario: Scenario): Promise<Case> {
  const version = await versionOf(base, scenario);
  const vary = (): Promise<Variant> => solverFor(base).vary(lab, base, scenario.edits, scenario.plan);
  return {
    ...scenario,
    base,
    version,
    variant: () => variants(lab.workspace).get(`${base.id} ${version}`, vary),
  };
}

export function versionOf(
  { inputs }: Session,
  { plan, edits }: Pick<Scenario, 'plan' | 'edits'>,
): Promise<string> {
  // Computing a base again adds results to its files, and changes no input.
  return sha256(
    JSON.stringify([
      identityOf(inputs.filter(({ reference = '' }) => !PLAN_OUTPUT.test(reference))),
      plan,
      edits,
    ]),
  );
}

export function titleOf({ kind, changes }: AppliedEdit): string {
  return changes.length === 0 ? `${columnLabel(kind)}: no change` : firstFew(changes, 2);
}

/**
 * An edit means what it does only among the others: one that is repeated or taken away changes the whole. So an
 * approval is of the whole list, and any change by an agent opens all of it again.
 */
export async function authoredIn(each: Case): Promise<UnreviewedInput[]> {
  const { author: by, version, wasApproved } = each;
  if (!by) return [];
  const { applied } = await each.variant();
  return applied.map((edit) => ({
    kind: edit.kind,
    title: titleOf(edit),
    count: edit.changes.length,
    ...by,
    version,
    reopened: wasApproved,
  }));
}

export async function unreviewedOf(each: Case): Promise<UnreviewedInput[]> {
  return [...unreviewedIn(each.base), ...(isApproved(each.base, each.version) ? [] : await authoredIn(each))];
}

/** Each once, though scenarios share their base's. */
export async function unreviewedAmong(cases: readonly Case[]): Promise<UnreviewedInput[]> {
  const found = new Map<string, UnreviewedInput>();
  for (const each of cases)
    for (const input of await unreviewedOf(each)) found.set(JSON.stringify(input), input);
  return [...found.values()];
}

export async function requireApproved(lab: Lab, each: Case): Promise<void> {
  requireReviewed(lab, each.base, { id: each.id, unreviewed: await unreviewedOf(each) });
}

export interface Writing {
  name?: string;
  description?: string;
  plan?: string;
  edits?: ScenarioEdit[];
  method?: string;
}

/** A new scenario, or a copy of `from` with these changes. */
export async function createScenario(lab: Lab, base: Session, writing: Writing, from?: Case): Promise<Case> {
  const start =
    from ?? (await withBase(lab, requireUnowned(base), await baseScenario(lab, base, writing.plan)));
  const made = {
    ...(await rewritten(lab, start, writing)),
    wasApproved: false,
    created_at: new Date().toISOString(),
  };
  const session = await lab.workspace.update(base.id, (now) => {
    const count = SCENARIO_COUNT.of(now) + 1;
    const scenarios = requireRoom([...SCENARIOS.of(now), { ...made, id: `scn_${count}` }]);
    return { ...now, parts: { ...now.parts, [SCENARIOS.name]: scenarios, [SCENARIO_COUNT.name]: count } };
  });
  return withBase(lab, session, certain(SCENARIOS.of(session).at(-1)));
}

/** A caller that is refused for a review asks again with the same words, and must find the scenario that was reviewed. */
export async function findOrCreateScenario(
  lab: Lab,
  base: Session,
  writing: Writing & { edits: ScenarioEdit[] },
): Promise<Case> {
  const { plan } = await baseScenario(lab, base, writing.plan);
  const wanted = JSON.stringify([writing.name, plan, writing.edits]);
  const same = SCENARIOS.of(base).find(
    (each) => JSON.stringify([each.name, each.plan, each.edits]) === wanted,
  );
  return same ? withBase(lab, base, same) : createScenario(lab, base, writing);
}

export async function updateScenario(lab: Lab, before: Case, writing: Writing): Promise<Case> {
  requireScenario(before);
  const after = await rewritten(lab, before, writing);
  await SCENARIOS.change(lab.workspace, before.base.id, (all) => {
    const now = all.find(({ id }) => id === before.id);
    if (JSON.stringify(now?.edits) !== JSON.stringify(before.edits))
      throw new ThalwegError(
        'BUSY',
        `${before.name} has just been changed elsewhere.`,
        'Look at it again, and repeat the change.',
      );
    return requireRoom(all.map((each) => (each === now ? after : each)));
  });
  return caseOf(lab, await lab.workspace.session(before.base.id), before.id);
}

export async function deleteScenario({ workspace, runs }: Lab, each: Case): Promise<void> {
  requireScenario(each);
  const build = await workspace.owned(each.base.id, each.id);
  if (build) {
    await runs.stopOwn(build.id);
    await workspace.delete(build.id);
  }
  await SCENARIOS.change(workspace, each.base.id, (all) => all.filter(({ id }) => id !== each.id));
}

function requireScenario({ id }: Case): void {
  if (id === BASE_MODEL)
    throw new ThalwegError(
      'BAD_ARGUMENTS',
      'The base model never changes.',
      'Make a scenario of it (create_scenario).',
    );
}

/** Nothing is stored unless every edit can be made. */
async function rewritten(
  lab: Lab,
  before: Case,
  { name = before.name, description = before.description, edits = before.edits, method }: Writing,
): Promise<Scenario> {
  if (edits.length > LIMITS.editsInScenario)
    throw new ThalwegError(
      'TOO_LARGE',
      `A scenario may have ${LIMITS.editsInScenario} edits.`,
      'One edit can name many elements.',
    );
  const after = await withBase(
    lab,
    before.base,
    scenarioRecord.parse({ ...before, name, description, edits }),
  );
  await after.variant();
  if (after.version === before.version) return scenarioRecord.parse(after);
  const wasApproved = before.author !== null && isApproved(before.base, before.version);
  // A person's edit on top of an agent's does not review the agent's.
  const by = authorOf(lab, method) ?? (wasApproved ? null : before.author);
  return scenarioRecord.parse({ ...after, author: by, wasApproved: wasApproved || before.wasApproved });
}

function requireRoom(scenarios: Scenario[]): Scenario[] {
  if (scenarios.length <= LIMITS.scenarios && JSON.stringify(scenarios).length <= LIMITS.editCharacters)
    return scenarios;
  throw new ThalwegError(
    'TOO_LARGE',
    `A session may have ${LIMITS.scenarios} scenarios, with ${formatBytes(LIMITS.editCharacters)} of edits in all.`,
    'Delete some (delete_scenario).',
  );
}
