import type { Pollutant } from '../../../../../wasm/model/quality.ts';
import type { RoutingBalance } from '../../../../../wasm/model/statistics.ts';
import { certain } from '../../../../core/errors.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import { flowFactor, type Loader } from '../load/loader.ts';
import { filled } from '../load/records.ts';
import { banner, type Block, cell, dotted } from './layout.ts';
import { carriedMass, loadUnits } from './terms.ts';

/** A line of a balance: what it is called, its amount, and whether it is a gain (1) or a loss (-1). Null hides the line. */
type Entry = [item: string, amount: number, sign: 1 | -1] | null;

/** A balance is printed even against the model's wishes when it is out by more than this percentage. */
const ALARMING = 10;
const STARS = '*'.repeat(26);

/** A negative gain is a loss, and the reverse. Under `slack`, the two sides count as equal. */
function errorPercent(entries: readonly Entry[], slack: number): number {
  const signed = entries.map((entry) => (entry ? entry[1] * entry[2] : 0));
  const [gains, losses] = [
    sumOf(signed, (amount) => Math.max(amount, 0)),
    sumOf(signed, (amount) => Math.max(-amount, 0)),
  ];
  return Math.abs(gains - losses) < slack ? 0 : gains > 0 ? 100 * (1 - losses / gains) : -100;
}

function heading(title: string, columns: readonly (readonly [string, string])[]): Block {
  const across = (texts: string[]): string => texts.map((text) => ` ${text}`.padStart(14)).join('');
  return [
    '',
    STARS + across(columns.map(([top]) => top)),
    title.padEnd(26) + across(columns.map(([, unit]) => unit)),
    STARS + across(columns.map(() => '---------')),
  ];
}

/** As land volume, and as a depth over `area` or else as millions of gallons or litres. */
function waterLines({ units }: Loader, title: string, entries: readonly Entry[], area?: number): Block {
  const [volume, depth, liquid] = units.isMetric
    ? ['hectare-m', 'mm', '10^6 ltr']
    : ['acre-feet', 'inches', '10^6 gal'];
  const second = area ? units.rainDepth / area : flowFactor(units.isMetric ? 'MLD' : 'MGD') / SECONDS_PER_DAY;
  return [
    ...heading(title, [['Volume', volume], area ? ['Depth', depth] : ['Volume', liquid]]),
    ...entries.flatMap((entry) =>
      entry
        ? dotted(entry[0]) +
          cell(entry[1] * units.length * units.landArea, 14, 3) +
          cell(entry[1] * second, 14, 3)
        : [],
    ),
  ];
}

function waterBalance(load: Loader, title: string, entries: readonly Entry[], area?: number): Block {
  const error = errorPercent(entries, 1);
  if (area === 0 || !(load.reporting.continuity || error > ALARMING)) return [];
  return [...waterLines(load, title, entries, area), dotted('Continuity Error (%)') + cell(error, 14, 3), ''];
}

/** Five pollutants to a block. */
function massBalance(
  load: Loader,
  title: string,
  entriesOf: (pollutant: Pollutant) => Entry[],
  scale: (p: number, amount: number) => number,
): Block {
  const columns = load.pollutants.all.map((pollutant, p) => ({
    p,
    name: load.pollutants.nameOf(pollutant),
    entries: entriesOf(pollutant),
    ...loadUnits(load, p),
  }));
  if (
    !load.settings.hasQuality ||
    !(load.reporting.continuity || columns.some(({ entries }) => errorPercent(entries, 0.001) > ALARMING))
  )
    return [];
  return filled(Math.ceil(columns.length / 5)).flatMap((_, block) => {
    const some = columns.slice(5 * block, 5 * block + 5);
    return [
      ...heading(
        title,
        some.map(({ name, unit }) => [name, unit]),
      ),
      ...certain(some[0]).entries.map(
        (entry, at) =>
          dotted(certain(entry)[0]) +
          some.map(({ p, entries, shown }) => cell(shown(scale(p, certain(entries[at])[1])), 14, 3)).join(''),
      ),
      dotted('Continuity Error (%)') +
        some.map(({ entries }) => cell(errorPercent(entries, 0.001), 14, 3)).join(''),
      '',
    ];
  });
}

