import type { Cell } from '../core/table.ts';
import { unitLabel } from '../core/units.ts';
import type { ElementKind, ElementRef } from './elements.ts';
import { GRAMMARS } from './inp/grammar.ts';
import { fold, type SectionName } from './inp/keywords.ts';
import type { SwmmModel } from './inp/model.ts';

/** The sections whose lines begin with the name of such an element. */
export const ELEMENT_SECTIONS: Record<ElementKind, SectionName[]> = {
  node: ['JUNCTIONS', 'OUTFALLS', 'STORAGE', 'DIVIDERS', 'INFLOWS', 'DWF', 'RDII', 'TREATMENT'],
  link: ['CONDUITS', 'PUMPS', 'ORIFICES', 'WEIRS', 'OUTLETS', 'XSECTIONS', 'LOSSES', 'INLET_USAGE'],
  subcatchment: [
    'SUBCATCHMENTS',
    'SUBAREAS',
    'INFILTRATION',
    'LID_USAGE',
    'GROUNDWATER',
    'GWF',
    'COVERAGES',
    'LOADINGS',
  ],
};

export interface InputLine {
  section: SectionName;
  line: number;
  fields: { key: string; value: Cell; unit: string | null }[];
}

/** Every input line that describes an element, with the fields that it gives. */
export function elementInputs(model: SwmmModel, { kind, id }: ElementRef): InputLine[] {
  const [key, { flowUnits }] = [fold(id), model.options()];
  return ELEMENT_SECTIONS[kind].flatMap((section) => {
    const grammar = GRAMMARS[section];
    const [nameKey = ''] = Object.keys(grammar.layouts[0] ?? {});
    const records: readonly Record<string, Cell | Cell[]>[] = model.section(section);
    return records
      .filter((record) => fold(String(record[nameKey])) === key)
      .map((record) => {
        const line = Number(record.line);
        const fields = Object.entries(grammar.layoutOf(model.document.tokens(line))).map(
          ([name, { quantity }]) => {
            const value = record[name] ?? null;
            return {
              key: name,
              value: Array.isArray(value) ? value.join(' ') || null : value,
              unit: quantity ? unitLabel(quantity, flowUnits) : null,
            };
          },
        );
        return { section, line, fields: fields.slice(1).filter(({ value }) => value !== null) };
      });
  });
}
