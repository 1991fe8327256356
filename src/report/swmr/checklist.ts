import { certain } from '../../core/errors.ts';
import { sumOf } from '../../core/numbers.ts';
import { plainColumns, type Table } from '../../core/table.ts';
import { counted } from '../../core/text.ts';
import { entryFor } from '../../review/configuration.ts';
import type { RunStudy } from '../../review/study.ts';
import { METADATA, type ReportRequest } from './details.ts';

const WEIGHTS = new Map([
  ['complete', 1],
  ['not applicable', 1],
  ['partially complete', 0.5],
  ['requires professional confirmation', 0.5],
  ['requires drawing review', 0.5],
  ['not applicable / missing', 0.5],
  ['missing', 0],
]);
const OTHER_WEIGHT = 0.25;
const [COMPLETE, PARTIAL, CONFIRM, ABSENT, MISSING] = [
  'Complete',
  'Partially complete',
  'Requires professional confirmation',
  'Not applicable / missing',
  'Missing',
];

export const CHECKLIST_STATUSES = [
  COMPLETE,
  'Not applicable',
  PARTIAL,
  CONFIRM,
  'Requires drawing review',
  MISSING,
];
export const DRAWINGS = [
  'site location',
  'study area',
  'catchment plan',
  'model schematic',
  'overland drainage',
  'storm drainage',
];
const GROUPS = ['Model', 'Hydraulics', 'Project', 'Drawings', 'Criteria'] as const;

type State = [status: string, evidence: string];
type Item = [
  category: (typeof GROUPS)[number],
  requirement: string,
  action: string,
  state: (study: RunStudy, request: Pick<ReportRequest, 'details' | 'include_model_appendix'>) => State,
];

const isUsable = ({ loaded }: RunStudy): boolean => loaded.results.integrity().results_usable;
const computed = (study: RunStudy, count: number, noun: string, where: string, best = PARTIAL): State =>
  count === 0
    ? [ABSENT, `The model has no ${noun}.`]
    : isUsable(study)
      ? [best, `${counted(count, noun)} in ${where}.`]
      : [MISSING, 'The run is invalid.'];
const written = (text: string | undefined, section: string): State =>
  text ? [CONFIRM, `Section ${section}.`] : [MISSING, `Section ${section} is not written.`];

