import { ThalwegError } from './errors.ts';

const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** Every size limit in one place; docs/limits.md states them for users. */
export const LIMITS = {
  /** A file that is read whole: a model, a rain file, an engine report. Strings end near 512 MiB. */
  wholeFileBytes: 400 * MIB,
  /** A file that is only ever sliced. */
  resultsFileBytes: 64 * GIB,
  /** Text or base64 sent inside one tool call. */
  inlineCharacters: 64 * MIB,
  /** One text or results file of a HEC-HMS project. */
  hmsFileBytes: 64 * MIB,
  filesInFolder: 50_000,
  /** A zip may unpack to this much, or to `zipRatio` times its own size if that is more. */
  zipBytes: GIB,
  zipRatio: 200,
  pageRows: 500,
  figureBytes: 5 * MIB,
  figures: 50,
  /** Rows of series that one query may load, and rows that SQL may return to the page. */
  querySeriesRows: 2_000_000,
  queryResultRows: 100_000,
  querySeconds: 30,
  scenarios: 500,
  editsInScenario: 200,
  /** The text of one pasted series, and of all the edits in one session. */
  seriesCharacters: 4 * MIB,
  editCharacters: 32 * MIB,
  sweepRuns: 1000,
} as const;

export function requireSize(
  name: string,
  bytes: number,
  limit: number,
  nextStep = 'Split the model or shorten its period.',
): void {
  if (bytes <= limit) return;
  throw new ThalwegError(
    'TOO_LARGE',
    `${name} is ${formatBytes(bytes)}; the limit for such a file is ${formatBytes(limit)}.`,
    nextStep,
  );
}

export function requireFileCount(name: string, count: number): void {
  if (count <= LIMITS.filesInFolder) return;
  throw new ThalwegError(
    'TOO_LARGE',
    `${name} holds more than ${LIMITS.filesInFolder} files.`,
    "Open the model's own folder, or the model file itself.",
  );
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < MIB) return `${Math.round(bytes / 1024)} KiB`;
  return bytes < GIB ? `${(bytes / MIB).toFixed(1)} MiB` : `${(bytes / GIB).toFixed(2)} GiB`;
}
