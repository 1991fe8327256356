import { z } from 'zod';
import { ThalwegError } from '../core/errors.ts';
import { failure } from '../core/failure.ts';

/** Raise this, and migrate in `parseSession`, whenever a stored session changes shape. */
export const SESSION_FORMAT = 1;

export const sessionKind = z.enum(['swmm', 'ras', 'hms']);
export const SESSION_ID = /^[0-9a-f]{12}$/;

/** The parts that an owned session has from its owner, so that a scenario is judged and reviewed as its base is. */
export const OWNERS_PARTS = ['configuration', 'details', 'approvals'];

/** Bytes that never change, stored under their hash. */
export const storedFile = z.object({
  name: z.string(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  bytes: z.number(),
});

/**
 * A file as it arrived. A side file stands for the path that the model spells `reference`. A file of a
 * HEC project has its path in the project's folder there.
 */
const inputFile = storedFile.extend({
  role: z.enum(['model', 'side', 'project']),
  reference: z.string().optional(),
});

/** What the engine read (`model`, `side`) and what it wrote. */
const runFile = storedFile.extend({ role: z.enum(['model', 'side', 'report', 'results', 'saved']) });

/** One way in which what the engine read differs from the file that arrived. */
export const substitution = z.object({
  kind: z.enum(['solver_option', 'default_option', 'reporting', 'file_path', 'text_form']),
  option: z.string(),
  line: z.number().nullable(),
  original_value: z.string().nullable(),
  effective_value: z.string(),
  units: z.string().nullable(),
  reason: z.string(),
});

export const engineIdentity = z.object({ name: z.string(), version: z.string() });
export const runProgress = z.object({ fraction: z.number(), seconds_left: z.number().nullable() });
export const runStatus = z.enum(['running', 'complete', 'failed', 'cancelled', 'interrupted']);

export const runOrigin = z.enum(['computed', 'imported', 'second']);

export const run = z.object({
  id: z.string(),
  /** Imported results came as an .rpt and .out pair and were computed elsewhere. A second run only checks another's. */
  origin: runOrigin,
  status: runStatus,
  engine: engineIdentity,
  caller: z.string(),
  started_at: z.string(),
  engine_seconds: z.number().nullable(),
  /** The session's inputs when the run began. Once they differ, its results are stale. */
  inputs: z.array(inputFile),
  substitutions: z.array(substitution),
  /** Elements or cells times steps, from which the time of later runs is estimated. */
  element_steps: z.number().optional(),
  files: z.array(runFile),
  error: failure.nullable(),
  /** Only while it runs: what other tabs and processes watch, and how they ask it to stop. */
  live: runProgress
    .extend({
      lease: z.string().regex(/^[0-9a-f]+$/),
      cancel_requested: z.boolean(),
      is_queued: z.boolean().optional(),
    })
    .optional(),
});

/** A file that is neither an input nor a run's: a figure, a report, an audit package. Oldest first. */
const attachment = storedFile.extend({ role: z.string(), added_at: z.string() });

const session = z.object({
  format: z.literal(SESSION_FORMAT),
  id: z.string().regex(SESSION_ID),
  kind: sessionKind,
  name: z.string(),
  created_at: z.string(),
  inputs: z.array(inputFile),
  runs: z.array(run),
  /** What people and agents add to the model, by name. Each `Part` knows its own shape. */
  parts: z.record(z.string(), z.unknown()).default({}),
  attachments: z.array(attachment).default([]),
  /** Set where it exists only for another session, as a scenario's build does. It is exported and deleted with that one. */
  owner: z.object({ session_id: z.string().regex(SESSION_ID), key: z.string() }).optional(),
  /** The sessions that it was made from. A grant for one of them covers it too. */
  lineage: z.array(z.string()).optional(),
});

export const auditEntry = z.object({
  at: z.string(),
  tool: z.string(),
  caller: z.string(),
  /** JSON, with long values replaced by their length and hash. */
  arguments: z.string(),
  /** "ok", or the error's code. */
  outcome: z.string(),
  /** False for a call that failed, or that only read or exported. */
  changed: z.boolean(),
  elapsed_ms: z.number(),
  /** Where it tells of several sessions. A grant must cover them all to see it. */
  sessions: z.array(z.string()).optional(),
});

export type StoredFile = z.infer<typeof storedFile>;
export type InputFile = z.infer<typeof inputFile>;
export type RunFile = z.infer<typeof runFile>;
export type Substitution = z.infer<typeof substitution>;
export type RunProgress = z.infer<typeof runProgress>;
export type Attachment = z.infer<typeof attachment>;
export type Run = z.infer<typeof run>;
export type Session = z.infer<typeof session>;
export type AuditEntry = z.infer<typeof auditEntry>;

export function parseSession(stored: unknown): Session {
  const { format = 0 } = z.object({ format: z.number() }).safeParse(stored).data ?? {};
  if (format > SESSION_FORMAT) {
    throw new ThalwegError(
      'NEWER_FORMAT',
      `A newer Thalweg saved this session, in format ${format}; this one reads format ${SESSION_FORMAT}.`,
      'Update Thalweg. The session is untouched.',
    );
  }
  const parsed = session.safeParse(stored);
  if (parsed.success) return parsed.data;
  throw new ThalwegError(
    'DAMAGED_FILE',
    `The session's record is damaged at ${parsed.error.issues[0]?.path.join('.') || 'its start'}.`,
    'Import the session from an export, or open its model again.',
  );
}

/** Every file that a session stores, once, under the first name that it has. */
export function filesOf({ inputs, runs, attachments }: Session): StoredFile[] {
  const distinct = new Map<string, StoredFile>();
  for (const file of [
    ...inputs,
    ...runs.flatMap((each) => [...each.inputs, ...each.files]),
    ...attachments,
  ]) {
    if (!distinct.has(file.sha256)) distinct.set(file.sha256, file);
  }
  return [...distinct.values()];
}

export function fileWithRole<F extends InputFile | RunFile>(
  files: readonly F[],
  role: F['role'],
): F | undefined {
  return files.find((file) => file.role === role);
}

/** The same for the same files in the same places. */
export function identityOf(inputs: readonly InputFile[]): string {
  return JSON.stringify(inputs.map(({ reference, sha256 }) => [reference, sha256]).sort());
}

/** The latest finished run of the session's inputs as they are now. */
export function currentRun({ inputs, runs }: Session, which: 'main' | 'second' = 'main'): Run | undefined {
  return runs.findLast(
    (each) =>
      each.status === 'complete' &&
      (each.origin === 'second') === (which === 'second') &&
      identityOf(each.inputs) === identityOf(inputs),
  );
}

/** A scenario's build changes only through its scenario. */
export function requireUnowned(session: Session): Session {
  if (!session.owner) return session;
  throw new ThalwegError(
    'WRONG_KIND',
    `This session holds ${session.owner.key} of session ${session.owner.session_id}, and cannot be changed by itself.`,
    'Change the scenario in that session (update_scenario).',
  );
}

/** The start as YYYYMMDDTHHMMSSZ, moved on a second at a time past ids that the session has. */
export function newRunId(runs: readonly Run[], now: Date): string {
  const id = now.toISOString().replace(/[-:]|\.\d+/g, '');
  return runs.some((each) => each.id === id) ? newRunId(runs, new Date(now.getTime() + 1000)) : id;
}

const KIND_NAMES: Record<Session['kind'], string> = { swmm: 'SWMM', ras: 'HEC-RAS', hms: 'HEC-HMS' };

export function requireKind(session: Session, kind: Session['kind']): Session {
  if (session.kind === kind) return session;
  throw new ThalwegError(
    'WRONG_KIND',
    `${session.name} is a ${KIND_NAMES[session.kind]} session, and this tool is for ${KIND_NAMES[kind]}.`,
    session.kind === 'swmm'
      ? 'Use the SWMM tools, starting with run_simulation.'
      : `Start with ${session.kind}_project_info.`,
  );
}
