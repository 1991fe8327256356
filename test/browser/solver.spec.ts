import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { FEATURES } from '../solver/features.ts';
import { filesIn } from '../support/zip.ts';
import { expect, test } from './app.ts';

test("the page's results are Node's, byte for byte, and EPA's engine gives a second run", async ({
  app,
  page,
}, info) => {
  const { model } = FEATURES['inlets-on-grade'];
  await app.drop({ 'street.inp': model });
  await app.finished();
  await app.view('Files');
  const exported = await filesIn((await app.download('Export session')).bytes);
  mkdirSync(info.outputDir, { recursive: true });
  const paths = ['inp', 'rpt', 'out'].map((extension) => info.outputPath(`street.${extension}`));
  writeFileSync(paths[0], model);
  execFileSync(process.execPath, ['dist/cli/thalweg.js', 'run', ...paths]);
  const inNode = readFileSync(paths[2]);
  expect(Object.values(exported).filter((bytes) => inNode.equals(bytes))).toHaveLength(1);

  await app.view('Screening');
  await page.getByRole('button', { name: "Run on EPA's engine" }).click();
  await expect(page.getByText(/A second run on EPA SWMM 5.2.2 differs/)).toBeVisible();
  await expect(page.getByText(/5.2.4 corrected street sections/)).toBeVisible();
  await expect(app.run).toContainText('Thalweg SWMM');
  await page.getByRole('link', { name: 'Differences', exact: true }).click();
  await expect(page.getByText('Peak depth').first()).toBeVisible();
});
