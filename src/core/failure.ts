import { z } from 'zod';
import { traceEntry } from './trace.ts';

/** Stable codes that clients may branch on. docs/tools.md says what each one means. */
const errorCode = z.enum([
  'ACCESS_NOT_GRANTED',
  'AGENT_LEVEL_INSUFFICIENT',
  'UNREVIEWED_INPUTS',
  'BAD_EDIT',
  'NOT_BUILT',
  'CONFIRMATION_REQUIRED',
  'BAD_ARGUMENTS',
  'UNKNOWN_TOOL',
  'SESSION_NOT_FOUND',
  'WRONG_KIND',
  'NOT_FOUND',
  'PATH_NOT_ALLOWED',
  'FILE_EXISTS',
  'TOO_LARGE',
  'EMPTY_FILE',
  'BINARY_FILE',
  'TRUNCATED_FILE',
  'EPANET_MODEL',
  'NOT_A_MODEL',
  'MODEL_AMBIGUOUS',
  'DAMAGED_FILE',
  'NEWER_FORMAT',
  'INVALID_OPTION',
  'MISSING_FILE',
  'ENGINE_ERROR',
  'ENGINE_CRASHED',
  'TIME_LIMIT',
  'CANCELLED',
  'INTERRUPTED',
  'RUN_IN_PROGRESS',
  'BUSY',
  'NOT_INSTALLED',
  'NO_RESULTS',
  'BAD_QUERY',
  'DSS_LINKED',
  'MISSING_KEY',
  'PROVIDER_ERROR',
  'STORAGE_FULL',
  'INTERNAL',
]);

/** A message that points into a model's input, so that a view can link to it. */
export const locatedMessage = z.object({
  code: z.string(),
  message: z.string(),
  element_type: z.string().nullable(),
  element_id: z.string().nullable(),
  line: z.number().nullable(),
  line_text: z.string().nullable(),
});

/** An input that an agent wrote and that no person has approved as it now stands. */
export const unreviewedInput = z.object({
  kind: z.string(),
  title: z.string(),
  count: z.number(),
  grant: z.string(),
  authored_method: z.string().nullable(),
  version: z.string(),
  reopened: z.boolean(),
});
export type UnreviewedInput = z.infer<typeof unreviewedInput>;

/** An error as it crosses a worker, a socket or storage. */
export const failure = z.object({
  code: errorCode,
  message: z.string(),
  next_step: z.string(),
  errors: z.array(locatedMessage).optional(),
  /** Faults in all, where `errors` holds only the first ones. */
  error_count: z.number().optional(),
  choices: z.array(z.string()).optional(),
  run_id: z.string().optional(),
  scenario_id: z.string().optional(),
  unreviewed_inputs: z.array(unreviewedInput).optional(),
  review_url: z.string().optional(),
  tool_trace: z.array(traceEntry).optional(),
});

export type LocatedMessage = z.infer<typeof locatedMessage>;
export type Failure = z.infer<typeof failure>;

/** Something in a file that could not be read, or that its own program would read otherwise than was meant. */
export const textProblem = z.object({
  file: z.string(),
  line: z.number().nullable(),
  code: z.string(),
  message: z.string(),
});
export type TextProblem = z.infer<typeof textProblem>;
