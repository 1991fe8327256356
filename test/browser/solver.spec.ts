import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { FEATURES } from '../solver/features.ts';
import { townModel } from '../support/town.ts';
import { filesIn } from '../support/zip.ts';
import { expect, test } from './app.ts';

async function expectNodesBytes(app, model, info) {
  await app.drop({ 'street.inp': model });
  await app.finished();
  await app.view('Files');
  const exported = await filesIn((await app.download('Export session')).bytes);
  mkdirSync(info.outputDir, { recursive: true });
  const paths = ['inp', 'rpt', 'out'].map((extension) => info.outputPath(`street.${extension}`));
  writeFileSync(paths[0], model);
  execFileSync(process.execPath, ['dist/cli/thalweg.js', 'run', ...paths, '--cores', '1']);
  const inNode = readFileSync(paths[2]);
  expect(Object.values(exported).filter((bytes) => inNode.equals(bytes))).toHaveLength(1);
}

test('on a static host, a second visit is isolated, and two threads give the bytes of one', async ({
  app,
  page,
}, info) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  await expectNodesBytes(app, townModel(), info);
  expect(workers.join()).toContain('second-thread');
});

test("the page's results are Node's, byte for byte, and EPA's engine gives a second run", async ({
  app,
  page,
}, info) => {
  await expectNodesBytes(app, FEATURES['inlets-on-grade'].model, info);

  await app.view('Screening');
  await page.getByRole('button', { name: "Run on EPA's engine" }).click();
  await expect(page.getByText(/A second run on EPA SWMM 5.2.2 differs/)).toBeVisible();
  await expect(page.getByText(/5.2.4 corrected street sections/)).toBeVisible();
  await expect(app.run).toContainText('Thalweg SWMM');
  await page.getByRole('link', { name: 'Differences', exact: true }).click();
  await expect(page.getByText('Peak depth').first()).toBeVisible();
});
