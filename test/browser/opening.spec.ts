import { gzipSync } from 'node:zlib';
import { mkdirSync, writeFileSync } from 'node:fs';
import { lineOf, model, modelWithRainFile, RAIN_FILE } from '../support/models.ts';
import { zipOf } from '../support/zip.ts';
import { expect, test } from './app.ts';

const rainFell = (page) =>
  expect(page.getByRole('row', { name: /^Total Precipitation/ })).toContainText('72.000');

test('a missing rain file is named, and dropping it runs the model', async ({ app, page }) => {
  await app.drop({ 'lot.inp': modelWithRainFile('C:\\Jobs\\x\\RAIN.DAT') });
  await expect(page.getByRole('listitem')).toContainText('C:\\Jobs\\x\\RAIN.DAT');
  await expect(app.run).toContainText('Failed');
  await app.drop({ 'rain.dat': RAIN_FILE });
  await rainFell(page);
});

test('a folder opens with its side files', async ({ app, page }, { outputDir }) => {
  mkdirSync(`${outputDir}/job/data`, { recursive: true });
  writeFileSync(`${outputDir}/job/lot.inp`, modelWithRainFile('.\\Data\\rain.dat'));
  writeFileSync(`${outputDir}/job/data/rain.dat`, RAIN_FILE);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose a folder' }).click(),
  ]);
  await chooser.setFiles(`${outputDir}/job`);
  await app.finished();
  await rainFell(page);
});

test('a zip of two models asks which', async ({ app, page }) => {
  await app.drop({
    'job.zip': await zipOf({
      'pre.inp': model(),
      'post.inp': modelWithRainFile('rain.dat'),
      'rain.dat': RAIN_FILE,
    }),
  });
  await page.getByRole('dialog').getByRole('button', { name: 'post.inp' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('post.inp');
  await rainFell(page);
});

test("an engine's error leads to its line", async ({ app, page }) => {
  const text = model({
    TITLE: ';\n'.repeat(500),
    CONDUITS: 'P1 J1 J2 100 0.013 0 0\nP2 J2 Nowhere 100 0.013 0 0',
  });
  await app.drop({ 'lot.inp': text });
  await expect(page.getByRole('alert')).toContainText('error 209');
  await page.getByRole('link', { name: `line ${lineOf(text, 'P2 J2 Nowhere')}` }).click();
  await expect(page.locator('[aria-current=location]')).toContainText('P2 J2 Nowhere');
  await expect(page.locator('[aria-current=location]')).toBeInViewport();
});

test('a file of another kind is called what it is', async ({ app, page }) => {
  await app.drop({ 'net.inp': '[JUNCTIONS]\n1 0 0\n[PIPES]\n1 1 2 10 12 100\n' });
  await expect(page.getByRole('alert')).toContainText('net.inp is an EPANET water-supply model');
});

test('a report and its results open without a run', async ({ app, page }) => {
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  await app.view('Files');
  const files = {};
  for (const label of ["Engine's report: lot.rpt", 'Binary results: lot.out']) {
    await page.getByRole('combobox', { name: 'File' }).selectOption({ label });
    const { name, bytes } = await app.download('Download');
    files[name] = bytes;
  }
  await app.drop(files);
  await expect(app.run).toContainText('imported');
  await rainFell(page);
  await app.view('Map');
  await expect(page.getByText('There is no map without the model')).toBeVisible();
});

test('the start page loads at most 150 kB of gzipped script', async ({ page, site }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.url()));
  await page.goto(site.url);
  await expect(page.getByText('None yet')).toBeVisible();
  const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()));
  expect(scripts.join()).toContain('workbench.worker');
  expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(150_000);
});
