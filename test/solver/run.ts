import { readFileSync } from 'node:fs';
import { memorySource } from '../../src/core/bytes.ts';
import { simulateOnThalweg } from '../../src/swmm/engines/thalweg/simulate.ts';
import { SwmmOutput } from '../../src/swmm/out/output.ts';
import { SwmmReport } from '../../src/swmm/rpt/report.ts';

export const wasm = new WebAssembly.Module(
  readFileSync(new URL('../../.generated/solver.wasm', import.meta.url)),
);
const bytesOf = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);

/** Runs a model's text in this thread, on our solver unless another engine's `run` is given. */
export async function solve(
  text,
  files = {},
  { binaryResults = true, onProgress, run = (...job) => simulateOnThalweg(wasm, ...job) } = {},
) {
  const chunks = [];
  const sideFiles = Object.entries(files).map(([name, content]) => ({ name, bytes: bytesOf(content) }));
  const job = {
    model: { name: 'model.inp', bytes: bytesOf(text) },
    sideFiles,
    durationSeconds: 1,
    binaryResults,
  };
  const outcome = await run(
    job,
    ({ fraction, results }) => {
      onProgress?.(fraction);
      chunks.push(results);
      return Promise.resolve();
    },
    new AbortController().signal,
  );
  const [report, out] = [new SwmmReport(outcome.report), new Uint8Array(Buffer.concat(chunks))];
  const output =
    binaryResults && outcome.errorCode === 0 ? await SwmmOutput.open(memorySource(out), 'model.out') : null;
  return {
    report,
    reportBytes: outcome.report,
    out,
    output,
    errors: report.messages().filter(({ severity }) => severity === 'error'),
    saved: Object.fromEntries(outcome.savedFiles.map(({ name, bytes }) => [name, bytes])),
    /** One variable of the element at a place in its kind's order. */
    series(kind, variable, place = 0) {
      const { resultsAt, periodBytes, periods } = output.header;
      const [column, view] = [output.columnsOf(kind, variable)[place], new DataView(out.buffer)];
      return Array.from({ length: periods }, (_, at) =>
        view.getFloat32(resultsAt + at * periodBytes + 8 + 4 * column, true),
      );
    },
  };
}
