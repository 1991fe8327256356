import { AxeBuilder } from '@axe-core/playwright';
import { model, SUBDIVISION } from '../support/models.ts';
import { expect, test } from './app.ts';

const mapPicture = (page) => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());

test('a dropped model runs, and its overview gives the verdict, the engine and the balances', async ({
  app,
  page,
}) => {
  await app.drop({
    'lot.inp': model({
      XSECTIONS: 'P1 CIRCULAR 0.15 0 0 0\nP2 CIRCULAR 0.45 0 0 0',
      JUNCTIONS: 'J1 102 3\nJ2 101 0.2',
    }),
  });
  await app.finished();
  await expect(app.run).toContainText('Thalweg SWMM 1.0.0');
  await expect(page.getByRole('row', { name: /^Total Precipitation/ })).toContainText('72.000');
  await expect(
    page.getByRole('listitem').filter({ hasText: 'maximum depth increased to fit the links of Node J2' }),
  ).toBeVisible();

  await page.getByRole('row', { name: /^J1/ }).getByRole('link').click();
  await expect(app.inspector).toContainText('Flooded');
  await expect(app.inspector.getByRole('row', { name: /^Peak HGL/ })).toContainText('105 m');
  await app.inspector.getByRole('link', { name: /^line/ }).click();
  await expect(page.locator('[aria-current=location]')).toContainText('J1 102 3');
  await page.goBack();
  await app.finished();
});

test('the map selects by pointer, recolours by result and by time, and moves by keyboard', async ({
  app,
  page,
}) => {
  await app.drop({ 'lot.inp': model({ POLYGONS: 'Lot 0 -30\nLot 50 0\nLot 0 30' }) });
  await app.finished();
  await app.view('Map');
  const map = page.getByRole('application', { name: /Network map/ });
  await expect(page.getByRole('group', { name: 'Legend' })).toContainText('Depth ÷ full depth');
  const { width, height } = await map.boundingBox();
  await map.hover({ position: { x: 0.75 * width, y: height / 2 } });
  await expect(page.getByText('P2: 0.41')).toBeVisible();
  await map.click();
  await expect(app.inspector.getByRole('heading', { level: 2 })).toHaveText('Junction J2');
  await page.keyboard.press('Escape');
  await expect(app.inspector).toBeHidden();

  for (const change of [
    () => page.getByLabel('Colour by').selectOption('node_hgl'),
    () => page.getByLabel('Colour by').selectOption('link_depth_ratio'),
    () => page.getByLabel('Time').fill('46'),
    () => map.press('+'),
  ]) {
    const before = await mapPicture(page);
    await change();
    await expect.poll(() => mapPicture(page)).not.toBe(before);
  }
  await expect(page.getByText('2024-06-01 03:55')).toBeVisible();
});

test('a hydrograph reads out, zooms and saves', async ({ app, page }) => {
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  await app.view('Map');
  await page.getByLabel('Find an element').fill('p2');
  await page.keyboard.press('Enter');
  const chart = app.inspector.getByRole('application');
  await expect(chart).toContainText('Flow (m³/s)');
  await chart.press('ArrowLeft');
  await chart.press('Shift+ArrowLeft');
  await expect(chart).toContainText(/Flow 0\.1 m³\/s\s*Rainfall 36 mm\/h/);
  await chart.press('+');
  await expect(app.inspector.getByRole('button', { name: 'Reset zoom' })).toBeVisible();

  expect((await app.download('Save P2 flow as SVG')).bytes.toString()).toMatch(/^<svg xmlns.*Rainfall/);
  expect((await app.download('Save P2 flow as PNG')).bytes.subarray(1, 4).toString()).toBe('PNG');
  expect((await app.download('Save P2 flow as CSV')).bytes.toString()).toMatch(
    /time,Flow \(m³\/s\)\r\n2024-06-01T00:05:00,0\.\d+/,
  );
});

