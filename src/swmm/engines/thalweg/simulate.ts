import { Notice } from '../../../../wasm/model/project.ts';
import type { Bytes } from '../../../core/bytes.ts';
import { certain } from '../../../core/errors.ts';
import { decodeText } from '../../../core/text.ts';
import type { WorkerHandle } from '../../../core/workers.ts';
import { SwmmModel } from '../../inp/model.ts';
import type { EngineJob, EngineListener, EngineOutcome, NamedBytes } from '../engine.ts';
import { BinaryWriter } from './files/binary.ts';
import { readHotStart } from './files/hot-start.ts';
import { resultsFrame } from './files/results.ts';
import { SavedFiles } from './files/saved.ts';
import { Heap, type Layouts } from './heap.ts';
import { instantiate, joinSecondThread, type Solver } from './instance.ts';
import type { Loader } from './load/loader.ts';
import { loadProject } from './load/project.ts';
import type { ErrorCode } from './messages.ts';
import { reportBytes } from './report/report.ts';
import { listedSeries } from './report/series.ts';
import { ThreadChoice } from './thread-choice.ts';

const UPDATE_EVERY_MS = 200;

/** Below this, threads spend longer in handing over work than they save. */
const CONDUITS_FOR_TWO_THREADS = 100;

/** Runs one job on a new instance of the solver. It blocks its thread between updates. */
export async function simulateOnThalweg(
  wasm: WebAssembly.Module,
  job: EngineJob,
  listener: EngineListener,
  startSecondThread?: () => WorkerHandle,
): Promise<EngineOutcome> {
  const [began, started] = [new Date(), performance.now()];
  const model = new SwmmModel(job.model.bytes);
  const notify = (notice: Notice, id: number, date: number, value: number): void =>
    saved.take(heap, solver.memory, notice, id, date, value);
  const solver = await instantiate(wasm, notify);
  // It starts while the model loads, and ends with this thread at the latest.
  const thread = job.hasSpareCore && gainsFromThreads(model) ? startSecondThread?.() : undefined;
  const joined = thread && joinSecondThread(thread, wasm, solver);
  const load = loadProject(model, new Map(job.sideFiles.map(({ name, bytes }) => [name, bytes])));
  const outcome = (report: Bytes, savedFiles: NamedBytes[] = []): EngineOutcome => ({
    errorCode: load.errorCode,
    report,
    savedFiles,
    seconds: (performance.now() - started) / 1000,
  });
  if (!load.isSound()) return outcome(reportBytes(load, began));

  const { project, settings } = load;
  const saved = new SavedFiles(load);
  const threads = (await joined) ? new ThreadChoice() : undefined;
  const [section] = WebAssembly.Module.customSections(wasm, 'layouts');
  const heap = new Heap(
    JSON.parse(decodeText(new Uint8Array(certain(section)))) as Layouts,
    solver.memory,
    project,
    (bytes) => solver.reserve(bytes) >>> 0,
  );
  solver.prepare(heap.addressOf(project));
  load.attempt(() => {
    const state = load.interfaceBytes('USE HOTSTART', 331);
    if (!state) return;
    heap.pull();
    readHotStart(load, state);
    heap.push();
  });
  if (!load.isSound()) return outcome(reportBytes(load, began));
  solver.start();
  if (settings.savesOutflows && settings.reportStartDate <= load.startDate)
    notify(Notice.Outflows, 0, load.startDate, 0);

  const { head, tail } = resultsFrame(load);
  const listed = new BinaryWriter();
  let taken = listener({ fraction: 0, results: job.binaryResults ? head : new Uint8Array(0) });
  await stepToEnd(solver, threads, async (fraction, results) => {
    await taken;
    if (!job.binaryResults) listed.raw(results);
    taken = listener({ fraction, results: job.binaryResults ? results : new Uint8Array(0) });
  });
  solver.finish();
  heap.pull();
  if (project.fault) load.fail(project.fault as ErrorCode, faultyName(load));
  await taken;
  await listener({
    fraction: 1,
    results: job.binaryResults ? tail(project.periods, load.errorCode) : new Uint8Array(0),
  });
  if (!load.isSound()) return outcome(reportBytes(load, began));
  return outcome(
    reportBytes(load, began, saved.actionLines, listed.length > 0 ? listedSeries(load, listed.bytes()) : []),
    saved.files(),
  );
}

function gainsFromThreads(model: SwmmModel): boolean {
  return (
    model.options().routing === 'dynamic' && model.section('CONDUITS').length >= CONDUITS_FOR_TWO_THREADS
  );
}

function faultyName({ project: { fault, faultyElement }, links, nodes }: Loader): string {
  const [link, node] = [links.all[faultyElement], nodes.all[faultyElement]];
  return (fault === 103 ? link && links.nameOf(link) : node && nodes.nameOf(node)) ?? '';
}

async function stepToEnd(
  solver: Solver,
  threads: ThreadChoice | undefined,
  send: (fraction: number, results: Bytes) => Promise<void>,
): Promise<void> {
  // The first calls are short, so that the run moves on to optimised code as soon as that is ready.
  for (let [steps, fraction, lastUpdate] = [1, 0, performance.now()]; fraction < 1;) {
    const before = performance.now();
    fraction = solver.advance(steps, threads?.usesTwo ?? false);
    const now = performance.now();
    threads?.note((now - before) / solver.stepsTaken());
    steps = now - before < 5 ? Math.min(2 * steps, 1e6) : Math.ceil(steps / 2);
    if (fraction < 1 && now - lastUpdate < UPDATE_EVERY_MS && !solver.isBufferFull()) continue;
    lastUpdate = now;
    await send(
      fraction,
      new Uint8Array(solver.memory.buffer, solver.resultsAt() >>> 0, solver.takeResults()).slice(),
    );
  }
}
