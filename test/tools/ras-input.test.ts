import { describe, expect, test } from 'vitest';
import { failureOf, host } from '../support/host.ts';
import { CREEK_FILES, openCreek } from '../support/ras.ts';
import { zipOf } from '../support/zip.ts';

const GIS = 'PROJCS["WGS_1984_UTM_Zone_12N",GEOGCS["GCS_WGS_1984"]]';
const columns = (values, width, perRow) =>
  values
    .map(
      (value, at) =>
        String(value).padStart(width) + (at % perRow === perRow - 1 && at < values.length - 1 ? '\r\n' : ''),
    )
    .join('');

describe('finding and opening', () => {
  test('a project has its plans, and its boundaries their peaks', async () => {
    const info = await (await openCreek({ 'p02.hdf': null })).call('ras_project_info');
    expect(info.plans.map(({ plan, kind, has_results }) => [plan, kind, has_results])).toEqual([
      ['p01', 'unsteady', true],
      ['p02', 'unsteady', false],
      ['p03', 'steady', true],
    ]);
    expect(info.boundaries[0]).toMatchObject({
      kind: 'flow',
      interval: '1HOUR',
      count: 25,
      peak: 110,
      peak_after_hours: 8,
    });
    // 2400 is the end of its day.
    expect(info.plans[0].end).toBe('2025-06-02T00:00:00');
  });

  test('an empty plan file is named as a problem', async () => {
    const { problems } = await (await openCreek({ p02: '' })).call('ras_project_info');
    expect(problems).toMatchObject([{ file: 'MillCreek.p02', code: 'EMPTY_FILE' }]);
  });

  test('a GIS .prj is neither listed nor opened', async () => {
    const site = await host({ ...CREEK_FILES, 'gis/roads.prj': GIS });
    expect((await site.call('ras_find_projects')).rows).toMatchObject([
      { title: 'Mill Creek (synthetic)', plans_with_results: ['p01', 'p02', 'p03'] },
    ]);
    expect((await failureOf(site.open('gis/roads.prj'))).message).toMatch(/GIS projection/);
  });

  test('a zip with upper-case names opens as the folder does', async () => {
    const zip = await zipOf(
      Object.fromEntries(
        Object.entries(CREEK_FILES).map(([name, content]) => [`Job/${name.toUpperCase()}`, content]),
      ),
    );
    const creek = await (await host({ 'job.zip': zip })).open('job.zip');
    expect((await creek.call('ras_results_summary')).qa.status).toBe('pass');
  });

  test('a SWMM tool says what kind of session it is', async () => {
    expect((await failureOf((await openCreek()).call('run_simulation'))).code).toBe('WRONG_KIND');
  });
});

