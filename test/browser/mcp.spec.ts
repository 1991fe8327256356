import { hostBuiltApp } from '../../build/static-host.ts';
import { ENDLESS, model } from '../support/models.ts';
import { expect, test } from './app.ts';
import { connect } from './connect.ts';

test('a client in the tab sees nothing until allowed, works, and is cut off when disconnected', async ({
  app,
  page,
}) => {
  await app.drop({ 'private.inp': model() });
  await app.finished();
  const { tools, call } = await connect(page, 'Helper');
  expect(tools).toContain('run_simulation');
  expect(await call('list_sessions')).toMatchObject({ error: { code: 'ACCESS_NOT_GRANTED' } });

  await page.getByRole('group', { name: 'Agent Helper' }).getByRole('button', { name: 'Allow' }).click();
  const [{ session_id }] = (await call('list_sessions')).sessions;
  expect((await call('get_subcatchment_results', { session_id })).rows).toMatchObject([{ peak_runoff: 0.1 }]);
  expect(await call('open_path', { path: '/etc/hosts' })).toMatchObject({
    error: { code: 'PATH_NOT_ALLOWED' },
  });
  await app.view('Activity');
  await expect(page.getByRole('row', { name: /get_subcatchment_results/ })).toContainText(
    'Helper (in this tab)',
  );

  await page.getByRole('button', { name: /Agents/ }).click();
  await page.getByRole('button', { name: 'Disconnect' }).click();
  await page.waitForFunction(() => window.isClosed);
  expect(await (await connect(page, 'Helper')).call('list_sessions')).toMatchObject({
    error: { code: 'ACCESS_NOT_GRANTED' },
  });
});

test("a second client does not inherit the first one's leave", async ({ app, page }) => {
  await connect(page, 'First');
  await page.getByRole('button', { name: 'Allow' }).click();
  const { call } = await connect(page, 'Second');
  expect(await call('upload_model', { inp_content: model() })).toMatchObject({
    error: { code: 'ACCESS_NOT_GRANTED' },
  });
  await expect(page.getByRole('group', { name: 'Agent Second' })).toBeVisible();
  expect(page.url()).toBe(app.url);
});

test('a page of another origin drives the app in a frame, with progress and cancelling', async ({
  page,
  site,
}) => {
  const other = await hostBuiltApp();
  await page.goto(other.origin);
  await page.setContent(`<iframe src="${site.url}" width="1200" height="800"></iframe>`);
  const { call } = await connect(page, 'Portal', site.origin);
  const request = page.frameLocator('iframe').getByRole('group', { name: 'Agent Portal' });
  await expect(request).toContainText(other.origin);
  await request.getByRole('button', { name: 'Allow' }).click();

  const sample = await call('open_path', { path: 'samples/trunk-sewer.inp' });
  expect(await call('run_simulation', { session_id: sample.session_id })).toMatchObject({
    simulation: 'completed',
    flow_units: 'CFS',
  });

  const { session_id } = await call('upload_model', { inp_content: ENDLESS });
  const progress = await page.evaluate(
    async (args) => {
      const [stop, seen] = [new AbortController(), []];
      const onprogress = (each) => seen.push(each.progress) === 3 && stop.abort();
      await window.client
        .callTool({ name: 'run_simulation', arguments: args }, undefined, { signal: stop.signal, onprogress })
        .catch(() => {});
      return seen;
    },
    { session_id },
  );
  expect(progress[2]).toBeGreaterThan(progress[1]);
  await expect.poll(async () => (await call('get_session', { session_id })).runs[0].status).toBe('cancelled');
  other.close();
});

test('a browser with WebMCP gets the tools, behind the same consent', async ({
  playwright,
  launchOptions,
  site,
}) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ['--enable-features=WebMCP'] });
  const page = await browser.newPage();
  await page.goto(site.url);
  test.skip(!(await page.evaluate(() => 'modelContext' in document)), 'This Chromium has no WebMCP.');
  const call = () =>
    page.evaluate(async () => {
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'list_sessions');
      return tool ? JSON.stringify(await document.modelContext.executeTool(tool, {})) : '';
    });
  await expect.poll(call).toContain('ACCESS_NOT_GRANTED');
  await page.getByRole('button', { name: 'Allow' }).click();
  expect(await call()).toContain('row_count');
  await browser.close();
});
