import { group } from 'd3';
import { lazy } from '../core/memo.ts';
import { formatNumber, sumOf } from '../core/numbers.ts';
import type { Table } from '../core/table.ts';
import { counted } from '../core/text.ts';
import { sqlTable, type SqlTable } from '../sql/catalog.ts';
import type { LoadedRun, SwmmSessions } from '../swmm/sessions.ts';
import { currentRun, type Run, type Session } from '../workspace/session.ts';
import { classify, classTable } from './classes.ts';
import { CONFIGURATION } from './configuration.ts';
import { criteriaFor, criteriaRegister } from './criteria.ts';
import { DECISIONS } from './findings/decisions.ts';
import { type FindingGroup, findingGroups, registerOf } from './findings/register.ts';
import type { Evidence } from './findings/rule.ts';
import { reconcile } from './reconciliation/reconcile.ts';
import { compareEngines, type SecondRun } from './reconciliation/second-run.ts';
import { CHECK_NAMES, CHECKS, screen, tally } from './screening/screening.ts';
import type { Verdict } from './screening/verdict.ts';

/** A model under review: what is known of it, and all that follows from that. Nothing here is stored. */
export interface Study extends Evidence {
  secondRun: SecondRun | null;
  groups(): FindingGroup[];
  /** What no finding can be expected of, and why. */
  unassessed(): string[];
}

export type RunStudy = Study & {
  [K in 'run' | 'loaded' | 'screening' | 'reconciliation']: NonNullable<Study[K]>;
};

/** With the results of the session's current run, where it has one. `stated` is an earlier run that those are taken for. */
export async function studyOf(swmm: SwmmSessions, session: Session, stated?: Run): Promise<Study> {
  const model = await swmm.requireModel(session);
  const run = currentRun(session) ?? null;
  const loaded = run && (await swmm.load(session.id, run));
  const settings = CONFIGURATION.of(session);
  const classes = classify(model, settings);
  const [screening, reconciliation] = loaded
    ? await Promise.all([
        screen(loaded, model, settings, classes, settings.calgary_enabled ?? true),
        reconcile(loaded.results),
      ])
    : [null, null];
  const evidence = {
    model,
    settings,
    criteria: criteriaFor(settings),
    classes,
    missingFiles: await swmm.missingFiles(session),
    run: stated ?? run,
    loaded,
    screening,
    reconciliation,
  };
  return {
    ...evidence,
    secondRun: loaded && (await secondRunOf(swmm, session, loaded)),
    groups: lazy(() => findingGroups(evidence, DECISIONS.of(session))),
    unassessed: () => unassessed(evidence),
  };
}

/** Null until the session's inputs have had a second run. */
export async function secondRunOf(
  swmm: SwmmSessions,
  session: Session,
  { results }: LoadedRun,
): Promise<SecondRun | null> {
  const run = currentRun(session, 'second');
  return run ? compareEngines(results, (await swmm.load(session.id, run)).results, run) : null;
}

/** Fails, with the cause, where the session has no results. */
export async function runStudyOf(
  swmm: SwmmSessions,
  sessionId: string,
): Promise<RunStudy & { session: Session }> {
  const { session } = await swmm.current(sessionId);
  return { ...((await studyOf(swmm, session)) as RunStudy), session };
}

function unassessed({ loaded, screening, settings }: Evidence): string[] {
  if (!loaded || !screening) return ['The model has not run, so only its input was reviewed.'];
  if (!loaded.results.integrity().hydraulic_conclusions_allowed)
    return ['The run is invalid, so no hydraulic result was judged.'];
  if (settings.calgary_enabled === false) return ['Criteria screening is switched off.'];
  return CHECK_NAMES.flatMap((name) => {
    const { title, judgements } = screening[name];
    const reasons = group(
      judgements.filter(({ verdict }) => verdict === 'not_assessed'),
      ({ basis }) => basis,
    );
    return Array.from(
      reasons,
      ([basis, { length }]) => `${title}, at ${counted(length, 'element')}: ${basis}`,
    );
  });
}

/** What a review adds to a session's SQL tables. */
export function reviewTables(study: () => Promise<Study>, hasRun: boolean): SqlTable[] {
  const table = (name: string, title: string, read: (of: RunStudy) => Table): SqlTable =>
    sqlTable(name, title, async () => read((await study()) as RunStudy));
  const ofRun = [
    ...CHECK_NAMES.map((name) =>
      table(
        `screening_${name}`,
        `Screening, in metric units: ${CHECKS[name].title}`,
        ({ screening }) => screening[name],
      ),
    ),
    table(
      'reconciliation_differences',
      'Peaks that differ between the series and the report',
      ({ reconciliation }) => reconciliation.differences,
    ),
    table(
      'reconciliation_continuity',
      'Water balances, worked out again',
      ({ reconciliation }) => reconciliation.continuity,
    ),
  ];
  return [
    table('findings', 'The findings register', (of) => registerOf(of.groups())),
    table('criteria_register', 'The criteria in force', ({ criteria }) => criteriaRegister(criteria)),
    table('element_classes', 'What each node and link is taken for', ({ model, classes }) =>
      classTable(model, classes),
    ),
    ...(hasRun ? ofRun : []),
  ];
}

/** The screening in one sentence. */
export function screeningStatus({ loaded, screening, settings }: RunStudy): string {
  if (!loaded.results.integrity().hydraulic_conclusions_allowed) return 'Withheld: the run is invalid.';
  if (settings.calgary_enabled === false) return 'Withheld: criteria screening is switched off.';
  const counts = tally(screening);
  const total = (verdict: Verdict): string => formatNumber(sumOf(counts, (row) => row[verdict]));
  return `Screening results: ${total('exceeds')} beyond a criterion, ${total('near_limit')} near a limit, ${total('review')} to be reviewed, ${total('within')} within the criteria and ${total('not_assessed')} not assessed.`;
}
