import { sumOf } from '../../../../core/numbers.ts';

/** Lines of the report, without its margin. */
export type Block = string[];

/** Its heads are parted by "|", top line first; "¦" prints as "|". */
export interface Column<T> {
  head: string;
  width: number;
  isLeft?: true;
  text: (row: T) => string;
}

/** Right-aligned, and never run into the cell before it. */
export function cell(value: number, width: number, decimals: number): string {
  return ` ${Number.isFinite(value) ? value.toFixed(decimals) : Number.isNaN(value) ? 'nan' : 'inf'}`.padStart(
    width,
  );
}

/** With an exponent of two digits, as C prints it. */
export function scientific(value: number, decimals: number): string {
  return value.toExponential(decimals).replace(/e([-+])(\d)$/, 'e$10$2');
}

export function threeDigits(value: number): string {
  const size = Math.abs(Number(value.toPrecision(3)));
  return size !== 0 && (size < 1e-4 || size >= 1000)
    ? scientific(value, 2).replace(/\.?0+e/, 'e')
    : String(Number(value.toPrecision(3)) + 0);
}

/** Null leaves the cell blank. */
export function figure<T>(
  head: string,
  width: number,
  decimals: number,
  value: (row: T) => number | null,
): Column<T> {
  return {
    head,
    width,
    text: (row) => {
      const found = value(row);
      return found === null ? '' : cell(found, 0, decimals);
    },
  };
}

export function label<T>(head: string, width: number, text: (row: T) => string): Column<T> {
  return { head, width, text, isLeft: true };
}

export function banner(title: string): Block {
  const stars = '*'.repeat(Math.max(title.length, 8));
  return ['', stars, title, stars];
}

function lineOf<T>(columns: readonly Column<T>[], textOf: (column: Column<T>) => string): string {
  let line = '';
  columns.forEach((column, at) => {
    const text = textOf(column);
    line += column.isLeft ? (at > 0 ? ` ${text}` : text).padEnd(column.width) : text.padStart(column.width);
  });
  return line.trimEnd();
}

export function headsOf<T>(columns: readonly Column<T>[]): Block {
  const depth = Math.max(...columns.map(({ head }) => head.split('|').length));
  return Array.from({ length: depth }, (_, at) =>
    lineOf(
      columns,
      ({ head, isLeft }) => (isLeft ? '' : ' ') + (head.split('|').at(at - depth) ?? '').replaceAll('¦', '|'),
    ),
  );
}

export function ruleOf<T>(columns: readonly Column<T>[]): string {
  return '-'.repeat(sumOf(columns, ({ width }) => width));
}

export function rowsIn<T>(columns: readonly Column<T>[], rows: readonly T[]): Block {
  return rows.map((row) => lineOf(columns, ({ text }) => text(row)));
}

/** A table of results. Without rows it is left out, or says `ifEmpty`. */
export function summary<T>(
  title: string,
  rows: readonly T[],
  columns: readonly Column<T>[],
  notes: { ifEmpty?: string; total?: T; lead?: string } = {},
): Block {
  const { ifEmpty, total, lead } = notes;
  if (rows.length === 0) return ifEmpty ? [...banner(title), '', ifEmpty, ''] : [];
  const rule = ruleOf(columns);
  return [
    ...banner(title),
    '',
    ...(lead ? [lead] : []),
    rule,
    ...headsOf(columns),
    rule,
    ...rowsIn(columns, rows),
    ...(total ? [rule, ...rowsIn(columns, [total])] : []),
    '',
  ];
}

/** A table that echoes the input. */
export function echo<T>(title: string, rows: readonly T[], columns: readonly Column<T>[]): Block {
  return rows.length === 0
    ? []
    : [...banner(title), ...headsOf(columns), ruleOf(columns), ...rowsIn(columns, rows), ''];
}

export function dotted(item: string, width = 26): string {
  return `${item} `.padEnd(width, '.');
}