describe('geometry text', () => {
  test('a long cut line whose numbers touch keeps every point', async () => {
    const points = Array.from({ length: 101 }, (_, at) => [
      (400000.123456789 + at).toFixed(9),
      (5600000.12345678 - at).toFixed(8),
    ]);
    const creek = await openCreek({
      g01: [/XS GIS Cut Line=2\r\n.*/, `XS GIS Cut Line=101\r\n${columns(points.flat(), 16, 4)}`],
    });
    const section = await creek.call('ras_cross_section', { station: '1200' });
    expect(section.cut_line).toEqual(points.map((pair) => pair.map(Number)));
    expect(section.problems).toEqual([]);
  });

  test('a table that cannot be read is reported, and its section is kept', async () => {
    const creek = await openCreek({ g01: ['#Sta/Elev= 8 ', '#Sta/Elev= 9 '] });
    const info = await creek.call('ras_geometry_info');
    expect(info.cross_sections.row_count).toBe(13);
    expect(info.problems).toMatchObject([{ file: 'MillCreek.g01', code: 'BAD_TABLE' }]);
  });

  test.each([
    ['Type\u00a0RM', 13, []],
    ['Typo RM', 12, ['ORPHAN_SECTION']],
  ])('a section that opens with "%s" is read or reported', async (opening, count, codes) => {
    const info = await (await openCreek({ g01: [/Type RM(?=.*,600)/, opening] })).call('ras_geometry_info');
    expect([info.cross_sections.row_count, info.problems.map(({ code }) => code)]).toEqual([count, codes]);
  });

  test('an interpolated station keeps its star', async () => {
    const creek = await openCreek({ g01: [',1100    ,', ',1100.5* ,'] });
    expect((await creek.call('ras_geometry_info')).cross_sections.rows[1]).toMatchObject({
      station: '1100.5*',
      is_interpolated: true,
    });
    expect((await creek.call('ras_cross_section', { station: '1100.5*' })).invert).toBe(102.2);
  });

  test("a section's rating curve is not taken for its ground", async () => {
    const creek = await openCreek({
      g01: [
        'Bank Sta=40,64',
        `Bank Sta=40,64\r\nXS Rating Curve= 2 ,0\r\n${columns([102.4, 0, 105, 90], 8, 10)}`,
      ],
    });
    const section = await creek.call('ras_cross_section', { station: '1200' });
    expect([section.ground.length, section.bank_stations, section.problems]).toEqual([8, [40, 64], []]);
  });

  test('an unknown station gets the nearest', async () => {
    const failure = await failureOf((await openCreek()).call('ras_cross_section', { station: '640' }));
    expect(failure.choices.slice(0, 2)).toEqual(['Mill Creek / Main / 600', 'Mill Creek / Main / 700']);
  });
});

describe('ras_check_plan', () => {
  test('a sound plan has no problem', async () => {
    const creek = await openCreek();
    for (const plan of ['p01', 'p03'])
      expect(await creek.call('ras_check_plan', { plan })).toMatchObject({ ready: true, rows: [] });
  });

  test.each([
    ['NON_ENGLISH_MONTH', 'p01', { p01: [/JUN/g, 'AĞU'] }],
    ['LF_LINE_ENDS', 'u01', { u01: [/\r/g, ''] }],
    ['MISSING_FILE', 'p01', { u01: null }],
    ['SHORT_HYDROGRAPH', 'u01', { u01: ['Interval=1HOUR', 'Interval=30MIN'] }],
    ['OVERWIDE_FIELD', 'u01', { u01: ['       5', ' 5.12345678'] }],
    ['UNKNOWN_LOCATION', 'u01', { u01: [',1200    ,', ',1250    ,'] }],
    ['BAD_WINDOW', 'p01', { p01: ['01JUN2025,2400', '31MAY2025,0100'] }],
  ])('finds %s', async (code, file, changes) => {
    const result = await (await openCreek(changes)).call('ras_check_plan', { plan: 'p01' });
    expect(result).toMatchObject({ ready: false, rows: [{ code, file: `MillCreek.${file}` }] });
    expect(result.rows[0].line).toBeGreaterThan(0);
  });
});

test('a DSS-linked boundary gives no stale table', async () => {
  const creek = await openCreek({
    u01: ['DSS Path=\r\nUse DSS=False', 'DSS File=flows.dss\r\nDSS Path=/A/B/FLOW//1HOUR/F/\r\nUse DSS=True'],
  });
  expect((await creek.call('ras_unsteady_flow_info')).boundaries.rows[0]).toMatchObject({
    uses_dss: true,
    peak: null,
    count: null,
  });
  expect(await failureOf(creek.call('ras_unsteady_flow_info', { boundary: '1200' }))).toMatchObject({
    code: 'DSS_LINKED',
    message: expect.stringContaining('/A/B/FLOW'),
  });
});

test('steady flows are listed by profile', async () => {
  const { flows } = await (await openCreek()).call('ras_steady_flow_info', { plan: 'p03' });
  expect(flows.rows.map(({ profile, flow }) => [profile, flow])).toEqual([
    ['2 yr', 25],
    ['20 yr', 70],
    ['100 yr', 110],
  ]);
});
