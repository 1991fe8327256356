import { ThalwegError } from '../core/errors.ts';
import type { AgentEvent } from '../core/trace.ts';
import type { Access } from '../workspace/access.ts';

export type ToolResult = Record<string, unknown>;

export interface ToolAnnotations {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
}

/** A tool as clients see it, with JSON Schemas. */
export interface ToolListing {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: 'object'; [keyword: string]: unknown };
  outputSchema: { type: 'object'; [keyword: string]: unknown };
  annotations: ToolAnnotations;
}

export interface CallOptions {
  /** Who is calling, for the audit log. */
  caller: string;
  /** What the caller may do. Without it, all that a companion's client may. */
  access?: Access;
  /** Ends the call. With `cancelledByCaller()` as its reason it also stops the work that the call began. */
  signal?: AbortSignal;
  /** For the built-in agent's chat. */
  onEvent?: (event: AgentEvent) => void;
  onProgress?: (fraction: number, message: string) => void;
}

/** The registry, or a way to it: across a worker, or behind a person's consent. Failures are ThalwegErrors. */
export interface ToolEndpoint {
  list(): Promise<ToolListing[]>;
  call(name: string, args: unknown, options: CallOptions): Promise<ToolResult>;
}

export function cancelledByCaller(): ThalwegError {
  return new ThalwegError('CANCELLED', 'The caller cancelled the call.', 'Call again if it is still needed.');
}

/** False where the caller merely timed out or went away. */
export function wasCancelled(signal: AbortSignal | undefined): boolean {
  return signal?.reason instanceof ThalwegError && signal.reason.failure.code === 'CANCELLED';
}
