import AxeBuilder from '@axe-core/playwright';
import { model } from '../support/models.ts';
import { expect, test } from './app.ts';
import { connect } from './connect.ts';

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

async function allowedClient(app, page, prepare) {
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  const { call } = await connect(page, 'Helper');
  const request = page.getByRole('group', { name: 'Agent Helper' });
  await prepare?.(request);
  await press(request, 'Allow');
  const [{ session_id }] = (await call('list_sessions')).sessions;
  return (tool, args) => call(tool, { session_id, ...args });
}

test('a client writes, is refused, is approved, runs, edits again and is refused as reopened', async ({
  app,
  page,
}) => {
  const call = await allowedClient(app, page);
  const edits = [
    { type: 'diameter', elements: ['P2'], value: 0.15 },
    { type: 'rainfall_multiplier', scale: 1.2 },
  ];
  const { scenario_id } = await call('create_scenario', {
    name: 'Narrow',
    edits,
    authored_method: 'From the <b>survey</b>',
  });
  const { error } = await call('build_scenario', { scenario_id });
  expect(error).toMatchObject({
    code: 'UNREVIEWED_INPUTS',
    unreviewed_inputs: [{ grant: 'Helper (in this tab)', reopened: false }, {}],
  });

  await page.goto(error.review_url);
  const review = page.getByRole('region', { name: 'Review' });
  await expect(review).toContainText('From the <b>survey</b>');
  await expect(page.getByRole('region', { name: 'Changed lines in lot.inp' })).toContainText(
    '+P2 CIRCULAR 0.15 0 0 0',
  );
  await expect(page.getByRole('region', { name: 'Where it changes' })).toContainText(
    '1 link and 1 subcatchment',
  );
  await expect(page.getByRole('region', { name: 'Input chart' })).toContainText('Before');
  await expect(page.getByRole('button', { name: 'Run and compare' })).toBeDisabled();
  await press(review, 'Approve');
  await expect(review).toBeHidden();

  expect((await call('build_scenario', { scenario_id })).computed_status).toBe('built');
  await call('start_simulation', { scenario_id });
  expect(await call('get_run_status', { scenario_id, wait_seconds: 30 })).toMatchObject({
    computed_status: 'complete',
    unreviewed_inputs: [],
  });
  await expect(page.getByRole('region', { name: 'Comparison' })).toContainText(
    'Precipitation goes from 72 to 86.4 mm (+20 %)',
  );
  await expect(page.getByRole('region', { name: 'Hydrographs' })).toContainText('Base model');
  await expect(page.getByRole('region', { name: 'Difference map' })).toContainText('Change in peak flow');
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);

  await call('update_scenario', { scenario_id, remove_edits: [2] });
  expect((await call('start_simulation', { scenario_id })).error).toMatchObject({
    code: 'UNREVIEWED_INPUTS',
    unreviewed_inputs: [{ reopened: true }],
  });
  await expect(review).toContainText('Reopened');
  await app.view('Activity');
  await expect(page.getByRole('row', { name: /approve_inputs/ })).toContainText('person');
});

test('the person sets what a grant may do', async ({ app, page }) => {
  const call = await allowedClient(app, page, (request) => request.getByLabel(/Run its edits first/).check());
  const ran = await call('run_scenario', { scenario_name: 'Wetter', rainfall_multiplier: 2 });
  expect(ran).toMatchObject({
    computed_status: 'complete',
    unreviewed_inputs: [{ kind: 'rainfall_multiplier' }],
  });
  await page.goto(`${app.url}#/${ran.results_session_id}/overview`);
  await expect(page.getByText('that no person has reviewed')).toBeVisible();

  await page.getByRole('button', { name: /Agents/ }).click();
  await page.getByLabel('It may').selectOption('read');
  expect((await call('create_scenario', { name: 'More' })).error.code).toBe('AGENT_LEVEL_INSUFFICIENT');
  await page.getByLabel(/lot\.inp/).uncheck();
  expect((await call('get_scenario')).error.code).toBe('SESSION_NOT_FOUND');
});

test('a person makes a scenario, sizes a pipe in it, and resumes a sweep after a reload', async ({
  app,
  page,
}) => {
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  await app.view('Scenarios');
  async function create(name, type, fields) {
    await press(page, 'New scenario');
    await page.getByLabel('Name').fill(name);
    await press(page, 'Create');
    await expect(page.getByRole('heading', { name })).toBeVisible();
    await page.getByLabel('Add an edit').selectOption(type);
    for (const [label, value] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(value);
    await press(page, 'Add');
  }
  await create('Half', 'rainfall_multiplier', { Scale: '0.5' });
  await expect(page.getByRole('region', { name: 'Edits' })).toContainText('72 → 36 mm');
  await press(page, 'Size an element');
  await page.getByLabel('Element', { exact: true }).fill('P2');
  await page.getByLabel('Peak of').selectOption('link_depth_ratio');
  await page.getByLabel('At link').fill('P2');
  await page.getByLabel('At most').fill('0.9');
  await press(page, 'Find the size');
  await expect(page.getByRole('heading', { name: 'P2 0.25 m, Half' })).toBeVisible({ timeout: 30_000 });

  await create('Long', 'duration', { Hours: '20000' });
  await press(page, 'New sweep');
  for (const name of ['Half', 'Long'])
    await page.getByRole('group', { name: 'Storms' }).getByLabel(name, { exact: true }).check();
  await press(page, 'Start 2 runs');
  await expect(page.getByText('1 of 2 runs done').or(page.getByRole('dialog'))).toBeVisible();
  if (await page.getByRole('dialog').isVisible()) await press(page, 'Start');
  await expect(page.getByText('1 of 2 runs done')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Interrupted')).toBeVisible();
  await page.getByRole('link', { name: /^Long/ }).click();
  await press(page, 'Remove edit 1');
  await page.getByRole('link', { name: /^Sweep 1/ }).click();
  await press(page, 'Resume');
  await expect(page.getByText('2 of 2 runs done')).toBeVisible();
});
