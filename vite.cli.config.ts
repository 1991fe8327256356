import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { unpackEpaEngine } from './build/epa-engine.ts';
import { nativeSpread } from './build/native-spread.ts';
import { compileSolver } from './build/solver.ts';

/** The command line, with its dependencies inside it: it starts faster, and installs nothing else. */
export default defineConfig({
  publicDir: false,
  // This build of sql.js takes its module as bytes and needs nothing of CommonJS.
  resolve: { alias: { 'sql.js': 'sql.js/dist/sql-wasm-browser.js' } },
  ssr: { noExternal: true },
  logLevel: 'warn',
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: {
      input: {
        thalweg: 'src/companion/cli.ts',
        'epa-worker': 'src/companion/epa-worker.ts',
        'solver-worker': 'src/companion/solver-worker.ts',
        'second-thread': 'src/companion/second-thread.ts',
        'press-worker': 'src/companion/press-worker.ts',
        'sql-worker': 'src/companion/sql-worker.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
  plugins: [
    nativeSpread(),
    {
      name: 'wasm-modules',
      async generateBundle() {
        this.emitFile({ type: 'asset', fileName: 'solver.wasm', source: await compileSolver() });
        this.emitFile({ type: 'asset', fileName: 'epa-swmm.wasm', source: unpackEpaEngine() });
        this.emitFile({
          type: 'asset',
          fileName: 'sqlite.wasm',
          source: readFileSync('node_modules/sql.js/dist/sql-wasm-browser.wasm'),
        });
      },
    },
  ],
});
