import { z } from 'zod';

/** One tool call of the built-in agent. */
export const traceEntry = z.object({
  step: z.number(),
  tool: z.string(),
  arguments: z.unknown(),
  at: z.string(),
  elapsed_s: z.number(),
  outcome: z.string().describe('"ok", or the code of the error'),
  result_preview: z.string(),
});
export type TraceEntry = z.infer<typeof traceEntry>;

/** What a chat shows while an answer is made. Text starts afresh at each step. */
export type AgentEvent = { step: number; text: string } | { entry: TraceEntry; result: unknown };