/** SWMR-01 onwards, in order. No status that takes an engineer's judgement is given as complete. */
const ITEMS: Item[] = [
  [
    'Project',
    'Project and professional details',
    'Complete the cover page.',
    (_, { details }) => {
      const lacking = (
        ['project_name', 'client', 'consultant', 'outline_plan_no', 'prepared_by'] as const
      ).filter((key) => !details[key]);
      return lacking.length === 0
        ? [COMPLETE, 'Cover page.']
        : [
            lacking.length < 5 ? PARTIAL : MISSING,
            `Not given: ${lacking.map((key) => METADATA[key].toLowerCase().replace(/\.$/, '')).join(', ')}.`,
          ];
    },
  ],
  [
    'Project',
    'Cover letter, with open issues and departures',
    'Write the letter.',
    () => [PARTIAL, 'Section 5 lists the open findings.'],
  ],
  [
    'Criteria',
    'Governing drainage plans and reports',
    'List them.',
    ({ settings }) =>
      settings.applicable_reports?.length ? [COMPLETE, 'Section 1.2.'] : [MISSING, 'None is listed.'],
  ],
  [
    'Project',
    'Study area, legal description and external drainage',
    'Describe the site and what drains onto it.',
    (_, { details }) =>
      details.legal_description
        ? [PARTIAL, 'A legal description is given.']
        : [MISSING, 'No legal description.'],
  ],
  [
    'Criteria',
    'Objectives and confirmed criteria',
    'Confirm each value in Table 3B.',
    () => [PARTIAL, 'Table 3B gives the status of each.'],
  ],
  [
    'Model',
    'Method, storm, time steps and continuity',
    'Obtain a usable run.',
    (study) =>
      isUsable(study) ? [COMPLETE, 'Sections 3.1, 3.2 and 4.9.'] : [MISSING, 'The run is invalid.'],
  ],
  [
    'Model',
    'Subcatchment data',
    'Supply it, or mark it not applicable.',
    ({ model }) =>
      model.subcatchments().all.length > 0
        ? [COMPLETE, 'Table 4 and Appendix C.']
        : [ABSENT, 'The model has no subcatchment.'],
  ],
  [
    'Hydraulics',
    'Pipe flows and capacities',
    'Check them against the design sheets.',
    (study) => computed(study, study.screening.capacity.rows.length, 'conduit', 'Table 12A-1'),
  ],
  [
    'Hydraulics',
    'HGL, surcharge and backwater',
    'Check against basements and the receiving level.',
    (study) => computed(study, study.screening.hgl.rows.length, 'junction', 'Table 15'),
  ],
  [
    'Hydraulics',
    'Catchbasins, inlet controls and their ratings',
    'Add them, or mark it not applicable.',
    (study) =>
      computed(
        study,
        study.model.links().all.filter(({ kind }) => kind !== 'conduit').length +
          study.model.section('INLET_USAGE').length,
        'control',
        'section 4.3',
        COMPLETE,
      ),
  ],
  [
    'Hydraulics',
    'Overland flow, spills and escape routes',
    'Check the routes on the grading plan.',
    (study) => computed(study, study.screening.overland.rows.length, 'overland route', 'Table 9'),
  ],
  [
    'Hydraulics',
    'Trap lows, entrance grades and covenants',
    'Confirm entrance grades and covenants.',
    (study) => computed(study, study.screening.trap_lows.rows.length, 'trap low', 'section 4.4'),
  ],
  [
    'Hydraulics',
    'Flows across the boundary',
    'Compare them with the governing plan.',
    (study) => computed(study, study.screening.release.rows.length, 'outfall', 'Table 10'),
  ],
  [
    'Criteria',
    'Private-site release and storage',
    'State what each site may release and must store.',
    (_, { details }) => written(details.private_sites, '4.7'),
  ],
  [
    'Criteria',
    'Water quality',
    'Describe the treatment.',
    (_, { details }) => written(details.water_quality, '4.8'),
  ],
  [
    'Drawings',
    'Drawings',
    'Attach and list them.',
    ({ settings }) => {
      const listed = ['model schematic', ...(settings.drawing_inventory ?? [])].map((name) =>
        name.toLowerCase().replaceAll('_', ' '),
      );
      const lacking = DRAWINGS.filter((name) => !listed.some((each) => each.includes(name)));
      return lacking.length === 0
        ? [COMPLETE, 'All six are listed.']
        : [PARTIAL, `Not listed: ${lacking.join(', ')}.`];
    },
  ],
  [
    'Model',
    'Model files and listings',
    'Include Appendix D.',
    (_, request) =>
      request.include_model_appendix
        ? [COMPLETE, 'Appendix D and the audit package.']
        : [PARTIAL, 'In the audit package only.'],
  ],
];

export const CHECKLIST_ITEMS = ITEMS.map((_, index) => `SWMR-${String(index + 1).padStart(2, '0')}`);

export type ChecklistRow = Record<
  'item' | 'category' | 'requirement' | 'status' | 'evidence' | 'action',
  string
> & { weight: number };

export function checklistOf(
  study: RunStudy,
  request: Pick<ReportRequest, 'details' | 'include_model_appendix'>,
): Table<ChecklistRow> {
  const rows = ITEMS.map(([category, requirement, action, state], index) => {
    const item = certain(CHECKLIST_ITEMS[index]);
    const given = entryFor(study.settings.checklist_overrides, item);
    const [status, evidence] = given ? [given, 'Stated by the author.'] : state(study, request);
    const weight = WEIGHTS.get(status.toLowerCase()) ?? OTHER_WEIGHT;
    return { item, category, requirement, status, evidence, action: weight < 1 ? action : '', weight };
  });
  return {
    name: 'swmr_checklist',
    title: 'Checklist',
    columns: plainColumns('item category requirement status evidence action weight'),
    rows,
  };
}

/** The mean weight in each group, and last the mean of the groups. It measures completeness, not compliance. */
export function readinessOf({
  rows,
}: Table<ChecklistRow>): Table<{ group: string; items: string; score_pct: number }> {
  const groups = GROUPS.map((group) => {
    const own = rows.filter(({ category }) => category === group);
    return {
      group,
      items: own.map(({ item }) => item.slice(-2)).join(', '),
      score_pct: (100 * sumOf(own, ({ weight }) => weight)) / own.length,
    };
  });
  const overall = {
    group: 'Overall',
    items: 'Mean of the groups',
    score_pct: sumOf(groups, ({ score_pct }) => score_pct) / groups.length,
  };
  return {
    name: 'swmr_draft_readiness',
    title: 'Readiness',
    columns: [...plainColumns('group items'), { key: 'score_pct', unit: '%' }],
    rows: [...groups, overall].map((row) => ({ ...row, score_pct: Math.round(row.score_pct) })),
  };
}
