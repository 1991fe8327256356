import { LIMITS } from './limits.ts';

export type Cell = string | number | boolean | null;

/** An absent key is a withheld value; null is an unknown one. */
export type Row = Record<string, Cell | undefined>;

export interface Column {
  key: string;
  unit?: string;
}

export interface Table<R extends Row = Row> {
  name: string;
  title: string;
  columns: Column[];
  rows: R[];
}

export interface Page<T> {
  rows: T[];
  row_count: number;
  truncated: boolean;
  next_offset: number | null;
}

/** `rows` is an array, or anything that can make a stretch of rows on demand. */
export function pageOf<T>(
  rows: { length: number; slice(from: number, to: number): T[] },
  offset: number,
  limit: number,
): Page<T> {
  const end = offset + Math.min(limit, LIMITS.pageRows);
  const truncated = end < rows.length;
  return {
    rows: rows.slice(offset, end),
    row_count: rows.length,
    truncated,
    next_offset: truncated ? end : null,
  };
}

export function unitsOf(columns: readonly Column[]): Record<string, string> {
  return Object.fromEntries(columns.flatMap(({ key, unit }) => (unit ? [[key, unit]] : [])));
}

const naturalOrder = new Intl.Collator('en', { numeric: true });

/** A stable sort. Unknown values come last in either direction, and J2 comes before J10. */
export function sortedBy<R extends Row>(rows: readonly R[], key: string, direction: 'asc' | 'desc'): R[] {
  const sign = direction === 'asc' ? 1 : -1;
  return rows.toSorted((first, second) => {
    const [a, b] = [first[key] ?? null, second[key] ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (typeof a === 'number' && typeof b === 'number') return sign * (a - b);
    return sign * naturalOrder.compare(String(a), String(b));
  });
}

/** "peak_hgl" reads as "Peak HGL". */
export function columnLabel(key: string): string {
  const words = key
    .replace(/_pct$|(?<=_change|_after)_(hours|minutes)$/, '')
    .replaceAll('_', ' ')
    .replace(/\b(id|scs|hdf|dss|nse|rmse|hgl|lid|rdii|et)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function numeric(cell: Cell | undefined): number | null {
  return typeof cell === 'number' ? cell : null;
}

/** Column names of other SWMM servers, as `columnKey` leaves them, where ours differ. */
const COLUMN_ALIASES = new Map([
  ['diameter', 'full_depth'],
  ['sub_id', 'subcatchment_id'],
  ['impervious', 'impervious_pct'],
  ['connected_to', 'outlet'],
  ['total_runoff', 'runoff_volume'],
  ['peak_rainfall', 'series_peak_rainfall'],
  ['total_rainfall_depth', 'rainfall_depth'],
]);

/** "Peak Velocity (m/s)" is peak_velocity. */
export function columnKey(label: string): string {
  const key = (label.toLowerCase().split('(')[0] ?? '').match(/[a-z\d]+/g)?.join('_') ?? '';
  return COLUMN_ALIASES.get(key) ?? key;
}

/** Columns without units, from their keys. */
export function plainColumns(keys: string): Column[] {
  return keys.split(' ').map((key) => ({ key }));
}
