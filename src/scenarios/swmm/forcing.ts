import { max } from 'd3';
import { certain } from '../../core/errors.ts';
import { formatNumber, formatQuantity, readNumber, rounded, significant, sumOf } from '../../core/numbers.ts';
import { formatDuration, type ModelTime, SECONDS_PER_HOUR, stamp } from '../../core/time.ts';
import { type FlowUnits, metricFactor, MILLIMETRES_PER_INCH, unitLabel } from '../../core/units.ts';
import { fold } from '../../swmm/inp/keywords.ts';
import { byId } from '../../swmm/inp/name-index.ts';
import { readRainFile } from '../../swmm/inp/rain-file.ts';
import { type Gauge, gaugesInUse, rainRecord, type RainRecord, stormOf } from '../../swmm/inp/rainfall.ts';
import {
  seriesEntries,
  seriesLines,
  shortestStep,
  timeSeries,
  type TimeSeries,
} from '../../swmm/inp/time-series.ts';
import { readClock, swmmMoment } from '../../swmm/inp/values.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
import { refusal } from '../bad-edit.ts';
import type { EditOf } from '../edits.ts';
import { peakOf, when } from '../hydrology.ts';
import { readPastedSeries } from '../pasted-series.ts';
import { chicagoStorm, scsStorm } from '../storms.ts';
import { isFlowInflow, LONGEST_STORM_SECONDS, whyRainIsIgnored } from './hydrology.ts';
import { chosen, quoted, type Revision } from './revision.ts';
/** Units that a heading may name, in litres per second. The first that fits is taken. */
const FLOW_HEADINGS: [RegExp, FlowUnits][] = [
  [/\bcfs\b|ft\^?[3³]\/s/, 'CFS'],
  [/\bcms\b|cumec|m\^?[3³]\/s/, 'CMS'],
  [/\bmld\b|ml\/d/, 'MLD'],
  [/\blps\b|\bl\/s/, 'LPS'],
  [/\bmgd\b/, 'MGD'],
  [/\bgpm\b/, 'GPM'],
];

export function requireRain({ model }: Revision): void {
  const saved = model.section('FILES').find(({ mode, type }) => mode === 'USE' && type === 'RDII');
  const cause =
    whyRainIsIgnored(model) ??
    (saved && `The model takes its RDII ready made from ${saved.file ?? 'a file'}`);
  if (cause)
    throw refusal(
      `${cause}, so this edit would not reach the results.`,
      'Take that setting out of the base model.',
    );
}

function gaugesFor(revision: Revision, names: string[] | undefined): Gauge[] {
  requireRain(revision);
  const used = gaugesInUse(revision.model);
  return chosen(names ?? ['*'], revision.model.section('RAINGAGES'), 'rain gauge', (gauge) =>
    used.includes(gauge) ? null : 'nothing in the model uses it',
  );
}

function recordOf({ model, source }: Revision, gauge: Gauge): RainRecord {
  const record = rainRecord(model, gauge, source.sideFiles);
  if (record && record.times.length > 0) return record;
  throw refusal(
    `The rain of gauge ${gauge.id} cannot be read: its series is not defined, or its file is missing or empty.`,
    'Supply it first (add_files).',
  );
}

/** Points a gauge at another source. */
function rebind(
  revision: Revision,
  gauge: Gauge,
  format: string,
  intervalSeconds: number,
  source: string,
): void {
  const interval = `${Math.floor(intervalSeconds / SECONDS_PER_HOUR)}${stamp(intervalSeconds).slice(-6)}`;
  revision.setFrom(
    gauge.line,
    1,
    `${format.toUpperCase()} ${interval} ${gauge.snow_catch_factor ?? 1} ${source}`,
  );
  for (const { id, rain_gauge } of revision.model.subcatchments().all) {
    if (fold(rain_gauge) === fold(gauge.id)) revision.touched.push({ kind: 'subcatchment', id });
  }
}

/** The scaled record is a new series or file, since other things may use the old one. */
export function multiplyRain(revision: Revision, { elements, scale }: EditOf<'rainfall_multiplier'>): void {
  const { model, source } = revision;
  const copies = new Map<string, string>();
  for (const gauge of gaugesFor(revision, elements)) {
    if (scale === 1) continue;
    const record = recordOf(revision, gauge);
    if (gauge.form === 'FILE') {
      if (model.section('FILES').some(({ mode, type }) => mode === 'USE' && type === 'RAINFALL'))
        throw refusal(
          'The model takes its rain from an interface file, so this edit would not reach the results.',
          'Take that setting out of the base model.',
        );
      const station = revision.newName(`${gauge.id}_x${scale}`);
      const { times, inches } = readRainFile(certain(source.sideFiles.get(gauge.file)), gauge);
      const lines = times.map(
        (time, at) =>
          `${station} ${stamp(time).split(/\D/).slice(0, 5).join(' ')} ${significant((inches[at] ?? 0) * scale, 8)}`,
      );
      rebind(
        revision,
        gauge,
        'VOLUME',
        record.intervalSeconds,
        `FILE "${revision.addFile(station, lines)}" ${station} IN`,
      );
    } else {
      const name = copies.get(fold(gauge.series)) ?? scaledSeries(revision, gauge.series, scale);
      copies.set(fold(gauge.series), name);
      rebind(revision, gauge, gauge.format ?? '', record.intervalSeconds, `TIMESERIES ${name}`);
    }
    const { depth } = stormOf(model, record);
    revision.changes.push(
      `${gauge.id}: rain × ${scale}, ${formatNumber(depth)} → ${formatQuantity(depth * scale, unitLabel('rain_depth', model.options().flowUnits))}`,
    );
  }
}

