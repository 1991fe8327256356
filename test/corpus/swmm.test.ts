import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mainGauge, stormAt } from '../../src/swmm/inp/rainfall.ts';
import { networkGeometry } from '../../src/swmm/network/geometry.ts';
import { CORPUS, corpusFiles } from '../support/corpus.ts';
import { failureOf, host } from '../support/host.ts';

const runnable = ['swmm-regression', 'swmm'].flatMap((set) => corpusFiles(set, /\.inp$/));

/** A table of the report cut by printf's width.decimals, on purpose unlike the product's reader. */
function printed(report, title, formats) {
  const [, block = ''] = report.split(`\n  ${title}\n`);
  const [, , body = ''] = block.split(/\n {2}\*+\n {2}[A-Z]/)[0].split(/\n {2}-{40,}/);
  const lines = body
    .split('\n')
    .filter((line) => line.trim() !== '' && !line.includes('Analysis') && !line.includes('Total elapsed'));
  return new Map(
    lines.map((line) => {
      const name = line.trim().split(' ')[0];
      let at = 2 + Math.max(20, name.length);
      const cells = formats.map((format) => {
        const [width, decimals] = String(format).split('.').map(Number);
        const start = at;
        at += width;
        // A number too wide for its column pushes the rest along.
        const isShort = () => !new RegExp(`\\.\\d{${decimals}}$`).test(line.slice(start, at));
        while (decimals && /[\d.]{2}/.test(line.slice(at - 1, at + 1)) && isShort()) at++;
        return line.slice(start, at).replace('>', '').trim();
      });
      return [
        name,
        cells.map((cell) => (cell === '' || !Number.isFinite(Number(cell)) ? null : Number(cell) + 0)),
      ];
    }),
  );
}

async function allRows(session, tool) {
  const rows = [];
  for (let offset = 0; offset !== null;) {
    const page = await session.call(tool, { offset, limit: 500 });
    rows.push(...page.rows);
    offset = page.next_offset;
  }
  return rows;
}

