import { createHash } from 'node:crypto';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, folderWith, host, runModel } from '../support/host.ts';
import { lineOf, model, modelWithRainFile, RAIN_FILE, TRUNK_SEWER } from '../support/models.ts';
import { zipOf } from '../support/zip.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const rainOn = async (session) => (await session.row('subcatchment', 'Lot')).rainfall_depth;

describe('a model as people save it', () => {
  // The options come first, where a misread heading would silently turn the model into one in feet.
  const clean = model({ TITLE: null }).replaceAll('J2', 'Regard-é');
  const forms = {
    CRLF: Buffer.from(clean.replaceAll('\n', '\r\n')),
    CR: Buffer.from(clean.replaceAll('\n', '\r')),
    'a UTF-8 byte-order mark': Buffer.from(`\uFEFF${clean}`),
    'UTF-16': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    'Windows-1252': Buffer.from(clean, 'latin1'),
    tabs: Buffer.from(clean.replaceAll(' ', '\t')),
    'other letter case': Buffer.from(
      clean.replace(/\[\w+\]|CIRCULAR|CMS|DYNWAVE/g, (word) => word.toLowerCase()).replace('P1 J1', 'P1 j1'),
    ),
    'a title above, comments and empty rows': Buffer.from(
      `Job 17\n\n${clean.replaceAll('\n', ' ; note\n\n')}`,
    ),
    'a very long comment': Buffer.from(clean.replace('J1 102 3', `J1 102 3 ;${' words'.repeat(300)}`)),
    'no last line end': Buffer.from(clean.trimEnd()),
  };

  test.each(Object.keys(forms))('with %s gives the results of the clean one', async (form) => {
    const tools = await host({ 'clean.inp': clean, 'Modèle A.INP': forms[form] });
    const [expected, saved] = [await tools.openAndRun('clean.inp'), await tools.openAndRun('Modèle A.INP')];
    for (const name of ['get_node_results', 'get_link_results']) {
      expect((await saved.call(name)).rows).toEqual((await expected.call(name)).rows);
    }
    expect((await saved.row('node', 'Regard-é')).peak_inflow).toBeCloseTo(0.1, 2);
    expect(saved.run.model_sha256).toBe(sha256(forms[form]));
    expect(readFileSync(join(tools.root, 'Modèle A.INP'))).toEqual(forms[form]);
  });

  test('as base64 keeps its exact bytes', async () => {
    const session = await (
      await host()
    ).upload(forms['Windows-1252'].toString('base64').replace(/.{76}/g, '$&\n'));
    expect(session.opened).toMatchObject({
      files: [{ sha256: sha256(forms['Windows-1252']) }],
      element_counts: { JUNCTIONS: 2, CONDUITS: 2 },
      rain_gages: ['RG'],
      design_event_inference: ['72 mm in 2 h, peaking at 36 mm/h', expect.any(String)],
    });
  });
});

