import { z } from 'zod';
import { randomHex } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import { RAS_RECORD } from '../ras/project.ts';
import { Part } from '../workspace/part.ts';
import { AUTHORED, BASE_MODEL, unreviewedIn } from '../workspace/review-gate.ts';
import { identityOf, type Run, type Session } from '../workspace/session.ts';
import { estimateOf, requireConfirmed } from './estimate.ts';
import { authoredIn, type Case, requireApproved, solverFor } from './scenario.ts';
import type { Lab } from './solver.ts';

export const computedStatus = z.enum([
  'created',
  'building',
  'built',
  'queued',
  'computing',
  'processing',
  'complete',
  'error',
  'cancelled',
]);
type ComputedStatus = z.infer<typeof computedStatus>;

/** Of a scenario's own session: which version it holds, and how many of its runs are of earlier ones. */
const BUILD = new Part(
  'build',
  z.object({
    version: z.string().nullable(),
    earlier_runs: z.number(),
    lease: z
      .string()
      .regex(/^[0-9a-f]+$/)
      .optional(),
  }),
  { version: null, earlier_runs: 0 },
);

export interface Standing {
  status: ComputedStatus;
  /** The session that holds its build and its runs. Every other tool works on it. */
  build: Session | undefined;
  isBuildValid: boolean;
  latest: Run | undefined;
  /** Those of the scenario as it now is. */
  validRuns: Run[];
  /** Whether the latest run is of the scenario as it now is. */
  isLatestValid: boolean;
}

export function statusOfRun({ status, live }: Run): ComputedStatus {
  if (live) return live.is_queued ? 'queued' : live.fraction >= 1 ? 'processing' : 'computing';
  return status === 'complete' || status === 'cancelled' ? status : 'error';
}

export async function standingOf({ workspace }: Lab, { id, base, version }: Case): Promise<Standing> {
  const build = id === BASE_MODEL ? base : await workspace.owned(base.id, id);
  const runs = build?.runs.filter(({ origin }) => origin !== 'second') ?? [];
  const latest = runs.at(-1);
  if (id === BASE_MODEL) {
    const validRuns = runs.filter(
      ({ inputs }) => base.kind !== 'swmm' || identityOf(inputs) === identityOf(base.inputs),
    );
    const isLatestValid = latest !== undefined && validRuns.includes(latest);
    return {
      status: latest ? statusOfRun(latest) : 'built',
      build,
      isBuildValid: true,
      latest,
      validRuns,
      isLatestValid,
    };
  }
  const built = BUILD.of(build ?? { parts: {} });
  const [isBuildValid, hasRun] = [built.version === version, (build?.runs.length ?? 0) > built.earlier_runs];
  const isBuilding = built.lease !== undefined && (await workspace.store.isLeased(built.lease));
  const status = isBuilding
    ? 'building'
    : latest && hasRun
      ? statusOfRun(latest)
      : isBuildValid
        ? 'built'
        : 'created';
  const validRuns = isBuildValid ? (build?.runs.slice(built.earlier_runs) ?? []) : [];
  return { status, build, isBuildValid, latest, validRuns, isLatestValid: validRuns.length > 0 };
}

/** Writes the edited model to the scenario's own session. The base is only read. */
export async function buildScenario(lab: Lab, each: Case, rebuild = false): Promise<Session> {
  await requireApproved(lab, each);
  const { workspace } = lab;
  const standing = await standingOf(lab, each);
  if (standing.build && (each.id === BASE_MODEL || (standing.isBuildValid && !rebuild)))
    return standing.build;
  const variant = await each.variant();
  const faults = await variant.faults();
  if (faults.length > 0)
    throw new ThalwegError(
      'INVALID_OPTION',
      `${each.name} cannot run. ${faults.slice(0, 3).join(' ')}`,
      'Mend that in the base model or with an edit.',
    );

  const [{ id }, lease] = [await workspace.own(each.base, each.id), randomHex(16)];
  const release = await workspace.store.lease(lease);
  try {
    await BUILD.change(workspace, id, (now) => ({ ...now, lease }));
    const inputs = [...variant.kept];
    for (const file of variant.kept) await workspace.copy(each.base.id, id, file);
    for (const { content, ...file } of variant.files)
      inputs.push({ ...file, ...(await workspace.save(id, file.name, content)) });
    const authored = [...unreviewedIn(each.base), ...(await authoredIn(each))];
    await workspace.update(id, (now) => {
      const live = now.runs.find((run) => run.live);
      // Two callers may build at once, and the slower must not undo the other's run.
      if (!rebuild && BUILD.of(now).version === each.version) return now;
      if (live)
        throw new ThalwegError(
          'RUN_IN_PROGRESS',
          `${each.name} is running as it was before.`,
          'Wait for that run, or stop it (cancel_run).',
          { run_id: live.id },
        );
      const parts = {
        ...now.parts,
        ...variant.parts,
        [AUTHORED.name]: authored,
        [BUILD.name]: { version: each.version, earlier_runs: now.runs.length },
      };
      return { ...now, name: `${each.base.name} · ${each.name}`, inputs, parts };
    });
  } finally {
    await release();
  }
  return workspace.session(id);
}

export interface Launch {
  confirm: boolean;
  time_limit_seconds: number;
}

/** Returns the run that is under way, where there is one. */
export async function startScenario(
  lab: Lab,
  each: Case,
  { confirm, time_limit_seconds }: Launch,
): Promise<{ session: string; run: string }> {
  await requireApproved(lab, each);
  const { build, isBuildValid, latest } = await standingOf(lab, each);
  if (!build || !isBuildValid)
    throw new ThalwegError(
      'NOT_BUILT',
      `${each.name} has ${build ? 'changed since it was built' : 'not been built'}.`,
      'Build it first (build_scenario).',
      { scenario_id: each.id },
    );
  if (latest?.live) return { session: build.id, run: latest.id };
  if (each.id === BASE_MODEL && build.kind === 'ras' && RAS_RECORD.of(build).copy_of === null)
    throw new ThalwegError(
      'BAD_ARGUMENTS',
      'An original HEC-RAS project is never computed in place.',
      'Run a scenario without edits instead.',
    );
  requireConfirmed(await estimateOf(lab, each), 1, confirm);
  return { session: build.id, run: await solverFor(build).start(lab, build, time_limit_seconds, each.plan) };
}

/** The finished run of the scenario as it now is. */
export async function resultsOf(lab: Lab, each: Case): Promise<{ build: Session; run: Run } | undefined> {
  const { build, validRuns } = await standingOf(lab, each);
  const run = validRuns.findLast(({ status }) => status === 'complete');
  return build && run && { build, run };
}
