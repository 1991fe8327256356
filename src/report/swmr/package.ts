import JSZip from 'jszip';
import { type Bytes, sha256 } from '../../core/bytes.ts';
import { toCsv } from '../../core/csv.ts';
import { sumOf } from '../../core/numbers.ts';
import { safeFileName } from '../../core/paths.ts';
import { plainColumns, type Table } from '../../core/table.ts';
import { encodeText } from '../../core/text.ts';
import type { WorkerHandle } from '../../core/workers.ts';
import { CONFIGURATION } from '../../review/configuration.ts';
import { DECISIONS } from '../../review/findings/decisions.ts';
import { reviewTables, type RunStudy } from '../../review/study.ts';
import { unreviewedInReport } from '../../scenarios/reported.ts';
import type { Digest } from '../../scenarios/swmm/digest.ts';
import { sqlTable } from '../../sql/catalog.ts';
import { Database } from '../../sql/database.ts';
import type { SwmmSessions } from '../../swmm/sessions.ts';
import { runFacts, swmmCatalog } from '../../swmm/tables/result-tables.ts';
import { MANIFEST, manifestOf } from '../../workspace/manifest.ts';
import {
  type AuditEntry,
  fileWithRole,
  type Run,
  type Session,
  type StoredFile,
} from '../../workspace/session.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { writeDocx } from '../docx/write.ts';
import type { Press } from '../press.ts';
import { sameBytes, withFiles } from '../zips.ts';
import { FIGURES, reportRequest, type ReportRequest } from './details.ts';
import { allFigures, reportFigures } from './figures.ts';
import { figurePath, modelPaths, PACKAGE_KIND, RECORDS } from './layout.ts';
import { scenarioTables } from './scenario-tables.ts';
import { swmrDocument } from './swmr.ts';
import { reportTables } from './tables.ts';

/** More rows of series than this stay out of the database, which would otherwise outweigh all the rest. */
const DATABASE_SERIES_ROWS = 200_000;
/** A longer input stays out of it too. It would be there three times over, and the package has the file itself. */
const DATABASE_INPUT_LINES = 20_000;

export interface PackageSource {
  workspace: Workspace;
  swmm: SwmmSessions;
  session: Session;
  /** Its `run` is the one that the package names, and its results may be those of that run made again. */
  study: RunStudy;
  /** The run whose files go in. */
  computed: Run;
  request: ReportRequest;
  /** Of the request's scenarios, in their order. */
  digests: Digest[];
  audit: AuditEntry[];
  startSqlWorker: () => WorkerHandle;
  press: Press;
  signal: AbortSignal;
}

type Files = Map<string, Uint8Array>;

/** The audit package but for its manifest. */
export interface PackageFiles {
  stem: string;
  documentPath: string;
  writeDocument(): Promise<Uint8Array>;
  files: Files;
  /** Those that other threads are still making. */
  laterFiles(): Promise<Files>;
}

const jsonFile = (value: unknown): Bytes => encodeText(`${JSON.stringify(value, null, 2)}\n`);

/** Nothing in the files depends on the clock or the machine. */
export async function packageFiles(source: PackageSource): Promise<PackageFiles> {
  const { workspace, session, study, request, audit } = source;
  const { results } = study.loaded;
  const read = (file: StoredFile): Promise<Bytes> => workspace.bytes(session.id, file);
  const decisions = DECISIONS.of(session);
  const tables = await reportTables(study, request, decisions);
  const scenarios = await scenarioTables(study, request, source.digests, () => source.swmm.source(session));
  const figures = await reportFigures(study, tables);
  const pictures = new Map(allFigures(figures).map((figure) => [figure, source.press.png(figure.svg)]));
  const drawn = Promise.all(
    Array.from(pictures, async ([{ name }, png]) => [`figures/${name}.png`, await png] as const),
  );
  drawn.catch(() => undefined);
  const database = await startDatabase(source);
  const attached = await Promise.all(
    FIGURES.of(session).map(async (figure) => ({ ...figure, bytes: await read(figure.file) })),
  );
  const stem = safeFileName((request.details.project_name ?? '').replace(/[\\/]/g, '_'));
  const documentPath = `${stem}_SWM_Report.docx`;
  const files = new Map<string, Uint8Array>();

  const model = modelPaths(source.computed);
  for (const [path, file] of [...model.inputs, ...model.files]) files.set(path, await read(file));
  for (const table of [...Object.values<Table>(tables), ...Object.values<Table>(scenarios ?? {})])
    files.set(`tables/${table.name}.csv`, encodeText(toCsv(table)));
  for (const { name, caption, note, svg, manifest } of pictures.keys()) {
    files.set(`figures/${name}.svg`, encodeText(svg));
    files.set(`figures/${name}.json`, jsonFile({ caption, note, run_id: study.run.id, ...manifest }));
  }
  for (const figure of attached) files.set(figurePath(figure), figure.bytes);
  const records = {
    [RECORDS.request]: reportRequest.parse(request),
    [RECORDS.run]: study.run,
    ...(study.secondRun && { [RECORDS.secondRun]: { engine: study.secondRun.engine } }),
    [RECORDS.parts]: {
      [CONFIGURATION.name]: study.settings,
      [DECISIONS.name]: decisions,
      [FIGURES.name]: FIGURES.of(session),
    },
    [RECORDS.audit]: audit,
    'metadata/report_criteria.json': study.criteria,
    'metadata/simulation_metadata.json': {
      ...runFacts(results, study.run),
      reconciliation: study.reconciliation.summary,
      tables_left_out_of_database: database.leftOut,
    },
  };
  for (const [path, value] of Object.entries(records)) files.set(path, jsonFile(value));
  const laterFiles = async (): Promise<Files> =>
    new Map([['database/swmm_complete_results.sqlite', await database.file], ...(await drawn)]);
  const writeDocument = (): Promise<Uint8Array> =>
    writeDocx(swmrDocument({ study, request, tables, scenarios, figures, pictures, attached }));
  return { stem, documentPath, writeDocument, files, laterFiles };
}