describe('a file that is no whole SWMM model', () => {
  const whole = model();
  const upTo = (text) => whole.slice(0, whole.indexOf(text) + text.length);
  test.each([
    ['empty', ' \r\n', 'EMPTY_FILE', /is empty/],
    ['a model of nothing', '[OPTIONS]\nFLOW_UNITS CMS\n[MAP]\n', 'EMPTY_FILE', /no node/],
    ['binary', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2]), 'BINARY_FILE', /binary/],
    [
      'EPANET',
      '[JUNCTIONS]\n10 700 0\n[RESERVOIRS]\n9 800\n[PIPES]\n1 9 10 500 12 100\n[END]\n',
      'EPANET_MODEL',
      /EPANET/,
    ],
    ['prose', 'Dear reviewer,\nthe model follows.\n', 'NOT_A_MODEL', /not a SWMM model/],
    ['cut in its options', upTo('ROUTING_STEP 5\n'), 'TRUNCATED_FILE', /truncated/],
    ['cut in a line', upTo('P2 J2 Out 10'), 'TRUNCATED_FILE', /last line is unfinished/],
    ['cut in a heading', upTo('[XSEC'), 'TRUNCATED_FILE', /truncated/],
    ['cut before a section that it needs', upTo('P2 J2 Out 100 0.013 0 0'), 'TRUNCATED_FILE', /XSECTIONS/],
    ['half zeros', upTo('Storm 0:00 36\n').padEnd(whole.length, '\0'), 'TRUNCATED_FILE', /zeros/],
  ])('%s is refused as such, and leaves no session', async (_, content, code, message) => {
    const tools = await host({ 'model.inp': content });
    expect(await failureOf(tools.open('model.inp'))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect((await tools.call('list_sessions')).sessions).toEqual([]);
  });

  test('one cut at a line end is called truncated when the engine refuses it', async () => {
    const session = await (await host()).upload(upTo('P1 J1 J2 100 0.013 0 0\n'));
    expect((await failureOf(session.call('run_simulation'))).message).toMatch(/may be truncated.*XSECTIONS/);
  });

  test('one cut inside its rain, which the engine would run, carries a notice', async () => {
    expect((await (await host()).upload(upTo('Storm 1:00 3'))).opened.notices).toEqual([
      expect.stringMatching(/truncated/),
    ]);
  });
});

describe('side files', () => {
  const DRIZZLE = RAIN_FILE.replaceAll('36', '1');
  const cases = [
    ['.\\rain.dat', { 'job/rain.dat': RAIN_FILE, 'job/old/rain.dat': DRIZZLE }],
    ['C:\\Jobs\\x\\RAIN.DAT', { 'job/rain.dat': RAIN_FILE }],
    [
      'C:\\Jobs\\x\\100 yr\\Pluie été.dat',
      { 'job/100 yr/pluie été.dat': RAIN_FILE, 'job/5 yr/pluie été.dat': DRIZZLE },
    ],
    ['..\\data\\rain.dat', { 'data/rain.dat': RAIN_FILE, 'job/rain.dat': DRIZZLE }],
    ['\\\\server\\share\\rain.dat', { 'job/rain.dat': `\uFEFF${RAIN_FILE.replaceAll('\n', '\r\n')}` }],
  ];

  describe.each(cases)('%s', (path, sideFiles) => {
    test.each(['job/model.inp', '.', 'all.zip'])('is found when %s is opened', async (opened) => {
      const files = { 'job/model.inp': modelWithRainFile(path), ...sideFiles };
      const zipped = await zipOf({ ...files, '__MACOSX/job/._model.inp': '\0\0' });
      const session = await (
        await host(opened === 'all.zip' ? { 'all.zip': zipped } : files)
      ).openAndRun(opened);
      expect(await rainOn(session)).toBe(72);
      expect(session.run.other_substitutions).toContainEqual(
        expect.objectContaining({ kind: 'file_path', original_value: path }),
      );
    });
  });

  test('a missing one is named, and can be added and replaced', async () => {
    const text = modelWithRainFile('C:\\Jobs\\RAIN.DAT');
    const session = await (await host()).upload(text);
    const line = lineOf(text, 'RAIN.DAT');
    expect(session.opened.missing_files).toEqual([
      { reference: 'C:\\Jobs\\RAIN.DAT', purpose: 'rain file', line },
    ]);
    expect(await failureOf(session.call('run_simulation'))).toMatchObject({
      code: 'MISSING_FILE',
      message: expect.stringContaining('C:\\Jobs\\RAIN.DAT'),
      errors: [{ code: '317', element_id: 'RG', line }],
    });
    expect(
      await failureOf(session.call('add_files', { filename: 'snow.dat', content: RAIN_FILE })),
    ).toMatchObject({ choices: ['C:\\Jobs\\RAIN.DAT'] });

    expect(
      (await session.call('add_files', { filename: 'rain.dat', content: RAIN_FILE })).missing_files,
    ).toEqual([]);
    await session.call('run_simulation');
    expect(await rainOn(session)).toBe(72);

    await session.call('add_files', {
      filename: 'drizzle.txt',
      content: DRIZZLE,
      reference: 'C:\\Jobs\\RAIN.DAT',
    });
    expect(await failureOf(rainOn(session))).toMatchObject({ code: 'NO_RESULTS' });
    await session.call('run_simulation');
    expect(await rainOn(session)).toBe(2);
  });

  test('of two that fit equally, neither is guessed', async () => {
    const tools = await host({
      'model.inp': modelWithRainFile('D:\\rain.dat'),
      'a/rain.dat': RAIN_FILE,
      'b/rain.dat': DRIZZLE,
    });
    expect((await tools.open('.')).opened.missing_files).toHaveLength(1);
  });

  test('two spellings of one file, and two files without a station, both run', async () => {
    const station = (depth) => `HPD12345600HPCPHI2024060001001 0100 00${depth}  \n`.replace('001 0', '0010');
    const gauges = (a, b) =>
      model({
        RAINGAGES: `RG ${a}\nRG2 ${b}`,
        SUBCATCHMENTS: 'Lot RG J1 1 100 200 2 0\nLot2 RG2 J1 1 100 200 2 0',
        TIMESERIES: null,
      });
    const tools = await host({
      'spellings.inp': gauges(
        'INTENSITY 1:00 1 FILE rain.dat STA MM',
        'INTENSITY 1:00 1 FILE ".\\RAIN.DAT" STA MM',
      ),
      'stations.inp': gauges('VOLUME 1:00 1 FILE a.dat * IN', 'VOLUME 1:00 1 FILE b.dat * IN'),
      'rain.dat': RAIN_FILE,
      'a.dat': station(100),
      'b.dat': station(200),
    });
    const depths = async (path) =>
      (
        await (await tools.openAndRun(path)).call('get_subcatchment_results', { sort_by: 'rainfall_depth' })
      ).rows.map((row) => row.rainfall_depth);
    expect(await depths('spellings.inp')).toEqual([72, 72]);
    expect(await depths('stations.inp')).toEqual([50.8, 25.4]);
  });

  test('a hot start file that one run saves starts the next one wet', async () => {
    const tools = await host();
    const first = await tools.run(model({ FILES: 'SAVE HOTSTART "C:\\Jobs\\warm.hsf"' }, 'END_TIME 01:30'));
    const second = await tools.upload(
      model({ FILES: 'USE HOTSTART "C:\\Jobs\\warm.hsf"', TIMESERIES: 'Storm 0:00 0' }),
    );
    await second.call('add_files', {
      filename: 'WARM.HSF',
      content_base64: (await first.bytes('saved')).toString('base64'),
    });
    await second.call('run_simulation');
    expect((await second.row('link', 'P2')).peak_flow).toBeCloseTo(0.1, 2);
  });
});

