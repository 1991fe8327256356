import { csvFormatValue } from 'd3';
import type { Cell, Table } from './table.ts';

function asText(cell: Cell | undefined): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  return /^[=+\-@\t\r]/.test(cell) ? `"'${cell.replaceAll('"', '""')}"` : csvFormatValue(cell);
}

/**
 * Headers carry their units. Text that a spreadsheet would run as a formula gets a leading apostrophe,
 * and the byte-order mark makes Excel read accents as UTF-8.
 */
export function toCsv({ columns, rows }: Pick<Table, 'columns' | 'rows'>): string {
  const header = columns.map(({ key, unit }) => asText(unit ? `${key} (${unit})` : key)).join();
  const body = rows.map((row) => columns.map(({ key }) => asText(row[key])).join());
  return `\uFEFF${[header, ...body].join('\r\n')}\r\n`;
}
