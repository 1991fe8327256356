import { greatest } from 'd3';
import { z } from 'zod';
import { unreviewedInput } from '../core/failure.ts';
import { shortened, counted, encodeText, firstFew } from '../core/text.ts';
import { RAS_OUTCOMES } from '../ras/run/compute.ts';
import { isApproved, reviewUrl, unreviewedIn } from '../workspace/review-gate.ts';
import type { Run, Session } from '../workspace/session.ts';
import { estimate, estimateOf } from './estimate.ts';
import { anchorMismatch, hydrologyFeature, hydrologyWarning } from './hydrology.ts';
import { computedStatus, standingOf } from './lifecycle.ts';
import { type Case, titleOf, unreviewedOf } from './scenario.ts';
import type { Lab } from './solver.ts';

/** It is asked for again and again, and must not crowd an agent's context. */
const COMPACT_BYTES = 3800;

const hydrologyCheck = z.object({
  units: z.record(z.string(), z.string()),
  rain: z.object({ depth: z.number(), volume: z.number() }).optional().describe('Over all the subcatchments'),
  features: z.array(hydrologyFeature),
  feature_count: z.number(),
  warnings: z.array(hydrologyWarning),
  warning_count: z.number(),
});

export const scenarioBrief = z.object({
  scenario_id: z.string(),
  name: z.string(),
  computed_status: computedStatus,
  latest_run_id: z.string().nullable(),
  latest_run_is_valid: z.boolean().describe('False after any edit'),
  edit_count: z.number(),
  needs_review: z.boolean(),
});

export const scenarioSummary = scenarioBrief.extend({
  session_id: z.string(),
  description: z.string().optional(),
  plan: z.string().optional(),
  edits: z
    .array(z.string())
    .describe('What each does. Lists are cut to keep this under 4 kB; their counts are whole'),
  build_is_valid: z.boolean(),
  results_session_id: z
    .string()
    .optional()
    .describe("Every other tool reads this scenario's model and results under this id"),
  status_detail: z.string().optional(),
  messages: z.array(z.string()).describe("The latest run's errors and warnings"),
  estimate,
  hydrology_check: hydrologyCheck,
  inflow_anchor_mismatch: z
    .array(z.object({ id: z.string(), first_at: z.string() }))
    .nullable()
    .describe('The earliest and the latest, where inflows start apart'),
  unbound_series: z.array(z.string()).optional(),
  unreviewed_inputs: z.array(unreviewedInput),
  unreviewed_count: z.number(),
  review_url: z.string().optional(),
  say_to_user: z.string().optional(),
});
export type ScenarioSummary = z.infer<typeof scenarioSummary>;

export async function briefOf(lab: Lab, each: Case): Promise<z.infer<typeof scenarioBrief>> {
  const { status, latest, isLatestValid } = await standingOf(lab, each);
  const isPending = each.author !== null && each.edits.length > 0 && !isApproved(each.base, each.version);
  return {
    scenario_id: each.id,
    name: each.name,
    computed_status: status,
    latest_run_id: latest?.id ?? null,
    latest_run_is_valid: isLatestValid,
    edit_count: each.edits.length,
    needs_review: isPending || unreviewedIn(each.base).length > 0,
  };
}

export async function describeScenario(lab: Lab, each: Case): Promise<ScenarioSummary> {
  const [variant, { build, isBuildValid, latest, isLatestValid }] = [
    await each.variant(),
    await standingOf(lab, each),
  ];
  const [hydrology, unreviewed] = [await variant.hydrology(), await unreviewedOf(each)];
  const { units, rain, forcings, warnings, unbound = [] } = hydrology;
  const review_url = unreviewed.length > 0 ? reviewUrl(lab, each.base.id, each.id) : undefined;
  const said = [
    unreviewed.length > 0 &&
      (review_url
        ? 'An agent wrote inputs here. Please review them at the link.'
        : 'An agent wrote inputs here that nobody has reviewed. To review them, export the session and drop it on the Thalweg page.'),
    unbound.length > 0 &&
      `The model has ${counted(unbound.length, 'time series', 'time series')} that nothing uses (${firstFew(unbound)}). Was one meant to drive this run?`,
  ].filter(Boolean);
  return {
    session_id: each.base.id,
    ...(await briefOf(lab, each)),
    description: each.description || undefined,
    plan: each.plan,
    edits: variant.applied.map(titleOf),
    build_is_valid: isBuildValid,
    results_session_id: isBuildValid ? build?.id : undefined,
    ...(build && latest ? await runNotes(lab, build, latest, isLatestValid) : { messages: [] }),
    estimate: await estimateOf(lab, each),
    hydrology_check: {
      units,
      rain,
      features: forcings.map(({ feature }) => feature),
      feature_count: forcings.length,
      warnings,
      warning_count: warnings.length,
    },
    inflow_anchor_mismatch: anchorMismatch(hydrology),
    unbound_series: unbound.length > 0 ? unbound : undefined,
    unreviewed_inputs: unreviewed,
    unreviewed_count: unreviewed.length,
    review_url,
    say_to_user: said.join(' ') || undefined,
  };
}

export async function runNotes(
  { swmm }: Lab,
  build: Session,
  run: Run,
  isValid: boolean,
): Promise<{ status_detail: string; messages: string[] }> {
  const stale = isValid ? '' : 'It has been changed or built again since this run. ';
  if (run.live)
    return {
      status_detail:
        stale +
        (run.live.is_queued ? 'Waiting for a core.' : `${Math.floor(100 * run.live.fraction)} % done.`),
      messages: [],
    };
  if (run.error)
    return {
      status_detail: stale + run.error.message,
      messages: run.error.errors?.map(({ message }) => message) ?? [],
    };
  if (build.kind !== 'swmm')
    return {
      status_detail: `${stale}HEC-RAS has ended. See its run QA (ras_results_summary).`,
      messages: RAS_OUTCOMES.of(build)[run.id]?.data_errors ?? [],
    };
  const { results } = await swmm.load(build.id, run);
  const { status, reason } = results.integrity();
  return {
    status_detail: `${stale}The run is ${status}. ${reason}`,
    messages: results.warnings().map(({ message }) => message),
  };
}

/** Cuts the longest list, and at last the longest texts, until it fits. */
export function compact(summary: ScenarioSummary): ScenarioSummary {
  const sizeOf = (value: unknown): number => encodeText(JSON.stringify(value)).length;
  const cutTexts = (value: ScenarioSummary, length: number): ScenarioSummary =>
    JSON.parse(JSON.stringify(value), (key, each: unknown) =>
      typeof each === 'string' && !['review_url', 'version'].includes(key)
        ? shortened(each, length)
        : Array.isArray(each)
          ? (each as unknown[]).slice(0, 20)
          : each,
    ) as ScenarioSummary;
  const cut = cutTexts(summary, 300);
  const { features, warnings } = cut.hydrology_check;
  const lists: unknown[][] = [
    cut.edits,
    cut.messages,
    features,
    warnings,
    cut.unbound_series ?? [],
    cut.unreviewed_inputs,
  ];
  while (sizeOf(cut) > COMPACT_BYTES) {
    const longest = greatest(
      lists.filter(({ length }) => length > 1),
      sizeOf,
    );
    if (!longest) return cutTexts(cut, 60);
    longest.pop();
  }
  return cut;
}