export function rdiiBlock(load: Loader): Block {
  const { sewersheds, sewershedRain, rdiiVolume } = load.project;
  if (sewersheds.length === 0) return [];
  return [
    ...waterLines(load, 'Rainfall Dependent I/I', [
      ['Sewershed Rainfall', sewershedRain, 1],
      ['RDII Produced', rdiiVolume, -1],
    ]),
    dotted('RDII Ratio') + cell(sewershedRain && rdiiVolume / sewershedRain, 14, 3),
    '',
  ];
}

export function landBalances(load: Loader): Block {
  const { runoff: r, groundwater: g, subcatchments, recordedRunoff } = load.project;
  const hasSnow = load.model.section('SNOWPACKS').length > 0;
  const when = (applies: boolean, entry: Entry): Entry => (applies ? entry : null);
  if (subcatchments.length === 0) return [];
  const runoff =
    recordedRunoff.length > 0
      ? [
          ...banner('Runoff Quantity Continuity'),
          `Runoff supplied by interface file ${load.interfaceFiles.get('USE RUNOFF') ?? ''}`,
          '',
        ]
      : waterBalance(
          load,
          'Runoff Quantity Continuity',
          [
            when(r.initial > 0, ['Initial LID Storage', r.initial, 1]),
            when(hasSnow, ['Initial Snow Cover', r.initialSnow, 1]),
            ['Total Precipitation', r.precipitation, 1],
            when(r.runon > 0, ['Outfall Runon', r.runon, 1]),
            ['Evaporation Loss', r.evaporation, -1],
            ['Infiltration Loss', r.infiltration, -1],
            ['Surface Runoff', r.runoff, -1],
            when(r.drains > 0, ['LID Drainage', r.drains, -1]),
            when(hasSnow, ['Snow Removed', r.snowRemoved, -1]),
            when(hasSnow, ['Final Snow Cover', r.finalSnow, -1]),
            ['Final Storage', r.final, -1],
          ],
          sumOf(subcatchments, ({ area }) => area),
        );
  const ground: Entry[] = [
    ['Initial Storage', g.initial, 1],
    ['Infiltration', g.infiltration, 1],
    ['Upper Zone ET', g.upperEvaporation, -1],
    ['Lower Zone ET', g.lowerEvaporation, -1],
    ['Deep Percolation', g.percolation, -1],
    ['Groundwater Flow', g.lateral, -1],
    ['Final Storage', g.final, -1],
  ];
  return [
    ...runoff,
    ...massBalance(
      load,
      'Runoff Quality Continuity',
      ({ surface: s }) => [
        ['Initial Buildup', s.initial, 1],
        ['Surface Buildup', s.buildup, 1],
        ['Wet Deposition', s.deposition, 1],
        ['Sweeping Removal', s.sweeping, -1],
        ['Infiltration Loss', s.infiltration, -1],
        ['BMP Removal', s.removal, -1],
        ['Surface Runoff', s.runoff, -1],
        ['Remaining Buildup', s.final, -1],
      ],
      (_, mass) => mass,
    ),
    ...waterBalance(
      load,
      'Groundwater Continuity',
      ground,
      sumOf(subcatchments, ({ aquifer, area }) => (aquifer && load.settings.hasGroundwater ? area : 0)),
    ),
  ];
}

export function routingBalances(load: Loader): Block {
  const shared = (t: RoutingBalance): Entry[] => [
    ['Dry Weather Inflow', t.dryWeather, 1],
    ['Wet Weather Inflow', t.wetWeather, 1],
    ['Groundwater Inflow', t.groundwater, 1],
    ['RDII Inflow', t.rdii, 1],
    ['External Inflow', t.external, 1],
    ['External Outflow', t.outflow, -1],
    ['Flooding Loss', t.flooding, -1],
  ];
  const water = load.project.totals;
  if (!load.settings.routes) return [];
  return [
    ...waterBalance(load, 'Flow Routing Continuity', [
      ...shared(water),
      ['Evaporation Loss', water.evaporation, -1],
      ['Exfiltration Loss', water.seepage, -1],
      ['Initial Stored Volume', water.initial, 1],
      ['Final Stored Volume', water.final, -1],
    ]),
    ...massBalance(
      load,
      'Quality Routing Continuity',
      ({ totals: t }) => [
        ...shared(t),
        ['Exfiltration Loss', t.seepage, -1],
        ['Mass Reacted', t.reacted, -1],
        ['Initial Stored Mass', t.initial, 1],
        ['Final Stored Mass', t.final, -1],
      ],
      (p, amount) => carriedMass(load, p, amount),
    ),
  ];
}
