import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { choose, inBrowser, modelsIn, seconds, type Settings } from './support.ts';

declare global {
  var frameGaps: number[];
}

const RESULTS_DRAWN = '[aria-label="Legend"]';

/** From choosing a model to its verdict, coloured map and hydrograph on screen; then a drag across the map. */
export async function benchLargeModels({ models: folder }: Settings): Promise<void> {
  const rows = [];
  for (const path of modelsIn(folder)) {
    const row = await inBrowser(async (page, url) => {
      await page.goto(url);
      await page.getByText('None yet').waitFor();
      await watchFrames(page);
      const total = await seconds(async () => {
        await choose(page, [join(folder, path)]);
        // Looked for in the page at each frame: Playwright's own polling backs off to half a second.
        await page.waitForFunction(
          (legend) => document.querySelector(legend) && document.querySelector('[aria-label="System flow"]'),
          RESULTS_DRAWN,
        );
      });
      const running = await frameTimes(page);
      const engine = await engineSeconds(page);

      await page.getByRole('navigation').getByRole('link', { name: 'Map' }).click();
      await page.locator(RESULTS_DRAWN).waitFor();
      await page.waitForTimeout(1000);
      await page.mouse.move(600, 400);
      await page.mouse.down();
      await frameTimes(page);
      for (let step = 0; step < 240; step++)
        await page.mouse.move(600 + 200 * Math.sin(step / 20), 400 + 120 * Math.sin(step / 13));
      const panning = await frameTimes(page);
      return {
        model: dirname(path),
        'engine s': engine,
        'on screen s': total,
        'allowed s': Number((1.1 * engine + 1).toFixed(2)),
        'longest frame ms': running.longest,
        'pan median ms': panning.median,
        'pan 99th ms': panning.high,
      };
    });
    rows.push(row);
  }
  console.table(rows);
}

function watchFrames(page: Page): Promise<void> {
  return page.evaluate(() => {
    globalThis.frameGaps = [];
    let last = performance.now();
    const tick = (): void => {
      frameGaps.push(performance.now() - last);
      last = performance.now();
      requestAnimationFrame(tick);
    };
    tick();
  });
}

/** Since the last call. */
async function frameTimes(page: Page): Promise<{ median: number; high: number; longest: number }> {
  const gaps = (await page.evaluate(() => frameGaps.splice(0))).sort((a, b) => a - b);
  const at = (share: number): number => Math.round(gaps[Math.floor(share * (gaps.length - 1))] ?? NaN);
  return { median: at(0.5), high: at(0.99), longest: at(1) };
}

async function engineSeconds(page: Page): Promise<number> {
  const title = await page.getByRole('group', { name: 'Run' }).getByText(/SWMM/).getAttribute('title');
  return Number(/[\d.]+/.exec(title ?? '')?.[0]);
}
