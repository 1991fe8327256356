import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCommandLine } from './command-line.ts';
import { benchFirstPage } from './first-page.ts';
import { benchHmsBasin } from './hms-basin.ts';
import { benchInterfaces } from './interfaces.ts';
import { benchLargeModels } from './large-models.ts';
import { benchLargeResults } from './large-results.ts';
import { benchRasResults } from './ras-results.ts';
import { benchReports } from './reports.ts';
import { benchSweep } from './sweep.ts';

const BENCHMARKS: Record<string, (models: string) => Promise<void>> = {
  'first-page': benchFirstPage,
  'large-models': benchLargeModels,
  'large-results': benchLargeResults,
  'ras-results': benchRasResults,
  'hms-basin': benchHmsBasin,
  interfaces: benchInterfaces,
  reports: benchReports,
  sweep: benchSweep,
  'command-line': benchCommandLine,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { models: { type: 'string', default: '../shared/corpus/swmm-large' } },
});

console.log(`${cpus().length} × ${cpus()[0]?.model ?? 'unknown processor'}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`No benchmark ${name}; there are ${Object.keys(BENCHMARKS).join(', ')}.`);
  console.log(`\n${name}`);
  await benchmark(values.models);
}
