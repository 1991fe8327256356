import type { StreamedFile } from '../core/bytes.ts';
import { ThalwegError, toFailure } from '../core/errors.ts';
import { LIMITS, requireSize } from '../core/limits.ts';
import { baseName, comparable, extensionOf, withoutExtension } from '../core/paths.ts';
import { chooseAmong, filesMatching, type Offer, readWhole } from '../workspace/incoming.ts';
import { type Author, withInput } from '../workspace/review-gate.ts';
import { fileWithRole, newRunId, type InputFile, type Run, type Session } from '../workspace/session.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { requireFinishedReport, requireMatchingResults } from './imported-results.ts';
import { requireSwmmModel } from './inp/diagnose.ts';
import { SwmmModel } from './inp/model.ts';
import { neededFiles } from './inp/side-files.ts';
import { SwmmReport } from './rpt/report.ts';
import type { SwmmSessions } from './sessions.ts';

interface ResultsPair {
  rpt: StreamedFile;
  out: StreamedFile;
}

/** Makes a session of a model with its side files, of an .rpt and .out pair, or of both. */
export async function openSwmm(
  sessions: SwmmSessions,
  offer: Offer,
  choice: string | undefined,
  caller: string,
): Promise<Session> {
  const { workspace } = sessions;
  const { inp, pair, lead } = await selectFiles(offer, choice);
  return workspace.create(async (id) => {
    const inputs: InputFile[] = [];
    if (inp) {
      const [name, bytes] = [baseName(inp.path), await readWhole(inp)];
      const model = new SwmmModel(bytes);
      requireSwmmModel(model, name);
      inputs.push({ ...(await workspace.save(id, name, bytes)), role: 'model' });
      await sessions.model({ id, inputs }, model);
      for (const { path } of neededFiles(model)) {
        const file = await sideFileFor(path, inp.path, offer);
        if (file) inputs.push(await storeSideFile(workspace, id, path, file));
      }
    }
    const runs = pair ? [await importResults(sessions, id, inputs, pair, caller)] : [];
    return { kind: 'swmm', name: baseName(lead.path), created_at: new Date().toISOString(), inputs, runs };
  });
}

/**
 * Supplies side files by their names, or one file for the path `reference` whatever its name. Returns those added.
 * One that an agent wrote out, or put in place of another, is for a person to review.
 */
export async function addSideFiles(
  sessions: SwmmSessions,
  session: Session,
  offer: Offer,
  { reference, author, isWritten }: { reference?: string; author: Author | null; isWritten: boolean },
): Promise<InputFile[]> {
  const needed = neededFiles(await sessions.requireModel(session)).map(({ path }) => path);
  const modelName = fileWithRole(session.inputs, 'model')?.name ?? '';
  const [only, ...others] = offer.files;
  const added: InputFile[] = [];
  for (const path of needed.filter((each) => reference === undefined || each === reference)) {
    const file =
      reference !== undefined && others.length === 0
        ? only
        : await sideFileFor(path, modelName, { files: offer.files });
    if (file) added.push(await storeSideFile(sessions.workspace, session.id, path, file));
  }
  if (added.length === 0) {
    throw new ThalwegError(
      'NOT_FOUND',
      needed.length === 0
        ? `${session.name} reads no other files.`
        : `That is not a file that ${session.name} reads.`,
      'The choices are the paths that it does read. To use a file of another name, give one as `reference`.',
      { choices: needed.slice(0, 100) },
    );
  }
  await sessions.workspace.update(session.id, (stored) =>
    added.reduce((now, file) => {
      const isNews = isWritten || now.inputs.some((each) => each.reference === file.reference);
      const about = { kind: 'side_file', title: `${file.name}, for ${file.reference ?? ''}`, count: 1 };
      return withInput(now, file, isNews ? author : null, about);
    }, stored),
  );
  return added;
}

