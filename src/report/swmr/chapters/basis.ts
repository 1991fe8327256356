import { group } from 'd3';
import { version } from '../../../../package.json';
import { certain } from '../../../core/errors.ts';
import { formatNumber, formatQuantity } from '../../../core/numbers.ts';
import { columnLabel, numeric, sortedBy } from '../../../core/table.ts';
import { counted, listed } from '../../../core/text.ts';
import { formatDuration, readableStamp, stamp } from '../../../core/time.ts';
import { unitLabel } from '../../../core/units.ts';
import { LINK_CLASSES, type LinkClass } from '../../../review/class-names.ts';
import { DISCLAIMER } from '../../../review/criteria.ts';
import { runCaveats } from '../../../swmm/caveats.ts';
import { fileWithRole } from '../../../workspace/session.ts';
import { LANDSCAPE_WIDTH } from '../figures.ts';
import type { Subject, Writer } from '../writer.ts';
import { provenanceNotes } from './scenarios.ts';

const ROUTING = { none: 'None', steady: 'Steady flow', kinematic: 'Kinematic wave', dynamic: 'Dynamic wave' };

/** Chapter 1. */
export function introduction(out: Writer): void {
  const { study, request, tables } = out.subject;
  const { run, loaded, settings } = study;
  const integrity = loaded.results.integrity();
  const [model, derived] = [fileWithRole(run.inputs, 'model'), fileWithRole(run.files, 'model')];
  out.heading('1.0 Introduction');
  provenanceNotes(out);
  if (!integrity.results_usable)
    out.add({
      kind: 'alert',
      text: `The run is invalid, so this report gives no hydraulic verdict and its results are not to be relied on. ${integrity.reason}`,
    });
  out.narrative('introduction', 'the project, the purpose of this report and the approval that it seeks');
  out.text(
    `The model's figures in this report all come from the one run of Table 0A. Opening the audit package in Thalweg checks its files, runs the model again and shows whether they are reproduced. ${DISCLAIMER}`,
  );
  out.facts('Table 0A. Model provenance', {
    'Model file': model?.name,
    'Its SHA-256': model?.sha256,
    'Copy that ran':
      derived &&
      `${derived.name}, with ${counted(run.substitutions.length, 'substitution')}${run.substitutions.length > 0 ? ' (Table 3D)' : ''}`,
    'SHA-256 of the copy': derived?.sha256,
    'Side files': run.inputs.flatMap(({ role, name }) => (role === 'side' ? name : [])).join(', '),
    Run: `${run.id}${run.origin === 'imported' ? ', computed elsewhere and imported' : ''}`,
    Engine: `${run.engine.name} ${run.engine.version}`,
    'Run integrity': `${columnLabel(integrity.status)}. ${integrity.reason}`,
    Reconciliation: study.reconciliation.summary.verdict,
    'Report written by': `Thalweg ${version}`,
  });
  const revision = [
    'Draft',
    request.date,
    'Generated from the run above',
    request.details.prepared_by ?? '',
    request.details.checked_by ?? '',
  ];
  out.add({
    kind: 'table',
    caption: 'Table 0B. Revisions',
    grid: {
      heads: ['Revision', 'Date', 'Description', 'Prepared by', 'Checked by'],
      isNumeric: [],
      rows: [revision],
    },
  });

  out.heading('1.1 Checklist and Readiness');
  out.text(
    `This draft is ${certain(tables.readiness.rows.at(-1)).score_pct} % ready by the checklist below. The score measures how complete the draft is, not whether the design complies. The checklist does not replace the municipality's own.`,
  );
  out.table('Table 1A. Report checklist', tables.checklist, 'item, requirement, status, evidence, action');
  out.table('Table 1B. Readiness', tables.readiness, 'group, items, score_pct', {
    note: 'An item scores 1 when complete or not applicable, 0.5 when partial or to be confirmed, and 0 when missing; any other status scores 0.25.',
  });

  out.heading('1.2 Related Reports');
  if (settings.applicable_reports?.length) out.bullets(settings.applicable_reports);
  else out.gap('the drainage plans and earlier reports that govern this site');
  if (settings.drawing_inventory?.length)
    out.text(`Drawings that go with this report: ${settings.drawing_inventory.join('; ')}.`);
}

/** Chapter 2. */
export function site(out: Writer): void {
  const { study, tables } = out.subject;
  const counts = group([...study.model.nodes().all, ...study.model.links().all], ({ kind }) => kind);
  const elements = Array.from(counts, ([kind, { length }]) =>
    counted(length, kind === 'storage' ? 'storage unit' : kind),
  );
  out.heading('2.0 Site Description and Design Criteria');
  out.narrative(
    'site_description',
    'location, land use, topography, soils, existing drainage and external areas',
  );
  out.text(siteSentence(out.subject), elements.length > 0 && `Its network has ${listed(elements)}.`);
  out.table(
    'Table 2A. Area by category',
    tables.areas,
    'category, subcatchments, area, impervious_pct=Imperviousness',
  );
  out.heading('2.1 Design Objectives');
  out.narrative('design_objectives', 'the objectives of the design');
  out.heading('2.2 Applicable Criteria');
  out.narrative('applicable_criteria', 'the criteria that govern this site, with their editions');
  out.text('The values used for screening, and the standing of each, are in Table 3B.');
}

