import { z } from 'zod';
import type { Environment } from '../agent/providers.ts';
import { ThalwegError, toFailure } from '../core/errors.ts';
import type { UnreviewedInput } from '../core/failure.ts';
import { lazy } from '../core/memo.ts';
import { nearestNames } from '../core/suggest.ts';
import type { WorkerHandle } from '../core/workers.ts';
import type { RasHost } from '../ras/run/host.ts';
import type { Engine } from '../swmm/engines/engine.ts';
import { SwmmSessions } from '../swmm/sessions.ts';
import { COMPANION_ACCESS, requireLevel, requireSight } from '../workspace/access.ts';
import type { Roots } from '../workspace/incoming.ts';
import { LinkedFiles } from '../workspace/linked.ts';
import { unreviewedIn } from '../workspace/review-gate.ts';
import { Runs } from '../workspace/runs.ts';
import type { Store } from '../workspace/store.ts';
import { Workspace } from '../workspace/workspace.ts';
import { auditedArguments } from './audit.ts';
import type { CallOptions, ToolEndpoint, ToolListing, ToolResult } from './endpoint.ts';
import { jsonSchema } from './json-schema.ts';
import { OPENING_TOOLS } from './opening.ts';
import { RESULT_TOOLS } from './results.ts';
import { RUNNING_TOOLS } from './running.ts';
import { SESSION_TOOLS } from './sessions.ts';
import type { Services, Tool } from './tool.ts';

const FIRST_TOOLS = { ...OPENING_TOOLS, ...RUNNING_TOOLS, ...RESULT_TOOLS, ...SESSION_TOOLS };
const FIRST_BY_NAME = new Map<string, Tool>(Object.entries(FIRST_TOOLS));
/** The start page needs none of the later tools, so their script is fetched when one is first called. */
const allTools = lazy(async () => {
  const { LATER_TOOLS } = await import('./later-tools.ts');
  return new Map<string, Tool>([...FIRST_BY_NAME, ...Object.entries(LATER_TOOLS)]);
});

type Tools = typeof FIRST_TOOLS & typeof import('./later-tools.ts').LATER_TOOLS;
export type ToolName = keyof Tools;
export type ToolInput<N extends ToolName> = z.input<Tools[N]['input']>;
export type ToolOutput<N extends ToolName> = z.output<Tools[N]['output']>;

const UNREVIEWED = {
  unreviewed_inputs: z
    .array(z.looseObject({}))
    .optional()
    .describe('What agents wrote into this model that no person has approved'),
};

const namedSessions = z.object({
  session_id: z.string().optional(),
  other_session_id: z.string().optional(),
});

/** Clients give up on a call after 60 s unless told otherwise. */
const WAIT_INSIDE_CLIENT_TIMEOUT = 50;

export interface Host {
  store: Store;
  engine: Engine;
  /** For a second run. */
  epaEngine: Engine;
  roots: Roots;
  rasHost: RasHost;
  startSqlWorker: () => WorkerHandle;
  startPressWorker: () => WorkerHandle;
  defaultWaitSeconds?: number;
  /** How many runs of scenarios and sweeps go at once. */
  cores: number;
  appUrl?: string;
  /** Where the built-in agent finds keys. */
  environment?: Environment;
}

/** The one way to do anything to a session: a button, an MCP call and a CLI call all end here. */
export class Registry implements ToolEndpoint {
  readonly services: Services;

  constructor({ store, cores, defaultWaitSeconds = WAIT_INSIDE_CLIENT_TIMEOUT, ...rest }: Host) {
    const workspace = new Workspace(store);
    const [swmm, runs] = [new SwmmSessions(workspace), new Runs(workspace, cores)];
    this.services = {
      workspace,
      swmm,
      runs,
      links: new LinkedFiles(workspace, rest.roots),
      defaultWaitSeconds,
      endpoint: this,
      ...rest,
    };
  }

