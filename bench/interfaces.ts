import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { rounded } from '../src/core/numbers.ts';
import { INTERFACES, type Answer } from './connections.ts';
import { EXPORT, type Job } from './jobs.ts';
import { inScratchFolder, modelsIn, seconds, type Settings } from './support.ts';

type Row = Record<string, string | number | undefined>;

/** Seconds for each step of a job through each interface, each in a new process and workspace, with its peak memory. */
async function timeSteps(
  input: string,
  path: string,
  steps: Job['steps'],
  { through }: Settings,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, using] of Object.entries(INTERFACES).filter(
    ([each]) => through?.includes(each) ?? true,
  )) {
    const row: Row = { input, through: name };
    row['peak MB'] = await using(dirname(path), async ({ open, call }) => {
      let opened: Answer = {};
      row.open = await seconds(async () => (opened = await open(path)));
      for (const [step, [tool, args]] of Object.entries(steps)) {
        row[step] = await seconds(async () => {
          const answer = await call(tool, { session_id: opened.session_id, ...args });
          if (answer.error) throw new Error(`${tool}: ${JSON.stringify(answer.error)}`);
          if (step === 'run') row.solver = rounded(Number(answer.engine_seconds), 2);
        });
      }
    });
    rows.push(row);
    if ('export' in steps) rmSync(join(dirname(path), EXPORT), { force: true });
  }
  return rows;
}

export function benchJob({ inputs, steps }: Job): (settings: Settings) => Promise<void> {
  return (settings) =>
    inScratchFolder(async (folder) => {
      const rows: Row[] = [];
      for (const [input, write] of Object.entries(inputs).filter(
        (_, at) => settings.sizes?.includes(String(at + 1)) ?? true,
      )) {
        rows.push(...(await timeSteps(input, await write(folder), steps, settings)));
        for (const name of readdirSync(folder)) rmSync(join(folder, name));
      }
      console.table(rows);
    });
}

/** From a real model's file to its finished report. */
export async function benchDropToReport(settings: Settings): Promise<void> {
  const steps: Job['steps'] = {
    run: ['run_simulation', { wait_seconds: 600 }],
    report: ['generate_report', {}],
  };
  const rows: Row[] = [];
  for (const path of modelsIn(settings.models))
    rows.push(...(await timeSteps(dirname(path), resolve(settings.models, path), steps, settings)));
  const rest = (row: Row): number =>
    Number(row.open) + Number(row.run) + Number(row.report) - Number(row.solver);
  console.table(rows.map((row) => ({ ...row, 'all but the solver': rounded(rest(row), 2) })));
}
