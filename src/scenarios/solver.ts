import { z } from 'zod';
import type { Bytes } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import type { Workload } from '../core/workload.ts';
import type { RasRunner } from '../ras/run/compute.ts';
import type { ElementRef } from '../swmm/elements.ts';
import type { Simulator } from '../swmm/simulate.ts';
import type { Caller } from '../workspace/review-gate.ts';
import type { InputFile, Session } from '../workspace/session.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { refusal } from './bad-edit.ts';
import type { ScenarioEdit } from './edits.ts';
import type { Hydrology } from './hydrology.ts';

export type Lab = Simulator & RasRunner & Caller & { workspace: Workspace };

/** What one edit did. */
export interface AppliedEdit {
  kind: ScenarioEdit['type'];
  /** A line for each value that changed. */
  changes: string[];
  touched: ElementRef[];
}

/** A base model with edits applied, in memory. */
export interface Variant {
  applied: AppliedEdit[];
  /** The inputs that differ from the base's, or are new. */
  files: (Omit<InputFile, 'sha256' | 'bytes'> & { content: Bytes })[];
  /** Those of the base's that go with them. */
  kept: InputFile[];
  /** What a build of it holds besides its files. */
  parts: Session['parts'];
  hydrology(): Promise<Hydrology>;
  workload(): Promise<Workload>;
  /** What is known to stop it from running. */
  faults(): Promise<string[]>;
}

/** All that the scenario lifecycle knows of a kind of model. Another engine joins by giving one of these. */
export interface Solver {
  /** Until a run on this machine has shown better. */
  secondsPerElementStep: number;
  /** Which of a project's plans a scenario is of. A model that has none gives undefined. */
  choosePlan(lab: Lab, base: Session, wanted?: string): Promise<string | undefined>;
  /** Fails, naming the edit, where one cannot be made. */
  vary(lab: Lab, base: Session, edits: readonly ScenarioEdit[], plan?: string): Promise<Variant>;
  /** Returns the run's id without waiting for it. */
  start(lab: Lab, build: Session, timeLimitSeconds: number, plan?: string): Promise<string>;
}

/** Says which edit a refusal is about. */
export function aboutEdit(at: number, { type }: ScenarioEdit, error: unknown): unknown {
  return error instanceof ThalwegError
    ? ThalwegError.from({
        ...error.failure,
        code: 'BAD_EDIT',
        message: `Edit ${at + 1} (${type}): ${error.message}`,
      })
    : error;
}

/** The edits as those of one kind of model. */
export function editsFor<T>(schema: z.ZodType<T>, kind: string, edits: readonly ScenarioEdit[]): T[] {
  return edits.map((edit, at) => {
    const own = schema.safeParse(edit);
    if (own.success) return own.data;
    throw aboutEdit(at, edit, refusal(`It is not an edit of a ${kind} model.`, 'Leave it out.'));
  });
}
