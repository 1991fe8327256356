import AxeBuilder from '@axe-core/playwright';
import { PROVIDERS } from '../../src/agent/providers.ts';
import { model } from '../support/models.ts';
import { mockProvider, studyScript } from '../support/provider.ts';
import { expect, test } from './app.ts';

// A service worker would hide the providers' requests from the routes that stand in for them.
test.use({ serviceWorkers: 'block' });
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

let mock;
test.beforeEach(async ({ app, page, context }) => {
  mock = await mockProvider([]);
  const hosted = Object.entries(PROVIDERS).flatMap(([name, { url }]) =>
    name === 'local' ? [] : new URL(url).origin,
  );
  app.pairedOrigins.push(mock.origin, ...hosted);
  for (const origin of hosted)
    await context.route(`${origin}/**`, async (route) =>
      route.fulfill({
        response: await route.fetch({ url: route.request().url().replace(origin, mock.origin) }),
      }),
    );
  await app.drop({ 'lot.inp': model() });
  await app.finished();
  await press(page, 'Ask');
});
test.afterEach(() => mock.close());

async function choose(page, provider, key = '') {
  await press(page, 'Settings');
  await page.getByLabel('Provider').selectOption(provider);
  if (provider === 'local') await page.getByLabel('Address').fill(mock.url);
  await page.getByLabel('API key').fill(key);
  await press(page, 'Save');
  await expect(page.getByRole('group', { name: 'What is sent' })).toContainText(
    provider === 'local' ? mock.url : PROVIDERS[provider].url,
  );
  expect(mock.requests).toEqual([]);
  await press(page, 'Agree');
}

async function ask(page, question) {
  await page.getByLabel('Question').fill(question);
  await page.keyboard.press('Enter');
  return page.getByRole('article').filter({ hasText: question });
}

const sessionOf = (page) => /#\/(\w+)/.exec(page.url())[1];

test('each provider answers through a tool loop, with its own key, which is not kept', async ({ page }) => {
  for (const provider of Object.keys(PROVIDERS)) {
    mock.play(studyScript(sessionOf(page)));
    await choose(page, provider, `secret-of-${provider}`);
    const turn = await ask(page, `What flows, ${provider}?`);
    await expect(turn.getByRole('group', { name: 'Answer' })).toContainText('P1 peaks at 100 L/s.');
    expect(mock.requests.map(({ key }) => key)).toEqual(Array(4).fill(`secret-of-${provider}`));
    expect('anthropic-dangerous-direct-browser-access' in mock.requests[0].headers).toBe(
      provider === 'anthropic',
    );
    expect(mock.requests[0].headers['user-agent']).not.toContain('ai-sdk');
  }
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
    'secret-of',
  );

  const turn = page.getByRole('article').last();
  await expect(turn.getByRole('application', { name: /^P1/ })).toBeVisible();
  await press(turn, '100 L/s');
  await expect(turn.getByRole('status')).toContainText('is “0.1 m³/s” in get_link_results');
  await turn.getByRole('link', { name: 'P1' }).click();
  await expect(page).toHaveURL(/\/map\?select=link%3AP1/);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
});

test('an invented number is marked, markup stays text, an edit waits for review, and an answer can be stopped', async ({
  page,
}) => {
  await choose(page, 'local');
  mock.play([
    {
      tool: 'run_scenario',
      args: { session_id: sessionOf(page), scenario_name: 'Wetter', rainfall_multiplier: 1.2 },
    },
    { text: 'It floods by 77 m³. ![x](http://127.0.0.1/leak) <img src=x> [here](http://127.0.0.1/leak)' },
  ]);
  const turn = await ask(page, 'More rain?');
  await expect(turn).toContainText('77 m³ [unsupported]');
  await expect(turn.getByRole('group', { name: 'Answer' }).locator('img, a')).toHaveCount(0);
  await turn.getByRole('link', { name: "Review the agent's changes" }).click();
  await expect(page.getByRole('region', { name: 'Review' })).toContainText(
    'llama3.1 for person (built-in agent)',
  );

  mock.play([{ text: 'Thinking aloud', hang: true }]);
  const slow = await ask(page, 'And then?');
  await expect(slow).toContainText('Thinkin');
  await press(page, 'Stop');
  await expect(slow).toContainText('Stopped.');
  mock.play([{ status: 401 }]);
  await expect((await ask(page, 'Again?')).getByRole('alert')).toContainText('refused the key');
});
