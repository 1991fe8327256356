import { z } from 'zod';
import { unreviewedInput, type UnreviewedInput } from '../core/failure.ts';
import { APPROVALS, author, unreviewedIn } from '../workspace/review-gate.ts';
import { fileWithRole, type Run, type Session } from '../workspace/session.ts';
import { scenarioEdit } from './edits.ts';
import { resultsOf } from './lifecycle.ts';
import { authoredIn, caseOf, SCENARIOS } from './scenario.ts';
import type { Lab } from './solver.ts';
import { isSameSource, requireResults, storedDigest } from './swmm/compare.ts';
import type { Digest } from './swmm/digest.ts';

export const REPORTED_SCENARIOS = 20;

/** All that a report says of a scenario, and all that is needed to run it again. */
const reportedScenario = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  edits: z.array(scenarioEdit),
  author: author.nullable(),
  approved_at: z.string().nullable(),
  unreviewed_inputs: z.array(unreviewedInput),
});

export const reportedScenarios = z.object({
  scenarios: z.array(reportedScenario).default([]),
  /** Of the model that the report is about. */
  unreviewed_inputs: z.array(unreviewedInput).default([]),
  /** Where that model is itself a scenario's build. */
  derived_from: z.object({ name: z.string(), sha256: z.string() }).nullable().default(null),
});
export type ReportedScenarios = z.infer<typeof reportedScenarios>;

export function unreviewedInReport({ unreviewed_inputs, scenarios }: ReportedScenarios): UnreviewedInput[] {
  return [...unreviewed_inputs, ...scenarios.flatMap((each) => each.unreviewed_inputs)];
}

/** Those that are named must have results. Of the rest, only those that do are taken. */
export async function scenariosToReport(
  lab: Lab,
  session: Session,
  run: Run,
  ids?: string[],
): Promise<ReportedScenarios & { digests: Digest[] }> {
  const [scenarios, digests]: [ReportedScenarios['scenarios'], Digest[]] = [[], []];
  for (const id of ids ?? SCENARIOS.of(session).map((each) => each.id)) {
    const each = await caseOf(lab, session, id);
    const found = await resultsOf(lab, each);
    if (scenarios.length === REPORTED_SCENARIOS || (!ids && !(found && isSameSource(found.run, run))))
      continue;
    digests.push(await storedDigest(lab, await requireResults(lab, each, run)));
    const approved_at = APPROVALS.of(session).find(({ version }) => version === each.version)?.at ?? null;
    scenarios.push(
      reportedScenario.parse({
        ...each,
        approved_at,
        unreviewed_inputs: approved_at ? [] : await authoredIn(each),
      }),
    );
  }
  const base =
    session.owner && fileWithRole((await lab.workspace.session(session.owner.session_id)).inputs, 'model');
  return {
    scenarios,
    digests,
    unreviewed_inputs: unreviewedIn(session),
    derived_from: base ? { name: base.name, sha256: base.sha256 } : null,
  };
}
