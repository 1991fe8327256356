import fc from 'fast-check';

const ODD = [
  '0',
  '-1',
  '1',
  '0.00001',
  '99999',
  '1e30',
  '-1e30',
  '1e400',
  'NaN',
  '*',
  '""',
  'x',
  '1,5',
  '25:61',
  '02/30/2024',
];

/** Slips of the hand and of programs: each is a line, an item in it, a kind of slip and a choice. */
export const slips = fc.array(fc.tuple(...Array(4).fill(fc.noBias(fc.nat()))), {
  minLength: 1,
  maxLength: 3,
});

export function mutated(text, chosen) {
  const lines = text.split('\n');
  for (const [place, item, kind, choice] of chosen) {
    if (lines.length === 0) break;
    const at = place % lines.length;
    const items = lines[at].trim().split(/\s+/);
    const which = item % items.length;
    const other = lines[choice % lines.length].trim().split(/\s+/);
    const replaced = (by) => [items.with(which, by).join(' ')];
    const ways = [
      [],
      [lines[at], lines[at]],
      [items.slice(0, which).join(' ')],
      replaced(''),
      replaced(other[which % other.length]),
      ...Array(3).fill(replaced(ODD[choice % ODD.length])),
    ];
    lines.splice(at, 1, ...ways[kind % ways.length]);
  }
  return lines.join('\n');
}
