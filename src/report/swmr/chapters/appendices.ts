import { shortened } from '../../../core/text.ts';
import { formatNumber } from '../../../core/numbers.ts';
import type { Row } from '../../../core/table.ts';
import type { Lines } from '../../../core/text.ts';
import { CRITERIA_UNITS } from '../../../core/units.ts';
import { groupRow } from '../../../review/findings/register.ts';
import { worstFirst } from '../../../review/screening/screening.ts';
import { columnsOf } from '../../../swmm/summaries/columns.ts';
import type { Writer } from '../writer.ts';
import { SCREENED } from './results.ts';

/** A listing past this many lines keeps its start and its end. */
const LISTING = { lines: 8000, start: 5600 };
const LINE_CHARACTERS = 1000;
const TAB_STOP = 8;

export function appendices(out: Writer): void {
  const { study, request, tables } = out.subject;
  const hasAll = study.settings.suppress_empty_sections === false;

  if (hasAll || tables.nodes.rows.length > 0) {
    out.turn('landscape', { letter: 'A', title: 'Network Data and Results' });
    out.table(
      'Table A-1. Conduits',
      tables.conduits,
      'link_id=Link, from_node=From, to_node=To, class, shape, full_depth=Size, length, roughness=n, upstream_invert, downstream_invert, slope_pct, peak_flow, peak_velocity, depth_ratio',
    );
    out.table(
      'Table A-2. Nodes',
      tables.nodes,
      'node_id=Node, type, invert, full_depth, peak_depth, peak_hgl, time_of_peak, peak_inflow, peak_flooding, flood_volume',
    );
    out.table(
      'Table A-3. Controls',
      tables.controls,
      'link_id=Link, type, from_node=From, to_node=To, rating=Form, height, width, level=Sill, coefficient, peak_flow',
    );
    out.table(
      'Table A-4. Storage',
      tables.storage,
      'node_id=Node, class, invert, full_depth, peak_level, utilisation=Depth in use, peak_volume, time_of_peak, verdict, basis',
    );
  }

  out.turn('landscape', { letter: 'B', title: 'Criteria and Screening' });
  out.table(
    'Table B-1. Criteria and their sources',
    tables.criteria,
    'rule_id=Rule, criterion, value, units, rule_status=Standing, source',
  );
  const whole = {
    'B-2. Overland flow': 'overland',
    'B-3. Full-flow capacity': 'capacity',
    'B-4. HGL and freeboard': 'hgl',
  } as const;
  for (const [caption, name] of Object.entries(whole)) {
    if (out.isCut(tables[name]))
      out.table(
        `Table ${caption}`,
        { ...tables[name], rows: worstFirst<Row>(tables[name].rows) },
        SCREENED[name],
      );
  }

  if (hasAll || tables.catchments.rows.length > 0) {
    out.turn('landscape', { letter: 'C', title: 'Subcatchments' });
    out.table(
      'Table C-1. Subcatchment inputs and results',
      tables.catchments,
      'subcatchment_id=Name, outlet, area, impervious_pct=Imperv., width, slope_pct, impervious_roughness=n imperv., pervious_roughness=n pervious, impervious_storage=Storage imperv., pervious_storage=Storage pervious, infiltration_depth=Infiltration, runoff_depth=Runoff, peak_runoff',
    );
  }

  if (request.include_model_appendix) {
    out.turn('landscape', { letter: 'D', title: 'Model Listings' });
    const { lines } = study.model.document;
    listing(out, 'D.1 Input listing', lines.range(1, lines.count));
    listing(
      out,
      "D.2 The engine's report, without its clock times",
      withoutClock(study.loaded.results.report.lines),
    );
  }

  if (hasAll || tables.findings.rows.length > 0) {
    out.turn('landscape', { letter: 'E', title: 'Findings Register' });
    const groups = study.groups().map((each) => groupRow.parse(each));
    out.table(
      'Table E-1. Groups of findings',
      { name: 'findings', columns: columnsOf(groupRow, CRITERIA_UNITS), rows: groups },
      'group_id=Group, severity, finding_type=Finding, count, open, recommended_action=Action',
      { empty: 'The review has no findings.' },
    );
    if (out.isCut(tables.findings))
      out.table(
        'Table E-2. Findings',
        tables.findings,
        'finding_id=Finding, severity, deterministic_basis=Basis, engineer_decision=Decision, reviewer_comment=Comment',
      );
  }
}

/** The only lines in which two runs of one model differ. */
export function withoutClock(report: Lines): string[] {
  return report
    .range(1, report.count)
    .filter((line) => !/^\s*(Analysis (begun|ended) on|Total elapsed time):/.test(line));
}

function listing(out: Writer, title: string, all: string[]): void {
  const add = (lines: string[]): void => out.add({ kind: 'listing', lines: lines.map(aligned) });
  out.add({ kind: 'caption', text: title });
  if (all.length <= LISTING.lines) {
    add(all);
    return;
  }
  const resumes = all.length - (LISTING.lines - LISTING.start);
  const notice = `Lines ${formatNumber(LISTING.start + 1)} to ${formatNumber(resumes)} of ${formatNumber(all.length)} are left out here. The file is whole in the audit package.`;
  out.add({ kind: 'note', text: notice });
  add(all.slice(0, LISTING.start));
  out.add({ kind: 'alert', text: notice });
  add(all.slice(resumes));
}

function aligned(line: string): string {
  const [first = '', ...rest] = shortened(line.trimEnd(), LINE_CHARACTERS).split('\t');
  return rest.reduce(
    (text, part) => text.padEnd(TAB_STOP * (Math.floor(text.length / TAB_STOP) + 1)) + part,
    first,
  );
}
