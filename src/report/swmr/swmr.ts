import { DISCLAIMER } from '../../review/criteria.ts';
import { unreviewedInReport } from '../../scenarios/reported.ts';
import type { ReportDocument } from '../document.ts';
import { appendices } from './chapters/appendices.ts';
import { introduction, method, site } from './chapters/basis.ts';
import { conclusions } from './chapters/conclusions.ts';
import { results } from './chapters/results.ts';
import { scenarios } from './chapters/scenarios.ts';
import { METADATA } from './details.ts';
import { type Subject, Writer } from './writer.ts';

const NEEDED: (keyof typeof METADATA)[] = [
  'client',
  'consultant',
  'prepared_by',
  'checked_by',
  'outline_plan_no',
];

/** The draft Stormwater Management Report, as blocks. */
export function swmrDocument(subject: Subject): ReportDocument {
  const { details, date } = subject.request;
  const out = new Writer(subject);
  for (const chapter of [introduction, site, method, results, scenarios, conclusions, appendices])
    chapter(out);
  const cover = (Object.keys(METADATA) as (keyof typeof METADATA)[]).flatMap((key): [string, string][] => {
    const value = details[key] ?? (NEEDED.includes(key) ? '[To be given]' : undefined);
    return value && key !== 'project_name' ? [[METADATA[key], value]] : [];
  });
  return {
    title: 'Stormwater Management Report',
    subject: details.project_name ?? '',
    author: details.prepared_by ?? 'Thalweg',
    date,
    status: `Draft, not signed or sealed${unreviewedInReport(subject.request).length > 0 ? '. Has unreviewed inputs' : ''}`,
    cover: [...cover, ['Criteria', subject.study.criteria.name], ['Date', date]],
    coverNote: `Text in square brackets on yellow is still to be written. ${DISCLAIMER}`,
    pages: out.pages,
  };
}
