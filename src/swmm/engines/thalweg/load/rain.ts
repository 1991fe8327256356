import { Gauge } from '../../../../../wasm/model/climate.ts';
import type { Curve } from '../../../../../wasm/model/tables.ts';
import { certain } from '../../../../core/errors.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import type { InputRecord } from '../../../inp/grammar.ts';
import { fold } from '../../../inp/keywords.ts';
import { type RainFile, readRainFile } from '../../../inp/rain-file.ts';
import { adjustedRecord, fileRecord, seriesRecord } from '../../../inp/rainfall.ts';
import { shortestStep } from '../../../inp/time-series.ts';
import { readRainInterface } from '../files/interfaces.ts';
import { Refusal } from '../messages.ts';
import { timeOfDate } from './line.ts';
import type { Loader } from './loader.ts';
import { filled, withFields } from './records.ts';

/** A line of [RAINGAGES]. Gauges that read one series share the solver's record. */
export interface RainSource {
  row: InputRecord<'RAINGAGES'>;
  series: Curve | null;
  interval: number;
  isUsed: boolean;
  gauge: Gauge;
  /** What its rain file holds. */
  file?: RainFile;
}

export function loadGauges(load: Loader): void {
  load.each('RAINGAGES', (line) => {
    const source = line.named('id', load.gauges);
    const isFile = line.keyword('source', ['TIMESERIES', 'FILE']) === 'FILE';
    line.keyword('format', ['INTENSITY', 'VOLUME', 'CUMULATIVE']);
    source.interval = Math.round(line.seconds('interval'));
    if (source.interval <= 0) throw new Refusal(213, line.text('interval'));
    line.number('snow_catch_factor');
    if (!isFile) source.series = line.named('series', load.series);
    else {
      line.keyword('rain_units', ['IN', 'MM']);
      if (line.gives('start_date')) line.date('start_date');
    }
  });
}

export function checkGauges(load: Loader): void {
  const readers = new Map<Curve, RainSource>();
  for (const source of load.gauges.all) {
    const { series, interval, row } = source;
    if (!series || !source.isUsed) continue;
    const first = readers.get(series);
    if (first) {
      source.gauge = first.gauge;
      if (first.row.format !== row.format) load.fail(157, row.id);
      continue;
    }
    readers.set(series, source);
    const step = Math.round(shortestStep({ times: series.x }) * SECONDS_PER_DAY);
    if (load.takenSeries.has(series)) load.fail(158, row.id);
    if (step > 0 && interval > step) load.fail(159, row.id);
    if (interval < step && step < Infinity) load.warn(9, row.id);
    if (interval < load.settings.wetStep) load.warn(1, row.id);
    load.settings.wetStep = Math.min(load.settings.wetStep, interval);
  }
}

function readFiles(load: Loader): void {
  const sources = load.gauges.all.flatMap((source) =>
    source.row.form === 'FILE' ? [{ source, row: source.row }] : [],
  );
  const collated = sources.length > 0 && load.interfaceBytes('USE RAINFALL', 315);
  const stations = collated && readRainInterface(collated);
  const paths = new Map<string, string>();
  for (const { source, row } of sources) {
    if (stations) source.file = stations.get(row.station);
    else {
      if ((paths.get(fold(row.station)) ?? fold(row.file)) !== fold(row.file)) throw new Refusal(156, row.id);
      paths.set(fold(row.station), fold(row.file));
      source.file = readRainFile(load.bytesAt(row.file, 317), row);
      if (source.file.fault)
        throw new Refusal(
          source.file.fault.code,
          row.file,
          source.file.fault.code === 318 ? source.file.fault.line : '',
        );
    }
    if (!source.file?.times.length) throw new Refusal(321, row.id);
  }
}

/** Gives each gauge that is in use its readings. */
export function fillGauges(load: Loader): void {
  const { model, project } = load;
  const { start, end } = model.options();
  const ignoresRain = model.options().isOn('IGNORE_RAINFALL');
  if (!ignoresRain) readFiles(load);
  const inUse = new Set<Gauge>();
  for (const { row, series, interval, file, gauge, isUsed } of load.gauges.all) {
    if (ignoresRain || inUse.has(gauge)) continue;
    const record = file
      ? fileRecord(model, file)
      : seriesRecord(row, { times: certain(series).x.map(timeOfDate), values: certain(series).y }, interval);
    if (!isUsed) {
      if ((record.times[0] ?? Infinity) <= start && (record.values[0] ?? 0) > 0)
        load.settings.isAlwaysWet = true;
      continue;
    }
    const { times, values, intervalSeconds } = adjustedRecord(model, record);
    const kept = times.flatMap((time, at) =>
      (at === 0 || values[at] !== 0) && time + intervalSeconds > start && time <= end + intervalSeconds
        ? [at]
        : [],
    );
    withFields(gauge, {
      times: kept.map((at) => certain(times[at]) - start),
      intensities: kept.map((at) => certain(values[at])),
      interval: intervalSeconds,
    });
    inUse.add(gauge);
  }
  for (const [land, { gauge }] of load.gaugeOf) land.gauge = gauge;
  for (const [observed, { gauge, isUsed }] of load.watchedGauges) observed.gauge = isUsed ? gauge : null;
  project.gauges = [...inUse];
}

export function newGauge(): Gauge {
  return withFields(new Gauge(), { reading: -1, sampledAt: -1, pastHours: filled(49) });
}
