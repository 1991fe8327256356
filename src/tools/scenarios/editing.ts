import { z } from 'zod';
import { unreviewedInput } from '../../core/failure.ts';
import { LIMITS } from '../../core/limits.ts';
import { pageOf } from '../../core/table.ts';
import { refusal } from '../../scenarios/bad-edit.ts';
import {
  briefOf,
  compact,
  describeScenario,
  scenarioBrief,
  scenarioSummary,
  type ScenarioSummary,
} from '../../scenarios/describe.ts';
import { briefEdit, EDIT_USAGE, flatEdit, readEdits } from '../../scenarios/edits.ts';
import { hydrologyFeature, hydrologyWarning } from '../../scenarios/hydrology.ts';
import {
  type Case,
  caseOf,
  createScenario,
  deleteScenario,
  scenarioIds,
  unreviewedOf,
  updateScenario,
  type Writing,
} from '../../scenarios/scenario.ts';
import { SWEEPS } from '../../scenarios/swmm/sweep.ts';
import { BASE_MODEL } from '../../workspace/review-gate.ts';
import { planName } from '../ras/context.ts';
import {
  authoredMethod,
  CREATES,
  DELETES,
  orJson,
  page,
  paging,
  READS,
  sessionId,
  tool,
  type ToolContext,
  unitsMap,
} from '../tool.ts';

export const scenarioId = z.string().max(40).describe(`Such as scn_1, or ${BASE_MODEL}`);
export const scenarioName = z.string().trim().min(1).max(100);
const description = z.string().max(2000).optional();
export const editList = orJson(z.array(briefEdit).max(LIMITS.editsInScenario)).describe(
  'As in create_scenario',
);
export const ofScenario = { session_id: sessionId, scenario_id: scenarioId };
const rewriting = {
  ...ofScenario,
  name: scenarioName.optional(),
  description,
  edits: editList.optional().describe('Replaces them all. As in create_scenario'),
  add_edits: editList.optional(),
  remove_edits: z.array(z.int().min(1)).optional().describe('By their place in the list, from 1'),
  authored_method: authoredMethod,
};

export async function openCase(
  context: ToolContext,
  { session_id, scenario_id }: { session_id: string; scenario_id: string },
): Promise<Case> {
  return caseOf(context, await context.workspace.session(session_id), scenario_id);
}

export async function summaryOf(context: ToolContext, each: Case): Promise<ScenarioSummary> {
  return compact(await describeScenario(context, each));
}

function writingOf(
  before: Case,
  { edits, add_edits = [], remove_edits = [], ...rest }: z.infer<z.ZodObject<typeof rewriting>>,
): Writing {
  const start = edits ? readEdits(edits) : before.edits;
  const beyond = remove_edits.find((place) => place > start.length);
  if (beyond !== undefined)
    throw refusal(
      `There is no edit ${beyond} to remove: ${before.name} has ${start.length}.`,
      'See its edits (get_scenario).',
    );
  const kept = start.filter((_, at) => !remove_edits.includes(at + 1));
  return {
    name: rest.name,
    description: rest.description,
    method: rest.authored_method,
    edits: [...kept, ...readEdits(add_edits)],
  };
}

export const SCENARIO_TOOLS = {
  create_scenario: tool({
    title: 'Create a scenario',
    description: `Makes a what-if case of a SWMM model or a HEC-RAS plan: a list of edits, applied in order. The base never changes. The edits are: ${EDIT_USAGE}. The last three are for HEC-RAS.`,
    annotations: CREATES,
    input: z.strictObject({
      session_id: sessionId,
      name: scenarioName,
      description,
      plan: planName,
      edits: orJson(z.array(flatEdit).max(LIMITS.editsInScenario)).default([]),
      authored_method: authoredMethod,
    }),
    output: scenarioSummary,
    async run({ session_id, edits, authored_method: method, ...rest }, context) {
      const base = await context.workspace.session(session_id);
      return summaryOf(
        context,
        await createScenario(context, base, { ...rest, method, edits: readEdits(edits) }),
      );
    },
  }),

  update_scenario: tool({
    title: 'Change a scenario',
    description:
      "Changes a scenario's name or edits. Other edits make its build and results out of date, and reopen its review.",
    annotations: CREATES,
    input: z.strictObject(rewriting),
    output: scenarioSummary,
    async run(args, context) {
      const before = await openCase(context, args);
      return summaryOf(context, await updateScenario(context, before, writingOf(before, args)));
    },
  }),

  clone_scenario: tool({
    title: 'Clone a scenario',
    description: 'Makes a new scenario from another, with any changes.',
    annotations: CREATES,
    input: z.strictObject(rewriting),
    output: scenarioSummary,
    async run(args, context) {
      const from = await openCase(context, args);
      const writing = { ...writingOf(from, args), name: args.name ?? `${from.name.slice(0, 90)} (copy)` };
      return summaryOf(context, await createScenario(context, from.base, writing, from));
    },
  }),

  delete_scenario: tool({
    title: 'Delete a scenario',
    description: 'Deletes a scenario for good, with its runs.',
    annotations: DELETES,
    level: 'launch',
    input: z.strictObject(ofScenario),
    output: z.object({ ...ofScenario, deleted: z.boolean() }),
    async run(args, context) {
      await deleteScenario(context, await openCase(context, args));
      return { ...args, deleted: true };
    },
  }),

  list_scenarios: tool({
    title: 'List scenarios',
    description: "A session's scenarios, the base first, and the ids of its sweeps.",
    annotations: READS,
    input: z.strictObject({ session_id: sessionId, ...paging(50) }),
    output: z.object({ ...page(scenarioBrief), sweep_ids: z.array(z.string()) }),
    async run({ session_id, offset, limit }, context) {
      const base = await context.workspace.session(session_id);
      const { rows, ...rest } = pageOf(scenarioIds(base), offset, limit);
      return {
        rows: await Promise.all(rows.map(async (id) => briefOf(context, await caseOf(context, base, id)))),
        ...rest,
        sweep_ids: SWEEPS.of(base).map(({ id }) => id),
      };
    },
  }),

  get_scenario: tool({
    title: 'Describe a scenario',
    description:
      'Where a scenario stands, in under 4 kB: its status, an estimate of its run, a check of its rain and inflows, and what awaits review. ' +
      'Without a scenario_id it is of the base model. Pass on `say_to_user`.',
    annotations: READS,
    input: z.strictObject({ ...ofScenario, scenario_id: scenarioId.default(BASE_MODEL) }),
    output: scenarioSummary,
    run: async (args, context) => summaryOf(context, await openCase(context, args)),
  }),

  get_hydrology_check: tool({
    title: 'Check rain and inflows',
    description:
      "The whole of get_scenario's hydrology_check, page by page, for a model with too many inputs to fit there.",
    annotations: READS,
    input: z.strictObject({ ...ofScenario, scenario_id: scenarioId.default(BASE_MODEL), ...paging(50) }),
    output: z.object({
      units: unitsMap,
      features: z.object(page(hydrologyFeature)),
      warnings: z.object(page(hydrologyWarning)),
      unreviewed_inputs: z.array(unreviewedInput),
    }),
    async run({ offset, limit, ...args }, context) {
      const each = await openCase(context, args);
      const { units, forcings, warnings } = await (await each.variant()).hydrology();
      const features = pageOf(
        forcings.map(({ feature }) => feature),
        offset,
        limit,
      );
      return {
        units,
        features,
        warnings: pageOf(warnings, offset, limit),
        unreviewed_inputs: await unreviewedOf(each),
      };
    },
  }),
};
