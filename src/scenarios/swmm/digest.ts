import { greatest, max, sum } from 'd3';
import { z } from 'zod';
import { certain } from '../../core/errors.ts';
import { finite, rounded } from '../../core/numbers.ts';
import { numeric } from '../../core/table.ts';
import type { FlowUnits } from '../../core/units.ts';
import { classify } from '../../review/classes.ts';
import type { Configuration } from '../../review/configuration.ts';
import { CHECK_NAMES, screen, type Screening } from '../../review/screening/screening.ts';
import type { LoadedRun, ModelSource } from '../../swmm/sessions.ts';
import { runInScratch, type Simulator } from '../../swmm/simulate.ts';
import { measured, named, unitless } from '../../swmm/summaries/columns.ts';
import type { LinkRow } from '../../swmm/summaries/links.ts';
import { isFlooded, type NodeRow } from '../../swmm/summaries/nodes.ts';
import type { SubcatchmentRow } from '../../swmm/summaries/subcatchments.ts';
import type { RunWork } from '../../workspace/runs.ts';
import { type ScenarioEdit, swmmEdit } from '../edits.ts';
import { editsFor } from '../solver.ts';
import { applySwmmEdits } from './apply.ts';

/** A run in one row. The peaks are the engine's; an invalid run keeps its numbers and gets no verdicts. */
export const headline = z.object({
  simulation_status: z.enum(['valid', 'limited', 'invalid']),
  runoff_error_pct: measured('percent'),
  flow_error_pct: measured('percent'),
  precipitation: measured('rain_depth'),
  runoff_volume: measured('million_volume'),
  outflow_volume: measured('million_volume'),
  flood_volume: measured('million_volume'),
  flooded_nodes: z.number(),
  peak_outflow: measured('flow', 'All outfalls together'),
  peak_subcatchment_runoff: measured('flow'),
  peak_link_flow: measured('flow'),
  maximum_link_velocity: measured('velocity'),
  velocity_link: named,
  maximum_modelled_depth_ratio: unitless.describe('Of conduits'),
  maximum_node_flooding: measured('flow'),
  maximum_node_inflow: measured('flow'),
  conduit_count: z.number(),
  maximum_storage_depth: measured('length'),
  maximum_storage_volume: measured('volume'),
  criteria_exceeded: z.number().optional(),
});
export type Headline = z.infer<typeof headline>;

/** All of a run that a comparison needs. */
export interface Digest {
  flowUnits: FlowUnits;
  headline: Headline;
  nodes: NodeRow[];
  links: LinkRow[];
  subcatchments: SubcatchmentRow[];
  screening: Screening;
}

/** `settings` are the base's, so that every scenario is held to the same criteria. */
export async function digestOf(loaded: LoadedRun, settings: Configuration): Promise<Digest> {
  const { results, summaries } = loaded;
  const model = certain(results.model);
  const [{ rows: links }, { rows: subcatchments }, screening] = await Promise.all([
    summaries.link(),
    summaries.subcatchment(),
    screen(loaded, model, settings, classify(model, settings), settings.calgary_enabled ?? true),
  ]);
  const { rows: nodes } = summaries.node();
  const integrity = results.integrity();
  const most = <R>(rows: readonly R[], valueOf: (row: R) => number | null): number | null =>
    max(rows, valueOf) ?? null;
  const balance = (table: string, item: RegExp, key: string): number | null =>
    numeric(results.report.item(`${table} Continuity`, item)?.[key]);
  const conduits = links.filter(({ type }) => type === 'conduit');
  const fastest = greatest(conduits, ({ peak_velocity }) => peak_velocity ?? NaN);
  const judgements = CHECK_NAMES.flatMap((name) => screening[name].judgements);
  const runoff = sum(subcatchments, ({ runoff_volume, outlet }) =>
    model.nodes().get(outlet ?? '') ? runoff_volume : 0,
  );
  return {
    flowUnits: results.flowUnits,
    nodes,
    links,
    subcatchments,
    screening,
    headline: {
      simulation_status: integrity.status,
      runoff_error_pct: integrity.runoff_continuity_error_pct,
      flow_error_pct: integrity.flow_continuity_error_pct,
      precipitation: balance('Runoff Quantity', /^Total Precipitation/, 'depth'),
      runoff_volume:
        balance('Flow Routing', /^Wet Weather Inflow/, 'liquid_volume') ??
        (subcatchments.length > 0 ? rounded(runoff, 3) : null),
      outflow_volume: balance('Flow Routing', /^External Outflow/, 'liquid_volume'),
      flood_volume: nodes.some(({ flood_volume }) => flood_volume !== null)
        ? rounded(
            sum(nodes, ({ flood_volume }) => flood_volume),
            3,
          )
        : null,
      flooded_nodes: nodes.filter(isFlooded).length,
      peak_outflow: numeric(
        results.report.table('Outfall Loading Summary')?.rows.find((row) => row.is_total)?.max_flow,
      ),
      peak_subcatchment_runoff: most(subcatchments, (row) => row.peak_runoff),
      peak_link_flow: most(links, (row) => row.peak_flow),
      maximum_link_velocity: fastest?.peak_velocity ?? null,
      velocity_link: fastest?.link_id ?? null,
      maximum_modelled_depth_ratio: most(conduits, (row) => row.depth_ratio),
      maximum_node_flooding: most(nodes, (row) => row.peak_flooding),
      maximum_node_inflow: most(nodes, (row) => row.peak_inflow),
      conduit_count: conduits.length,
      maximum_storage_depth: most(nodes, (row) => (row.type === 'storage' ? row.peak_depth : null)),
      maximum_storage_volume: most(results.rowsOf('Storage Volume Summary')?.all ?? [], (row) =>
        finite(1000 * (numeric(row.max_volume) ?? NaN), 0),
      ),
      ...(judgements.length > 0 && {
        criteria_exceeded: judgements.filter(({ verdict }) => verdict === 'exceeds').length,
      }),
    },
  };
}

/** Runs the base with these edits, and keeps only what `read` makes of the results. */
export async function trial<T>(
  lab: Simulator,
  base: ModelSource,
  edits: readonly ScenarioEdit[],
  work: Parameters<RunWork>,
  read: (loaded: LoadedRun) => Promise<T>,
): Promise<T> {
  return lab.runs.inTurn(
    () => runInScratch(lab, applySwmmEdits(base, editsFor(swmmEdit, 'SWMM', edits)).source, work, read),
    work[0],
  );
}
