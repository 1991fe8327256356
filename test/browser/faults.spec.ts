import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostBuiltApp } from '../../build/static-host.ts';
import { ENDLESS, model } from '../support/models.ts';
import { driver, expect, test } from './app.ts';

test('a tab that dies while results are being stored loses nothing that was stored before', async ({
  app,
  page,
  context,
}) => {
  await app.drop({ 'first.inp': model() });
  await app.finished();
  const first = page.url();
  const doomed = await context.newPage();
  const other = driver(doomed, app.url);
  await other.visit();
  await other.drop({ 'writing.inp': model({}, 'END_DATE 06/01/2026\nREPORT_STEP 00:00:02\nROUTING_STEP 2') });
  await expect(other.run).toContainText(/\d+ %, .* left/);
  const writing = doomed.url();
  const crashed = doomed.waitForEvent('crash');
  void (await context.newCDPSession(doomed)).send('Page.crash').catch(() => undefined);
  await crashed;

  const next = await context.newPage();
  await next.goto(writing);
  await expect(next.getByRole('alert')).toContainText('The run was interrupted');
  await next.goto(first);
  const again = driver(next, app.url);
  await again.view('Tables');
  await expect(next.getByRole('row', { name: /^J2/ })).toContainText('101.18');
  await again.drop({ 'third.inp': model() });
  await again.finished();
});

test('an update in mid-run waits for the tab to close, and the session outlives it', async ({
  context,
}, info) => {
  const folder = info.outputPath('site');
  cpSync('dist/app', folder, { recursive: true });
  const site = await hostBuiltApp(folder);
  const page = await context.newPage();
  const app = driver(page, site.url);
  await app.visit();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await app.drop({ 'long.inp': ENDLESS });
  await expect(app.run.getByRole('progressbar')).toBeVisible();

  // The new release has another page, and no longer has the script that the old one loads for each run.
  const rewrite = (name, change) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name), 'utf8')));
  const [solver] = /solver\.worker-[\w-]+\.js/.exec(readFileSync(join(folder, 'service-worker.js'), 'utf8'));
  rewrite(`assets/${solver}`, () => 'throw new Error("Not of this release.")');
  rewrite('index.html', (html) => html.replace('<html', '<html data-release="2"'));
  rewrite('service-worker.js', (script) =>
    script.replace(/("revision":")\w+(","url":"index.html)/, '$1two$2'),
  );
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
    .toBe(true);

  await expect(app.run.getByRole('progressbar')).toBeVisible();
  await app.run.getByRole('button', { name: 'Cancel' }).click();
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  await app.view('Tables');
  await expect(page.getByRole('row', { name: /^J2/ })).toContainText('101.18');
  const address = page.url();

  const later = await context.newPage();
  await page.close();
  await expect(async () => {
    await later.goto('about:blank');
    await later.waitForTimeout(300);
    await later.goto(address);
    expect(await later.locator('html').getAttribute('data-release')).toBe('2');
  }).toPass();
  await expect(later.getByRole('row', { name: /^J2/ })).toContainText('101.18');
  site.close();
});
