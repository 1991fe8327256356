import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { median } from 'd3';
import { BASE_OUTPUT } from '../build/synthetic/results.ts';
import { certain } from '../src/core/errors.ts';
import { rounded } from '../src/core/numbers.ts';
import { writePlan } from './generate.ts';
import { callCommandLine, choose, inBrowser, inScratchFolder, seconds, watchMemory } from './support.ts';

const STEPS = 288;
const CELLS = Array.from({ length: 10 }, (_, at) => 1234 + 49_871 * at);
const H5PY = `
import h5py, sys, time
started = time.perf_counter()
surface = h5py.File(sys.argv[1])["${BASE_OUTPUT}/Unsteady Time Series/2D Flow Areas/Meadow/Water Surface"]
for cell in [${CELLS.join()}]: surface[:, cell]
print(round(time.perf_counter() - started, 2))`;

/** A plan of 500,000 cells and 288 deflated steps, as it is and padded to 5 GB. PYTHON names a Python with h5py. */
export async function benchRasResults(): Promise<void> {
  const rows: Record<string, unknown>[] = [];
  for (const padding of [0, 1150]) {
    rows.push(
      await inScratchFolder(async (folder) => {
        const path = await writePlan(folder, 1000, STEPS, padding);
        execFileSync('sync');
        const { session_id } = callCommandLine('open_path', { path }, folder, folder) as {
          session_id: string;
        };
        const timed = (tool: string, args: object): Promise<number> =>
          seconds(() => callCommandLine(tool, { session_id, ...args }, folder, folder));
        return {
          GB: Number((statSync(path).size / 1e9).toFixed(2)),
          ...(await inPage(path)),
          'CLI summary s': await timed('ras_results_summary', {}),
          'CLI ten cells s': await timed('ras_results_timeseries', { cells: CELLS }),
          'h5py ten cells s':
            Number(
              spawnSync(process.env.PYTHON ?? 'python3', ['-c', H5PY, path], { encoding: 'utf8' }).stdout,
            ) || 'no h5py',
        };
      }),
    );
  }
  console.table(
    Object.fromEntries(Object.keys(certain(rows[0])).map((key) => [key, rows.map((row) => row[key])])),
  );
}

function inPage(path: string): Promise<Record<string, number>> {
  return inBrowser(async (page, url, profile) => {
    await page.goto(url);
    await page.getByText('None yet').waitFor();
    const memory = watchMemory(profile);
    const painted = (): Promise<unknown> =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const summary = await seconds(async () => {
      await choose(page, [path]);
      await page.waitForFunction(() => document.body.textContent.includes('passes run QA'));
    });
    const map = await seconds(async () => {
      await page.waitForFunction(() => document.querySelector('[aria-label=Legend]'));
      await painted();
    });
    await page.getByRole('link', { name: 'Map', exact: true }).click();
    await page.getByLabel('Colour by').waitFor();
    await page.getByRole('group', { name: 'Legend' }).waitFor();
    const steps = await page.evaluate(async () => {
      const frame = (): Promise<number> => new Promise(requestAnimationFrame);
      const [slider, times] = [
        document.querySelector('input[type=range]') as HTMLInputElement,
        [] as number[],
      ];
      for (let step = 40; step < 260; step += 11) {
        await frame();
        const started = performance.now();
        slider.value = String(step);
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        do await frame();
        while (document.querySelector('[aria-busy=true]'));
        // Reading a pixel waits for the drawing to be done.
        await frame();
        document.querySelector('canvas')?.getContext('2d')?.getImageData(0, 0, 1, 1);
        times.push(performance.now() - started);
      }
      return times;
    });
    const history = await seconds(async () => {
      await page.getByRole('application').click();
      await page.getByRole('img', { name: /^Depth at/ }).waitFor();
    });
    return {
      'page summary s': summary,
      'page first map s': rounded(summary + map, 2),
      'page step ms (median)': Math.round(median(steps) ?? NaN),
      'page one cell s': history,
      'page peak MB': memory.stop(),
    };
  });
}
