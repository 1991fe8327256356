import { formatNumber, rounded } from '../core/numbers.ts';
import { columnLabel, numeric, type Row, type Table } from '../core/table.ts';
import { readableStamp } from '../core/time.ts';
import type { Grid } from './document.ts';

const CODED = [
  'class',
  'type',
  'verdict',
  'base_verdict',
  'simulation_status',
  'severity',
  'status',
  'element_type',
  'quantity',
  'engineer_decision',
  'flow_direction',
];

/** `spec` names the columns to print, each as "key" or "key=Heading", with commas between. */
export function gridOf({ columns, rows }: Pick<Table, 'columns' | 'rows'>, spec: string): Grid {
  const chosen = spec.split(',').flatMap((part) => {
    const [key = '', label] = part.trim().split('=');
    const column = columns.find((each) => each.key === key);
    const isBlank = rows.length > 0 && rows.every((row) => row[key] === '');
    return column && !isBlank
      ? {
          ...column,
          label: label ?? columnLabel(key),
          numbers: rows.flatMap((row) => numeric(row[key]) ?? []),
        }
      : [];
  });
  const printers = chosen.map(({ key, numbers }) => {
    // A column of unlike quantities has no common count of decimals.
    const printNumber = ['value', 'second_value'].includes(key) ? String : numberPrinter(numbers);
    return (row: Row): string => {
      const cell = row[key] ?? null;
      if (cell === null) return '–';
      if (typeof cell !== 'string') return typeof cell === 'number' ? printNumber(cell) : cell ? 'Yes' : 'No';
      if (key.startsWith('time_of')) return readableStamp(cell);
      if (!CODED.includes(key) || !/^[a-z_]+$/.test(cell)) return cell;
      return (
        (cell === 'ok' ? 'OK' : columnLabel(cell)) +
        (key === 'class' && row.class_source === 'inferred' ? '*' : '')
      );
    };
  });
  return {
    heads: chosen.map(({ label, unit }) => (unit ? `${label} (${unit})` : label)),
    isNumeric: chosen.map(({ key, unit, numbers }) =>
      numbers.length > 0 ? rows.every((row) => typeof row[key] !== 'string') : unit !== undefined,
    ),
    rows: rows.map((row) => printers.map((print) => print(row))),
  };
}

/** As many decimals as the column needs, so that its points line up. A value that they would hide keeps its digits. */
function numberPrinter(numbers: readonly number[]): (value: number) => string {
  const most = numbers.every((value) => Math.abs(value) < 0.1) ? 4 : 3;
  let decimals = 0;
  for (const value of numbers) while (decimals < most && rounded(value, decimals) !== value) decimals++;
  return (value) =>
    value !== 0 && rounded(value, decimals) === 0 ? formatNumber(value) : value.toFixed(decimals);
}

export function factGrid(facts: Record<string, string | null | undefined | false>): Grid {
  return {
    heads: ['Item', 'Value'],
    isNumeric: [false, false],
    rows: Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : [])),
  };
}
