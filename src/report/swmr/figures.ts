import { formatNumber } from '../../core/numbers.ts';
import type { Series } from '../../core/series.ts';
import { sortedBy, type Table } from '../../core/table.ts';
import { counted } from '../../core/text.ts';
import { formatDuration } from '../../core/time.ts';
import { unitLabel } from '../../core/units.ts';
import { drawDepthVelocity } from '../../figures/depth-velocity.ts';
import type { Canvas } from '../../figures/frame.ts';
import { drawHydrograph } from '../../figures/hydrograph.ts';
import { LIGHT } from '../../figures/palette.ts';
import { drawProfile } from '../../figures/profile.ts';
import { drawSchematic } from '../../figures/schematic.ts';
import { swmmHydrograph } from '../../figures/swmm-hydrograph.ts';
import { extentOf } from '../../figures/viewport.ts';
import { worstFirst } from '../../review/screening/screening.ts';
import type { RunStudy } from '../../review/study.ts';
import { readSeries } from '../../swmm/element-series.ts';
import { fold } from '../../swmm/inp/keywords.ts';
import { mainGauge, stormAt } from '../../swmm/inp/rainfall.ts';
import { readClock } from '../../swmm/inp/values.ts';
import { networkGeometry } from '../../swmm/network/geometry.ts';
import { hglProfile, suggestedEnds } from '../../swmm/network/profile.ts';
import type { ReportTables } from './tables.ts';

const HYDROGRAPHS = 3;
/** A continuous record at a fine interval is drawn from the reported series instead. */
const MOST_RAIN_STEPS = 200_000;
export const LANDSCAPE_WIDTH = 912;
const WIDE = { width: 672, height: 290, palette: LIGHT };

export interface ReportFigure {
  /** Of its files in the package. */
  name: string;
  caption: string;
  note?: string;
  svg: string;
  /** In CSS pixels. */
  width: number;
  height: number;
  /** What it was drawn from. */
  manifest: object;
}

export interface ReportFigures {
  schematic: ReportFigure;
  hyetograph?: ReportFigure;
  depthVelocity?: ReportFigure;
  profile?: ReportFigure;
  outfalls: ReportFigure[];
  ponds: ReportFigure[];
}

export function allFigures({
  schematic,
  hyetograph,
  depthVelocity,
  profile,
  outfalls,
  ponds,
}: ReportFigures): ReportFigure[] {
  return [schematic, hyetograph, depthVelocity, ...outfalls, ...ponds, profile].filter(
    (each) => each !== undefined,
  );
}

function figure(
  number: string,
  name: string,
  caption: string,
  { width, height }: Canvas,
  svg: string,
  manifest: object,
  note?: string,
): ReportFigure {
  return {
    name: `figure_${number.replace('-', '_')}_${name}`,
    caption: `Figure ${number}. ${caption}`,
    note,
    svg,
    width,
    height,
    manifest,
  };
}

/** An invalid run gets its schematic and its storm, and no figure of results. */
export async function reportFigures(study: RunStudy, tables: ReportTables): Promise<ReportFigures> {
  const { results } = study.loaded;
  const inputs = {
    schematic: schematic(study, tables),
    hyetograph: await hyetograph(study),
    outfalls: [],
    ponds: [],
  };
  if (!results.integrity().results_usable || !results.rowsOf('Node Depth Summary')) return inputs;
  const largest = (table: Table, key: string): string[] =>
    results.output.header.periods < 2
      ? []
      : sortedBy(
          table.rows.filter((row) => row[key] && results.output.nodes.get(String(row.node_id))),
          key,
          'desc',
        )
          .slice(0, HYDROGRAPHS)
          .map((row) => String(row.node_id));
  const chart = async (
    number: string,
    id: string,
    name: string,
    what: string,
    variables: string[],
  ): Promise<ReportFigure> => {
    const hydrograph = await swmmHydrograph(results, 'node', id, variables);
    const manifest = { node: id, variables, report_step_seconds: results.output.header.stepSeconds };
    return figure(number, name, `${what} ${id}`, WIDE, drawHydrograph(hydrograph, WIDE).svg, manifest);
  };
  const [profile, outfalls, ponds] = await Promise.all([
    profileFigure(study),
    Promise.all(
      largest(tables.release, 'peak_flow').map((id, at) =>
        chart(`10-${at + 1}`, id, 'outfall', 'Flow at outfall', ['inflow']),
      ),
    ),
    Promise.all(
      largest(tables.storage, 'peak_volume').flatMap((id, at) => [
        chart(`13-${2 * at + 1}`, id, 'storage_flow', 'Inflow and outflow of', ['inflow', 'outflow']),
        chart(`13-${2 * at + 2}`, id, 'storage_level', 'Water level in', ['head']),
      ]),
    ),
  ]);
  return { ...inputs, depthVelocity: envelopeFigure(study), profile, outfalls, ponds };
}

