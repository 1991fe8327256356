import { cross, greatest, sum } from 'd3';
import { z } from 'zod';
import { certain, ThalwegError } from '../../core/errors.ts';
import type { UnreviewedInput } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { plainColumns, type Row, type Table } from '../../core/table.ts';
import { columnsOf } from '../../swmm/summaries/columns.ts';
import { Part } from '../../workspace/part.ts';
import type { Session } from '../../workspace/session.ts';
import type { ScenarioEdit } from '../edits.ts';
import { estimateOf, requireConfirmed } from '../estimate.ts';
import type { Launch } from '../lifecycle.ts';
import { type Case, caseOf, requireApproved, scenarioIds, unreviewedAmong } from '../scenario.ts';
import type { Lab } from '../solver.ts';
import { Batch, requireWatchable, TRIALS, watchedColumn, watchedValue } from './batch.ts';
import { headline } from './digest.ts';

const sweepRecord = z.object({
  id: z.string(),
  storms: z.array(z.string()),
  alternatives: z.array(z.string()),
  watch: z.array(watchedValue),
});
export type Sweep = z.infer<typeof sweepRecord>;
export const SWEEPS = new Part('sweeps', z.array(sweepRecord), []);

interface Cell {
  storm: Case;
  alternative: Case;
  edits: ScenarioEdit[];
}

export function sweepNamed(base: Session, id: string): Sweep {
  const all = SWEEPS.of(base);
  const sweep = all.find((each) => each.id === id);
  if (sweep) return sweep;
  throw new ThalwegError(
    'NOT_FOUND',
    `${base.name} has no sweep ${id.slice(0, 40)}.`,
    'Use one of the choices.',
    { choices: all.map((each) => each.id) },
  );
}

/** The same sweep asked for again is the same sweep. */
export async function defineSweep(
  { workspace, swmm }: Lab,
  base: Session,
  wanted: Omit<Sweep, 'id'>,
): Promise<Sweep> {
  const count = wanted.storms.length * wanted.alternatives.length;
  if (count > LIMITS.sweepRuns)
    throw new ThalwegError(
      'TOO_LARGE',
      `That is ${count} runs, and a sweep may have ${LIMITS.sweepRuns}.`,
      'Split it.',
    );
  requireWatchable(await swmm.requireModel(base), wanted.watch);
  const isSame = ({ storms, alternatives, watch }: Sweep): boolean =>
    JSON.stringify([storms, alternatives, watch]) ===
    JSON.stringify([wanted.storms, wanted.alternatives, wanted.watch]);
  const all = await SWEEPS.change(workspace, base.id, (now) =>
    now.some(isSame) ? now : [...now, { ...wanted, id: `swp_${now.length + 1}` }],
  );
  return certain(all.find(isSame));
}

/** A scenario that has been deleted takes its runs with it. */
async function cellsOf(lab: Lab, base: Session, sweep: Sweep): Promise<{ cases: Case[]; cells: Cell[] }> {
  const known = new Set(scenarioIds(base));
  const casesOf = (ids: string[]): Promise<Case[]> =>
    Promise.all(ids.filter((id) => known.has(id)).map((id) => caseOf(lab, base, id)));
  const [storms, alternatives] = [await casesOf(sweep.storms), await casesOf(sweep.alternatives)];
  return {
    cases: [...storms, ...alternatives],
    cells: cross(storms, alternatives, (storm, alternative) => ({
      storm,
      alternative,
      edits: [...storm.edits, ...alternative.edits],
    })),
  };
}

export interface SweepState {
  session: Session;
  table: Table;
  done: number;
  unreviewed: UnreviewedInput[];
}

export async function sweepState(lab: Lab, base: Session, sweep: Sweep): Promise<SweepState> {
  const [{ cases, cells }, batch] = [
    await cellsOf(lab, base, sweep),
    await Batch.open(lab, base, sweep.id, sweep.watch),
  ];
  const { flowUnits } = (await lab.swmm.requireModel(base)).options();
  const [trials, watched] = [
    TRIALS.of(batch.session),
    sweep.watch.map((each) => watchedColumn(each, flowUnits)),
  ];
  const results = await Promise.all(cells.map(async ({ edits }) => trials[await batch.keyOf(edits)]));
  const rows = cells.map(({ storm, alternative }, at): Row => {
    const { summary, error, watched: values = [] } = results[at] ?? {};
    const { simulation_status = error ? 'error' : 'pending', ...rest } = summary ?? {};
    const own = Object.fromEntries(values.map((value, place) => [watched[place]?.key ?? '', value]));
    return {
      storm: storm.name,
      alternative: alternative.name,
      status: simulation_status,
      ...own,
      ...rest,
      ...(error && { error }),
    };
  });
  const columns = [
    ...plainColumns('storm alternative status'),
    ...watched,
    ...columnsOf(headline.omit({ simulation_status: true }), flowUnits),
    ...(rows.some(({ error }) => error) ? plainColumns('error') : []),
  ];
  return {
    session: batch.session,
    table: { name: sweep.id, title: `Sweep ${sweep.id}`, columns, rows },
    done: results.filter(Boolean).length,
    unreviewed: await unreviewedAmong(cases),
  };
}

/** Runs what has no result yet, which is also how a sweep resumes. */
export async function startSweep(
  lab: Lab,
  base: Session,
  sweep: Sweep,
  { confirm, time_limit_seconds }: Launch,
): Promise<string> {
  const [{ cases, cells }, batch] = [
    await cellsOf(lab, base, sweep),
    await Batch.open(lab, base, sweep.id, sweep.watch),
  ];
  const estimates = [];
  for (const each of cases) {
    await requireApproved(lab, each);
    estimates.push(await estimateOf(lab, each));
  }
  const left = cells.length - (await sweepState(lab, base, sweep)).done;
  requireConfirmed(
    greatest(estimates, ({ cpu_seconds }) => cpu_seconds) ?? { cpu_seconds: 0, result_bytes: 0 },
    left,
    confirm,
  );
  return batch.start(time_limit_seconds, async (run, progress) => {
    const fractions = cells.map(() => 0);
    const reach = (at: number, fraction: number): void => {
      fractions[at] = fraction;
      progress(sum(fractions) / cells.length);
    };
    await Promise.all(
      cells.map(({ edits }, at) => run(edits, (fraction) => reach(at, fraction)).then(() => reach(at, 1))),
    );
  });
}
