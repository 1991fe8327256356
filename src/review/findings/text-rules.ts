import { readNumber } from '../../core/numbers.ts';
import { GRAMMARS } from '../../swmm/inp/grammar.ts';
import type { SectionName } from '../../swmm/inp/keywords.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import { among, type Hit, rules } from './rule.ts';

/** The sections whose numbers the other rules judge. They pass over a value that they cannot read. */
const JUDGED: SectionName[] = [
  'SUBCATCHMENTS',
  'SUBAREAS',
  'JUNCTIONS',
  'OUTFALLS',
  'STORAGE',
  'DIVIDERS',
  'CONDUITS',
  'ORIFICES',
  'WEIRS',
  'XSECTIONS',
];

function garbledNumbers(model: SwmmModel, section: SectionName): Hit[] {
  return among([...model.document.rows(section)], ({ line, tokens }) => {
    const fields = Object.values(GRAMMARS[section].layoutOf(tokens));
    const garbled = tokens.find(
      (token, at) => fields[at]?.isNumber && /\d/.test(token) && readNumber(token) === null,
    );
    return (
      garbled !== undefined && {
        about: { kind: 'model', id: `line ${line}`, line },
        basis: `"${garbled.slice(0, 40)}" in [${section}] is not a number, so what rests on it was not reviewed.`,
      }
    );
  });
}

export const TEXT_RULES = rules([
  {
    id: 'PDA-050',
    category: 'input',
    title: 'A number cannot be read',
    severity: 'critical',
    action: 'Correct it. Decimals take a point, and no unit follows.',
    // A model that has run has none that matters.
    find: ({ model, loaded }) => (loaded ? [] : JUDGED.flatMap((section) => garbledNumbers(model, section))),
  },
]);
