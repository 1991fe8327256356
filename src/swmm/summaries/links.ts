import { z } from 'zod';
import { fromFloat32, rounded } from '../../core/numbers.ts';
import { numeric, type Table } from '../../core/table.ts';
import { type FlowUnits, metricFactor } from '../../core/units.ts';
import { LINK_TYPES, type LinkType } from '../elements.ts';
import { fold } from '../inp/keywords.ts';
import type { SwmmResults } from '../results.ts';
import { flowDecimals } from '../rpt/result-tables.ts';
import { columnsOf, measured, named, unitless, zeroUnlessListed } from './columns.ts';

const NEAR_FULL_RATIO = 0.9;
const HALF_FULL_RATIO = 0.5;
/** m/s */
const HIGH_VELOCITY = 3;

export const linkRow = z.object({
  link_id: z.string(),
  type: z.enum(LINK_TYPES),
  status: z
    .enum(['full', 'near_full', 'high_velocity', 'filling', 'free_flow'])
    .nullable()
    .optional()
    .describe('For conduits; absent for an invalid run'),
  from_node: named,
  to_node: named,
  shape: named,
  length: measured('length'),
  full_depth: measured('length', 'The diameter of a circular pipe'),
  peak_flow: measured('flow', 'The largest magnitude, in either direction'),
  time_of_peak: named.describe('Of the flow'),
  peak_velocity: measured('velocity'),
  velocity_exceeds: z.boolean().nullable().describe('True where the engine says only that it passed 50'),
  peak_depth: measured('length', "The engine's depth ratio times the full depth"),
  depth_ratio: unitless,
  flow_ratio: unitless.describe('Peak flow over full normal flow'),
  hours_full: measured('hours', 'At both ends'),
  flow_direction: z
    .enum(['forward', 'reverse', 'both', 'none'])
    .nullable()
    .describe('In the reported series'),
  series_peak_forward_flow: measured('flow'),
  series_peak_reverse_flow: measured('flow', 'A magnitude'),
});
export type LinkRow = z.infer<typeof linkRow>;

/** The engine's statistics give no direction, so this reads every link's reported flows once. */
export async function summariseLinks(results: SwmmResults): Promise<Table<LinkRow>> {
  const { model, output, flowUnits } = results;
  const flows = results.rowsOf('Link Flow Summary');
  const streets = results.rowsOf('Street Flow Summary');
  const { lowest, highest } = flows ? (await results.extremes()).flow : { lowest: [], highest: [] };
  const judged = results.integrity().hydraulic_conclusions_allowed;

  const rows = linksOf(results).map(({ id, type }): LinkRow => {
    const [flow, link, index] = [flows?.get(id), model?.links().get(id), output.links.indexOf(id)];
    const geometry = output.header.link[index];
    const shape = model?.crossSections().get(id)?.shape;
    // The engine writes zero for links that have no cross section.
    const fullDepth = geometry?.fullDepth || null;
    const depthRatio = numeric(flow?.max_full_depth_ratio);
    const forward = fromFloat32(Math.max(0, highest[index] ?? NaN));
    const reverse = fromFloat32(Math.max(0, -(lowest[index] ?? NaN)));
    const row = {
      from_node: link ? (model?.nodes().get(link.from_node)?.id ?? link.from_node) : null,
      to_node: link ? (model?.nodes().get(link.to_node)?.id ?? link.to_node) : null,
      shape: shape === undefined ? null : fold(shape),
      length: link?.kind === 'conduit' ? link.length : geometry?.length || null,
      full_depth: fullDepth,
      peak_flow: numeric(flow?.max_flow),
      time_of_peak: results.timeOfMax(flow),
      peak_velocity: numeric(flow?.max_velocity),
      velocity_exceeds: typeof flow?.velocity_exceeds === 'boolean' ? flow.velocity_exceeds : null,
      peak_depth:
        numeric(streets?.get(id)?.max_depth) ??
        (depthRatio === null || fullDepth === null ? null : rounded(depthRatio * fullDepth, 3)),
      depth_ratio: depthRatio,
      flow_ratio: numeric(flow?.max_full_flow_ratio),
      hours_full:
        type === 'conduit'
          ? zeroUnlessListed(results, 'Conduit Surcharge Summary', id, 'hours_full_both_ends')
          : null,
      flow_direction: directionOf(forward, reverse, flowUnits),
      series_peak_forward_flow: forward,
      series_peak_reverse_flow: reverse,
    };
    return { link_id: id, type, ...(judged && { status: statusOf(row, flowUnits) }), ...row };
  });
  return { name: 'link_summary', title: 'Links', columns: columnsOf(linkRow, flowUnits), rows };
}

function directionOf(
  forward: number | null,
  reverse: number | null,
  flowUnits: FlowUnits,
): LinkRow['flow_direction'] {
  if (forward === null || reverse === null) return null;
  // A trickle against the main flow, too small for the engine to print, is numerical noise.
  const noise = Math.min(0.5 * 10 ** -flowDecimals(flowUnits), 0.01 * Math.max(forward, reverse));
  if (forward > noise) return reverse > noise ? 'both' : 'forward';
  return reverse > noise ? 'reverse' : 'none';
}

function statusOf(
  { depth_ratio, peak_velocity }: Pick<LinkRow, 'depth_ratio' | 'peak_velocity'>,
  flowUnits: FlowUnits,
): LinkRow['status'] {
  // Only conduits have a velocity. An orifice that runs full is doing its job.
  if (depth_ratio === null || peak_velocity === null) return null;
  if (depth_ratio >= 1) return 'full';
  if (depth_ratio > NEAR_FULL_RATIO) return 'near_full';
  if (peak_velocity * metricFactor('velocity', flowUnits) > HIGH_VELOCITY) return 'high_velocity';
  return depth_ratio > HALF_FULL_RATIO ? 'filling' : 'free_flow';
}

function linksOf(results: SwmmResults): { id: string; type: LinkType }[] {
  if (results.model) return results.model.links().all.map(({ id, kind }) => ({ id, type: kind }));
  const listed = results.rowsOf('Link Flow Summary')?.all.map((row) => ({
    id: String(row.link_id),
    // The report calls some conduits CHANNEL or DUMMY.
    type: LINK_TYPES.find((type) => type.toUpperCase() === row.type) ?? 'conduit',
  }));
  return listed ?? results.output.header.link;
}
