import { bisectRight, group, max, sort } from 'd3';
import { oncePer } from '../../core/memo.ts';
import { formatNumber, formatQuantity, rounded, significant, sumOf } from '../../core/numbers.ts';
import { baseName } from '../../core/paths.ts';
import { areaUnder, interpolated } from '../../core/series.ts';
import { formatDuration, type ModelTime, SECONDS_PER_DAY, SECONDS_PER_HOUR } from '../../core/time.ts';
import { type FlowUnits, isMetric, metricFactor, unitLabel } from '../../core/units.ts';
import type { InputRecord } from '../../swmm/inp/grammar.ts';
import { fold } from '../../swmm/inp/keywords.ts';
import type { SwmmModel } from '../../swmm/inp/model.ts';
import { NameIndex } from '../../swmm/inp/name-index.ts';
import { patternFactor, patternsOf } from '../../swmm/inp/patterns.ts';
import {
  adjustedRecord,
  type Gauge,
  gaugesInUse,
  rainRecord,
  type RainRecord,
  servedAreas,
  stormOf,
} from '../../swmm/inp/rainfall.ts';
import {
  seriesLines,
  shortestStep,
  type SideFiles,
  timeSeries,
  type TimeSeries,
} from '../../swmm/inp/time-series.ts';
import { flowSection } from '../../swmm/network/conduits.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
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
/** In mm/h. Design storms stay below it at any interval; a storm in millimetres that is read as inches does not. */
const IMPLAUSIBLE_INTENSITY = 600;
/** In mm. A whole storm of less is probably one in inches. */
const IMPLAUSIBLE_STORM_DEPTH = 6;
/** In m/s, through the conduits that leave the node. */
const IMPLAUSIBLE_VELOCITY = 50;
/** A record longer than this is a continuous one, of which a run takes any part that it likes. */
export const LONGEST_STORM_SECONDS = 10 * SECONDS_PER_DAY;

export function swmmHydrology({ model, sideFiles }: ModelSource): Hydrology {
  const { flowUnits } = model.options();
  const warnings: HydrologyWarning[] = [];
  const gauges = gaugesInUse(model);
  const rains = gauges.map((gauge) => rainAt(model, gauge, sideFiles, warnerFor(gauge.id, warnings)));
  // Of two flow lines for one node, the engine keeps the later.
  const rows = new NameIndex(model.section('INFLOWS').filter(isFlowInflow).toReversed(), ({ node }) => node);
  const inflows = rows.all
    .filter((row) => rows.get(row.node) === row)
    .toReversed()
    .map((row) => inflowAt(model, row, sideFiles, warnerFor(row.node, warnings)));
  const ignored = whyRainIsIgnored(model);
  if (ignored && gauges[0]) warnerFor(gauges[0].id, warnings)('RAIN_NOT_USED', `${ignored}.`);

  const isKnown = rains.every(({ feature }) => feature.depth !== null);
  const [volume, area] = [
    sumOf(rains, ({ feature }) => feature.volume),
    sumOf(model.subcatchments().all, (each) => each.area),
  ];
  const isWhole = !warnings.some(({ error_code }) => error_code === 'SERIES_NOT_FOUND');
  return {
    units: {
      rain_peak: unitLabel('rain_rate', flowUnits),
      inflow_peak: unitLabel('flow', flowUnits),
      depth: unitLabel('rain_depth', flowUnits),
      volume: unitLabel('volume', flowUnits),
    },
    forcings: [...rains, ...inflows],
    warnings,
    unbound: isWhole ? unusedSeries(model) : undefined,
    rain:
      isKnown && area > 0 && !ignored
        ? { depth: rounded(volume / area / rainVolumeFactor(flowUnits), 3), volume: significant(volume, 7) }
        : undefined,
  };
}

export function isFlowInflow({ constituent }: InputRecord<'INFLOWS'>): boolean {
  return fold(constituent) === 'FLOW';
}

/** Where it is so, no change to the rain or to a subcatchment's surface reaches the results. */
export function whyRainIsIgnored(model: SwmmModel): string | null {
  if (model.options().isOn('IGNORE_RAINFALL')) return 'The model ignores rainfall (IGNORE_RAINFALL)';
  const saved = model.section('FILES').find(({ mode, type }) => mode === 'USE' && type === 'RUNOFF');
  return saved ? `The model takes its runoff ready made from ${saved.file ?? 'a file'}` : null;
}

/** The volume of one unit of rain depth on one unit of land. */
function rainVolumeFactor(units: FlowUnits): number {
  return (
    (10 * metricFactor('land_area', units) * metricFactor('rain_depth', units)) /
    metricFactor('volume', units)
  );
}

