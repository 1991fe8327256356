import { z } from 'zod';
import { type FlowUnits, type Quantity, unitLabel } from '../../core/units.ts';
import { MEANINGS, rasEdit, swmmEdit } from '../../scenarios/edits.ts';

export interface FormField {
  key: string;
  kind: 'number' | 'numbers' | 'names' | 'text' | 'csv';
  choices?: string[];
  isOptional: boolean;
  hint: string;
  unit: string;
}

/** What an edit's `value` is. */
const VALUES: Partial<Record<string, Quantity>> = {
  diameter: 'length',
  imperviousness: 'percent',
  storage_depth: 'length',
  orifice_size: 'length',
  weir_size: 'length',
};

/** Each kind of edit as a form, from the schemas that the tools use. `flowUnits` is null for HEC-RAS. */
export function editForms(flowUnits: FlowUnits | null): { type: string; fields: FormField[] }[] {
  const unit = (quantity?: Quantity): string => (quantity && flowUnits ? unitLabel(quantity, flowUnits) : '');
  return (flowUnits ? swmmEdit : rasEdit).options.map(({ shape: { type, ...rest } }) => {
    const hints: Partial<Record<string, string>> = {
      elements: 'Names, parted by commas; * for all',
      value: { orifice_size: 'Diameter', weir_size: 'Crest length' }[type.value as string] ?? '',
      scale: '1.2 is a fifth more',
      depth: 'In 24 hours',
      a: 'Of i = a / (t + b)^c',
      b: 'In minutes, as t is',
      peak_position: 'From 0 to 1, such as 0.3',
      csv: 'Paste rows of time and value',
    };
    const quantities: Partial<Record<string, Quantity>> = {
      value: VALUES[type.value],
      height: 'length',
      width: 'length',
      depth: 'rain_depth',
      a: 'rain_rate',
    };
    const fields = Object.entries<z.ZodType>(rest).map(([key, given]): FormField => {
      const schema = given instanceof z.ZodOptional ? given.unwrap() : given;
      const isList = schema instanceof z.ZodArray;
      const isNumeric = (isList ? schema.element : schema) instanceof z.ZodNumber;
      const isOptional = given !== schema;
      return {
        key,
        kind:
          key === 'csv' ? 'csv' : isList ? (isNumeric ? 'numbers' : 'names') : isNumeric ? 'number' : 'text',
        choices: schema instanceof z.ZodEnum ? schema.options.map(String) : undefined,
        isOptional,
        unit: unit(quantities[key]),
        hint:
          key === 'elements' && isOptional
            ? 'By default every gauge in use'
            : (hints[key] ?? MEANINGS[key] ?? given.description ?? ''),
      };
    });
    return { type: type.value, fields };
  });
}
