import { max } from 'd3';
import { formatQuantity, rounded, significant, sumOf } from '../../core/numbers.ts';
import { areaUnder, indexOfMaximum } from '../../core/series.ts';
import { metricFactor } from '../../core/units.ts';
import { placeName } from '../../ras/geometry.ts';
import type { RasProject } from '../../ras/project.ts';
import type { Boundary } from '../../ras/text/unsteady-flow.ts';
import { readInterval } from '../../ras/time.ts';
import { rasUnit } from '../../ras/units.ts';
import {
  checkAgainstWindow,
  checkNegatives,
  clipped,
  type Forcing,
  type Hydrology,
  type HydrologyWarning,
  peakOf,
  type Period,
  type Warn,
  warnerFor,
  when,
} from '../hydrology.ts';
/** In m³/s. The Amazon in flood is twice this; any other river that passes it is in cubic feet or litres. */
const IMPLAUSIBLE_FLOW = 150_000;

export async function rasHydrology(project: RasProject, id: string): Promise<Hydrology> {
  const [{ flow, window }, system] = [await project.plan(id), await project.units()];
  const unit = rasUnit('flow', system);
  const units = {
    inflow_peak: unit,
    stage_peak: rasUnit('stage', system),
    volume: unit.replace('/s', ''),
    depth: system === 'US' ? 'in' : 'mm',
  };
  const warnings: HydrologyWarning[] = [];
  if (!flow || !project.has(flow) || !/^[fu]/.test(flow)) {
    warnerFor(id, warnings)(
      'SERIES_NOT_FOUND',
      `The plan's flow file${flow ? ` ${flow}` : ''} is not here, or is of a kind that is not read.`,
    );
    return { units, forcings: [], warnings };
  }
  if (flow.startsWith('f')) {
    const { profiles, changes } = await project.steadyFlow(flow);
    const forcings = changes.map(({ flows, ...place }) => ({
      feature: {
        kind: 'steady_flow',
        id: placeName(place),
        series: flow,
        peak: max(flows) ?? null,
        peak_at: profiles[indexOfMaximum(flows)] ?? null,
        volume: null,
      },
      unit,
      drawn: { times: flows.map((_, at) => at + 1), values: flows },
    }));
    return { units, forcings, warnings };
  }
  const period = { start: window.start ?? 0, end: window.end ?? 0 };
  const { boundaries } = await project.unsteadyFlow(flow);
  const forcings = boundaries
    .filter(({ table, kind }) => table && kind !== 'rating_curve' && !kind.startsWith('observed'))
    .map((boundary) => forcingAt(boundary, flow, period, units, warnerFor(boundary.name, warnings)));
  return { units, forcings, warnings };
}

function forcingAt(
  boundary: Boundary,
  file: string,
  window: Period,
  units: Record<'inflow_peak' | 'stage_peak' | 'depth', string>,
  warn: Warn,
): Forcing {
  const { kind, name, dss, rows, multiplier, minimumFlow } = boundary;
  const [isFlow, isRain] = [/flow|groundwater/.test(kind), kind === 'precipitation'];
  const unit = isFlow ? units.inflow_peak : isRain ? units.depth : units.stage_peak;
  const [head, step] = [{ kind, id: name, series: dss ? dss.path : file }, readInterval(boundary.interval)];
  if (dss || step === null || rows.length === 0) {
    warn(
      'SERIES_UNREADABLE',
      dss
        ? 'Its values are in a DSS file, which Thalweg does not read.'
        : 'Its table is empty, or has no interval.',
    );
    return {
      feature: { ...head, peak: null, peak_at: null, volume: null },
      unit,
      drawn: { times: [], values: [] },
    };
  }
  const anchor = boundary.fixedStart ?? window.start;
  // HEC-RAS interpolates over blanks.
  const known = rows.flatMap((row, at) =>
    Number.isNaN(row.at(-1)) ? [] : { time: anchor + at * step, value: row.at(-1) ?? 0 },
  );
  const whole = {
    times: known.map(({ time }) => time),
    values: known.map(({ value }) =>
      isFlow ? Math.max(value * (multiplier ?? 1), minimumFlow ?? -Infinity) : value,
    ),
  };
  const drawn = clipped(whole, window);
  const last = whole.times.at(-1) ?? anchor;
  if (isFlow || isRain) {
    checkAgainstWindow(whole, drawn, unit, window, warn);
    checkNegatives(whole, warn);
  }
  if (anchor > window.start)
    warn(
      'INFLOW_ANCHOR_MISMATCH',
      `Its table starts at ${when(anchor)}, after the plan does at ${when(window.start)}.`,
    );
  if (last < window.end)
    warn('SERIES_ENDS_EARLY', `Its table ends at ${when(last)}, and the plan at ${when(window.end)}.`);
  const peak = peakOf(drawn);
  if (
    isFlow &&
    Math.abs(peak.peak ?? 0) * (unit.startsWith('ft') ? metricFactor('volume', 'CFS') : 1) > IMPLAUSIBLE_FLOW
  )
    warn('LIKELY_UNIT_SLIP', `It peaks at ${formatQuantity(peak.peak, unit)}. Is it in another unit?`);
  // A depth of rain is stamped at the end of its interval.
  const depth = sumOf(known, ({ time, value }) => (time > window.start && time <= window.end ? value : 0));
  return {
    feature: {
      ...head,
      ...peak,
      ...(isRain && { depth: rounded(depth, 3) }),
      volume: isFlow ? significant(areaUnder(drawn), 7) : null,
    },
    unit,
    drawn,
    anchor: isFlow ? anchor : undefined,
  };
}