function scaledSeries(revision: Revision, id: string, scale: number): string {
  const entries = certain(seriesEntries(revision.model, id, revision.source.sideFiles));
  const scaled = entries.map(([date, clock, value]) =>
    [date ?? [], clock, significant((readNumber(value) ?? NaN) * scale)].flat().join(' '),
  );
  return addSeries(revision, `${id}_x${scale}`, scaled);
}

/** A long one goes to a file, which keeps the model readable. */
function addSeries(revision: Revision, wanted: string, entries: string[]): string {
  const name = revision.newName(wanted);
  if (entries.length > 2000) revision.add('TIMESERIES', name, 'FILE', `"${revision.addFile(name, entries)}"`);
  else for (const entry of entries) revision.add('TIMESERIES', name, entry);
  return name;
}

function datedEntries({ times, values }: TimeSeries): string[] {
  return times.map((time, at) => `${swmmMoment(time).join(' ')} ${significant(values[at] ?? 0, 8)}`);
}

/** Puts depths for each interval on the gauges. */
function putRain(
  revision: Revision,
  names: string[] | undefined,
  what: string,
  depths: TimeSeries,
  intervalSeconds: number,
): void {
  const gauges = gaugesFor(revision, names);
  const name = addSeries(revision, what, datedEntries(depths));
  const unit = unitLabel('rain_depth', revision.model.options().flowUnits);
  const [total, peak] = [
    sumOf(depths.values, (depth) => depth),
    ((max(depths.values) ?? 0) * SECONDS_PER_HOUR) / intervalSeconds,
  ];
  for (const gauge of gauges) {
    rebind(revision, gauge, 'VOLUME', intervalSeconds, `TIMESERIES ${name}`);
    revision.changes.push(
      `${gauge.id}: ${what}, ${formatQuantity(rounded(total, 2), unit)} peaking at ${formatQuantity(rounded(peak, 2), `${unit}/h`)}`,
    );
  }
}

export function putStorm(revision: Revision, edit: EditOf<'chicago_storm' | 'scs_storm'>): void {
  const isChicago = edit.type === 'chicago_storm';
  const { depths, intervalSeconds } = isChicago ? chicagoStorm(edit) : scsStorm(edit);
  const { start } = revision.model.options();
  const what = isChicago ? `Chicago ${edit.hours} h storm` : `SCS type ${edit.distribution} storm`;
  putRain(
    revision,
    edit.elements,
    what,
    { times: depths.map((_, at) => start + at * intervalSeconds), values: depths },
    intervalSeconds,
  );
}

export function putPastedRain(revision: Revision, edit: EditOf<'rain_series'>): void {
  const options = revision.model.options();
  const series = readPastedSeries(edit, options);
  const { times, heading } = series;
  const step = shortestStep(series);
  const interval = edit.interval_minutes === undefined ? step : Math.round(60 * edit.interval_minutes);
  const uneven = times.findIndex((time, at) => at > 0 && time - (times[at - 1] ?? 0) !== step);
  if (uneven > 0 && (edit.interval_minutes === undefined || edit.format === 'cumulative')) {
    throw refusal(
      `The series' steps are uneven, first at ${when(times[uneven] ?? 0)}, so it is not clear how long each value lasts.`,
      'Give it even steps. If dry intervals are only left out, give the interval (`interval_minutes`).',
    );
  }
  if (interval > step || (edit.format === 'cumulative' && interval !== step))
    throw refusal(
      `The series steps by ${formatDuration(step)}, not by ${formatDuration(interval)}.`,
      'Leave out the interval, or mend the times.',
    );

  const named = /\bmm\b/.test(heading)
    ? 1
    : /[([]in[)\]/]|\bin\/h|\binch/.test(heading)
      ? MILLIMETRES_PER_INCH
      : undefined;
  const factor = named === undefined ? 1 : named / metricFactor('rain_depth', options.flowUnits);
  if (edit.format !== 'intensity' && /(mm|in)\/h/.test(heading))
    throw refusal(
      `The series is headed "${heading.slice(0, 60)}", but is given as ${edit.format}.`,
      'Give its format as intensity, or mend the heading.',
    );
  const values = series.values.map((value) => value * factor);
  // A running total at a time is the rain before it, so each rise belongs to the interval that ends there.
  const depths =
    edit.format === 'cumulative'
      ? {
          times: times.map((time) => time - step),
          values: values.map((value, at) => value - (values[at - 1] ?? 0)),
        }
      : {
          times,
          values: values.map((value) =>
            edit.format === 'intensity' ? (value * interval) / SECONDS_PER_HOUR : value,
          ),
        };
  const bad = depths.values.findIndex((depth) => depth < 0);
  if (bad >= 0)
    throw refusal(
      `The rain ${edit.format === 'cumulative' ? 'total falls' : 'is negative'} at ${when(times[bad] ?? 0)}.`,
      'Mend that value. Missing data should be 0 or left out.',
    );
  putRain(revision, edit.elements, 'Pasted rain', depths, interval);
}

