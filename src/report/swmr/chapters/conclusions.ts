import { formatNumber, formatQuantity, sumOf } from '../../../core/numbers.ts';
import { plainColumns, sortedBy, type Table } from '../../../core/table.ts';
import { counted, listed } from '../../../core/text.ts';
import { unitLabel } from '../../../core/units.ts';
import type { Finding } from '../../../review/findings/register.ts';
import { SEVERITIES } from '../../../review/findings/rule.ts';
import { isFlooded } from '../../../swmm/summaries/nodes.ts';
import type { Subject, Writer } from '../writer.ts';
import { siteSentence } from './basis.ts';
import { outcome } from './results.ts';

const PRIORITIES = 10;

/** Chapter 5. */
export function conclusions(out: Writer): void {
  const { study, tables } = out.subject;
  const groups = study.groups();
  out.heading('5.0 Findings, Conclusions and Recommendations');
  const standing = groups.flatMap((each) => {
    const findings = each.findings.filter(({ engineer_decision }) => engineer_decision !== 'reject');
    return findings[0]
      ? {
          ...findings[0],
          count: findings.length,
          where:
            findings
              .slice(0, 3)
              .map(({ object_id }) => object_id)
              .join(', ') + (findings.length > 3 ? ', …' : ''),
        }
      : [];
  });
  const worst = standing
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .slice(0, PRIORITIES);
  out.table(
    'Table 17. Priority actions',
    {
      name: 'findings',
      columns: plainColumns('severity group_id finding_type count where recommended_action'),
      rows: worst,
    },
    'severity, group_id=Group, finding_type=Finding, count, where, recommended_action=Action',
    {
      empty:
        groups.length > 0
          ? 'Every finding has been rejected by the reviewer.'
          : 'The review has no findings.',
      note:
        standing.length > PRIORITIES
          ? `The worst ${PRIORITIES} of ${standing.length} groups. Appendix E has every group.`
          : undefined,
    },
  );

  out.heading('5.1 Executive Summary');
  out.bullets(summary(out.subject));

  out.heading('5.2 Findings in Detail');
  const of = (...types: string[]): Table => ({
    ...tables.findings,
    rows: sortedBySeverity(tables.findings.rows.filter(({ object_type }) => types.includes(object_type))),
  });
  const spec = 'finding_id=Finding, severity, deterministic_basis=Basis, engineer_decision=Decision';
  out.text(
    groups.length === 0
      ? 'There are none.'
      : 'A finding is named by its group and its element. Appendix E describes each group. Defer means that it has not been decided.',
  );
  out.table('Table 17A. Nodes', of('node'), spec, { restIn: 'E-2' });
  out.table('Table 17B. Links', of('link'), spec, { restIn: 'E-2' });
  out.table(
    'Table 17C. Catchments and the model as a whole',
    of('subcatchment', 'model', 'option', 'rain_gauge'),
    spec,
    { restIn: 'E-2' },
  );
  out.table(
    "Table 17D. The reviewer's decisions",
    tables.decisions,
    'findings, engineer_decision=Decision, comment, by, date',
  );

  out.heading('5.3 Open Checklist Items');
  out.table(
    'Table 18. Open checklist items',
    { ...tables.checklist, rows: tables.checklist.rows.filter(({ weight }) => weight < 1) },
    'item, requirement, action',
    { empty: 'None is open.' },
  );

  out.heading('5.4 Conclusions');
  out.narrative('conclusions', 'conclusions and recommendations');
  out.gap('seal, signature, permit to practise and date');
}

function sortedBySeverity(findings: Finding[]): Finding[] {
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

/** Only what the run and the review show. */
function summary(subject: Subject): string[] {
  const { study, tables } = subject;
  const integrity = study.loaded.results.integrity();
  const all = tables.findings.rows;
  const severities = SEVERITIES.flatMap((severity) => {
    const { length } = all.filter((each) => each.severity === severity);
    return length > 0 ? `${formatNumber(length)} ${severity}` : [];
  });
  const open = all.filter(({ resolution_status }) => resolution_status !== 'decided').length;
  const flooded = tables.nodes.rows.filter(isFlooded);
  const [outfall] = sortedBy(tables.release.rows, 'peak_flow', 'desc');
  const [pond] = sortedBy(tables.storage.rows, 'peak_volume', 'desc');
  const volume = formatQuantity(
    sumOf(flooded, ({ flood_volume }) => flood_volume),
    unitLabel('million_volume', study.loaded.results.flowUnits),
  );
  const hydraulics = [
    outfall?.peak_flow &&
      `The largest outflow is ${formatQuantity(outfall.peak_flow, 'L/s')}, at ${outfall.node_id}${outfall.release_rate === null ? '' : `, or ${formatQuantity(outfall.release_rate, 'L/s/ha')} from ${formatQuantity(outfall.tributary_area, 'ha')}`}.`,
    pond?.peak_volume &&
      `The largest storage, ${pond.node_id}, holds ${formatQuantity(pond.peak_volume, 'm³')} at a level of ${formatQuantity(pond.peak_level, 'm')}.`,
    study.loaded.results.report.hasWhole('Node Flooding Summary') &&
      (flooded.length > 0
        ? `Flooding occurs at ${counted(flooded.length, 'node')}, ${volume} in all.`
        : 'No node floods.'),
    outcome(tables.overland, 'overland route'),
    outcome(tables.trap_lows, 'trap low'),
    outcome(tables.capacity, 'minor-system conduit'),
    outcome(tables.hgl, 'junction'),
  ];
  return [
    siteSentence(subject),
    `The run is ${integrity.status}. ${integrity.reason}`,
    ...(integrity.results_usable ? hydraulics : ['No hydraulic conclusion is drawn.']),
    all.length > 0
      ? `The review has ${counted(all.length, 'finding')}: ${listed(severities)}. Still to be decided: ${formatNumber(open)}.`
      : 'The review has no findings.',
  ].filter((line) => typeof line === 'string');
}
