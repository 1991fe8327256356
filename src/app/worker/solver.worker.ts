import wasmUrl from '../../../.generated/solver.wasm?url';
import { simulateOnThalweg } from '../../swmm/engines/thalweg/simulate.ts';
import { serveEngine } from '../../swmm/engines/in-worker.ts';

// Not compileStreaming, which fails on a static host that does not know the MIME type of .wasm.
serveEngine(async (job, listener) =>
  simulateOnThalweg(await WebAssembly.compile(await (await fetch(wasmUrl)).arrayBuffer()), job, listener),
);
