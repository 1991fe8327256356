import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLANS } from '../../build/synthetic/project-text.ts';
import { writeGeometry, writeSteady } from '../../build/synthetic/results.ts';
import { hdfBytes, sampleMesh } from '../../build/synthetic/sample.ts';
import { largeCreekResults } from '../support/creek-results.ts';
import { CORPUS } from '../support/corpus.ts';
import { expect, test } from './app.ts';

const map = (page) => page.getByRole('application', { name: /^Plan view/ });

/** How many pixels of the map have each legend colour, in the legend's order. */
const pixelsByClass = (page) =>
  map(page).evaluate((surface) => {
    const canvas = surface.querySelector('canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
      const colour = `rgb(${data[at]}, ${data[at + 1]}, ${data[at + 2]})`;
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return [...document.querySelectorAll('[aria-label=Legend] i')].map(
      (key) => counts.get(key.style.background) ?? 0,
    );
  });

test('the sample is mapped, charted, compared and exported', async ({ app, page }) => {
  await page.getByRole('button', { name: /^Mill Creek/ }).click();
  await expect(page.getByRole('heading', { name: 'Plan p01 passes run QA' })).toBeVisible();
  await app.view('Map');
  await expect.poll(async () => (await pixelsByClass(page)).filter((count) => count > 1000).length).toBe(7);
  await page.getByLabel('Time', { exact: true }).fill('0');
  await expect.poll(async () => (await pixelsByClass(page)).filter((count) => count > 100).length).toBe(1);
  await map(page).click();
  await expect(page.getByRole('img', { name: /^Depth at Meadow \/ \d+/ })).toBeVisible();
  await page.getByRole('button', { name: 'Peaks' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByLabel('Save as GeoJSON').selectOption('wet_cells'),
  ]);
  expect(download.suggestedFilename()).toBe('MillCreek_p01_wet_cells.geojson');

  await app.view('Compare');
  await page.getByLabel('Against').selectOption('p02');
  await expect(page.getByRole('row', { name: /Main 600 .* 110 132 22 20/ })).toBeVisible();
  await app.view('Profile');
  await expect(page.getByRole('img', { name: 'Profile of Mill Creek / Main' })).toContainText('p02');
  await page.getByLabel('Against').selectOption('');
  await page.getByRole('banner').getByLabel('Plan').selectOption('p03');
  await page.getByRole('combobox', { name: 'Profile' }).selectOption('2 yr');
  await app.view('Section');
  await expect(page.getByRole('img', { name: /^Cross section .* 1200/ })).toContainText(
    'Water surface, 2 yr',
  );
  await app.view('Tables');
  await expect(page.getByRole('row', { name: /Main 1200 .* 25 / })).toBeVisible();
  expect((await app.download('CSV')).bytes.toString().trim().split('\n')).toHaveLength(14);
  await app.view('HDF');
  await page.getByRole('link', { name: 'Results', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Steady', exact: true })).toBeVisible();
});

test('a large failed plan is flagged in every view, and asked for again after a reload', async ({
  app,
  page,
}) => {
  const bytes = await largeCreekResults({ volumeError: 27 });
  const path = test.info().outputPath('a.p01.hdf');
  writeFileSync(path, bytes);
  await page.locator('input[type=file]').first().setInputFiles(path);
  await expect(page.getByRole('heading', { name: /fails run QA/ })).toBeVisible();
  await app.view('Series');
  await expect(page.getByText('The volume error is 27 %')).toBeVisible();
  await page.reload();
  await expect(page.getByText('too large to keep in the browser')).toBeVisible();
  await page.locator('input[type=file]').first().setInputFiles(path);
  await expect(page.getByRole('img', { name: /^Flow at/ })).toBeVisible();
});

test('the two areas of a real mesh are drawn', async ({ app, page }) => {
  const folder = join(CORPUS, 'ras/muncie-mesh-65');
  test.skip(!existsSync(folder), 'There is no corpus.');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(readdirSync(folder).map((name) => join(folder, name)));
  await app.view('Map');
  await expect(page.getByText(/: 5,271 cells .*: 519 cells/)).toBeVisible();
  await expect
    .poll(async () => (await pixelsByClass(page)).filter((count) => count > 500).length)
    .toBeGreaterThan(2);
});

test('steady plans are compared on a profile that they share, or on any two', async ({ app, page }) => {
  const steady = (flows) =>
    hdfBytes((out) => {
      writeGeometry(out, sampleMesh());
      writeSteady(out, PLANS[2], flows);
    });
  await app.drop({
    'a.p01.hdf': await steady({ '100 yr': 110, '500 yr': 160 }),
    'a.p02.hdf': await steady({ '100 yr': 110, Floodway: 120 }),
    'a.prj': 'Proj Title=Two\r\nCurrent Plan=p01\r\nSI Units\r\nPlan File=p01\r\nPlan File=p02\r\n',
  });
  await app.view('Compare');
  await page.getByRole('link', { name: /^p02/ }).click();
  await expect(page.getByText('Each change is p02 (100 yr) less p01 (100 yr)')).toBeVisible();
  await page.getByLabel('Its profile').selectOption('Floodway');
  await expect(page.getByText('Each change is p02 (Floodway) less p01 (100 yr)')).toBeVisible();
});
