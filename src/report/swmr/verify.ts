import { z } from 'zod';
import { version } from '../../../package.json';
import { sha256 } from '../../core/bytes.ts';
import type { Failure } from '../../core/failure.ts';
import { shortened, counted, decodeText, Lines } from '../../core/text.ts';
import { type RunStudy, studyOf } from '../../review/study.ts';
import { digestOf, trial } from '../../scenarios/swmm/digest.ts';
import type { Simulator } from '../../swmm/simulate.ts';
import { type FileFault, hashFaults, MANIFEST, readManifest } from '../../workspace/manifest.ts';
import {
  auditEntry,
  currentRun,
  fileWithRole,
  run,
  type Run,
  type Session,
} from '../../workspace/session.ts';
import { withoutClock } from './chapters/appendices.ts';
import { reportRequest } from './details.ts';
import { modelPaths, RECORDS } from './layout.ts';
import { Packaged } from './open-package.ts';
import { withPress } from '../press.ts';
import { manifestFacts, packageFiles, type PackageSource } from './package.ts';
import type { Verification } from './verification.ts';

const LISTED = 100;

/**
 * Hashes show only that a package agrees with its own manifest, which anyone can rewrite. So the whole package is
 * made again from a new run of its model, and compared file by file. `rerun` is that run, or why there is none.
 */
export async function verifyPackage(
  context: Pick<PackageSource, 'workspace' | 'startSqlWorker' | 'signal'> &
    Parameters<typeof withPress>[0] &
    Simulator,
  opened: Session,
  rerun: Run | Failure,
): Promise<Verification> {
  const { workspace, swmm, startSqlWorker, signal } = context;
  const packaged = new Packaged(workspace, opened);
  const manifest = readManifest(await packaged.bytes(MANIFEST));
  const stated = await packaged.record(RECORDS.run, run);
  const faults = hashFaults(manifest, packaged.files);
  const differences: FileFault[] = [];
  if ('code' in rerun) differences.push({ file: opened.name, fault: `It does not run: ${rerun.message}` });
  else {
    const second =
      packaged.files.some(({ name }) => name === RECORDS.secondRun) && currentRun(opened, 'second');
    const session = { ...opened, runs: second ? [rerun, second] : [rerun], parts: await packaged.parts() };
    const study = (await studyOf(swmm, session, stated)) as RunStudy;
    const [request, audit] = await Promise.all([
      packaged.record(RECORDS.request, reportRequest),
      packaged.record(RECORDS.audit, z.array(auditEntry)),
    ]);
    const source = await swmm.source(session);
    const digests = await Promise.all(
      request.scenarios.map(({ edits }) =>
        trial(context, source, edits, [signal, () => undefined], (loaded) =>
          digestOf(loaded, study.settings),
        ),
      ),
    );
    const files = await withPress(context, async (press) => {
      const made = await packageFiles({
        press,
        digests,
        swmm,
        workspace,
        session,
        study,
        computed: rerun,
        request,
        audit,
        startSqlWorker,
        signal,
      });
      return new Map([
        [made.documentPath, await made.writeDocument()],
        ...made.files,
        ...(await made.laterFiles()),
      ]);
    });
    for (const [path, bytes] of files) {
      const theirs = packaged.files.find(({ name }) => name === path);
      if (theirs?.sha256 === (await sha256(bytes))) continue;
      const fault = theirs
        ? firstDifference(path, await packaged.bytes(path), bytes)
        : 'The package lacks it.';
      if (fault) differences.push({ file: path, fault });
    }
    differences.push(
      ...packaged.files.flatMap(({ name }) =>
        files.has(name) || name === MANIFEST ? [] : { file: name, fault: 'It is not made again.' },
      ),
    );
    differences.push(...identityFaults(stated, rerun, packaged));
    const about = manifestFacts(study, request);
    if (Object.entries(about).some(([key, value]) => JSON.stringify(manifest[key]) !== JSON.stringify(value)))
      differences.push({ file: MANIFEST, fault: 'What it says of the run is not what the run gives.' });
  }
  const isSameVersion = manifest.generator.version === version;
  const areNumbersSame = !differences.some(
    ({ file }) => !/\.(docx|png|svg|sqlite)$|^(figures|metadata)\//.test(file),
  );
  const verdict =
    faults.length > 0
      ? 'altered'
      : differences.length === 0
        ? 'reproduced'
        : !isSameVersion && areNumbersSame
          ? 'numbers_reproduced'
          : 'not_reproduced';
  const engines =
    'code' in rerun || JSON.stringify(rerun.engine) === JSON.stringify(stated.engine)
      ? ''
      : ` It was made with ${stated.engine.name} ${stated.engine.version} and run here with ${rerun.engine.name} ${rerun.engine.version}, which may account for that.`;
  const summaries = {
    reproduced: `All ${manifest.files.length} files match their hashes, and a new run of the model gives the same results, tables, figures and document.`,
    numbers_reproduced: `All files match their hashes, and a new run gives the same results and tables. Thalweg ${manifest.generator.version} wrote the document, so this version cannot confirm it: check it against the tables.`,
    not_reproduced: `All files match their hashes, but a new run of the model differs in ${counted(differences.length, 'file')}.${engines}`,
    altered: `The package was changed after it was made: the manifest disagrees on ${counted(faults.length, 'file')}.`,
  };
  return {
    verdict,
    summary: summaries[verdict],
    files_checked: manifest.files.length,
    hash_faults: faults.slice(0, LISTED),
    differences: differences.slice(0, LISTED),
    stated_engine: stated.engine,
    verified_at: new Date().toISOString(),
  };
}

/** The document prints the run as its record states it, so the record must be true of the files and of the new run. */
function identityFaults(stated: Run, rerun: Run, packaged: Packaged): FileFault[] {
  const { inputs, files } = modelPaths(stated);
  const misnamed = [...inputs, ...files].filter(
    ([path, file]) => packaged.files.find(({ name }) => name === path)?.sha256 !== file.sha256,
  );
  const results = (of: Run): string | undefined => fileWithRole(of.files, 'results')?.sha256;
  const same = (key: 'engine' | 'substitutions' | 'origin'): boolean =>
    JSON.stringify(stated[key]) === JSON.stringify(rerun[key]);
  return [
    ...misnamed.map(([file]) => ({
      file,
      fault: 'It is not the file that the report names by its SHA-256.',
    })),
    ...(results(stated) === results(rerun)
      ? []
      : [{ file: 'binary results', fault: 'Their SHA-256 is not the one stated.' }]),
    ...(same('engine') && same('substitutions') && same('origin')
      ? []
      : [{ file: 'run record', fault: 'Its engine or substitutions are not those of the new run.' }]),
  ];
}

/** Null for an engine's report that differs only in its clock times. */
function firstDifference(path: string, theirs: Uint8Array, ours: Uint8Array): string | null {
  if (!/\.(csv|json|rpt|inp)$/i.test(path)) return 'It differs.';
  const [given = [], made = []] = [theirs, ours].map((bytes) => withoutClock(new Lines(decodeText(bytes))));
  const at = Array.from({ length: Math.max(given.length, made.length) }).findIndex(
    (_, line) => given[line] !== made[line],
  );
  if (at < 0) return /\.rpt$/i.test(path) ? null : 'Its bytes differ.';
  return `Line ${at + 1} is "${shortened(given[at]?.trim() ?? '', 200)}", and comes out as "${shortened(made[at]?.trim() ?? '', 200)}".`;
}
