import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchFirstPage } from './first-page.ts';
import { benchDropToReport, benchJob } from './interfaces.ts';
import { JOBS } from './jobs.ts';
import { benchLargeModels } from './large-models.ts';
import { benchLargeResults } from './large-results.ts';
import { benchRasResults } from './ras-results.ts';
import type { Settings } from './support.ts';
import { benchSweep } from './sweep.ts';

const BENCHMARKS: Record<string, (settings: Settings) => Promise<void>> = {
  'first-page': benchFirstPage,
  'large-models': benchLargeModels,
  'large-results': benchLargeResults,
  'ras-results': benchRasResults,
  sweep: benchSweep,
  'drop-to-report': benchDropToReport,
  ...Object.fromEntries(Object.entries(JOBS).map(([name, job]) => [name, benchJob(job)])),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    models: { type: 'string', default: '../shared/corpus/swmm-large' },
    through: { type: 'string', multiple: true },
    sizes: { type: 'string', multiple: true },
  },
});

console.log(`${cpus().length} × ${cpus()[0]?.model ?? 'unknown processor'}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`No benchmark ${name}; there are ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n${name}`);
  await benchmark(values);
}
