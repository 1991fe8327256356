import { BuildupKind, Cover, Loading, Treatment, WashoffKind } from '../../../../../wasm/model/quality.ts';
import { certain } from '../../../../core/errors.ts';
import { SECONDS_PER_DAY, SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { fold } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';
import { readFormula } from './formulas.ts';
import { atLeastZero, type Line, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { LITRES_PER_CUBIC_FOOT, withFields } from './records.ts';

export const CONCENTRATION_UNITS = ['MG/L', 'UG/L', '#/L'] as const;
const BUILDUPS = {
  NONE: BuildupKind.None,
  POW: BuildupKind.Power,
  EXP: BuildupKind.Exponential,
  SAT: BuildupKind.Saturation,
  EXT: BuildupKind.External,
};
const WASHOFFS = {
  NONE: WashoffKind.None,
  EXP: WashoffKind.Exponential,
  RC: WashoffKind.Rating,
  EMC: WashoffKind.EventMean,
};
const PROCESS_VARIABLES = ['HRT', 'DT', 'FLOW', 'DEPTH', 'AREA'];

export function loadQuality(load: Loader): void {
  const { pollutants, landUses } = load;
  const placeOf = (line: Line, item: string | number): number =>
    pollutants.all.indexOf(line.named(item, pollutants));
  load.project.pollutants = pollutants.all;
  load.each('POLLUTANTS', (line) => {
    const units = line.keyword('concentration_units', CONCENTRATION_UNITS);
    const [inRain, inGroundwater, inRdii] = line.numbers('rain_concentration', 3, atLeastZero);
    const hasCoPollutant = line.has('co_fraction') && line.gives('co_pollutant');
    load.concentrationUnits.push(units);
    withFields(line.named('id', pollutants), {
      massFactor:
        units === '#/L' ? 1 : (load.units.isMetric ? 1e-6 : 2.203e-6) / (units === 'UG/L' ? 1000 : 1),
      inRain,
      inGroundwater,
      inRdii,
      decay: line.number('decay_per_day') / SECONDS_PER_DAY,
      needsSnow: line.yes('snow_only'),
      coPollutant: hasCoPollutant ? placeOf(line, 'co_pollutant') : -1,
      coFraction: hasCoPollutant ? line.number('co_fraction', atLeastZero) : 0,
      inDryWeather: line.optional('dry_weather_concentration', atLeastZero),
      initial: line.optional('initial_concentration', atLeastZero),
    });
  });
  load.each('LANDUSES', (line) => {
    const use = withFields(line.named('id', landUses), { loadings: pollutants.all.map(() => new Loading()) });
    if (line.has(1))
      withFields(use, {
        sweepInterval: line.number('sweep_interval'),
        sweepAvailability: line.number('sweep_availability', upTo(1)),
        daysSinceSwept: line.number('days_since_swept'),
      });
  });
  load.each(['BUILDUP', 'WASHOFF'], (line, section) => {
    if (!line.has('function')) return;
    const loading = certain(line.named('land_use', landUses).loadings[placeOf(line, 'pollutant')]);
    withFields(loading, section === 'BUILDUP' ? readBuildup(load, line) : readWashoff(line));
  });

  for (const land of load.subcatchments.all)
    land.covers = landUses.all.map((use) =>
      withFields(new Cover(use), {
        buildup: load.perPollutant(),
        sweptDate: load.startDate - use.daysSinceSwept,
      }),
    );
  load.each('COVERAGES', (line) => {
    const { covers } = line.named('subcatchment', load.subcatchments);
    line.text(2);
    for (const at of line.pairs(1))
      certain(covers[landUses.all.indexOf(line.named(at, landUses))]).fraction = line.number(at + 1) / 100;
  });
  load.each('LOADINGS', (line) => {
    const { covers, area } = line.named('subcatchment', load.subcatchments);
    line.text(2);
    for (const at of line.pairs(1)) {
      const [p, perArea] = [placeOf(line, at), Math.max(line.number(at + 1), 0)];
      for (const cover of covers) cover.buildup[p] = perArea * cover.fraction * area * load.units.landArea;
    }
  });

  const names = pollutants.all.map((pollutant) => fold(pollutants.nameOf(pollutant)));
  load.each('TREATMENT', (line) => {
    const [node, p, text] = [
      line.named('node', load.nodes),
      placeOf(line, 'pollutant'),
      line.rest('expression'),
    ];
    const givesConcentration = line.keyword('expression', ['R', 'C']) === 'C';
    if (!text.includes('=')) throw new Refusal(205, text);
    if (node.treatments.length === 0) node.treatments = names.map(() => new Treatment());
    withFields(certain(node.treatments[p]), {
      givesConcentration,
      formula: readFormula(text.slice(text.indexOf('=') + 1), [
        ...PROCESS_VARIABLES,
        ...names,
        ...names.map((name) => `R_${name}`),
      ]),
    });
  });
}

function readBuildup(load: Loader, line: Line): Partial<Loading> {
  const buildup = line.choice('function', BUILDUPS);
  if (buildup === BuildupKind.None) return { buildup };
  const isExternal = buildup === BuildupKind.External;
  const [maxBuildup, rate, power = 0] = line.numbers('c1', isExternal ? 2 : 3, atLeastZero);
  if (buildup === BuildupKind.Power && power > 0 && (power < 0.01 || power > 10))
    throw new Refusal(205, line.text('c3'));
  return {
    buildup,
    maxBuildup,
    rate,
    power,
    series: isExternal ? load.takeSeries(line, 'series') : null,
    isPerCurb: line.keyword('per_unit', ['AREA', 'CURB']) === 'CURB',
  };
}

function readWashoff(line: Line): Partial<Loading> {
  const washoff = line.choice('function', WASHOFFS);
  if (washoff === WashoffKind.None) return { washoff };
  // To a second, and to a cubic foot.
  const scale =
    washoff === WashoffKind.Exponential
      ? 1 / SECONDS_PER_HOUR
      : washoff === WashoffKind.EventMean
        ? LITRES_PER_CUBIC_FOOT
        : 1;
  return {
    washoff,
    coefficient: line.number('c1', atLeastZero) * scale,
    exponent: line.number('c2', (exponent) => Math.abs(exponent) <= 10),
    sweepRemoval: line.optional('sweep_removal_pct', upTo(100)) / 100,
    bmpRemoval: line.optional('bmp_removal_pct', upTo(100)) / 100,
  };
}
