import { FLOW_UNITS, metricFactor, unitLabel } from '../core/units.ts';

/** A number in a text, with the unit that follows it. */
export interface Figure {
  start: number;
  end: number;
  /** Null for a date, a time or a version, which is compared as it is spelt. */
  value: number | null;
  /** Half of the last digit that is given. */
  tolerance: number;
  unit: Unit | undefined;
}

export interface Unit {
  dimension: string;
  /** In metres, seconds and their products. */
  factor: number;
}

const FOOT = metricFactor('length', 'CFS');
const GALLON = metricFactor('million_volume', 'CFS') / 1000;
const ACRE = 43_560 * FOOT ** 2;
const INCH = FOOT / 12;

/** By dimension: spellings, parted by bars, and what one of it is. */
const UNITS: Record<string, Record<string, number>> = {
  length: {
    'm|metres|meters|metre|meter': 1,
    'mm|millimetres|millimeters': 1e-3,
    cm: 0.01,
    km: 1000,
    'ft|feet|foot': FOOT,
    'in|inch|inches': INCH,
    'mi|miles': 5280 * FOOT,
  },
  speed: {
    'm/s': 1,
    'ft/s|fps': FOOT,
    'mm/h|mm/hr': 1e-3 / 3600,
    'in/h|in/hr': INCH / 3600,
    'mm/d|mm/day': 1e-3 / 86_400,
    'in/d|in/day': INCH / 86_400,
  },
  area: {
    m2: 1,
    'ha|hectares|hectare': 1e4,
    km2: 1e6,
    'ft2|sq ft': FOOT ** 2,
    'ac|acres|acre': ACRE,
    'mi2|sq mi': 640 * ACRE,
  },
  volume: {
    'm3|cubic metres|cubic meters': 1,
    '1000 m3|ML|megalitres': 1000,
    'L|litres|liters': 1e-3,
    'ha·m|ha-m': 1e4,
    'ft3|cubic feet': FOOT ** 3,
    '1000 ft3': 1000 * FOOT ** 3,
    'ac·ft|ac-ft|acre-ft|acre-feet': ACRE * FOOT,
    'gal|gallons': GALLON,
    'Mgal|MG|million gallons': 1e6 * GALLON,
  },
  flow: {
    ...Object.fromEntries(
      FLOW_UNITS.map((name) => [
        `${name}|${name.toLowerCase()}|${unitLabel('flow', name).replace('³', '3')}`,
        metricFactor('flow', name) / 1000,
      ]),
    ),
    'l/s': 1e-3,
  },
  'flow per area': { 'L/s/ha|l/s/ha': 1e-7, 'ft3/s/ac|cfs/ac': FOOT ** 3 / ACRE },
  time: { 's|sec|seconds': 1, 'min|minutes|minute': 60, 'h|hr|hrs|hours|hour': 3600, 'd|days|day': 86_400 },
  share: { '%|percent|per cent': 0.01, 'ratio|x|×|times': 1 },
  size: { 'B|bytes': 1, kB: 1e3, MB: 1e6, GB: 1e9, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 },
};

const BY_SPELLING = new Map(
  Object.entries(UNITS).flatMap(([dimension, units]) =>
    Object.entries(units).flatMap(([spellings, factor]) =>
      spellings.split('|').map((spelling) => [spelling, { dimension, factor }] as const),
    ),
  ),
);

export function unitNamed(text: string | undefined): Unit | undefined {
  return BY_SPELLING.get((text ?? '').replace('³', '3').replace('²', '2').replace('^', ''));
}

const SPELLINGS = [...BY_SPELLING.keys()]
  .sort((a, b) => b.length - a.length)
  // "in" is a unit only where no word follows it.
  .map((spelling) =>
    spelling === 'in'
      ? String.raw`in(?! ?[*\x60]*[\p{L}\d])`
      : spelling.replace('3', String.raw`(?:\^?3|³)`).replace('2', String.raw`(?:\^?2|²)`),
  );

const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d_.^]|\d:|\p{Lu}[\p{L}\d]*-)(?:(?<spelt>\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?|\d+:\d\d(?::\d\d)?|\d+(?:\.\d+){2,})` +
    String.raw`|(?<sign>(?<![\p{L}\d%)])[-−])?(?<digits>\d{1,3}(?:[,\u202f]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)(?:e(?<power>[-+]?\d+))?` +
    String.raw`(?: (?<scale>thousand|million)(?! gallons))?(?:[*]{0,2}[ \u00a0\u202f-]?(?<unit>${SPELLINGS.join('|')})(?![\p{L}\d/²³]))?)(?!\d|[a-z_]+\d|D\b)`,
  'gu',
);

/** Digits that are part of a name, as in J12, PDA-001, scn_3, 2D or a hash, are no figure. */
export function figuresIn(text: string): Figure[] {
  return Array.from(text.matchAll(FIGURE), ({ 0: whole, index, groups }): Figure => {
    const { spelt, sign, digits = '', power, scale, unit } = groups as Partial<Record<string, string>>;
    const place = { start: index, end: index + whole.length };
    if (spelt) return { ...place, value: null, tolerance: 0, unit: undefined };
    const plain = /^[1-9]\d{0,2}([,\u202f]\d{3})+(\.|$)/.test(digits)
      ? digits.replace(/[,\u202f]/g, '')
      : digits.replace(',', '.');
    const [integer = '', decimals] = plain.split('.');
    const size = 10 ** Number(power ?? 0) * (scale === 'million' ? 1e6 : scale ? 1e3 : 1);
    // The zeros that end a whole number may be rounding, but 100 does not stand for 140.
    const zeros = integer.length - integer.replace(/0+$/, '').length;
    const half =
      decimals === undefined
        ? Math.max(0.5, Math.min(10 ** zeros / 2, 0.02 * Number(plain)))
        : 0.5 * 10 ** -decimals.length;
    return {
      ...place,
      value: (sign ? -size : size) * Number(plain),
      tolerance: half * size,
      unit: unitNamed(unit),
    };
  });
}