/** Undefined where no file fits, or where several fit equally: the person then says which, by adding it. */
async function sideFileFor(
  reference: string,
  modelPath: string,
  offer: Offer,
): Promise<StreamedFile | undefined> {
  if (offer.nearby) return offer.nearby(reference);
  const matches = filesMatching(reference, modelPath, offer.files);
  return matches.length === 1 ? matches[0] : undefined;
}

async function storeSideFile(
  workspace: Workspace,
  id: string,
  reference: string,
  file: StreamedFile,
): Promise<InputFile> {
  requireSize(baseName(file.path), file.size, LIMITS.wholeFileBytes);
  return { ...(await workspace.save(id, baseName(file.path), file.stream())), role: 'side', reference };
}

async function selectFiles(
  offer: Offer,
  choice?: string,
): Promise<{ inp?: StreamedFile; pair?: ResultsPair; lead: StreamedFile }> {
  // macOS adds a "._" twin of each file to its zips.
  const files = offer.files.filter(({ path }) => !baseName(path).startsWith('._'));
  const having = (extension: string): StreamedFile[] =>
    files.filter(({ path }) => extensionOf(path) === extension);
  const leads =
    [having('inp'), having('rpt'), having('out'), files.length === 1 ? files : []].find(
      (list) => list.length > 0,
    ) ?? [];
  const lead = chooseAmong(leads, choice);
  const isResults = ['rpt', 'out'].includes(extensionOf(lead.path));

  const partner = async (extension: string): Promise<StreamedFile | undefined> => {
    const path = `${withoutExtension(lead.path)}.${extension}`;
    const offered = files.find((file) => comparable(file.path) === comparable(path));
    // A model that is opened by its own path is opened to be run; results beside it are left alone.
    if (offered ?? !isResults) return offered;
    const [only, ...others] = having(extension);
    return only && others.length === 0 && leads.length === 1 ? only : offer.nearby?.(baseName(path));
  };
  const [inp, rpt, out] = [
    isResults ? await partner('inp') : lead,
    await partner('rpt'),
    await partner('out'),
  ];
  if (rpt && out) return { inp, pair: { rpt, out }, lead: inp ?? lead };
  if (!isResults) return { inp, lead };
  throw new ThalwegError(
    'MISSING_FILE',
    `${baseName(lead.path)} is half of a run's results: its .${rpt ? 'out' : 'rpt'} file is missing.`,
    'Open the .rpt and the .out together, or open the .inp and run it.',
  );
}

/** Results that do not fit their model are kept as a failed run, so the model still opens and the cause shows. */
async function importResults(
  sessions: SwmmSessions,
  id: string,
  inputs: InputFile[],
  pair: ResultsPair,
  caller: string,
): Promise<Run> {
  const { workspace } = sessions;
  const now = new Date();
  const run: Run = {
    id: newRunId([], now),
    origin: 'imported',
    status: 'complete',
    engine: { name: 'SWMM', version: 'unknown' },
    caller,
    started_at: now.toISOString(),
    engine_seconds: null,
    inputs,
    substitutions: [],
    files: [],
    error: null,
  };
  try {
    const [rptName, rpt] = [baseName(pair.rpt.path), await readWhole(pair.rpt)];
    const report = new SwmmReport(rpt);
    requireFinishedReport(report, rptName);
    requireSize(baseName(pair.out.path), pair.out.size, LIMITS.resultsFileBytes);
    run.engine = report.engine ?? run.engine;
    run.files.push({ ...(await workspace.save(id, rptName, rpt)), role: 'report' });
    run.files.push({
      ...(await workspace.save(id, baseName(pair.out.path), pair.out.stream())),
      role: 'results',
    });
    requireMatchingResults((await sessions.load(id, run)).results);
    return run;
  } catch (error) {
    if (inputs.length === 0 || !(error instanceof ThalwegError)) throw error;
    return { ...run, status: 'failed', error: toFailure(error) };
  }
}
