import type { Bytes } from '../core/bytes.ts';
import { certain, ThalwegError } from '../core/errors.ts';
import { RecentLoads } from '../core/memo.ts';
import {
  currentRun,
  fileWithRole,
  type InputFile,
  requireKind,
  type Run,
  type RunFile,
  type Session,
} from '../workspace/session.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { SwmmModel } from './inp/model.ts';
import { neededFiles, type FileReference } from './inp/side-files.ts';
import { SwmmOutput } from './out/output.ts';
import { SwmmResults } from './results.ts';
import { SwmmReport } from './rpt/report.ts';
import { summariesOf, type Summaries } from './summaries/summaries.ts';

/** Enough for a person who compares a few models; a large one holds some hundreds of megabytes. */
const KEPT_IN_MEMORY = 3;

export interface LoadedRun {
  results: SwmmResults;
  summaries: Summaries;
}

/** All that a run needs. Side files go by the paths that the model spells. */
export interface ModelSource {
  name: string;
  model: SwmmModel;
  sideFiles: ReadonlyMap<string, Bytes>;
}

/** Reads the models and results of stored sessions. Nothing derived is stored, so a better reader helps old runs too. */
export class SwmmSessions {
  private readonly models = new RecentLoads<SwmmModel>(KEPT_IN_MEMORY);
  private readonly runs = new RecentLoads<LoadedRun>(KEPT_IN_MEMORY);

  constructor(readonly workspace: Workspace) {}

  /** Null for a session of results alone. `read` is the model where the caller has just read it. */
  async model(
    { id, inputs }: { id: string; inputs: InputFile[] },
    read?: SwmmModel,
  ): Promise<SwmmModel | null> {
    const file = fileWithRole(inputs, 'model');
    if (!file) return null;
    return this.models.get(
      file.sha256,
      async () => read ?? new SwmmModel(await this.workspace.bytes(id, file)),
    );
  }

  async requireModel(session: Session): Promise<SwmmModel> {
    const model = await this.model(requireKind(session, 'swmm'));
    if (model) return model;
    throw new ThalwegError(
      'NOT_A_MODEL',
      `${session.name} was opened without its model.`,
      'Open the .inp file together with its .rpt and .out.',
    );
  }

  async source(session: Session): Promise<ModelSource> {
    const model = await this.requireModel(session);
    const sideFiles = new Map<string, Bytes>();
    for (const file of session.inputs) {
      if (file.reference !== undefined)
        sideFiles.set(file.reference, await this.workspace.bytes(session.id, file));
    }
    return { name: certain(fileWithRole(session.inputs, 'model')).name, model, sideFiles };
  }

  async missingFiles(session: Session): Promise<FileReference[]> {
    const model = await this.model(session);
    if (!model) return [];
    return neededFiles(model).filter(
      ({ path }) => !session.inputs.some(({ reference }) => reference === path),
    );
  }

  load(sessionId: string, { inputs, files }: { inputs: InputFile[]; files: RunFile[] }): Promise<LoadedRun> {
    const key = [sessionId, ...files.map(({ sha256 }) => sha256)].join();
    return this.runs.get(key, async () =>
      this.read(sessionId, await this.model({ id: sessionId, inputs }), files),
    );
  }

  /** As `load`, but nothing is kept. */
  async read(id: string, model: SwmmModel | null, files: RunFile[]): Promise<LoadedRun> {
    const [rpt, out] = [fileWithRole(files, 'report'), fileWithRole(files, 'results')];
    if (!rpt || !out)
      throw new ThalwegError(
        'DAMAGED_FILE',
        "The session's record names no report or no results for this run.",
        'Run the model again.',
      );
    // Names must decode alike in all three files.
    const encoding = model?.document.encoding;
    const report = new SwmmReport(await this.workspace.bytes(id, rpt), encoding);
    const output = await SwmmOutput.open(await this.workspace.source(id, out), out.name, encoding);
    const results = new SwmmResults(model, report, output);
    return { results, summaries: summariesOf(results) };
  }

  /** The results of the session's inputs as they are now. */
  async current(sessionId: string): Promise<LoadedRun & { session: Session; run: Run }> {
    const session = requireKind(await this.workspace.session(sessionId), 'swmm');
    const run = currentRun(session);
    if (run) return { session, run, ...(await this.load(sessionId, run)) };
    const last = session.runs.at(-1);
    if (last?.live) {
      throw new ThalwegError(
        'RUN_IN_PROGRESS',
        `${session.name} is still running: ${Math.round(100 * last.live.fraction)} % done.`,
        'Wait for it: call run_simulation with this run_id.',
        { run_id: last.id },
      );
    }
    throw new ThalwegError(
      'NO_RESULTS',
      `${session.name} has no results yet. ${last?.error?.message ?? ''}`.trim(),
      'Run it first (run_simulation).',
    );
  }
}
