import fc from 'fast-check';
import { mutated, slips } from '../support/mutate.ts';

const nat = fc.noBias(fc.nat());
const ODD_INTEGERS = [0, -1, 1, 2, 7, 255, 65_536, 2 ** 31 - 1, -(2 ** 31)];
const ODD_VALUES = [
  null,
  true,
  -1,
  0,
  1.5,
  1e308,
  '',
  'x',
  "'; DROP TABLE x; --",
  '"',
  '__proto__',
  '../../x',
  [],
  [[]],
  {},
  'x'.repeat(5000),
];

/** Each damage takes bytes and gives them changed, with a note of how. */
const asText = (change) => (bytes) => {
  const [text, note] = change(bytes.toString('latin1'));
  return [Buffer.from(text, 'latin1'), note];
};
const lineAt = (text, at) =>
  text
    .slice(text.lastIndexOf('\n', at) + 1)
    .split('\n', 1)[0]
    .trim()
    .slice(0, 120);

const slipped = slips.map((chosen) => ({
  apply: asText((text) => [mutated(text, chosen), `slips ${JSON.stringify(chosen)}`]),
}));

/** A letter where a digit was. No reader can know the value, so none may give another in its place. */
const garbled = nat.map((place) => ({
  mustBeNoticed: true,
  apply: asText((text) => {
    const numbers = [...text.matchAll(/(?<=[ \t=,">])-?(\d*\.\d+|\d{2,})(?![\w.:/])/g)];
    const { 0: number, index } = numbers[place % numbers.length] ?? { 0: '0', index: 0 };
    const at = index + number.length - 1 - ((place >> 8) % 2);
    const changed = `${text.slice(0, at)}q${text.slice(at + 1)}`;
    return [changed, `garbled: ${lineAt(changed, at)}`];
  }),
}));

const cut = nat.map((place) => ({
  apply: (bytes) => [bytes.subarray(0, place % (bytes.length + 1)), `cut at ${place % (bytes.length + 1)}`],
}));

/** Near either end, where a binary file keeps its counts and offsets. */
const overwritten = fc.tuple(nat, nat, fc.constantFrom(40, 400, 4000)).map(([place, choice, reach]) => ({
  apply(bytes) {
    const span = place % Math.min(reach, bytes.length - 4);
    const at = (choice >> 4) % 2 ? span : bytes.length - 4 - span;
    const copy = Buffer.from(bytes);
    if ((choice >> 5) % 2) copy[at] ^= 1 << (choice % 8);
    else copy.writeInt32LE(ODD_INTEGERS[choice % ODD_INTEGERS.length], at);
    return [copy, `bytes at ${at} of ${bytes.length}, ${choice}`];
  },
}));

export const textDamage = fc.oneof(slipped, slipped, garbled, garbled, cut, overwritten);
export const binaryDamage = fc.oneof(overwritten, overwritten, overwritten, cut);

/** Replaces or removes up to three values anywhere in a JSON value. */
export const jsonDamage = fc
  .array(fc.tuple(nat, nat), { minLength: 1, maxLength: 3 })
  .map((chosen) => (value) => {
    const [root, notes] = [{ value: structuredClone(value) }, []];
    for (const [place, choice] of chosen) {
      const places = [];
      const walk = (holder) =>
        Object.entries(holder).forEach(
          ([key, each]) => (places.push([holder, key]), each && typeof each === 'object' && walk(each)),
        );
      walk(root);
      const [holder, key] = places[place % places.length];
      const [other, otherKey] = places[(choice >> 2) % places.length];
      holder[key] = structuredClone(
        [undefined, other[otherKey]][choice % 4] ??
          (choice % 4 === 0 ? undefined : ODD_VALUES[(choice >> 2) % ODD_VALUES.length]),
      );
      notes.push(`${key} = ${JSON.stringify(holder[key])?.slice(0, 40)}`);
    }
    return [JSON.parse(JSON.stringify(root)).value, notes.join(', ')];
  });