function rainAt(model: SwmmModel, gauge: Gauge, files: SideFiles, warn: Warn): Forcing {
  const window = model.options();
  const { flowUnits } = window;
  const [series, unit] = [
    gauge.form === 'FILE' ? baseName(gauge.file) : gauge.series,
    unitLabel('rain_rate', flowUnits),
  ];
  const head = { kind: 'rain', id: gauge.id, series };
  const record = rainRecord(model, gauge, files);
  if (!record || record.times.length === 0) {
    if (record) warn('SERIES_UNREADABLE', `${series} has no rain that can be read for this gauge.`);
    else warn('SERIES_NOT_FOUND', `Its series ${series} is not defined, or its file was not supplied.`);
    return {
      feature: { ...head, peak: null, peak_at: null, depth: null, volume: null },
      unit,
      drawn: { times: [], values: [] },
    };
  }
  const { bursts, depth } = stormOf(model, adjustedRecord(model, record));
  const { bursts: recorded, depth: recordedDepth } = stormOf(model, record);
  checkAgainstWindow(
    { ...record, values: record.values.map((value) => Math.max(0, value)) },
    { times: [], values: recorded.map(({ intensity }) => intensity) },
    unit,
    window,
    warn,
  );
  checkNegatives(record, warn);
  checkRain(model, gauge, record, recordedDepth, warn);
  const drawn = {
    times: bursts.flatMap(({ start, end }) => [start, start, end, end]),
    values: bursts.flatMap(({ start, end, intensity }, at) => [
      bursts[at - 1]?.end === start ? intensity : 0,
      intensity,
      intensity,
      bursts[at + 1]?.start === end ? intensity : 0,
    ]),
  };
  const volume = depth * (servedAreas(model).get(fold(gauge.id)) ?? 0) * rainVolumeFactor(flowUnits);
  return {
    feature: { ...head, ...peakOf(drawn), depth: rounded(depth, 3), volume: significant(volume, 7) },
    unit,
    drawn,
  };
}

function checkRain(model: SwmmModel, gauge: Gauge, record: RainRecord, simulated: number, warn: Warn): void {
  const { flowUnits, end, start } = model.options();
  const { times, values, intervalSeconds } = record;
  const [unit, toMillimetres] = [unitLabel('rain_depth', flowUnits), metricFactor('rain_depth', flowUnits)];
  const [first = start, last = start] = [times[0], times.at(-1)];
  const [peak, total] = [
    max(values) ?? 0,
    (sumOf(values, (value) => Math.max(0, value)) * intervalSeconds) / SECONDS_PER_HOUR,
  ];
  const isStorm = last - first <= LONGEST_STORM_SECONDS;

  const step = shortestStep(record);
  if (
    Number.isFinite(step) &&
    (step < intervalSeconds ||
      (step > intervalSeconds && gauge.form !== 'FILE' && values.filter(Boolean).length > 1))
  ) {
    const effect =
      step < intervalSeconds
        ? 'so its values overlap'
        : 'so each value lasts only that long and the rest of its step is dry';
    warn(
      'INTERVAL_MISMATCH',
      `Its series steps by ${formatDuration(step)}, but the gauge's interval is ${formatDuration(intervalSeconds)}, ${effect}.`,
    );
  }
  if (isStorm && simulated > 0 && simulated < 0.99 * total)
    warn(
      'RAIN_CUT_OFF',
      `Only ${formatNumber(rounded(simulated, 2))} of its ${formatQuantity(rounded(total, 2), unit)} fall in the simulated period.`,
    );
  const stopsWet = (values.at(-1) ?? 0) >= 0.5 * peak && new Set(values).size > 2;
  if (
    simulated > 0 &&
    (isStorm ? stopsWet && last + intervalSeconds < end : end - last > 3 * LONGEST_STORM_SECONDS)
  )
    warn(
      'SERIES_ENDS_EARLY',
      `Its series ends at ${when(last)}${isStorm ? ', in heavy rain' : ''}, and the run at ${when(end)}.`,
    );

  const rises =
    values.length > 5 &&
    values.every((value, at) => value >= (values[at - 1] ?? 0)) &&
    new Set(values).size > 5;
  if (peak * toMillimetres > IMPLAUSIBLE_INTENSITY)
    warn(
      'LIKELY_UNIT_SLIP',
      `It peaks at ${formatQuantity(peak, `${unit}/h`)}. Are its values ${isMetric(flowUnits) ? '' : 'millimetres, or '}intensities that are read as depths?`,
    );
  else if (rises && gauge.format !== 'CUMULATIVE')
    warn('LIKELY_UNIT_SLIP', 'Its values only ever rise. Are they cumulative?');
  else if (isStorm && isMetric(flowUnits) && total > 0 && total < IMPLAUSIBLE_STORM_DEPTH)
    warn(
      'LIKELY_UNIT_SLIP',
      `The whole storm is ${formatQuantity(rounded(total, 2), unit)}. Are its values inches?`,
    );
}