describe.skipIf(!existsSync(CORPUS))('the SWMM corpus', () => {
  test.concurrent.for(runnable)(
    '%s runs, and its summaries are those of its report',
    { timeout: 300_000 },
    async (path, { onTestFinished }) => {
      const tools = await host({}, { roots: [CORPUS], onFinished: onTestFinished });
      const session = await tools.openAndRun(path);
      const { results } = await tools.registry.services.swmm.current(session.id);
      const { model, report, output } = results;
      const text = report.lines.text;
      const same = (rows, key, table, ours, theirs) =>
        expect(
          new Map(rows.filter((row) => table.has(row[key])).map((row) => [row[key], ours(row)])),
        ).toEqual(new Map([...table].map(([name, cells]) => [name, theirs(cells)])));

      // Snow is caught by a factor that depends on the temperature, which the check does not follow.
      const { rain } = (await session.call('get_scenario')).hydrology_check;
      const fallen = report.item('Runoff Quantity Continuity', /^Total Precipitation/)?.depth;
      if (rain && fallen !== undefined && model.section('SNOWPACKS').length === 0)
        expect(Math.abs(rain.depth - fallen)).toBeLessThanOrEqual(0.0015 + 1e-4 * fallen);

      const [nodes, links] = [
        await allRows(session, 'get_node_results'),
        await allRows(session, 'get_link_results'),
      ];
      const subcatchments = await allRows(session, 'get_subcatchment_results');
      const flow = ['CMS', 'MGD'].includes(session.run.flow_units) ? 9.3 : 9.2;
      const depths = printed(text, 'Node Depth Summary', [11, 7.2, 9.2, 9.2]);
      const flows = printed(text, 'Link Flow Summary', [9, flow, 13, 10.2, 8.2, 8.2]);
      const runoff = printed(text, 'Subcatchment Runoff Summary', [...Array(7).fill(11.2), 12.2, 9.2, 8.3]);
      expect(depths.size + runoff.size).toBeGreaterThan(0);
      if (depths.size > 0) expect([depths.size, flows.size]).toEqual([nodes.length, links.length]);
      same(
        nodes,
        'node_id',
        depths,
        (row) => [row.peak_depth, row.peak_hgl],
        (cells) => cells.slice(2),
      );
      same(
        nodes,
        'node_id',
        printed(text, 'Node Inflow Summary', [10, flow, flow]),
        (row) => row.peak_inflow,
        (cells) => cells[2],
      );
      same(
        nodes,
        'node_id',
        printed(text, 'Node Flooding Summary', [8.2, flow + 1, 14, 12.3]),
        (row) => [row.peak_flooding, row.flood_volume],
        (cells) => [cells[1], cells[3]],
      );
      same(
        links,
        'link_id',
        flows,
        (row) => [row.peak_flow, row.peak_velocity, row.flow_ratio, row.depth_ratio],
        (cells) => [cells[1], ...cells.slice(3)],
      );
      same(
        subcatchments,
        'subcatchment_id',
        runoff,
        (row) => [
          row.rainfall_depth,
          row.runoff_depth,
          row.runoff_volume,
          row.peak_runoff,
          row.runoff_coefficient,
        ],
        (cells) => [cells[0], ...cells.slice(6)],
      );

      for (const title of report.titles) report.table(title);
      expect([...report.unreadLines].map((line) => report.lines.get(line))).toEqual([]);
      expect(results.warnings().filter(({ line }) => line === null)).toEqual([]);

      // The engine's own maximum of the reported depths checks our reading of the binary file.
      if (depths.size > 0 && !/^\s*AVERAGES\s+YES/im.test(model.document.lines.text)) {
        const { highest } = await output.extremes(output.columnsOf('node', 'depth'));
        const reported = report.table('Node Depth Summary').rows;
        expect(
          reported.filter(
            (row, node) => Math.abs(row.reported_max_depth - highest[node]) > 0.0051 + 1e-6 * highest[node],
          ),
        ).toEqual([]);
      }

      // Where one gauge's own series is all the rain, the engine's total checks our reading of it.
      const gauge = mainGauge(model);
      const storm = gauge && stormAt(model, gauge);
      const served = model
        .subcatchments()
        .all.find(({ rain_gauge, area }) => rain_gauge === gauge?.id && area > 0);
      const isPlain = model.section('ADJUSTMENTS').length + model.section('SNOWPACKS').length === 0;
      if (storm && served && isPlain && runoff.size > 0) {
        expect(Math.abs(storm.depth - runoff.get(served.id)[0])).toBeLessThan(0.006 + 0.001 * storm.depth);
      }

      // Untouched files of a usable run never disagree outright.
      const { execution_integrity, rpt_reconciliation } = session.run;
      if (execution_integrity.results_usable) {
        expect(rpt_reconciliation).toMatchObject({
          discrepancy: 0,
          unmatched: 0,
          nodes_flagged: 0,
          balances_flagged: 0,
        });
      }
      await session.call('preliminary_design_review');

      // The engine's ratio of peak to full flow checks our slopes and Manning capacities.
      const { rows: pipes } = (await session.call('calgary_screening', { check: 'capacity', limit: 500 }))
        .check;
      const engineRatios = new Map(links.map((link) => [link.link_id, link.flow_ratio]));
      const isAsDrawn = !/^\s*(LENGTHENING_STEP|MIN_SLOPE)\s+[\d.:]*[1-9]/im.test(model.document.lines.text);
      const comparable = pipes.filter(
        (pipe) => isAsDrawn && pipe.capacity > 1 && pipe.peak_flow > 20 && pipe.slope_pct > 0.01,
      );
      expect(
        comparable.filter(
          (pipe) =>
            Math.abs(pipe.flow_ratio - engineRatios.get(pipe.link_id)) > 0.006 + 0.03 * pipe.flow_ratio,
        ),
      ).toEqual([]);

      // A report takes seconds, so a twelfth of the models get one unless ALL_REPORTS is set.
      if (process.env.ALL_REPORTS || runnable.indexOf(path) % 12 === 0) {
        expect((await session.call('generate_report')).size_bytes.docx).toBeGreaterThan(20_000);
      }

      expect(Buffer.from(model.document.edited([])).equals(readFileSync(join(CORPUS, path)))).toBe(true);
      expect(networkGeometry(model).node.xy.every(Number.isFinite)).toBe(true);
    },
  );

  test.for(corpusFiles('swmm-rejected', /\.inp$/))(
    "%s is refused with EPA's error number and a line",
    async (path) => {
      const source = readFileSync(join(CORPUS, 'SOURCES.tsv'), 'utf8')
        .split('\n')
        .find((line) => line.startsWith(path.split(/[\\/]/).slice(0, 2).join('\t') + '\t'));
      const { errors } = await failureOf((await host({}, { roots: [CORPUS] })).openAndRun(path));
      expect(errors[0].code).toBe(/ERROR (\d+)/.exec(source)[1]);
      expect(errors.filter(({ line }) => line === null)).toEqual([]);
    },
  );
});
