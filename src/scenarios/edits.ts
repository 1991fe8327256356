import { z } from 'zod';
import { LIMITS } from '../core/limits.ts';
import { dischargeEdit, hydrographEdit } from '../ras/edit/flows.ts';
import { planEdit } from '../ras/edit/plan.ts';
import { refusal } from './bad-edit.ts';

const elements = z.array(z.string().min(1).max(255)).min(1).max(100_000);
const value = z.number();
const scale = z.number().min(0);
const csv = z.string().max(LIMITS.seriesCharacters);
const minutes = z.number().positive();
const format = z.enum(['intensity', 'volume', 'cumulative']);
const setting = { elements, value: value.optional(), scale: scale.optional() };
const opening = { ...setting, height: value.optional(), width: value.optional() };
const gauges = { elements: elements.optional() };
const pasted = {
  csv,
  interval_minutes: minutes.optional(),
  time_unit: z.enum(['minutes', 'hours']).optional(),
};

function edit<T extends string, S extends z.ZodRawShape>(
  type: T,
  shape: S,
): z.ZodObject<S & { type: z.ZodLiteral<T> }, z.core.$strict> {
  return z.strictObject({ ...shape, type: z.literal(type) });
}

export const swmmEdit = z.discriminatedUnion('type', [
  edit('diameter', setting),
  edit('roughness', setting),
  edit('imperviousness', setting),
  edit('storage_depth', setting),
  edit('storage_size', { elements, scale }),
  edit('orifice_size', opening),
  edit('weir_size', opening),
  edit('duration', { hours: z.number().positive().max(1e6) }),
  edit('rainfall_multiplier', { ...gauges, scale: scale.max(100) }),
  edit('use_series', {
    ...gauges,
    series: z.string().max(255),
    format: format.optional(),
    interval_minutes: minutes.optional(),
  }),
  edit('rain_series', { ...gauges, ...pasted, format }),
  edit('inflow_series', { elements, ...pasted }),
  edit('chicago_storm', {
    ...gauges,
    a: z.number().positive(),
    b: z.number().min(0),
    c: z.number().positive(),
    hours: z.number().positive().max(240),
    peak_position: z.number().min(0).max(1),
    interval_minutes: minutes.optional(),
  }),
  edit('scs_storm', {
    ...gauges,
    distribution: z.enum(['I', 'IA', 'II', 'III']),
    depth: z.number().positive(),
    interval_minutes: minutes.optional(),
  }),
  edit('field', {
    ...setting,
    field: z.string().max(100),
    text: z.string().max(900).optional(),
    section: z.string().max(40).optional(),
    qualifier: z.string().max(255).optional(),
  }),
]);

export const rasEdit = z.discriminatedUnion('type', [
  edit('plan', planEdit.shape),
  edit('hydrograph', hydrographEdit.shape),
  edit('discharges', dischargeEdit.shape),
]);

export const scenarioEdit = z.discriminatedUnion('type', [swmmEdit, rasEdit]);
export type ScenarioEdit = z.infer<typeof scenarioEdit>;
export type SwmmEdit = z.infer<typeof swmmEdit>;
export type EditOf<T extends ScenarioEdit['type']> = Extract<ScenarioEdit, { type: T }>;

const FORMS = [...swmmEdit.options, ...rasEdit.options];
const editType = z.enum(FORMS.map(({ shape }) => shape.type.value));

export const MEANINGS: Partial<Record<string, string>> = {
  elements: 'Names; ["*"] is all that the edit fits. Rain edits default to every gauge in use',
  value: "In the model's units. For an orifice its diameter or height; for a weir its crest length",
  scale: 'Multiplies the present value. For storage_size, the plan area',
  csv: "Rows of time and value, or values alone with interval_minutes. In the model's units unless a heading names others. Rain is stamped at the start of its interval",
  time_unit: 'For times that are plain numbers',
  a: "Of i = a / (t + b)^c, with t in minutes and i in the model's mm/h or in/h",
  peak_position: 'From 0 to 1: the share of the storm before its peak',
  depth: "In 24 hours, in the model's mm or in",
  field: 'As the inspector and the inp_ tables name it, such as invert or width. For an option, "value"',
  text: 'For a field that is a word, a name or a list',
  section: 'Needed where the name fits several, and for OPTIONS',
  qualifier: "The line's second item, where the element has several lines, such as an LID layer",
};

/** Each kind of edit with the keys that it takes, required ones first. */
export const EDIT_USAGE = FORMS.map(({ shape: { type, ...rest } }) => {
  const keys = Object.entries<z.ZodType>(rest).map(([key, each]) =>
    each.safeParse(undefined).success ? `${key}?` : key,
  );
  return `${type.value}(${keys.join(', ')})`;
}).join('; ');

/** Some clients cannot read a union, so they are shown one flat object, and `readEdits` holds each edit to its own form. */
export const flatEdit = z.looseObject({
  ...Object.fromEntries(
    FORMS.toReversed().flatMap(({ shape }) =>
      Object.entries<z.ZodType>(shape).map(([key, each]) => {
        const meaning = MEANINGS[key];
        // Where forms differ in their limits, the form's own are checked later.
        const open = ['scale', 'hours'].includes(key) ? z.number() : each;
        return [key, meaning ? open.optional().describe(meaning) : open.optional()];
      }),
    ),
  ),
  type: editType,
});

export const briefEdit = z.looseObject({ type: editType });

export function readEdits(given: readonly Record<string, unknown>[]): ScenarioEdit[] {
  return given.map((each, at) => {
    const parsed = scenarioEdit.safeParse(each);
    if (parsed.success) return parsed.data;
    const type = String(each.type);
    const faults = parsed.error.issues.map(({ path, message }) =>
      [path.join('.'), message].filter(Boolean).join(': '),
    );
    throw refusal(
      `Edit ${at + 1} (${type}) cannot be read. ${faults.join('; ').slice(0, 500)}.`,
      `It takes: ${EDIT_USAGE.split('; ').find((usage) => usage.startsWith(`${type}(`)) ?? ''}.`,
    );
  });
}