export function siteSentence({ study, tables }: Subject): string {
  const total = tables.areas.rows.at(-1);
  if (!total) return 'The model has no subcatchments.';
  const area = formatQuantity(numeric(total.area), unitLabel('land_area', study.model.options().flowUnits));
  return `The model covers ${area} in ${counted(Number(total.subcatchments), 'subcatchment')}, with an area-weighted imperviousness of ${formatQuantity(numeric(total.impervious_pct), '%')}.`;
}

/** Chapter 3. */
export function method(out: Writer): void {
  const { study, request, tables, figures } = out.subject;
  const { model, run, loaded, criteria } = study;
  const options = model.options();
  const stated = (item: string): string | undefined =>
    loaded.results.report.item('Analysis Options', new RegExp(`^${item}$`))?.value?.toString();
  out.heading('3.0 Analysis Methodology and Data');
  out.narrative('methodology', 'why this method suits the site, and where its parameters come from');

  out.heading('3.1 Design Storm and Criteria');
  if (request.details.design_storm)
    out.text(
      `The design storm, as stated by the author: ${request.details.design_storm.replace(/\.$/, '')}.`,
    );
  else out.gap('the return period and source of the storm, which a model does not state');
  out.table(
    'Table 3A. Rainfall',
    tables.storms,
    'rain_gauge=Gauge, source, subcatchments, interval, time_of_first_rain=First rain, duration, depth, peak_intensity',
    { empty: 'No subcatchment takes rain in this model.' },
  );
  out.figure(figures.hyetograph);
  out.table(
    `Table 3B. Criteria register: ${criteria.name}`,
    tables.criteria,
    'rule_id=Rule, criterion, value, units, rule_status=Standing',
    { note: `${criteria.note} Sources are in Table B-1.`.trim() },
  );

  out.heading('3.2 Computer Model');
  out.text(
    `The model was run on ${run.engine.name} ${run.engine.version}. Tables of its results are in its own units; screening tables are metric.`,
    ...runCaveats(run, loaded.results),
  );
  out.facts('Table 3C. Model settings', {
    'Flow units': `${options.flowUnits} (${unitLabel('flow', options.flowUnits)})`,
    'Flow routing': stated('Flow Routing') === 'YES' ? ROUTING[options.routing] : 'None',
    Infiltration: stated('Infiltration Method'),
    'Ponding at nodes': stated('Ponding Allowed'),
    Period: `${readableStamp(stamp(options.start))} to ${readableStamp(stamp(options.end))} (${formatDuration(options.end - options.start)})`,
    'Reporting step': stated('Report Time Step'),
    'Wet and dry runoff steps':
      stated('Wet Time Step') && `${stated('Wet Time Step') ?? ''} and ${stated('Dry Time Step') ?? ''}`,
    'Routing step':
      stated('Routing Time Step') &&
      `${stated('Routing Time Step') ?? ''}${stated('Variable Time Step') === 'YES' ? ' at most, variable' : ''}`,
  });
  out.table(
    'Table 3D. Differences between the model file and the copy that ran',
    tables.substitutions,
    'option=What, original_value=In the file, effective_value=As run, reason',
  );
  const isWide = figures.schematic.width === LANDSCAPE_WIDTH;
  if (isWide) out.turn('landscape');
  out.figure(figures.schematic);
  if (isWide) out.turn('portrait');

  out.heading('3.3 Major and Minor Systems');
  const count = (name: LinkClass): number => study.classes.link.filter((each) => each.class === name).length;
  const nouns: Record<LinkClass, string> = {
    pipe: 'pipe',
    overland: 'overland route',
    channel: 'other channel',
    control: 'control',
  };
  const links = LINK_CLASSES.flatMap((name) => (count(name) > 0 ? counted(count(name), nouns[name]) : []));
  const inferred = tables.classes.rows.filter(({ class_source }) => class_source === 'inferred').length;
  out.text(
    links.length > 0 ? `The model has ${listed(links)}.` : 'The model has no links.',
    links.length > 0 && 'Pipes make up the minor system, and overland routes the major.',
    inferred > 0 &&
      `The classes of ${formatNumber(inferred)} of ${counted(tables.classes.rows.length, 'node or link', 'nodes and links')} are inferred from geometry and topology, never from names. The audit package gives the reason for each in tables/element_classes.csv.`,
  );

  out.heading('3.4 Catchments');
  const catchments = out.isCut(tables.catchments)
    ? { ...tables.catchments, rows: sortedBy(tables.catchments.rows, 'peak_runoff', 'desc') }
    : tables.catchments;
  out.table(
    'Table 4. Subcatchments',
    catchments,
    'subcatchment_id=Name, rain_gauge=Gauge, outlet, area, impervious_pct=Imperv., width, slope_pct, rainfall_depth=Rain, runoff_depth=Runoff, peak_runoff, runoff_coefficient=Runoff coeff.',
    {
      empty: 'The model has no subcatchments.',
      note: 'The runoff coefficient is by volume. Surface roughness and depression storage are in Appendix C.',
      restIn: 'C-1',
    },
  );
}
