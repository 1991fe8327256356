import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { describe, expect, test } from 'vitest';
import { treeModel } from '../../bench/generate.ts';
import { failureOf, host } from '../support/host.ts';
import { model, modelWithRainFile, RAIN_FILE, SUBDIVISION } from '../support/models.ts';
import { filesIn, zipOf } from '../support/zip.ts';

const PNG = readFileSync(new URL('../../public/icon-192.png', import.meta.url)).toString('base64');
const hash = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function written(tools, session, args = {}) {
  const result = await session.call('generate_report', { project_name: 'Site', date: '2025-03-01', ...args });
  const { workspace } = tools.registry.services;
  const { attachments } = await workspace.session(session.id);
  const zip = Buffer.from(
    await workspace.bytes(
      session.id,
      attachments.findLast(({ sha256 }) => sha256 === result.sha256.zip),
    ),
  );
  const files = await filesIn(zip);
  const parts = await filesIn(files[Object.keys(files).find((path) => path.endsWith('.docx'))]);
  const xml = parts['word/document.xml'].toString();
  // Each section has a header of its own. One that repeats is a page break that was copied with a row or line.
  const headers = xml.match(/<w:headerReference [^>]*>/g);
  expect(headers).toEqual([...new Set(headers)]);
  const paragraphs = xml
    .split('</w:p>')
    .map((each) => each.replace(/<w:tab\/>/g, '\t').replace(/<w:instrText.*?<\/w:instrText>|<[^>]*>/g, ''));
  return { result, zip, files, xml, paragraphs, text: paragraphs.join('\n') };
}