test('a folder of several models asks which', async () => {
  const tools = await host({ 'jobs/pre.inp': model(), 'jobs/b/post.inp': model() });
  expect(await failureOf(tools.open('jobs'))).toMatchObject({
    code: 'MODEL_AMBIGUOUS',
    choices: ['jobs/b/post.inp', 'jobs/pre.inp'],
  });
  expect((await tools.open('jobs', { model: 'POST.inp' })).opened.filename).toBe('post.inp');
});

describe('results computed elsewhere', () => {
  async function pair(text = model()) {
    const session = await runModel(text);
    return {
      session,
      files: { 'job/a.rpt': await session.bytes('report'), 'job/a.out': await session.bytes('results') },
    };
  }

  test('open without a run, with or without their model', async () => {
    const { session, files } = await pair();
    const alone = await (await host(files)).open('job/a.out');
    const withModel = await (await host({ ...files, 'job/a.inp': model() })).open('job');
    for (const opened of [alone, withModel]) {
      expect(opened.opened.runs).toMatchObject([
        { origin: 'imported', status: 'complete', engine: { name: 'Thalweg SWMM', version: '1.0.0' } },
      ]);
      expect((await opened.call('get_node_results')).rows).toEqual(
        (await session.call('get_node_results')).rows,
      );
    }
    expect((await alone.call('run_simulation')).note).toContain('computed elsewhere');
    expect((await withModel.call('run_simulation')).note).not.toContain('computed elsewhere');
  });

  test('are set aside when the model has changed since', async () => {
    const { files } = await pair();
    const edited = model({ XSECTIONS: 'P1 CIRCULAR 0.6 0 0 0\nP2 CIRCULAR 0.45 0 0 0' });
    const session = await (await host({ ...files, 'job/a.inp': edited })).open('job');
    expect(await failureOf(session.call('get_link_results'))).toMatchObject({
      code: 'NO_RESULTS',
      message: expect.stringContaining('diameter of P1 was 0.45 and is now 0.6'),
    });
  });

  test('give no zero for a node whose line of flooding cannot be read', async () => {
    const { files } = await pair(TRUNK_SEWER);
    const report = files['job/a.rpt'].toString();
    const [, before, node] = /(Node Flooding Summary[^]*?-\n[^]*?-\n +(\S+) +)\d/.exec(report);
    const garbled = report.replace(before, `${before}q`);
    const session = await (await host({ ...files, 'job/a.rpt': garbled })).open('job');
    expect((await session.row('node', node)).flood_volume).toBeNull();
    expect(JSON.stringify(await session.call('run_simulation'))).toContain('could not be read');
  });

  test('are refused when halved, cut or mixed', async () => {
    const [{ files }, other] = [await pair(), await pair(model({}, 'END_TIME 06:00'))];
    const refusal = async (changes) => failureOf((await host({ ...files, ...changes })).open('job'));
    expect((await refusal({ 'job/a.out': files['job/a.out'].subarray(0, 2000) })).message).toMatch(
      /a.out is truncated/,
    );
    expect((await refusal({ 'job/a.rpt': files['job/a.rpt'].subarray(0, 3000) })).message).toMatch(
      /a.rpt is truncated/,
    );
    expect((await refusal({ 'job/a.out': other.files['job/a.out'] })).message).toMatch(/different runs/);
    expect((await failureOf((await host({ 'a.rpt': files['job/a.rpt'] })).open('a.rpt'))).message).toMatch(
      /\.out file is missing/,
    );
  });
});

