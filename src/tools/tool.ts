import { z } from 'zod';
import type { Environment } from '../agent/providers.ts';
import { LIMITS } from '../core/limits.ts';
import { type Page, pageOf, type Row, type Table, unitsOf } from '../core/table.ts';
import type { WorkerHandle } from '../core/workers.ts';
import type { RasHost } from '../ras/run/host.ts';
import type { Engine } from '../swmm/engines/engine.ts';
import type { Simulator } from '../swmm/simulate.ts';
import type { Access, Level } from '../workspace/access.ts';
import type { Roots } from '../workspace/incoming.ts';
import type { LinkedFiles } from '../workspace/linked.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { CallOptions, ToolAnnotations, ToolEndpoint } from './endpoint.ts';

/** What a host provides. */
export interface Services extends Simulator {
  workspace: Workspace;
  /** For a second run. */
  epaEngine: Engine;
  roots: Roots;
  links: LinkedFiles;
  rasHost: RasHost;
  startSqlWorker: () => WorkerHandle;
  startPressWorker: () => WorkerHandle;
  /** How long a call waits for a run unless it says otherwise. */
  defaultWaitSeconds: number;
  /** Where a person reviews this workspace's inputs. A companion's own has no page. */
  appUrl?: string;
  environment?: Environment;
  /** The registry itself, for the built-in agent to call. */
  endpoint: ToolEndpoint;
}

export type ToolContext = Services & CallOptions & { access: Access };

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  title: string;
  description: string;
  annotations: ToolAnnotations;
  /** It writes files from the session, and changes nothing that they would show. */
  onlyExports?: true;
  /** The grant that it takes, where that is not `read` for a tool that reads and `draft` for the rest. */
  level?: Level;
  input: Input;
  output: Output;
  run(args: z.output<Input>, context: ToolContext): Promise<z.output<Output>>;
}

export function tool<Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: Tool<Input, Output>,
): Tool<Input, Output> {
  return definition;
}

const hints = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };
export const CREATES: ToolAnnotations = hints;
export const READS: ToolAnnotations = { ...hints, readOnlyHint: true, idempotentHint: true };
export const SETTLES: ToolAnnotations = { ...hints, idempotentHint: true };
export const DELETES: ToolAnnotations = { ...hints, destructiveHint: true, idempotentHint: true };

export const sessionId = z.string().describe('From open_path, upload_model or list_sessions');

export const authoredMethod = z
  .string()
  .max(300)
  .optional()
  .describe('How you arrived at the values and from what source. The person reads it when reviewing');

export function paging(defaultLimit: number): {
  limit: z.ZodDefault<z.ZodInt>;
  offset: z.ZodDefault<z.ZodInt>;
} {
  return {
    limit: z.int().min(1).default(defaultLimit).describe(`Rows to return; ${LIMITS.pageRows} at most are`),
    offset: z.int().min(0).default(0).describe("Rows to skip: an earlier page's next_offset"),
  };
}

const pageFields = { row_count: z.number(), truncated: z.boolean(), next_offset: z.number().nullable() };

export function page<T extends z.ZodType>(row: T): typeof pageFields & { rows: z.ZodArray<T> } {
  return { rows: z.array(row), ...pageFields };
}

/** A word of a fixed list in any letter case. An empty string is the same as none. */
export function anyCase<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.toLowerCase() || undefined : value),
    schema,
  );
}

/** Some clients send an object as its JSON. Text that is not JSON is left for the schema to refuse. */
export function orJson<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => {
    try {
      return typeof value === 'string' ? (JSON.parse(value) as unknown) : value;
    } catch {
      return value;
    }
  }, schema);
}

export const unitsMap = z.record(z.string(), z.string());
/** A page of a table whose columns vary. */
export const tablePage = z.object({
  units: unitsMap,
  ...page(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullish())),
});

export function unitPage<R extends Row>(
  { columns, rows }: Pick<Table<R>, 'columns' | 'rows'>,
  offset: number,
  limit: number,
): Page<R> & { units: Record<string, string> } {
  return { units: unitsOf(columns), ...pageOf(rows, offset, limit) };
}
