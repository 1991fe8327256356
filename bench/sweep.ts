import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { treeModel } from './generate.ts';
import { callCommandLine, inScratchFolder, seconds } from './support.ts';

const storms = [0.6, 0.8, 1, 1.2, 1.4, 1.6].map((scale) => ({
  name: `Rain ${scale}`,
  edits: [{ type: 'rainfall_multiplier', scale }],
}));
const alternatives = [1, 1.1, 1.2, 1.3].map((scale) => ({
  name: `Pipes ${scale}`,
  edits: [{ type: 'diameter', elements: ['*'], scale }],
}));

/** Whole-process times of 24 runs one at a time and on two cores, with the peak memory in each third. Linux only. */
export function benchSweep(): Promise<void> {
  return inScratchFolder(async (root) => {
    copyFileSync('public/samples/subdivision.inp', join(root, 'subdivision.inp'));
    writeFileSync(join(root, 'tree.inp'), treeModel(1000, 'FLOW_ROUTING DYNWAVE\nROUTING_STEP 1'));
    const rows = [];
    for (const path of ['subdivision.inp', 'tree.inp']) {
      let inTurn = NaN;
      for (const cores of [1, 2]) {
        const { session_id } = callCommandLine('open_path', { path }, root, root) as { session_id: string };
        const words = [
          'call',
          'run_sweep',
          JSON.stringify({ session_id, storms, alternatives, confirm: true }),
          '--workspace',
          join(root, 'workspace'),
          '--cores',
          String(cores),
        ];
        const call = promisify(execFile)(process.execPath, ['dist/cli/thalweg.js', ...words]);
        const samples: number[] = [];
        const timer = setInterval(
          () =>
            samples.push(
              Number(
                /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${call.child.pid ?? 0}/status`, 'utf8'))?.[1] ?? 0,
              ),
            ),
          200,
        );
        call.child.once('exit', () => clearInterval(timer));
        const taken = await seconds(() => call);
        if (cores === 1) inTurn = taken;
        const thirds = [0, 1, 2].map((at) =>
          Math.round(
            Math.max(...samples.slice((at * samples.length) / 3, ((at + 1) * samples.length) / 3)) / 1000,
          ),
        );
        rows.push({
          model: path,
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
