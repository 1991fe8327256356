import { z } from 'zod';
import { reportedScenarios } from '../../scenarios/reported.ts';
import { Part } from '../../workspace/part.ts';
import { storedFile } from '../../workspace/session.ts';

/** The author's own text, by the key that sets it. */
export const NARRATIVE = {
  introduction: 'Introduction',
  site_description: 'Site description',
  design_objectives: 'Design objectives',
  applicable_criteria: 'Applicable criteria',
  methodology: 'Methodology',
  private_sites: 'Private sites',
  water_quality: 'Water quality',
  conclusions: 'Conclusions',
};

export const METADATA = {
  project_name: 'Project',
  client: 'Client',
  consultant: 'Consultant',
  prepared_by: 'Prepared by',
  checked_by: 'Checked by',
  municipality: 'Municipality',
  legal_description: 'Legal description',
  outline_plan_no: 'Outline plan no.',
  subdivision_no: 'Subdivision no.',
  development_permit_no: 'Development permit no.',
  development_agreement_no: 'Development agreement no.',
  construction_drawing_no: 'Construction drawing no.',
  consultant_file_no: 'Consultant file no.',
  contact_name: 'Contact',
  contact_email: 'Contact email',
  design_storm: 'Design storm',
};

const fields = <K extends string>(labels: Record<K, string>, longest: number): Record<K, z.ZodString> =>
  Object.fromEntries(Object.keys(labels).map((key) => [key, z.string().trim().max(longest)])) as Record<
    K,
    z.ZodString
  >;

export const details = z.strictObject({ ...fields(METADATA, 300), ...fields(NARRATIVE, 20_000) }).partial();
export type Details = z.infer<typeof details>;
export const DETAILS = new Part<Details>('details', details, {});

export const attachedFigure = z.object({
  figure_id: z.string().regex(/^FIG-\d+$/),
  caption: z.string(),
  section: z.string(),
  type: z.enum(['png', 'jpg']),
  width: z.number().positive(),
  height: z.number().positive(),
  file: storedFile,
});
export type AttachedFigure = z.infer<typeof attachedFigure>;
export const FIGURES = new Part<AttachedFigure[]>('figures', z.array(attachedFigure), []);

/** All that a report depends on besides the session, and that a package keeps so that it can be made again. */
export const reportRequest = z.object({
  ...reportedScenarios.shape,
  details,
  date: z.iso.date(),
  include_model_appendix: z.boolean(),
});
export type ReportRequest = z.infer<typeof reportRequest>;
