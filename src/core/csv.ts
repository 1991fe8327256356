import { csvFormatRow } from 'd3';
import type { Cell, Table } from './table.ts';

const asText = (cell: Cell | undefined): string =>
  typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : String(cell ?? '');

/**
 * Headers carry their units. Text that a spreadsheet would run as a formula gets a leading apostrophe,
 * and the byte-order mark makes Excel read accents as UTF-8.
 */
export function toCsv({ columns, rows }: Pick<Table, 'columns' | 'rows'>): string {
  const header = csvFormatRow(columns.map(({ key, unit }) => asText(unit ? `${key} (${unit})` : key)));
  const body = rows.map((row) => csvFormatRow(columns.map(({ key }) => asText(row[key]))));
  return `\uFEFF${[header, ...body].join('\r\n')}\r\n`;
}
