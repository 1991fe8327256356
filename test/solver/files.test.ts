import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FEATURES } from './features.ts';
import { solve } from './run.ts';

const saving = (name, line) => solve(`${FEATURES[name].model}[FILES]\n${line}\n`, FEATURES[name].files);
const using = (name, line, files) => solve(`${FEATURES[name].model}[FILES]\n${line}\n`, files);
const total = (run, variable) => run.series('system', variable).reduce((sum, value) => sum + value, 0);

test.each([
  ['RAINFALL', 'runoff-only', 'runoff'],
  ['RUNOFF', 'groundwater', 'outflow'],
  ['RDII', 'rdii', 'outflow'],
])('a saved %s file gives the run that saved it', async (type, name, variable) => {
  const first = await saving(name, `SAVE ${type} kept.bin`);
  const second = await using(name, `USE ${type} kept.bin`, first.saved);
  expect(total(first, variable)).toBeGreaterThan(1);
  // A runoff file holds reported values, in which runoff under 0.001 inches an hour is zero.
  expect(total(second, variable) / total(first, variable)).toBeCloseTo(1, type === 'RUNOFF' ? 2 : 5);
});

test("one model's outflows are another's inflows", async () => {
  const upper = await saving('dry-weather', 'SAVE OUTFLOWS flows.txt');
  const lower = await solve(
    `${FEATURES['dry-weather'].model
      .replace(/\[DWF\][^]*?(?=\[PATTERNS)/, '')
      .replace(/\bout\b/g, 'sea')
      .replace(/^(c )?j /gm, '$1out ')}[FILES]\nUSE INFLOWS flows.txt\n`,
    upper.saved,
  );
  expect(total(lower, 'external_inflow') / total(upper, 'outflow')).toBeCloseTo(1, 2);
});

test.each(['quality-DYNWAVE', 'snow-series', 'groundwater'])(
  'a hot start begins where %s ended',
  async (name) => {
    const first = await saving(name, 'SAVE HOTSTART state.hsf');
    const second = await using(name, 'USE HOTSTART state.hsf', first.saved);
    const pairs = [
      ['Runoff Quality Continuity', /Remaining/, /Initial/, 'mass'],
      ['Runoff Quantity Continuity', /Final Snow/, /Initial Snow/, 'volume'],
      ['Groundwater Continuity', /Final/, /Initial/, 'volume'],
    ].filter(([title, last]) => first.report.item(title, last));
    expect(pairs).toHaveLength(1);
    const [[title, last, initial, key]] = pairs;
    expect(second.report.item(title, initial)[key]).toBeCloseTo(first.report.item(title, last)[key], 0);
    expect(
      (await using(name, 'USE HOTSTART state.hsf', { 'state.hsf': first.saved['state.hsf'].slice(0, -9) }))
        .errors[0].code,
    ).toBe('335');
    expect((await using('pumps', 'USE HOTSTART state.hsf', first.saved)).errors[0].code).toBe('333');
  },
);

test('an LID report has a line for each wet step', async () => {
  const { saved } = await solve(FEATURES.lid.model.replace(' * * 20', ' cell.txt * 20'));
  const rows = new TextDecoder().decode(saved['cell.txt']).trim().split('\n').slice(9);
  expect(rows.length).toBeGreaterThan(100);
  expect(new Set(rows.map((row) => row.split('\t').length))).toEqual(new Set([14]));
});

test('without binary results the series are listed, and our reader takes every table', async () => {
  const text = `${FEATURES['quality-KINWAVE'].model}INPUT YES\n`;
  const [{ report }, binary] = [await solve(text, {}, { binaryResults: false }), await solve(text)];
  const flows = report
    .table('Link Time Series Results')
    .rows.filter(({ id, variable }) => id === 'c' && variable === 'Flow');
  expect(flows.map(({ value }) => value)).toEqual(
    binary.series('link', 'flow').map((flow) => Number(flow.toFixed(3))),
  );
  for (const title of report.titles) report.table(title);
  expect([...report.unreadLines]).toEqual([]);
  expect(report.engine.name).toBe('Thalweg SWMM');
});

test('two runs give the same bytes, with another model run between them', async () => {
  const [first, , second] = [
    await solve(FEATURES.rules.model),
    await solve(FEATURES.lid.model),
    await solve(FEATURES.rules.model),
  ];
  expect(Buffer.compare(first.out, second.out)).toBe(0);
});

test.each([
  ['111', 'c j out 300', 'c j out 0'],
  ['113', '300 0.013', '300 0'],
  ['115', 'out 8 FREE', 'out 12 FREE'],
  ['117', 'c CIRCULAR 4 0 0 0', ''],
  ['138', 'j 10 6', 'j 10 6 7'],
  ['153', 'SHORT 0.05', 'SHORT 0.99'],
  ['159', 'INTENSITY 0:15', 'INTENSITY 0:20'],
  ['173', 'storm 120 ', 'storm 1 '],
  ['191', '06/12/2024', '05/12/2024'],
  ['203', 'j h 30', 'j h'],
  ['205', 'FREE', 'OPEN'],
  ['207', 'out 8 FREE', 'j 8 FREE'],
  ['209', 'j h 30', 'j k 30'],
  ['211', 'j 10 6', 'j 10,5 6'],
  ['233', '[RDII]', '[TREATMENT]\nj salt C = 2 * (salt\n[RDII]'],
])("a faulty model is refused with EPA's error %s", async (code, sound, faulty) => {
  expect((await solve(FEATURES.rdii.model.replace(sound, faulty))).errors[0]?.code).toBe(code);
});

test('a model with any one item changed runs or is refused, and never crashes', async () => {
  const items = fc.constantFrom('', '0', '-1', '*', 'x', '1e300', '""', '0.0001', 'j');
  const change = fc.tuple(fc.constantFrom(...Object.keys(FEATURES)), fc.nat(), items);
  await fc.assert(
    fc.asyncProperty(change, async ([name, place, item]) => {
      const [options, body] = FEATURES[name].model
        .replace('06/12/2024', '06/01/2024')
        .split(/(?=\n\[(?!OPTIONS))([^]*)/);
      const words = body.split(/(?<=[ \n])/);
      words[place % words.length] = item + words[place % words.length].slice(-1);
      const { errors, report, output } = await solve(options + words.join(''), FEATURES[name].files);
      expect(report.isWhole).toBe(true);
      expect(errors.length > 0).toBe(output === null);
    }),
    { endOnFailure: true },
  );
}, 600_000);
