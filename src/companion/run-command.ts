import { open, realpath, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Bytes } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import { comparable, withoutExtension } from '../core/paths.ts';
import type { Engine } from '../swmm/engines/engine.ts';
import { knownDifferences } from '../swmm/engines/epa/identity.ts';
import { executionCopy } from '../swmm/execution/copy.ts';
import { requireSwmmModel, truncationNotice } from '../swmm/inp/diagnose.ts';
import { SwmmModel } from '../swmm/inp/model.ts';
import { neededFiles } from '../swmm/inp/side-files.ts';
import { assessIntegrity } from '../swmm/integrity.ts';
import { engineFailure } from '../swmm/locate.ts';
import { SwmmReport } from '../swmm/rpt/report.ts';
import { readWhole } from '../workspace/incoming.ts';
import { ifExists } from './disk-files.ts';
import { fileNear } from './disk-roots.ts';

export interface RunRequest {
  inp: string;
  rpt?: string;
  out?: string;
  engine: Engine;
  cores: number;
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

/** `thalweg run`: as runswmm, files in and files out, with no session. Returns the lines to print. */
export async function runModel({
  inp,
  engine,
  cores,
  signal,
  onProgress,
  ...named
}: RunRequest): Promise<string[]> {
  const rpt = named.rpt ?? `${withoutExtension(inp)}.rpt`;
  const out = named.rpt === undefined ? `${withoutExtension(inp)}.out` : named.out;
  const { model, sideFiles, inputs } = await readModel(inp);
  const { job, substitutions } = executionCopy(model, basename(inp), sideFiles, 'as_modelled');
  const written = new Set<string>();
  const claim = async (path: string): Promise<string> => {
    const folder = await ifExists(realpath(dirname(path)));
    if (folder === undefined)
      throw new ThalwegError('NOT_FOUND', `There is no folder ${dirname(path)}.`, 'Create it first.');
    const real = comparable((await ifExists(realpath(path))) ?? join(folder, basename(path)));
    // `thalweg run *.inp` would otherwise write the first model's report over the second model.
    const isModel = /\.inp$/i.test(path);
    if (isModel || inputs.has(real) || written.has(real)) {
      throw new ThalwegError(
        'FILE_EXISTS',
        isModel
          ? `${path} is named as a model, so no result is written to it.`
          : `${path} is another file of this run and would be overwritten.`,
        'Run one model at a time, and give its results names of their own.',
      );
    }
    written.add(real);
    return path;
  };

  await claim(rpt);
  const series = out === undefined ? undefined : await open(await claim(out), 'w');
  let isWhole = false;
  try {
    const outcome = await engine.run(
      { ...job, binaryResults: series !== undefined, hasSpareCore: cores > 1 },
      async ({ fraction, results }) => {
        onProgress(fraction);
        await series?.appendFile(results);
      },
      signal,
    );
    await writeFile(rpt, outcome.report);
    if (outcome.errorCode !== 0) throw engineFailure(outcome, model, sideFiles);
    isWhole = true;
    // Beside the report, wherever the model would have them: a model does not get to write elsewhere.
    const saved = outcome.savedFiles.map(({ name, bytes }) => ({ path: join(dirname(rpt), name), bytes }));
    for (const { path, bytes } of saved) await writeFile(await claim(path), bytes);

    const integrity = assessIntegrity(new SwmmReport(outcome.report));
    return [
      `${engine.name} ${engine.version} ran ${inp} in ${outcome.seconds.toFixed(2)} s.`,
      ...substitutions.map(
        ({ option, original_value, effective_value }) =>
          `  ${option}: ${original_value === null ? '' : `${original_value} -> `}${effective_value}`,
      ),
      `Integrity: ${integrity.status}. ${integrity.reason}`,
      ...[truncationNotice(model) ?? []].flat(),
      ...knownDifferences(model, engine),
      `Wrote ${[rpt, out ?? [], saved.map(({ path }) => path)].flat().join(', ')}.`,
    ];
  } finally {
    await series?.close();
    if (out !== undefined && !isWhole) await rm(out, { force: true });
  }
}

async function readModel(
  inp: string,
): Promise<{ model: SwmmModel; sideFiles: Map<string, Bytes>; inputs: Set<string> }> {
  const inputs = new Set<string>();
  // A person runs their own model here, so its files may be anywhere that they can read.
  const noted = (real: string): boolean => inputs.add(comparable(real)).size > 0;
  const file = await fileNear(dirname(inp), basename(inp), noted);
  if (!file) throw new ThalwegError('NOT_FOUND', `There is no file ${inp}.`, 'Check the path.');
  const model = new SwmmModel(await readWhole(file));
  requireSwmmModel(model, basename(inp));
  const sideFiles = new Map<string, Bytes>();
  for (const { path } of neededFiles(model)) {
    const sideFile = await fileNear(dirname(inp), path, noted);
    if (sideFile) sideFiles.set(path, await readWhole(sideFile));
  }
  return { model, sideFiles, inputs };
}
