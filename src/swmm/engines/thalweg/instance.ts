import { expose, wrap, type Endpoint } from 'comlink';
import type { Notice } from '../../../../wasm/model/project.ts';
import type { WorkerHandle } from '../../../core/workers.ts';

/** The exports of wasm/solver.ts. */
export interface Solver {
  memory: WebAssembly.Memory;
  reserve: (bytes: number) => number;
  prepare(project: number): void;
  start(): void;
  advance(steps: number, onTwoThreads: boolean): number;
  stepsTaken(): number;
  isBufferFull(): number;
  resultsAt(): number;
  takeResults(): number;
  finish(): void;
  help(): void;
  giveUp(): void;
}

type Notify = (notice: Notice, id: number, date: number, value: number) => void;
type Join = (wasm: WebAssembly.Module, memory: WebAssembly.Memory) => Promise<void>;

/** In pages of 64 KiB. Any page may make a shared memory, though only an isolated one may share it. */
export const SOLVER_PAGES = { initial: 4, maximum: 65536 };

/** A shared memory reserves its maximum at once, which a tablet may refuse. */
function newMemory(maximum = SOLVER_PAGES.maximum): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: SOLVER_PAGES.initial, maximum, shared: true });
  } catch (error) {
    if (maximum <= 4096) throw error;
    return newMemory(maximum / 4);
  }
}

export async function instantiate(
  wasm: WebAssembly.Module,
  notify: Notify,
  memory = newMemory(),
): Promise<Solver> {
  return (await WebAssembly.instantiate(wasm, { env: { memory }, run: { notify } }))
    .exports as unknown as Solver;
}

/**
 * Whether the thread has joined; without it the run is slower and gives the same bytes. A new instance resets the
 * module's static memory, so the solver must not be used until this has settled.
 */
export function joinSecondThread(
  thread: WorkerHandle,
  wasm: WebAssembly.Module,
  { memory }: Solver,
): Promise<boolean> {
  return new Promise((resolve) => {
    thread.onCrash(() => resolve(false));
    wrap<Join>(thread.endpoint)(wasm, memory).then(
      () => resolve(true),
      () => resolve(false),
    );
  });
}

/** The other side of `joinSecondThread`. */
export function serveSecondThread(endpoint?: Endpoint): void {
  const join: Join = async (wasm, memory) => {
    const solver = await instantiate(wasm, () => undefined, memory);
    // After the answer has gone, since this returns only when the run is over.
    setTimeout(() => {
      try {
        solver.help();
      } catch {
        solver.giveUp();
      }
    });
  };
  expose(join, endpoint);
}