function inflowAt(model: SwmmModel, row: InputRecord<'INFLOWS'>, files: SideFiles, warn: Warn): Forcing {
  const window = model.options();
  const { flowUnits, start, end } = window;
  const [head, unit] = [{ kind: 'inflow', id: row.node, series: row.series }, unitLabel('flow', flowUnits)];
  const given = row.series === null ? { times: [], values: [] } : timeSeries(model, row.series, files);
  if (!given) {
    warn('SERIES_NOT_FOUND', `Its series ${row.series ?? ''} is not defined, or its file was not supplied.`);
    return {
      feature: { ...head, peak: null, peak_at: null, volume: null },
      unit,
      drawn: { times: [], values: [] },
    };
  }
  const whole = { times: given.times, values: given.values.map((value) => value * (row.scale_factor ?? 1)) };
  const inside = clipped(whole, window);
  checkAgainstWindow(whole, inside, unit, window, warn);
  checkNegatives(whole, warn);
  const [first, last, largest] = [whole.times[0], whole.times.at(-1), Math.abs(peakOf(whole).peak ?? 0)];
  if (first !== undefined && first > start && first < end)
    warn(
      'INFLOW_ANCHOR_MISMATCH',
      `Its series starts at ${when(first)}, and supplies nothing from ${when(start)} until then.`,
    );
  if (last !== undefined && last > start && last < end && Math.abs(whole.values.at(-1) ?? 0) > 0.01 * largest)
    warn(
      'SERIES_ENDS_EARLY',
      `Its series ends at ${when(last)} at ${formatQuantity(whole.values.at(-1), unit)}, and drops to nothing until ${when(end)}.`,
    );

  const baseline = baselineOf(model, row.baseline ?? 0, row.pattern);
  const drawn = withBaseline(inside, baseline, window);
  const peak = peakOf(drawn);
  const speed =
    (Math.abs(peak.peak ?? 0) * metricFactor('flow', flowUnits)) /
    1000 /
    (outletArea(model, row.node) * metricFactor('area', flowUnits));
  if (speed > IMPLAUSIBLE_VELOCITY)
    warn(
      'LIKELY_UNIT_SLIP',
      `Its peak of ${formatQuantity(peak.peak, unit)} would pass the node's conduits at ${Math.round(speed)} m/s. Is it in another unit?`,
    );
  const flowSeconds = areaUnder(inside) + sumOf(baseline, (each) => each.flow * (each.end - each.start));
  const volume = (flowSeconds * metricFactor('flow', flowUnits)) / 1000 / metricFactor('volume', flowUnits);
  return { feature: { ...head, ...peak, volume: significant(volume, 7) }, unit, drawn, anchor: first };
}

type Stretch = Period & { flow: number };

/** A pattern changes only on the hour. */
function baselineOf(model: SwmmModel, flow: number, patternName: string | null): Stretch[] {
  const { start, end } = model.options();
  const pattern = patternName === null ? undefined : patternsOf(model).get(patternName);
  if (!pattern || flow === 0) return [{ start, end, flow }];
  const stretches: Stretch[] = [];
  for (let from = start; from < end;) {
    const to = Math.min(end, SECONDS_PER_HOUR * (Math.floor(from / SECONDS_PER_HOUR) + 1));
    stretches.push({ start: from, end: to, flow: flow * patternFactor(pattern, from) });
    from = to;
  }
  return stretches;
}

function withBaseline(series: TimeSeries, baseline: readonly Stretch[], { end }: Period): TimeSeries {
  const starts = baseline.map(({ start }) => start);
  const [first = Infinity, last = -Infinity] = [series.times[0], series.times.at(-1)];
  const edges = [first - 1, last + 1].filter((time) => time > (starts[0] ?? end) && time < end);
  const times = sort(new Set([...series.times, ...starts, ...edges, end]));
  const flowAt = (time: ModelTime): number =>
    (time >= first && time <= last ? interpolated(series.times, series.values, time) : 0) +
    (baseline[bisectRight(starts, time) - 1]?.flow ?? 0);
  return { times, values: times.map(flowAt) };
}

const linksFrom = oncePer((model: SwmmModel) => group(model.links().all, ({ from_node }) => fold(from_node)));

/** NaN where the node can store water, or has a way out of unknown size. */
function outletArea(model: SwmmModel, node: string): number {
  const links = linksFrom(model).get(fold(node));
  if (!links || model.nodes().get(node)?.kind === 'storage') return NaN;
  return sumOf(links, (link) => {
    const section = flowSection(model, link);
    return section ? section.area * section.barrels : NaN;
  });
}

/** A name that stands anywhere else in the model is taken to be in use, but for a gauge that nothing uses. */
function unusedSeries(model: SwmmModel): string[] {
  const named = new Set(
    gaugesInUse(model).flatMap((gauge) => (gauge.form === 'FILE' ? [] : fold(gauge.series))),
  );
  for (const section of [
    'INFLOWS',
    'OUTFALLS',
    'EVAPORATION',
    'TEMPERATURE',
    'CONTROLS',
    'BUILDUP',
  ] as const) {
    for (const { tokens } of model.document.rows(section))
      for (const token of tokens.slice(1)) named.add(fold(token));
  }
  return [...seriesLines(model)].flatMap(([key, [row]]) => (named.has(key) || !row ? [] : row.id));
}