test('the subdivision gets the whole outline, its figures and a package that matches its manifest', async () => {
  const tools = await host();
  const session = await tools.run(SUBDIVISION);
  await session.call('set_report_details', {
    details: { introduction: 'Phase 2 lies east of the creek.', client: 'Stored' },
  });
  await session.call('decide_findings', {
    ids: ['PDA-033'],
    decision: 'reject',
    comment: 'No basements connect here.',
  });
  await session.call('attach_figure', { image_base64: PNG, caption: 'Site plan', section: 'site' });
  const { files, xml, text, paragraphs } = await written(tools, session, { client: 'Given' });

  expect(text).toMatch(/Storage Unit +1000 m³/);
  const order = [
    'Client\tGiven',
    'Phase 2 lies east',
    'Figure FIG-01. Site plan',
    'Figure 3-1.',
    'Table 9. ',
    'Figure 9-1.',
    'Table 9A.',
    'Figure 10-1.',
    'Table 12A-1.',
    'Figure 13-1.',
    'Figure 15-1.',
    'No basements connect here.',
    'D.1 Input listing',
    '[JUNCTIONS]',
  ];
  const positions = order.map((part) => paragraphs.findIndex((each) => each.startsWith(part)));
  expect(order.filter((_, at) => positions[at] <= (positions[at - 1] ?? 0))).toEqual([]);
  expect(paragraphs.filter((each) => /^\d\.\d+ .*\t\d+$/.test(each))).toHaveLength(
    xml.match(/"Heading[12]"/g).length,
  );
  expect(text).toMatch(/\[To be written by the engineer: location, land use/);
  expect(text).toMatch(/Client-attached and illustrative/);
  expect(xml.match(/<w:tblHeader\/>/g)).toHaveLength(xml.match(/<w:tbl>/g).length);
  expect(text).not.toMatch(/undefined|NaN|\bnull\b/);

  const { 'thalweg-manifest.json': json, ...rest } = files;
  const manifest = JSON.parse(json);
  expect(Object.fromEntries(manifest.files.map(({ name, sha256 }) => [name, sha256]))).toEqual(
    Object.fromEntries(Object.entries(rest).map(([name, bytes]) => [name, hash(bytes)])),
  );
  expect(manifest).toMatchObject({
    engine: session.run.engine,
    reconciliation: session.run.rpt_reconciliation,
  });
  expect(files['model/original/model.inp'].toString()).toBe(SUBDIVISION);
  expect(files['model/as_run/model.rpt'].equals(await session.bytes('report'))).toBe(true);
  const database = new (await initSqlJs()).Database(files['database/swmm_complete_results.sqlite']);
  expect(database.exec('SELECT count(*) FROM link_summary')[0].values).toEqual([[41]]);
});

test('the same session gives the same bytes, also after other reading', async () => {
  const tools = await host();
  const session = await tools.run(model());
  const first = await written(tools, session);
  await session.findings();
  expect((await written(tools, session)).result.sha256).toEqual(first.result.sha256);
  expect((await written(tools, session, { date: '2025-03-02' })).text).toBe(
    first.text.replaceAll('2025-03-01', '2025-03-02'),
  );
});

test('names stay text in the document, the tables, the figures and the database', async () => {
  const tools = await host();
  const session = await tools.run(
    model()
      .replace(/\bJ1\b/g, '=1+1')
      .replace(/\bJ2\b/g, '<b>')
      .replace(/\bP1\b/g, "a'b"),
  );
  const { result, files, xml } = await written(tools, session, { project_name: '../<i>\u0007/x' });
  expect(result.files.docx).toMatch(/^\/files\/\w+\/[\w.]+_SWMR_Draft\.docx$/);
  expect(xml).toContain('&lt;b&gt;');
  expect(xml).toContain('&#60;b&#62; 101 3');
  expect(xml + files['figures/figure_3_1_model_schematic.svg']).not.toMatch(/<[bi]>|\p{Cc}/u);
  expect(files['tables/node_summary.csv'].toString()).toContain(`\n"'=1+1",junction`);
  const plan = { actions: [{ table: 'link_timeseries', filters: [{ column: 'link_id', value: "a'b" }] }] };
  expect((await session.call('query_results', { plan })).results[0].rows[0].link_id).toBe("a'b");
});

test('a long table says that it is cut, and where the rest is', async () => {
  const tools = await host();
  const { text, files } = await written(tools, await tools.run(treeModel(60, '')), {
    include_model_appendix: false,
  });
  expect(text).toMatch(
    /The first 50 of 60 rows are shown\. Table B-3 has them all, and tables\/screening_capacity\.csv/,
  );
  expect(text).toContain('Table B-3. Full-flow capacity');
  expect(text).not.toContain('D.1 Input listing');
  expect(files['tables/screening_capacity.csv'].toString().trim().split('\n')).toHaveLength(61);
});

test('a figure must be a PNG or JPEG by its signature', async () => {
  const session = await (await host()).upload(model());
  for (const bytes of ['<svg width="9" height="9"/>', Buffer.from(PNG, 'base64').subarray(0, 9), '']) {
    const failure = await failureOf(
      session.call('attach_figure', {
        image_base64: Buffer.from(bytes).toString('base64'),
        caption: 'x',
        figure_name: 'x.png',
      }),
    );
    expect(failure.message).toMatch(/not a PNG or JPEG/);
  }
  await session.call('attach_figure', { image_base64: PNG, caption: 'x' });
  expect((await session.call('remove_figure', { figure_id: 'FIG-01' })).attached_figures).toEqual([]);
});

describe('verify_package', () => {
  async function verified(change, prepare) {
    const tools = await host({ 'm/a.inp': modelWithRainFile('C:\\Jobs\\rain.dat'), 'm/rain.dat': RAIN_FILE });
    const session = await tools.openAndRun('m');
    await session.configure({ minor_release_rate_lps_ha: 70 });
    await session.call('attach_figure', { image_base64: PNG, caption: 'Site plan' });
    await prepare?.(session);
    const { files, zip } = await written(tools, session);
    change?.(files);
    writeFileSync(join(tools.root, 'p.zip'), change ? await zipOf(files) : zip);
    return tools.call('verify_package', { path: 'p.zip' });
  }
  const edit = (files, path, from, to) =>
    (files[path] = Buffer.from(files[path].toString().replace(from, to)));
  const rehash = (files) => {
    const manifest = JSON.parse(files['thalweg-manifest.json']);
    for (const file of manifest.files) file.sha256 = hash(files[file.name]);
    files['thalweg-manifest.json'] = JSON.stringify(manifest);
  };

  test('reproduces a package, side file and figure included', async () => {
    expect(await verified()).toMatchObject({ verdict: 'reproduced', hash_faults: [], differences: [] });
  });

  test('repeats the second run that a package cites', async () => {
    const result = await verified(
      (files) => expect(JSON.parse(files['metadata/second_run.json']).engine.name).toBe('EPA SWMM'),
      (session) => session.call('run_simulation', { second_run: true }),
    );
    expect(result).toMatchObject({ verdict: 'reproduced', differences: [] });
  });

  test('names files that were changed, removed or added', async () => {
    const { verdict, hash_faults } = await verified((files) => {
      edit(files, 'tables/screening_release.csv', 'exceeds', 'within');
      delete files['tables/findings.csv'];
      files['extra.txt'] = 'x';
    });
    expect([verdict, hash_faults.map(({ file }) => file)]).toEqual([
      'altered',
      ['tables/screening_release.csv', 'tables/findings.csv', 'extra.txt'],
    ]);
  });

  test.for([
    [
      'a table',
      (files) => edit(files, 'tables/screening_release.csv', 'exceeds', 'within'),
      'tables/screening_release.csv',
    ],
    [
      'the document',
      (files) => (files['Site_SWM_Report.docx'] = Buffer.from('another')),
      'Site_SWM_Report.docx',
    ],
    ['the rain', (files) => edit(files, 'model/original/rain.dat', '36', '30'), 'binary results'],
  ])('is not fooled by a rewritten manifest over a change to %s', async ([, change, file]) => {
    const { verdict, differences } = await verified((files) => [change(files), rehash(files)]);
    expect(verdict).toBe('not_reproduced');
    expect(differences.map((each) => each.file)).toContain(file);
  });
});
