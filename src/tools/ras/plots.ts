import { formatQuantity } from '../../core/numbers.ts';
import { readableStamp } from '../../core/time.ts';
import { drawCellMap } from '../../figures/cell-map.ts';
import { drawLines, type LineChart } from '../../figures/lines.ts';
import { LIGHT } from '../../figures/palette.ts';
import { hydrographChart, profileChart, sectionChart } from '../../figures/ras-charts.ts';
import { depthDifference } from '../../ras/analysis/areas.ts';
import { stepsToCompare } from '../../ras/analysis/compare.ts';
import { chosenStep } from '../../ras/analysis/section-table.ts';
import { type Locator, meshesNamed } from '../../ras/analysis/series.ts';
import { type CellField, cellResults } from '../../ras/hdf/cells.ts';
import type { Mesh } from '../../ras/hdf/mesh.ts';
import type { OpenResults } from './context.ts';

const CANVAS = { width: 800, height: 480, palette: LIGHT };

export interface PlotArguments extends Locator {
  plot: 'hydrograph' | 'profile' | 'cross_section' | 'depth_map';
  variable?: string;
  /** A steady profile, or a time. */
  at?: string;
  other_profile?: string;
  align?: 'calendar' | 'start';
}

/** A plan, and the one that is set against it. */
export type Plans = readonly [OpenResults] | readonly [OpenResults, OpenResults];

function stepsAt([base, other]: Plans, at?: string, otherProfile?: string): (number | null)[] {
  if (!other) return [chosenStep(base.results, at)];
  return base.results.kind === 'steady'
    ? stepsToCompare(base.results, other.results, at, otherProfile)
    : [
        chosenStep(base.results, at),
        chosenStep(other.results, other.results.kind === 'steady' ? otherProfile : at),
      ];
}

export async function lineChartOf(
  plans: Plans,
  args: PlotArguments,
): Promise<LineChart & { variable?: string; variables?: string[] }> {
  const labelled = plans.map(({ id, results }) => ({
    label: [id, results.plan().shortId ?? results.plan().title].filter(Boolean).join(' '),
    results,
  }));
  if (args.plot === 'hydrograph') return hydrographChart(labelled, args, args.variable, args.align);
  const steps = stepsAt(plans, args.at, args.other_profile);
  return args.plot === 'profile'
    ? profileChart(labelled, steps, args.river, args.reach)
    : sectionChart(labelled, steps, { ...args, station: args.station ?? '' });
}

/** With two plans it is the change in depth, whatever the variable. */
export async function cellField(
  plans: Plans,
  mesh: Mesh,
  variable: string,
  at: string | undefined,
  wetDepth: number,
): Promise<CellField> {
  const [[base, other], [step = null, otherStep = null]] = [plans, stepsAt(plans, at)];
  const own = cellResults(base.results)(mesh);
  return other
    ? (await depthDifference(own, other.results, wetDepth, [step, otherStep])).field
    : own.field(own.variable(variable), step, wetDepth);
}

export async function drawPlot(
  plans: Plans,
  args: PlotArguments,
  wetDepth: number,
): Promise<{ title: string; svg: string }> {
  const [base, other] = plans;
  const titled = (what: string): string => `${what}, ${plans.map(({ id }) => id).join(' and ')}`;
  // A picture travels without the result that it came in.
  const failed = plans.flatMap(({ id, qa }) => (qa.status === 'fail' ? id : []));
  const warning = failed.length > 0 ? ` (QA failed: ${failed.join(', ')})` : '';
  if (args.plot !== 'depth_map') {
    const chart = await lineChartOf(plans, args);
    const title = titled(chart.title);
    return { title, svg: drawLines({ ...chart, title: title + warning, showsTitle: true }, CANVAS).svg };
  }
  const layers = await Promise.all(
    meshesNamed(base.results, args.area).map(async (mesh) => ({
      polygons: mesh.polygons(),
      ...(await cellField(plans, mesh, 'depth', args.at, wetDepth)),
    })),
  );
  const [[step], unit] = [stepsAt(plans, args.at), layers[0]?.unit ?? ''];
  const when =
    typeof step === 'number' ? `depth at ${readableStamp(base.results.stepLabel(step))}` : 'maximum depth';
  const title = other
    ? `Change in ${when}, ${other.id} less ${base.id}`
    : titled(when.charAt(0).toUpperCase() + when.slice(1));
  const map = {
    title: `${title}; wet above ${formatQuantity(wetDepth, unit)}${warning}`,
    legend: `${other ? 'Change' : 'Depth'} (${unit})`,
    layers,
    isSigned: other !== undefined,
  };
  return { title, svg: drawCellMap(map, { ...CANVAS, height: 600 }) };
}
