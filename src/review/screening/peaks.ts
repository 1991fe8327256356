import { certain } from '../../core/errors.ts';
import { rounded } from '../../core/numbers.ts';
import { type Convertible, metricFactor } from '../../core/units.ts';
import { type Extremes, magnitudeOf } from '../../swmm/out/output.ts';
import { flowDecimals } from '../../swmm/rpt/result-tables.ts';
import type { LoadedRun } from '../../swmm/sessions.ts';
import type { LinkRow } from '../../swmm/summaries/links.ts';
import type { NodeRow } from '../../swmm/summaries/nodes.ts';

/** A run's peaks in the criteria's units. */
export interface Peaks {
  /** To three decimals, which is how they are both printed and judged. */
  metric(quantity: Convertible, value: number | null | undefined): number | null;
  links: (LinkRow & { flow: number | null; depth: number | null; velocity: number | null })[];
  nodes: (NodeRow & { depth: number | null; hgl: number | null; inflow: number | null })[];
}

/**
 * In the model's units. The engine prints its peaks to two or three decimals, which for a small flow in m³/s is one
 * digit. Where the reported series peaks inside that rounding it is the same peak with more digits, and is used instead.
 */
export async function sharpenedPeaks({
  results,
  summaries,
}: LoadedRun): Promise<{ links: LinkRow[]; nodes: NodeRow[] }> {
  const { output, flowUnits } = results;
  const [{ rows: links }, extremes] = await Promise.all([summaries.link(), results.extremes()]);
  const sharpened = (
    printed: number | null,
    series: Extremes,
    index: number,
    lastDigit: number,
  ): number | null => {
    const reported = magnitudeOf(series, index);
    return printed !== null && Math.abs(reported - printed) <= 0.5001 * lastDigit ? reported : printed;
  };
  const flowDigit = 10 ** -flowDecimals(flowUnits);
  const streets = results.rowsOf('Street Flow Summary');
  return {
    links: links.map((row) => {
      const index = output.links.indexOf(row.link_id);
      const depthDigit = streets?.get(row.link_id) ? 0.001 : 0.01 * (row.full_depth ?? 0) + 0.001;
      return {
        ...row,
        peak_flow: sharpened(row.peak_flow, extremes.flow, index, flowDigit),
        peak_depth: sharpened(row.peak_depth, extremes.linkDepth, index, depthDigit),
        peak_velocity: sharpened(row.peak_velocity, extremes.velocity, index, 0.01),
      };
    }),
    nodes: summaries.node().rows.map((row) => {
      const index = output.nodes.indexOf(row.node_id);
      const depth = sharpened(row.peak_depth, extremes.nodeDepth, index, 0.01);
      return {
        ...row,
        peak_depth: depth,
        peak_hgl: depth === null || row.invert === null ? null : row.invert + depth,
        peak_inflow: sharpened(row.peak_inflow, extremes.inflow, index, flowDigit),
      };
    }),
  };
}

export async function peaksOf(loaded: LoadedRun): Promise<Peaks> {
  const { results, summaries } = loaded;
  const [sharp, { rows: links }] = await Promise.all([sharpenedPeaks(loaded), summaries.link()]);
  const metric: Peaks['metric'] = (quantity, value) =>
    typeof value === 'number' ? rounded(value * metricFactor(quantity, results.flowUnits), 3) : null;
  const flow = (peak: number | null): number | null => {
    const value = metric('flow', peak);
    return value === null ? null : rounded(value, value < 10 ? 2 : 1);
  };
  return {
    metric,
    links: links.map((row, at) => {
      const { peak_flow, peak_depth, peak_velocity } = certain(sharp.links[at]);
      return {
        ...row,
        flow: flow(peak_flow),
        depth: metric('length', peak_depth),
        velocity: metric('velocity', peak_velocity),
      };
    }),
    nodes: summaries.node().rows.map((row, at) => {
      const { peak_depth, peak_hgl, peak_inflow } = certain(sharp.nodes[at]);
      return {
        ...row,
        depth: metric('length', peak_depth),
        hgl: metric('length', peak_hgl),
        inflow: flow(peak_inflow),
      };
    }),
  };
}
