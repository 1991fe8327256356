/** All that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Drops the digits that widening a 32-bit float invents: 0.1, not 0.10000000149. Null if not finite. */
export function fromFloat32(value: number): number | null {
  if (!Number.isFinite(value)) return null;
  const decimals = value === 0 ? 0 : 6 - Math.floor(Math.log10(Math.abs(value)));
  return decimals in POWERS_OF_TEN ? rounded(value, decimals) : Number(value.toPrecision(7));
}

export function rounded(value: number, decimals: number): number {
  const scale = POWERS_OF_TEN[decimals] ?? NaN;
  const whole = Math.round(value * scale);
  // Near a half, the product's own rounding could decide it, so only there is the slower, exact way taken.
  const isClear = Math.abs(value * scale - whole) < 0.499 && Math.abs(whole) < 1e12;
  // Adding zero turns -0 into 0.
  return (isClear ? whole / scale : Number(value.toFixed(decimals))) + 0;
}

/** Drops the digits that arithmetic invents: 0.3, not 0.30000000000000004. */
export function significant(value: number, digits = 10): number {
  return Number(value.toPrecision(digits)) + 0;
}

/** Null where either side is unknown or the whole is not positive. */
export function ratio(part: number | null, whole: number | null): number | null {
  return part === null || whole === null || whole <= 0 ? null : rounded(part / whole, 3);
}

const ordinary = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 });
const small = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

/** Three decimals at most, or three digits for a value that they would hide. The same in every locale. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  if (size > 0 && size < 1e-5) return value.toExponential(2);
  return (size < 0.1 ? small : ordinary).format(value + 0);
}

/** With its unit, where it has one. */
export function formatQuantity(value: number | null | undefined, unit = ''): string {
  return `${formatNumber(value ?? NaN)} ${unit}`.trim();
}

/** Unknown values count as nothing. */
export function sumOf<T>(items: readonly T[], valueOf: (item: T) => number | null | undefined): number {
  return items.reduce((sum, item) => sum + (valueOf(item) ?? 0), 0);
}

/** The end of a range that a value has passed, or null inside it. */
export function outside(value: number, [least, most]: readonly [number, number]): number | null {
  return value < least ? least : value > most ? most : null;
}

/** The shortest decimal that reads back as the same 32-bit float. Null if not finite. */
export function exactFloat32(value: number | undefined): number | null {
  if (value === undefined || !Number.isFinite(value)) return null;
  for (let digits = 7; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return short + 0;
  }
  return Number(value.toPrecision(9));
}

/** Null for NaN and the infinities. */
export function finite(value: number | null | undefined, decimals?: number): number | null {
  if (typeof value !== 'number' || !Number.isFinite(value)) return null;
  return decimals === undefined ? value : rounded(value, decimals);
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function readNumber(token: string | undefined): number | null {
  return token !== undefined && NUMBER.test(token) ? Number(token) : null;
}