function schematic({ model, classes }: RunStudy, { links }: ReportTables): ReportFigure {
  const geometry = networkGeometry(model);
  const { west, east, south, north } = extentOf(geometry);
  const aspect = (east - west) / (north - south) || 1;
  const [width, height] =
    aspect > 1.5 && geometry.node.ids.length > 20
      ? [LANDSCAPE_WIDTH, 570]
      : [WIDE.width, Math.round(Math.min(790, 140 + 560 / aspect))];
  const canvas = { width, height, palette: LIGHT };
  const flowsBackwards = links.rows.map(({ flow_direction }) => flow_direction === 'reverse');
  const { svg, labelled } = drawSchematic(
    { geometry, linkClasses: classes.link.map((each) => each.class), flowsBackwards },
    canvas,
  );
  const counts = {
    nodes: geometry.node.ids.length,
    links: geometry.link.ids.length,
    subcatchments: geometry.subcatchment.ids.length,
  };
  const placed =
    geometry.laidOutNodes > 0
      ? `${formatNumber(geometry.laidOutNodes)} of ${counted(counts.nodes, 'node')} have no coordinates and are placed by rule`
      : "Drawn from the model's coordinates";
  const note = `${placed}. Arrows show the direction of flow where there is room for them. ${formatNumber(labelled)} of ${counted(counts.nodes + counts.subcatchments, 'name')} fit.`;
  return figure(
    '3-1',
    'model_schematic',
    'Model schematic',
    canvas,
    svg,
    { ...counts, laid_out_nodes: geometry.laidOutNodes, labelled },
    note,
  );
}

async function hyetograph({ model, loaded: { results } }: RunStudy): Promise<ReportFigure | undefined> {
  const gauge = mainGauge(model);
  if (!gauge) return undefined;
  const [storm, stepSeconds] = [stormAt(model, gauge), Math.round(readClock(gauge.interval) ?? 0)];
  const start = storm?.bursts[0]?.start;
  const isOwn =
    storm &&
    start !== undefined &&
    storm.durationSeconds / stepSeconds <= MOST_RAIN_STEPS &&
    storm.bursts.every((burst) => (burst.start - start) % stepSeconds === 0);
  let series: Series;
  if (isOwn) {
    series = {
      start,
      stepSeconds,
      values: new Float32Array(Math.ceil(storm.durationSeconds / stepSeconds) + 1),
    };
    for (const burst of storm.bursts) series.values[(burst.start - start) / stepSeconds] = burst.intensity;
  } else {
    const served = model
      .subcatchments()
      .all.find(
        ({ id, rain_gauge }) => fold(rain_gauge) === fold(gauge.id) && results.output.subcatchments.get(id),
      );
    if (!served) return undefined;
    series = await readSeries(results, 'subcatchment', served.id, 'rainfall');
  }
  if (!series.values.some((value) => value > 0)) return undefined;
  const trace = { label: `Gauge ${gauge.id}`, unit: unitLabel('rain_rate', results.flowUnits), series };
  const { svg } = drawHydrograph(
    { title: 'Hyetograph', quantity: 'Intensity', traces: [trace], isStepped: true },
    WIDE,
  );
  const note = isOwn
    ? undefined
    : `Read from the results, one value every ${formatDuration(series.stepSeconds)}, so it can miss the peak.`;
  return figure(
    '3A',
    'hyetograph',
    `Rainfall at gauge ${gauge.id}`,
    WIDE,
    svg,
    { rain_gauge: gauge.id, source: isOwn ? 'input' : 'results', step_seconds: series.stepSeconds },
    note,
  );
}

function envelopeFigure({ screening, criteria }: RunStudy): ReportFigure | undefined {
  const routes = worstFirst(sortedBy(screening.overland.rows, 'utilisation', 'desc')).flatMap(
    ({ link_id, peak_velocity, peak_depth, peak_flow }) =>
      peak_velocity === null || peak_depth === null
        ? []
        : { name: link_id, velocity: peak_velocity, depth: peak_depth, flow: peak_flow ?? 0 },
  );
  if (routes.length === 0 || screening.overland.judgements.length === 0) return undefined;
  const canvas = { ...WIDE, height: 310 };
  const { points, status } = criteria.envelope;
  const note =
    'The envelope is interpolated in straight lines between the points of Table 9B. Slower flow is allowed the first depth, and faster flow than the last point none. ' +
    'Each route pairs its peak depth with its peak velocity, whether or not they coincide. Routes nearest the limit are named where there is room.';
  return figure(
    '9-1',
    'depth_velocity_criteria',
    'Overland depth and velocity against the envelope',
    canvas,
    drawDepthVelocity(points, routes, canvas),
    { envelope: points, status, interpolation: 'linear', routes },
    note,
  );
}

async function profileFigure({ model, classes, loaded }: RunStudy): Promise<ReportFigure | undefined> {
  const ends =
    suggestedEnds(model, undefined, (link) => classes.link[link]?.class !== 'overland') ??
    suggestedEnds(model);
  if (!ends) return undefined;
  const canvas = { ...WIDE, height: 380 };
  const profile = await hglProfile(loaded.results, model, ...ends, null);
  const note =
    "The longest run of links. The line joins each node's own peak; they need not fall at one time.";
  return figure(
    '15-1',
    'hgl_profile',
    `Peak HGL from ${ends[0]} to ${ends[1]}`,
    canvas,
    drawProfile(profile, canvas).svg,
    { nodes: profile.nodes.map(({ id }) => id) },
    note,
  );
}
