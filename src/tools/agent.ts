import { z } from 'zod';
import { checkedFigure, namedElement } from '../agent/evidence.ts';
import type { Toolbox } from '../agent/loop.ts';
import { type Destination, destinationOf, PROVIDER_NAMES } from '../agent/providers.ts';
import { ThalwegError, toFailure } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { traceEntry } from '../core/trace.ts';
import { COMPANION_ACCESS } from '../workspace/access.ts';
import type { AuditEntry, Session } from '../workspace/session.ts';
import type { ToolListing } from './endpoint.ts';
import { Grant } from './grant.ts';
import { groupsOf, TOOL_GROUPS } from './groups.ts';
import { anyCase, CREATES, orJson, tool, type ToolContext } from './tool.ts';

/** Files are opened by the app, and decisions and deletions are the person's. */
const NEVER_OFFERED = [
  'agent_analyze',
  'upload_model',
  'add_files',
  'attach_figure',
  'remove_figure',
  'decide_findings',
  'delete_scenario',
  'export_session',
  'ras_create_terrain',
];
const WITH_REPORTS = ['generate_report', 'set_report_details', 'set_report_configuration', 'close_session'];
/** These reach files by path, which a question about one session does not need. */
const BY_PATH = ['open_path', 'verify_package', 'ras_find_projects', 'read_hms_sections'];
/** These would write outside the workspace. */
const WITHHELD_ARGUMENTS = ['in_place', 'output_dir'];
/** The agent's steps are few, so it waits for a run instead of polling. */
const RUN_WAIT_SECONDS = 900;

const READ_SKILL = {
  name: 'read_skill',
  description: 'The playbook for a kind of job, with its QA gates and stop rules.',
  inputSchema: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
};

const text = (most: number): z.ZodDefault<z.ZodString> => z.string().trim().max(most).default('');

const question = z.strictObject({
  question: z.string().trim().min(1).max(20_000),
  provider: anyCase(z.enum(PROVIDER_NAMES).default('anthropic')),
  model: text(200).describe("By default the provider's usual one"),
  session_id: text(40),
  inp_content: text(LIMITS.inlineCharacters).describe('A SWMM model to open first, as text or base64'),
  api_key: text(1000).describe("By default the companion's, from its environment"),
  base_url: text(1000).describe('For the provider "local"'),
  allow_report: z
    .boolean()
    .default(false)
    .describe('Lets it set up and write reports and, on a companion, delete its session'),
  history: orJson(
    z.array(z.strictObject({ question: z.string().max(20_000), answer: z.string().max(40_000) })).max(20),
  ).default([]),
  tools: z.array(z.enum(TOOL_GROUPS)).optional().describe('Only these groups of tools'),
  max_steps: z.int().min(1).max(40).default(8).describe('From 1 to 40'),
  timeout_seconds: z.number().min(0.1).max(1800).default(120).describe('For each request to the provider'),
});
type Question = z.infer<typeof question>;

export const AGENT_TOOLS = {
  agent_analyze: tool({
    title: 'Ask the built-in agent',
    description:
      "Answers a question in plain words with a language model that calls these same tools, under the caller's own grant. The question and what " +
      'the tools return are sent to the provider. Each figure in the answer is matched to a tool result, or marked as unsupported.',
    annotations: { ...CREATES, openWorldHint: true },
    level: 'read',
    onlyExports: true,
    input: question,
    output: z.object({
      answer: z.string(),
      steps: z.number(),
      provider: z.string(),
      model: z.string(),
      session_id: z.string().optional(),
      tool_trace: z.array(traceEntry),
      figures: z.array(checkedFigure),
      unsupported_count: z.number(),
      elements: z.array(namedElement),
    }),
    async run(args, context) {
      const { workspace, signal = new AbortController().signal, onEvent, onProgress } = context;
      const destination = destinationOf(args, context.environment ?? {});
      if (args.inp_content && args.session_id)
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'The question is given two models.',
          'Give `session_id` or `inp_content`.',
        );
      const uploaded = args.inp_content
        ? await context.endpoint.call('upload_model', { inp_content: args.inp_content }, context)
        : undefined;
      const id = args.session_id || (uploaded?.session_id as string | undefined);
      const session = id === undefined ? undefined : await workspace.session(id);
      const touched = new Set(id === undefined ? [] : [id]);
      const { Conversation } = await import('../agent/loop.ts');
      const conversation = new Conversation(
        destination,
        await toolboxFor(args, context, destination, session, touched),
        {
          ...args,
          session,
          maxSteps: args.max_steps,
          timeoutSeconds: args.timeout_seconds,
          signal,
          onEvent(event) {
            onEvent?.(event);
            if ('entry' in event) onProgress?.(1 - 0.9 ** conversation.trace.length, event.entry.tool);
          },
        },
      );
      const { provider, model } = destination;
      const { trace: tool_trace } = conversation;
      const started = new Date();
      const log = (outcome: string, told: object): Promise<void> =>
        logAnswer(
          context,
          touched,
          started,
          outcome,
          conversation.withoutKey({ question: args.question, provider, model, ...told, tool_trace }),
        );

      const answered = await conversation.answer().catch(async (error: unknown) => {
        const failure = conversation.withoutKey(toFailure(error));
        await log(failure.code, { error: failure.message });
        throw ThalwegError.from({ ...failure, tool_trace });
      });
      await log('ok', { answer: answered.answer, figures: answered.figures });
      const unsupported_count = answered.figures.filter(({ supported }) => !supported).length;
      return {
        ...answered,
        steps: conversation.steps,
        provider,
        model,
        session_id: [...touched][0],
        tool_trace,
        unsupported_count,
      };
    },
  }),
};

