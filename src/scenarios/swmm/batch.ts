import { z } from 'zod';
import { sha256 } from '../../core/bytes.ts';
import { toFailure } from '../../core/errors.ts';
import { significant } from '../../core/numbers.ts';
import { unknownName } from '../../core/suggest.ts';
import { type Column, numeric, type Row } from '../../core/table.ts';
import { type FlowUnits, unitLabel } from '../../core/units.ts';
import { CONFIGURATION } from '../../review/configuration.ts';
import { sharpenedPeaks } from '../../review/screening/peaks.ts';
import { fold } from '../../swmm/inp/keywords.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
import { Part } from '../../workspace/part.ts';
import type { RunWork } from '../../workspace/runs.ts';
import type { Session } from '../../workspace/session.ts';
import type { ScenarioEdit } from '../edits.ts';
import { versionOf } from '../scenario.ts';
import type { Lab } from '../solver.ts';
import { digestOf, headline, trial } from './digest.ts';
import { WATCHED, WATCHED_NAMES } from './quantities.ts';

/** What is kept of one run of a batch. */
export const trialResult = z.object({
  summary: headline.optional(),
  /** The values that the caller watches, in its order. */
  watched: z.array(z.number().nullable()).default([]),
  error: z.string().optional(),
});
export type TrialResult = z.infer<typeof trialResult>;

/** By the hash of the base's files and the run's edits, so a result is used again for just as long as it is true. */
export const TRIALS = new Part('trials', z.record(z.string(), trialResult), {});

export const watchedValue = z.strictObject({
  element: z.string().max(255),
  quantity: z
    .enum(WATCHED_NAMES)
    .describe("Its peak or total, in the model's units. An outfall's release is its node_inflow"),
});
export type Watched = z.infer<typeof watchedValue>;

export function requireWatchable(model: SwmmModel, watched: readonly Watched[]): void {
  for (const { element, quantity } of watched) {
    const { kind } = WATCHED[quantity];
    const all: readonly { id: string }[] = (kind === 'link' ? model.links() : model.nodes()).all;
    if (!model.element({ kind, id: element }))
      throw unknownName(
        kind,
        element,
        all.map(({ id }) => id),
      );
  }
}

export function watchedColumn({ element, quantity }: Watched, flowUnits: FlowUnits): Column {
  const measure = WATCHED[quantity].quantity;
  return {
    key: `${element} ${quantity.replace(/^\w+?_/, '')}`,
    unit: measure ? unitLabel(measure, flowUnits) : undefined,
  };
}

/** Many runs of one base that keep summaries only. They are stored in a session of the batch's own, as each ends. */
export class Batch {
  private constructor(
    private readonly lab: Lab,
    private readonly base: Session,
    readonly session: Session,
    private readonly watched: readonly Watched[],
  ) {}

  static async open(lab: Lab, base: Session, key: string, watched: readonly Watched[]): Promise<Batch> {
    return new Batch(lab, base, await lab.workspace.own(base, key), watched);
  }

  /** Criteria and the engine are part of it, since the summary counts verdicts. */
  async keyOf(edits: readonly ScenarioEdit[]): Promise<string> {
    const { name, version } = this.lab.engine;
    return sha256(
      JSON.stringify([
        await versionOf(this.base, { edits: [...edits] }),
        CONFIGURATION.of(this.base),
        this.watched,
        name,
        version,
      ]),
    );
  }

  /** The whole batch is one run, which gives it progress, cancelling from any tab, and a mark where it was interrupted. */
  start(
    timeLimitSeconds: number,
    work: (run: Trials, progress: (fraction: number) => void) => Promise<void>,
  ): Promise<string> {
    const { lab, base, session } = this;
    const plan = {
      engine: { name: lab.engine.name, version: lab.engine.version },
      caller: lab.caller,
      inputs: [],
      substitutions: [],
      files: [],
    };
    return lab.runs.start(session.id, plan, timeLimitSeconds, async (signal, progress) => {
      const [source, done] = [
        await lab.swmm.source(base),
        TRIALS.of(await lab.workspace.session(session.id)),
      ];
      const failed = new AbortController();
      const pending: Promise<unknown>[] = [];
      const run: Trials = (edits, onProgress = () => undefined) => {
        const result = this.keyOf(edits).then(
          async (key) =>
            done[key] ?? this.run(key, source, edits, [AbortSignal.any([signal, failed.signal]), onProgress]),
        );
        pending.push(result);
        return result;
      };
      try {
        await work(run, progress);
      } finally {
        // No run may outlive its batch.
        failed.abort();
        await Promise.allSettled(pending);
      }
      return { files: [], engine_seconds: null, error: null };
    });
  }

  private async run(
    key: string,
    source: ModelSource,
    edits: readonly ScenarioEdit[],
    work: Parameters<RunWork>,
  ): Promise<TrialResult> {
    const result = await trial(this.lab, source, edits, work, async (loaded): Promise<TrialResult> => {
      const [{ headline: summary }, peaks] = [
        await digestOf(loaded, CONFIGURATION.of(this.base)),
        await sharpenedPeaks(loaded),
      ];
      const watched = this.watched.map(({ element, quantity }) => {
        const { kind, column } = WATCHED[quantity];
        const rows: Row[] = peaks[`${kind}s`];
        const value = numeric(
          rows.find((row) => fold(String(row[`${kind}_id`])) === fold(element))?.[column],
        );
        return value === null ? null : significant(value, 7);
      });
      return { summary, watched };
    }).catch((error: unknown) => {
      const { code, message } = toFailure(error);
      // A fault of this one model is its result. Anything else would be the same for the rest.
      if (work[0].aborted || !['BAD_EDIT', 'ENGINE_ERROR', 'INVALID_OPTION'].includes(code)) throw error;
      return { watched: [], error: message };
    });
    await TRIALS.change(this.lab.workspace, this.session.id, (all) => ({ ...all, [key]: result }));
    return result;
  }
}

export type Trials = (
  edits: readonly ScenarioEdit[],
  onProgress?: (fraction: number) => void,
) => Promise<TrialResult>;