export function putPastedInflow(revision: Revision, edit: EditOf<'inflow_series'>): void {
  const options = revision.model.options();
  const { times, values, heading } = readPastedSeries(edit, options);
  const [, named = options.flowUnits] = FLOW_HEADINGS.find(([pattern]) => pattern.test(heading)) ?? [];
  const flows = {
    times,
    values: values.map(
      (value) => (value * metricFactor('flow', named)) / metricFactor('flow', options.flowUnits),
    ),
  };
  const what = `a pasted inflow peaking at ${formatQuantity(peakOf(flows).peak, unitLabel('flow', options.flowUnits))}`;
  putInflow(revision, edit.elements, addSeries(revision, 'Pasted inflow', datedEntries(flows)), what);
}

/** The series is taken as it is, so any factor on the old one goes. A baseline stays. */
function putInflow(revision: Revision, nodes: string[], series: string, what: string): void {
  const { model } = revision;
  for (const { id } of chosen(nodes, model.nodes().all, 'node')) {
    const row = model
      .section('INFLOWS')
      .findLast((each) => isFlowInflow(each) && fold(each.node) === fold(id));
    const isScaled = (row?.scale_factor ?? 1) !== 1;
    if (row) revision.set(row.line, { 2: quoted(series), ...(isScaled && { 5: 1 }) });
    else revision.add('INFLOWS', quoted(id), 'FLOW', quoted(series));
    revision.changes.push(
      `${id}: inflow ${row?.series ?? 'none'} → ${what}${isScaled ? ', without its scale factor' : ''}`,
    );
    revision.touched.push({ kind: 'node', id });
  }
}

/** On gauges, or as the inflow of nodes. */
export function useSeries(
  revision: Revision,
  { elements, series, format, interval_minutes }: EditOf<'use_series'>,
): void {
  const { model, source } = revision;
  const { id } = certain(
    chosen(
      [series],
      [...seriesLines(model).values()].flatMap((rows) => rows.slice(0, 1)),
      'time series',
    )[0],
  );
  const all = model.section('RAINGAGES');
  if (elements && !elements.some((name) => name === '*' || byId(all).get(name))) {
    putInflow(revision, elements, id, id);
    return;
  }
  const entries = timeSeries(model, id, source.sideFiles);
  if (!entries) throw refusal(`The file of series ${id} is missing.`, 'Supply it first (add_files).');
  // A gauge that has the series already says what its values are.
  const owner = all.find((gauge) => gauge.form !== 'FILE' && fold(gauge.series) === fold(id));
  for (const gauge of gaugesFor(revision, elements)) {
    const step =
      owner || entries.times.length < 2
        ? Math.round(readClock((owner ?? gauge).interval) ?? 0)
        : shortestStep(entries);
    const [form, interval] = [
      format ?? (owner ?? gauge).format ?? '',
      interval_minutes === undefined ? step : Math.round(60 * interval_minutes),
    ];
    rebind(revision, gauge, form, interval, `TIMESERIES ${quoted(id)}`);
    revision.changes.push(
      `${gauge.id}: series ${id}, as ${form.toLowerCase()} every ${formatDuration(interval)}`,
    );
  }
}

/** When the last storm that begins in the simulated period ends. A continuous record is no storm. */
export function stormEnd({ model, sideFiles }: ModelSource): ModelTime | undefined {
  const { start, end } = model.options();
  return max(gaugesInUse(model), (gauge) => {
    const record = rainRecord(model, gauge, sideFiles);
    const wet = record?.times.filter((_, at) => (record.values[at] ?? 0) > 0) ?? [];
    const [first = Infinity, last = Infinity] = [wet[0], wet.at(-1)];
    return first < end && last >= start && last - first <= LONGEST_STORM_SECONDS
      ? last + (record?.intervalSeconds ?? 0)
      : undefined;
  });
}
