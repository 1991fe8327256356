import { z } from 'zod';
import { ratio } from '../../core/numbers.ts';
import { numeric, type Table } from '../../core/table.ts';
import { NODE_TYPES, type NodeType } from '../elements.ts';
import type { SwmmResults } from '../results.ts';
import { columnsOf, measured, named, unitless, zeroUnlessListed } from './columns.ts';

const NEAR_CAPACITY_RATIO = 0.9;

export const nodeRow = z.object({
  node_id: z.string(),
  type: z.enum(NODE_TYPES),
  status: z
    .enum(['flooded', 'near_capacity', 'surcharged', 'ok'])
    .nullable()
    .optional()
    .describe('Absent for an invalid run'),
  invert: measured('length'),
  full_depth: measured('length', 'As the engine used it, which may be more than the model gives'),
  peak_depth: measured('length'),
  depth_ratio: unitless,
  peak_hgl: measured('length'),
  time_of_peak: named.describe('Of the depth'),
  peak_inflow: measured('flow'),
  peak_lateral_inflow: measured('flow'),
  inflow_volume: measured('million_volume'),
  peak_flooding: measured('flow'),
  flood_volume: measured('million_volume'),
  hours_flooded: measured('hours'),
  hours_surcharged: measured('hours'),
});
export type NodeRow = z.infer<typeof nodeRow>;

export function summariseNodes(results: SwmmResults): Table<NodeRow> {
  const depths = results.rowsOf('Node Depth Summary');
  const inflows = results.rowsOf('Node Inflow Summary');
  const flooding = (id: string, key: string): number | null =>
    zeroUnlessListed(results, 'Node Flooding Summary', id, key);
  const judged = results.integrity().hydraulic_conclusions_allowed;

  const rows = nodesOf(results).map(({ id, type, invert }): NodeRow => {
    const [depth, inflow, geometry] = [depths?.get(id), inflows?.get(id), results.output.nodes.get(id)];
    // An outfall has no rim; the engine's figure for it is only the crown of its link.
    const fullDepth = type === 'outfall' ? null : (geometry?.fullDepth ?? null);
    const row = {
      invert: invert ?? geometry?.invert ?? null,
      full_depth: fullDepth,
      peak_depth: numeric(depth?.max_depth),
      depth_ratio: ratio(numeric(depth?.max_depth), fullDepth),
      peak_hgl: numeric(depth?.max_hgl),
      time_of_peak: results.timeOfMax(depth),
      peak_inflow: numeric(inflow?.max_total_inflow),
      peak_lateral_inflow: numeric(inflow?.max_lateral_inflow),
      inflow_volume: numeric(inflow?.total_inflow_volume),
      peak_flooding: flooding(id, 'max_rate'),
      flood_volume: flooding(id, 'flood_volume'),
      hours_flooded: flooding(id, 'hours_flooded'),
      hours_surcharged: zeroUnlessListed(results, 'Node Surcharge Summary', id, 'hours_surcharged'),
    };
    return { node_id: id, type, ...(judged && { status: statusOf(row) }), ...row };
  });
  return { name: 'node_summary', title: 'Nodes', columns: columnsOf(nodeRow, results.flowUnits), rows };
}

/** The one meaning of "flooded": the engine prints a rate or a volume for it that is not zero. */
export function isFlooded(row: Pick<NodeRow, 'peak_flooding' | 'flood_volume'>): boolean {
  return (row.peak_flooding ?? 0) > 0 || (row.flood_volume ?? 0) > 0;
}

function statusOf(row: Omit<NodeRow, 'node_id' | 'type'>): NodeRow['status'] {
  if (row.peak_depth === null) return null;
  if (isFlooded(row)) return 'flooded';
  if ((row.depth_ratio ?? 0) > NEAR_CAPACITY_RATIO) return 'near_capacity';
  return row.hours_surcharged ? 'surcharged' : 'ok';
}

function nodesOf(results: SwmmResults): { id: string; type: NodeType; invert?: number | null }[] {
  if (results.model)
    return results.model.nodes().all.map(({ id, kind, invert }) => ({ id, type: kind, invert }));
  const listed = results.rowsOf('Node Depth Summary')?.all.map((row) => ({
    id: String(row.node_id),
    type: NODE_TYPES.find((type) => type.toUpperCase() === row.type) ?? 'junction',
  }));
  return listed ?? results.output.header.node;
}
