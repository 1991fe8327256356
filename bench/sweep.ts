import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCompanion } from '../src/companion/host.ts';
import { nodeWorkers } from '../src/companion/workers.ts';
import { treeModel } from './generate.ts';
import { inScratchFolder, seconds } from './support.ts';

const storms = [0.6, 0.8, 1, 1.2, 1.4, 1.6].map((scale) => ({
  name: `Rain ${scale}`,
  edits: [{ type: 'rainfall_multiplier', scale }],
}));
const alternatives = [1, 1.1, 1.2, 1.3].map((scale) => ({
  name: `Pipes ${scale}`,
  edits: [{ type: 'diameter', elements: ['*'], scale }],
}));

/** 24 runs one at a time and on two cores, with the process's memory in each third of the sweep. */
export function benchSweep(): Promise<void> {
  return inScratchFolder(async (root) => {
    const rows = [];
    for (const links of [100, 1000]) {
      writeFileSync(join(root, 'tree.inp'), treeModel(links, ''));
      let inTurn = NaN;
      for (const cores of [1, 2]) {
        const workers = nodeWorkers(new URL('../dist/cli/', import.meta.url));
        const { registry } = await openCompanion({
          ...workers,
          roots: [root],
          workspace: join(root, 'workspace'),
          cores,
          defaultWaitSeconds: Infinity,
        });
        const { session_id } = await registry.call('open_path', { path: 'tree.inp' }, { caller: 'bench' });
        const thirds = [0, 0, 0];
        const onProgress = (fraction: number): void => {
          const at = Math.min(2, Math.floor(3 * fraction));
          thirds[at] = Math.max(thirds[at] ?? 0, Math.round(process.memoryUsage.rss() / 1e6));
        };
        const taken = await seconds(() =>
          registry.call(
            'run_sweep',
            { session_id, storms, alternatives, confirm: true },
            { caller: 'bench', onProgress },
          ),
        );
        if (cores === 1) inTurn = taken;
        rows.push({
          links,
          cores,
          s: taken,
          'times as fast': (inTurn / taken).toFixed(2),
          'peak MB by third': thirds.join(', '),
        });
      }
    }
    console.table(rows);
  });
}
