import { z } from 'zod';
import { numeric, type Column } from '../../core/table.ts';
import { unitLabel, type FlowUnits, type Quantity } from '../../core/units.ts';
import type { SwmmResults } from '../results.ts';

/** A summary's row schema is the one source of its type, its columns, its units and its tool's output. */
const quantities = z.registry<{ quantity: Quantity }>();

export function measured(quantity: Quantity, description?: string): z.ZodNullable<z.ZodNumber> {
  const schema = z.number().nullable();
  return (description ? schema.describe(description) : schema).register(quantities, { quantity });
}

export const unitless = z.number().nullable();
export const named = z.string().nullable();

export function columnsOf(row: z.ZodObject<Record<string, z.ZodType>>, flowUnits: FlowUnits): Column[] {
  return Object.entries(row.shape).map(([key, schema]) => {
    const quantity = quantities.get(schema)?.quantity;
    return quantity ? { key, unit: unitLabel(quantity, flowUnits) } : { key };
  });
}

/** For tables that list only the elements affected: unlisted means zero, unless the table is absent or partly unread. */
export function zeroUnlessListed(
  results: SwmmResults,
  title: string,
  id: string,
  key: string,
): number | null {
  const row = results.rowsOf(title)?.get(id);
  return row ? numeric(row[key]) : results.report.hasWhole(title) ? 0 : null;
}