  async list(): Promise<ToolListing[]> {
    return Array.from(await allTools(), ([name, { title, description, annotations, input, output }]) => ({
      name,
      title,
      description,
      annotations,
      inputSchema: jsonSchema(input, 'input'),
      outputSchema: jsonSchema(
        'session_id' in input.shape ? output.extend({ ...UNREVIEWED, ...output.shape }) : output,
        'output',
      ),
    }));
  }

  /** `roots` stands in for the host's during this call: the files that a person has just dropped. */
  async call(name: string, args: unknown, options: CallOptions & { roots?: Roots }): Promise<ToolResult> {
    const tool = FIRST_BY_NAME.get(name) ?? (await allTools()).get(name);
    if (!tool) {
      throw new ThalwegError(
        'UNKNOWN_TOOL',
        `There is no tool ${name.slice(0, 80)}.`,
        'Use one of the choices.',
        {
          choices: nearestNames(name, (await allTools()).keys(), Infinity),
        },
      );
    }
    const started = new Date();
    const log = async (sessionId: unknown, outcome: string): Promise<void> => {
      if (typeof sessionId !== 'string' || !(await workspace.has(sessionId))) return;
      const entry = {
        at: started.toISOString(),
        tool: name,
        caller: options.caller,
        arguments: await auditedArguments(args),
        outcome,
        changed: outcome === 'ok' && !tool.annotations.readOnlyHint && !tool.onlyExports,
        elapsed_ms: Date.now() - started.getTime(),
      };
      await workspace.store.appendAudit(sessionId, [entry]);
    };
    const { session_id: given, other_session_id: other } = namedSessions.safeParse(args).data ?? {};
    const { workspace } = this.services;
    const access = options.access ?? COMPANION_ACCESS;
    // Before anything is logged there: a session outside the grant is one that does not exist.
    for (const id of [given, other]) if (id) await requireSight(workspace, access, id);
    let result: ToolResult;
    try {
      requireLevel(access, name, tool.level ?? (tool.annotations.readOnlyHint ? 'read' : 'draft'));
      const context = { ...this.services, ...options, access, roots: options.roots ?? this.services.roots };
      result = await tool.run(checked(name, tool, args ?? {}), context);
      if (given !== undefined && !('unreviewed_inputs' in result)) {
        const unreviewed = await unreviewedInSessions(workspace, [result.session_id ?? given, other]);
        if (unreviewed.length > 0) result.unreviewed_inputs = unreviewed;
      }
    } catch (error) {
      const failure = toFailure(error);
      // The call's own failure says more than a failure to log it.
      await log(given, failure.code).catch(() => undefined);
      throw ThalwegError.from(failure);
    }
    await log(given || result.session_id, 'ok').catch((error: unknown) => {
      // No result leaves unlogged. An export must, since it is how a person gets out of a full disk.
      if (name !== 'export_session') throw ThalwegError.from(toFailure(error));
    });
    return result;
  }
}

/** Said here, once for every tool, so that no result can leave it out. */
async function unreviewedInSessions(workspace: Workspace, ids: unknown[]): Promise<UnreviewedInput[]> {
  const found: UnreviewedInput[] = [];
  for (const id of new Set(ids)) {
    // A session that cannot be read, or has just been deleted, gave no result that needs the warning.
    const session = typeof id === 'string' ? await workspace.session(id).catch(() => undefined) : undefined;
    if (session) found.push(...unreviewedIn(session));
  }
  return found;
}

function checked(name: string, tool: Tool, args: unknown): Record<string, unknown> {
  const parsed = tool.input.safeParse(args);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    ({ path, message }) => `${path.join('.') || 'arguments'}: ${message}`,
  );
  throw new ThalwegError(
    'BAD_ARGUMENTS',
    `${name} cannot take these arguments. ${faults.join('; ').slice(0, 1000)}.`,
    `It takes: ${Object.keys(tool.input.shape).join(', ')}.`,
  );
}
