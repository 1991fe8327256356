import { ThalwegError } from '../core/errors.ts';
import { lazy } from '../core/memo.ts';
import type { ToolEndpoint } from './endpoint.ts';

export const TOOL_GROUPS = ['swmm', 'ras', 'hms', 'scenarios'] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

const FOR_ANY_MODEL = [
  'open_path',
  'list_sessions',
  'get_session',
  'get_audit_log',
  'export_session',
  'close_session',
  'agent_analyze',
];
const FOR_RUNS = ['add_files', 'cancel_run'];
const FOR_SCENARIOS =
  /_scenarios?$|^(start_simulation|get_run|get_run_status|list_runs|retry_run|get_hydrology_check|run_sweep|size_element)$/;

export function groupsOf(tool: string): readonly ToolGroup[] {
  if (FOR_ANY_MODEL.includes(tool)) return TOOL_GROUPS;
  if (FOR_RUNS.includes(tool)) return ['swmm', 'ras', 'scenarios'];
  if (FOR_SCENARIOS.test(tool)) return ['scenarios'];
  return [tool.startsWith('ras_') ? 'ras' : tool.includes('hms_') || tool === 'server_info' ? 'hms' : 'swmm'];
}

export interface ToolChoice {
  tools?: readonly ToolGroup[];
  /** `open_path` stays, since a model cannot be read without a session. It changes no file of the user's. */
  readOnly?: boolean;
}

/** Offers only the chosen tools. The rest cannot be called either. */
export function onlyChosen(
  endpoint: ToolEndpoint,
  { tools = TOOL_GROUPS, readOnly = false }: ToolChoice,
): ToolEndpoint {
  if (!readOnly && TOOL_GROUPS.every((group) => tools.includes(group))) return endpoint;
  const list = lazy(async () =>
    (await endpoint.list()).filter(
      ({ name, annotations }) =>
        groupsOf(name).some((group) => tools.includes(group)) &&
        (!readOnly || annotations.readOnlyHint || name === 'open_path'),
    ),
  );
  return {
    list,
    async call(name, args, options) {
      const choices = (await list()).map((each) => each.name);
      // The built-in agent gets no tool that its caller lacks.
      const narrowed = name === 'agent_analyze' ? { ...(args as object), tools } : args;
      if (choices.includes(name)) return endpoint.call(name, narrowed, options);
      throw new ThalwegError(
        'UNKNOWN_TOOL',
        `This server does not offer ${name.slice(0, 80)}.`,
        'Use one of the choices, or start it without --tools and --read-only.',
        { choices },
      );
    },
  };
}