test('a profile joins two nodes, and says when nothing does', async ({ app, page }) => {
  await app.sample('Subdivision');
  await app.view('Profile');
  await page.getByLabel('From node').fill('MHB1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('img', { name: 'Profile from MHB1 to Creek' })).toContainText(
    /MHB4.*MH3.*Pond/,
  );
  await page.getByLabel('To node').fill('Lake');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('There is no node named "Lake"');
});

test('tables sort, filter and export, and hostile names stay text', async ({ app, page }) => {
  await app.drop({
    '<i>.inp': SUBDIVISION.replaceAll('PA3', '=1+1').replaceAll('PB3', '<b>&x').replaceAll('PC3', "a'b#?"),
  });
  await app.finished();
  await app.view('Tables');
  await page.getByLabel('Table').selectOption('link');
  await page.getByLabel('Filter rows').fill('circular flow_ratio > 1.1 full_depth<0.4');
  await expect(page.getByText('3 of 41 rows')).toBeVisible();
  await page.getByRole('button', { name: 'Link ID' }).click();
  await expect(page.getByRole('row').locator('td:first-child')).toHaveText(['<b>&x', '=1+1', "a'b#?"]);
  expect((await app.download('CSV')).bytes.toString()).toContain('\r\n"\'=1+1",conduit,full,MHA3');
  for (const name of ['<b>&x', "a'b#?"]) {
    await page.getByRole('link', { name }).click();
    await expect(app.inspector.getByRole('img')).toHaveAccessibleName(`${name} flow`);
  }

  await page.getByLabel('Filter rows').clear();
  await page.getByLabel('Table').selectOption('Street Flow Summary');
  await expect(page.getByRole('row', { name: /^StreetA1/ })).toContainText('ON-GRADE');
});

test('a table of 100,000 rows and a file as long scroll to their ends', async ({ app, page }) => {
  const lots = Array.from({ length: 100_000 }, (_, n) => `S${n + 1}`);
  const section = (rest) => lots.map((lot) => `${lot} ${rest}`).join('\n');
  await app.drop({
    'lots.inp': model(
      {
        SUBCATCHMENTS: section('RG J1 0.00001 100 1 2 0'),
        SUBAREAS: section('.01 .2 0 0 100 OUTLET'),
        INFILTRATION: null,
      },
      'END_TIME 00:05',
    ),
  });
  await app.finished();
  await app.view('Tables');
  await page.getByLabel('Table').selectOption('subcatchment');
  await page.getByRole('region', { name: 'Subcatchments' }).press('End');
  await expect(page.getByRole('link', { name: 'S100000' })).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(60);

  await app.view('Files');
  await page.getByLabel('Find in lots.inp').fill('storm 1:00');
  await page.keyboard.press('Enter');
  await expect(page.locator('[aria-current=location]')).toContainText('Storm 1:00 36');
  await expect(page.locator('[aria-current=location]')).toBeInViewport();
});

for (const [colorScheme, viewport] of [
  ['light', { width: 1360, height: 860 }],
  ['dark', { width: 768, height: 1024 }],
]) {
  test(`every view is accessible and fits: ${colorScheme}, ${viewport.width} px`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const check = async () => {
      await expect(page.getByText('Loading…')).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations
          .filter(({ impact }) => ['serious', 'critical'].includes(impact))
          .map(({ id, nodes }) => [id, nodes[0].html]),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    };
    await check();
    await app.sample('Trunk sewer');
    await page.getByRole('row', { name: /^T4/ }).getByRole('link').click();
    const checkViews = async () => {
      for (const view of await page
        .getByRole('navigation', { name: 'Views' })
        .getByRole('link')
        .allInnerTexts()) {
        await app.view(view.trim());
        await check();
      }
    };
    await checkViews();
    for (const [sample, heading] of [
      [/^Mill Creek/, /run QA/],
      [/^Twin Forks/, /^The review/],
    ]) {
      await app.visit();
      await page.getByRole('button', { name: sample }).click();
      await expect(page.getByRole('heading', { name: heading })).toBeVisible();
      await checkViews();
    }
  });
}