/** Sends every table to the database's own thread, which then works while the other files are written. */
async function startDatabase({
  study,
  startSqlWorker,
  signal,
}: PackageSource): Promise<{ file: Promise<Uint8Array>; leftOut: string[] }> {
  const catalog = [
    ...swmmCatalog(study.model, study.run.inputs, { ...study.loaded, run: study.run }),
    ...reviewTables(() => Promise.resolve(study), true),
  ];
  const isLong = study.model.document.lines.count > DATABASE_INPUT_LINES;
  const input = catalog.filter(({ name }) => isLong && /^(inp|model_input)_/.test(name));
  const opened = await Promise.all(
    catalog
      .filter((table) => !input.includes(table))
      .map(async (table) => ({ name: table.name, ...(await table.open()) })),
  );
  const series = opened.filter(({ name }) => /^(node|link|subcatchment|system)_timeseries$/.test(name));
  const fits = sumOf(series, ({ count }) => count) <= DATABASE_SERIES_ROWS;
  const leftOut = [
    ...input,
    ...series.filter(
      ({ name, count }) => !fits && (name !== 'system_timeseries' || count > DATABASE_SERIES_ROWS),
    ),
  ].map(({ name }) => name);
  const kept = opened.filter(({ name }) => !leftOut.includes(name));
  const columns = kept.flatMap(({ name, columns: own }) =>
    own.flatMap(({ key, unit }) => (unit ? { table_name: name, column_name: key, unit } : [])),
  );
  const units = await sqlTable('column_units', 'Units', () => ({
    columns: plainColumns('table_name column_name unit'),
    rows: columns,
  })).open();
  return new Promise((sent, failed) => {
    const file = Database.use(startSqlWorker, signal, async (database) => {
      for (const table of [...kept, { name: 'column_units', ...units }])
        await database.load(table.name, table, false);
      const bytes = database.file();
      sent({ file, leftOut });
      return bytes;
    });
    file.catch(failed);
  });
}

/** The document, and the zip with a manifest that gives the SHA-256 of every other file. */
export async function writePackage(
  source: PackageSource,
): Promise<{ stem: string; document: Uint8Array; zip: Uint8Array }> {
  const made = await packageFiles(source);
  const first = source.press.zip(made.files);
  const coming = made.laterFiles();
  const packing = Promise.all([first, coming.then((files) => source.press.zip(files))]);
  packing.catch(() => undefined);
  const [document, later] = await Promise.all([made.writeDocument(), coming]);
  const listed = await Promise.all(
    [[made.documentPath, document] as const, ...made.files, ...later].map(async ([name, bytes]) => ({
      name,
      sha256: await sha256(bytes),
      bytes: bytes.length,
    })),
  );
  const manifest = jsonFile(manifestOf(PACKAGE_KIND, manifestFacts(source.study, source.request), listed));
  const zip = withFiles(new JSZip(), [
    [MANIFEST, manifest],
    [made.documentPath, document],
  ]);
  for (const part of await packing) await zip.loadAsync(part);
  return { stem: made.stem, document, zip: await sameBytes(zip) };
}

export function manifestFacts(study: RunStudy, request: ReportRequest): object {
  return {
    project: request.details.project_name,
    date: request.date,
    run_id: study.run.id,
    engine: study.run.engine,
    results_sha256: fileWithRole(study.run.files, 'results')?.sha256,
    execution_integrity: study.loaded.results.integrity().status,
    reconciliation: study.reconciliation.summary,
    unreviewed_inputs: unreviewedInReport(request),
  };
}