describe('limits and roots', () => {
  test('nothing outside the roots is read, by path, by link or through a model', async () => {
    const outside = folderWith({ 'secret.inp': model(), 'rain.dat': RAIN_FILE });
    const tools = await host({ 'model.inp': modelWithRainFile(join(outside, 'rain.dat')) });
    symlinkSync(join(outside, 'secret.inp'), join(tools.root, 'link.inp'));
    symlinkSync(join(outside, 'rain.dat'), join(tools.root, 'rain.dat'));
    for (const path of [join(outside, 'secret.inp'), join(outside, 'absent.inp'), 'link.inp', '..']) {
      expect(await failureOf(tools.open(path))).toMatchObject({ code: 'PATH_NOT_ALLOWED' });
    }
    for (const path of ['model.inp', '.'])
      expect((await tools.open(path)).opened.missing_files).toHaveLength(1);
    expect(await failureOf(tools.open('absent.inp'))).toMatchObject({ code: 'NOT_FOUND' });
  });

  test('a zip that is cut, corrupt or claims gigabytes is refused', async () => {
    const whole = await zipOf({ 'model.inp': model() });
    const directory = whole.indexOf('PK\x01\x02', 0, 'latin1');
    const patched = (offset, value) => {
      const bytes = Buffer.from(whole);
      bytes.writeUInt32LE(value, directory + offset);
      return bytes;
    };
    const tools = await host({
      'cut.zip': whole.subarray(0, 200),
      'crc.zip': patched(16, 1),
      'short.zip': patched(24, 10),
      'bomb.zip': patched(24, 4e9),
    });
    for (const name of ['cut.zip', 'crc.zip', 'short.zip'])
      expect(await failureOf(tools.open(name))).toMatchObject({ code: 'DAMAGED_FILE' });
    expect(await failureOf(tools.open('bomb.zip'))).toMatchObject({ code: 'TOO_LARGE' });
  });
});
