import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { nativeEngine } from '../../src/companion/native-engine.ts';
import { VARIABLES } from '../../src/swmm/out/variables.ts';
import { FEATURES } from './features.ts';
import { solve } from './run.ts';

// To record again, set RECORD and name a runswmm of EPA SWMM 5.2.4 in SWMM_EXE.
const path = new URL('recorded.json', import.meta.url);
const recorded = JSON.parse(readFileSync(path, 'utf8'));
afterAll(
  () =>
    process.env.RECORD &&
    writeFileSync(
      path,
      `{\n${Object.entries(recorded)
        .map(([name, values]) => `"${name}": ${JSON.stringify(values)}`)
        .join(',\n')}\n}\n`,
    ),
);

const sum = (values) => values.reduce((total, value) => total + Math.abs(value), 0);

/** The mean of each element's main series, the sum of every other variable, and the column sums of the report. */
function digest({ report, output, series }) {
  const values = {};
  for (const [kind, variables] of Object.entries(VARIABLES)) {
    for (const variable of Object.keys(variables)) {
      // Some builds of 5.2.4 leave out the last period.
      const means = output
        .columnsOf(kind, variable)
        .map((_, at) => sum(series(kind, variable, at).slice(0, 90)) / 90);
      values[`${kind} ${variable}`] =
        kind !== 'system' && ['depth', 'runoff'].includes(variable) ? Array.from(means) : [sum(means)];
    }
  }
  for (const title of report.titles.filter(
    (each) => /(Continuity|Summary|I\/I)$/.test(each) && !/Step/.test(each),
  )) {
    const { columns, rows } = report.table(title);
    // A kinematic wave fills a pipe exactly, and rounding then decides whether it counts as above full flow.
    const isArbitrary = (key) =>
      key === 'hours_above_full_normal_flow' &&
      report.item('Analysis Options', /Routing Method/).value === 'KINWAVE';
    const figures = columns.filter(
      ({ key }) =>
        !/minutes|error|balance/.test(key) &&
        !isArbitrary(key) &&
        rows.some((row) => typeof row[key] === 'number'),
    );
    values[title] = figures.map(({ key }) => sum(rows.map((row) => row[key] ?? 0)));
  }
  return Object.fromEntries(
    Object.entries(values)
      .filter(([, list]) => sum(list) > 0)
      .map(([key, list]) => [key, list.map((value) => Number(value.toPrecision(5)))]),
  );
}

test.each(Object.keys(FEATURES))('%s agrees with EPA SWMM 5.2.4', async (name) => {
  const { model, files } = FEATURES[name];
  if (process.env.RECORD) recorded[name] = digest(await solve(model, files, await nativeEngine()));
  const run = await solve(model, files);
  expect(run.errors).toEqual([]);
  const ours = digest(run);
  const apart = Object.entries(recorded[name]).flatMap(([key, list]) =>
    list.flatMap((value, at) =>
      Math.abs((ours[key]?.[at] ?? 0) - value) <= 0.005 * value + (/^[A-Z]/.test(key) ? 0.021 : 1e-4)
        ? []
        : `${key} ${at}: ${ours[key]?.[at]}, not ${value}`,
    ),
  );
  expect(apart).toEqual([]);
  expect([...run.report.unreadLines]).toEqual([]);
});