/** The agent is one more client, with a grant that is never wider than its caller's. */
async function toolboxFor(
  args: Question,
  context: ToolContext,
  { model }: Destination,
  session: Session | undefined,
  touched: Set<string>,
): Promise<Toolbox> {
  const { endpoint, access, signal } = context;
  const grant = new Grant(endpoint, `${model} for ${context.caller}`, 'built-in agent');
  // Where no person has chosen its sessions, it gets the one that it is asked about.
  const isUnchosen = access === COMPANION_ACCESS;
  grant.allow({
    ...access,
    sessions: session && isUnchosen ? [session.id] : access.sessions && [...access.sessions, ...touched],
  });
  const forKind = session ? [session.kind, ...(session.kind === 'hms' ? [] : ['scenarios'])] : TOOL_GROUPS;
  const groups = (args.tools ?? TOOL_GROUPS).filter((group) => forKind.includes(group));
  const listed = (await endpoint.list()).filter(
    ({ name }) =>
      groupsOf(name).some((group) => groups.includes(group)) &&
      !NEVER_OFFERED.includes(name) &&
      (args.allow_report || !WITH_REPORTS.includes(name)) &&
      !(name === 'close_session' && !(session && isUnchosen)) &&
      !(session && BY_PATH.includes(name)),
  );
  const propertiesOf = ({ inputSchema }: ToolListing): object => inputSchema.properties as object;
  return {
    tools: [
      ...listed.map((each) => {
        const properties = Object.entries(propertiesOf(each)).filter(
          ([key]) => !WITHHELD_ARGUMENTS.includes(key),
        );
        return { ...each, inputSchema: { ...each.inputSchema, properties: Object.fromEntries(properties) } };
      }),
      READ_SKILL,
    ],
    async call(name, input) {
      const given = z.looseObject({}).safeParse(input).data ?? {};
      if (name === READ_SKILL.name)
        return { ...(await import('../agent/skills.ts')).skillNamed(String(given.name)) };
      const withheld = WITHHELD_ARGUMENTS.find((key) => given[key]);
      if (withheld) throw new ThalwegError('BAD_ARGUMENTS', `You may not use ${withheld}.`, 'Leave it out.');
      const waits = listed.some((each) => each.name === name && 'wait_seconds' in propertiesOf(each));
      const result = await grant.call(
        name,
        { ...(waits && { wait_seconds: RUN_WAIT_SECONDS }), ...given },
        { caller: grant.caller, signal },
      );
      for (const id of [given.session_id, given.other_session_id, result.session_id])
        if (typeof id === 'string') touched.add(id);
      return result;
    },
  };
}

/** The whole trace goes to the log of each session that it draws on. */
async function logAnswer(
  { workspace, caller }: ToolContext,
  touched: ReadonlySet<string>,
  started: Date,
  outcome: string,
  told: object,
): Promise<void> {
  const sessions = [...touched];
  const entry: AuditEntry = {
    at: started.toISOString(),
    tool: 'agent_answer',
    caller,
    arguments: JSON.stringify(told),
    outcome,
    changed: false,
    elapsed_ms: Date.now() - started.getTime(),
    sessions,
  };
  for (const id of sessions) if (await workspace.has(id)) await workspace.store.appendAudit(id, [entry]);
}
