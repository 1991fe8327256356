import { certain } from '../../../../core/errors.ts';
import { SECONDS_PER_DAY, stamp } from '../../../../core/time.ts';
import { flowDecimals } from '../../../rpt/result-tables.ts';
import type { Loader } from '../load/loader.ts';
import { LITRES_PER_CUBIC_FOOT } from '../load/records.ts';
import { cell, type Column, figure, scientific } from './layout.ts';

/** The units of the report, with what one of the solver's is in each. */
export function termsOf({ units, flowUnits }: Loader): Record<
  'length' | 'shortLength' | 'depth' | 'millions' | 'thousands' | 'flow',
  string
> & {
  perMillion: number;
  flowDecimals: number;
} {
  const us = {
    length: 'Feet',
    shortLength: 'ft',
    depth: 'in',
    millions: '10^6 gal',
    thousands: '1000 ft³',
    perMillion: 7.48e-6,
  };
  const metric = {
    length: 'Meters',
    shortLength: 'm',
    depth: 'mm',
    millions: '10^6 ltr',
    thousands: '1000 m³',
    perMillion: 28.317e-6,
  };
  return { ...(units.isMetric ? metric : us), flow: flowUnits, flowDecimals: flowDecimals(flowUnits) };
}

export function titleLines({ model }: Loader): string[] {
  return model.title.split('\n').filter(Boolean).slice(0, 3);
}

export function pollutantNames({ pollutants }: Loader): string[] {
  return pollutants.all.map((pollutant) => pollutants.nameOf(pollutant));
}

/** Counts are reported as their logarithms. */
export function loadUnits(load: Loader, p: number): { unit: string; shown: (mass: number) => number } {
  if (load.concentrationUnits[p] === '#/L')
    return { unit: 'LogN', shown: (count) => (count > 0 ? Math.log10(count) : count) };
  return { unit: load.units.isMetric ? 'kg' : 'lbs', shown: (mass) => mass };
}

/** From concentration × cubic feet. */
export function carriedMass({ pollutants }: Loader, p: number, amount: number): number {
  return amount * LITRES_PER_CUBIC_FOOT * certain(pollutants.all[p]).massFactor;
}

export function loadColumns<T>(
  load: Loader,
  mass: (row: T, p: number) => number,
  top = '',
  scientificFrom = Infinity,
): Column<T>[] {
  return pollutantNames(load).map((name, p) => {
    const { unit, shown } = loadUnits(load, p);
    const text = (value: number): string =>
      value >= scientificFrom ? ` ${scientific(value, 3)}` : cell(value, 0, 3);
    return {
      head: `${top}${name.replaceAll('|', '¦')}|${unit}`,
      width: 14,
      text: (row) => text(shown(mass(row, p))),
    };
  });
}

export function flowColumn<T>(
  load: Loader,
  head: string,
  width: number,
  flow: (row: T) => number,
): Column<T> {
  return figure(
    `${head}|${load.flowUnits}`,
    width,
    flowDecimals(load.flowUnits),
    (row) => flow(row) * load.units.flow,
  );
}

/** Counted from the start of reporting. */
export function timeColumn<T>({ settings }: Loader, width: number, date: (row: T) => number): Column<T> {
  const text = (row: T): string => {
    const elapsed = Math.max(date(row) - settings.reportStartDate, 0);
    const seconds = Math.min(Math.round((elapsed % 1) * SECONDS_PER_DAY), SECONDS_PER_DAY - 1);
    return ` ${Math.floor(elapsed)}  ${stamp(seconds).slice(11, 16)}`;
  };
  return { head: 'Time of Max|Occurrence|days hr:min', width, text };
}
