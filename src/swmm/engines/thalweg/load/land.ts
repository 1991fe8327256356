import { InfiltrationMethod, Soil } from '../../../../../wasm/model/land.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { SECONDS_PER_DAY, SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';
import { atLeastZero, type Line, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';
import { isSoundPack, layPack, loadSnowpacks } from './snow.ts';

export const INFILTRATION_METHODS = {
  HORTON: InfiltrationMethod.Horton,
  MODIFIED_HORTON: InfiltrationMethod.ModifiedHorton,
  GREEN_AMPT: InfiltrationMethod.GreenAmpt,
  MODIFIED_GREEN_AMPT: InfiltrationMethod.ModifiedGreenAmpt,
  CURVE_NUMBER: InfiltrationMethod.CurveNumber,
};
/** ln 50: a soil counts as dry when 98 % of its capacity is back. */
const RECOVERY_LOG = 3.912023005428146;

export function infiltrationOption(load: Loader): keyof typeof INFILTRATION_METHODS {
  return (
    matchKeyword(
      load.model.options().get('INFILTRATION')?.value,
      Object.keys(INFILTRATION_METHODS) as (keyof typeof INFILTRATION_METHODS)[],
    ) ?? 'HORTON'
  );
}

/** In feet and seconds. Null for impossible values. */
export function greenAmptSoil(
  suction: number,
  conductivity: number,
  deficit: number,
  method = InfiltrationMethod.ModifiedGreenAmpt,
): Soil | null {
  if (suction < 0 || conductivity <= 0 || deficit < 0 || deficit > 1) return null;
  // The depth of the upper zone in inches is four times the root of the conductivity in inches an hour.
  return withFields(new Soil(), {
    method,
    suction,
    conductivity,
    deficit,
    maxDeficit: deficit,
    zoneDepth: Math.sqrt(conductivity * 43_200) / 3,
  });
}

function readSoil({ units }: Loader, line: Line, method: InfiltrationMethod, count: number): Soil | null {
  const [first = 0, second = 0, third = 0] = line.numbers(1, 3);
  if (method === InfiltrationMethod.CurveNumber) {
    const capacity = (1000 / Math.min(Math.max(first, 10), 99) - 10) / 12;
    return third > 0
      ? withFields(new Soil(), {
          method,
          capacity,
          retention: capacity,
          eventRetention: capacity,
          recovery: 1 / (third * SECONDS_PER_DAY),
        })
      : null;
  }
  if (method >= InfiltrationMethod.GreenAmpt)
    return greenAmptSoil(first / units.rainDepth, second / units.rainRate, third, method);
  if (count < 5) throw new Refusal(203);
  const [dryingDays, capacity] = [line.number(4), count > 5 ? line.number(5) : 0];
  if (Math.min(second, third, dryingDays, capacity) < 0 || first < second) return null;
  return withFields(new Soil(), {
    method,
    maxRate: first / units.rainRate,
    minRate: second / units.rainRate,
    decay: third / SECONDS_PER_HOUR,
    recovery: RECOVERY_LOG / (dryingDays || 1e-6) / SECONDS_PER_DAY,
    capacity: capacity / units.rainDepth,
  });
}

/** Returns what is left to do once the LID units have taken their part of each subcatchment. */
export function loadSubcatchments(load: Loader): () => void {
  const { units, subcatchments } = load;
  const packs = loadSnowpacks(load);
  load.each('SUBCATCHMENTS', (line) => {
    const land = line.named('id', subcatchments);
    const [area = 0, impervious = 0, width = 0, slope = 0, curbLength] = line.numbers('area', 5, atLeastZero);
    const source = withFields(line.named('rain_gauge', load.gauges), { isUsed: true });
    const outletSubcatchment = subcatchments.get(line.text('outlet')) ?? null;
    load.gaugeOf.set(land, source);
    withFields(land, {
      outletSubcatchment,
      outletNode: outletSubcatchment
        ? (load.nodes.get(line.text('outlet')) ?? null)
        : line.named('outlet', load.nodes),
      area: area / units.landArea,
      imperviousFraction: Math.min(impervious, 100) / 100,
      width: width / units.length,
      slope: slope / 100,
      curbLength,
      snowCatch: source.row.snow_catch_factor ?? 1,
      quality: load.perPollutant(),
      oldQuality: load.perPollutant(),
      pondedMass: load.perPollutant(),
      loads: load.perPollutant(),
    });
    const pack = line.namedOrNull('snow_pack', packs);
    if (pack) layPack(land, pack);
  });
  load.each('SUBAREAS', (line) => readSubareas(load, line));
  load.each('INFILTRATION', (line) => {
    const land = line.named('subcatchment', subcatchments);
    const named = matchKeyword(
      line.tokens.at(-1),
      Object.keys(INFILTRATION_METHODS) as (keyof typeof INFILTRATION_METHODS)[],
    );
    const soil = readSoil(
      load,
      line,
      INFILTRATION_METHODS[named ?? infiltrationOption(load)],
      line.tokens.length - (named ? 1 : 0),
    );
    if (!soil) throw new Refusal(235);
    land.soil = soil;
  });
  return () => {
    for (const pack of packs.all) if (!isSoundPack(pack)) load.fail(182, packs.nameOf(pack));
    for (const land of subcatchments.all) {
      if (land.outletNode && land.outletSubcatchment) load.fail(108, subcatchments.nameOf(land));
      const { area, lidArea, imperviousFraction } = land;
      for (const subarea of [land.bare, land.paved, land.pervious]) {
        const drained =
          (subarea === land.pervious ? 1 - imperviousFraction : imperviousFraction) * (area - lidArea);
        if (drained > 0 && subarea.roughness > 0)
          subarea.outflowFactor =
            (((1.49 * land.width) / drained) * Math.sqrt(land.slope)) / subarea.roughness;
      }
      const perviousLids = sumOf(land.lids, (lid) => (lid.design.isPervious ? lid.area * lid.count : 0));
      land.perviousFraction =
        lidArea > 0
          ? Math.min(((1 - imperviousFraction) * (area - lidArea) + perviousLids) / area, 1)
          : 1 - imperviousFraction;
    }
    load.project.subcatchments = subcatchments.all;
  };
}

function readSubareas({ units, subcatchments }: Loader, line: Line): void {
  const land = line.named('subcatchment', subcatchments);
  const [roughness, perviousRoughness, storage = 0, perviousStorage = 0, barePercent = 0] = line.numbers(
    'impervious_roughness',
    5,
    atLeastZero,
  );
  const impervious = land.imperviousFraction;
  const target = line.keyword('route_to', ['OUTLET', 'IMPERV', 'PERV']);
  const direct = 1 - line.optional('routed_pct', upTo(100), 100) / 100;
  const toOutlet = (other: string): number =>
    target === other && impervious > 0 && impervious < 1 ? direct : 1;
  withFields(land.bare, {
    roughness,
    fraction: (impervious * barePercent) / 100,
    toOutlet: toOutlet('PERV'),
  });
  withFields(land.paved, {
    roughness,
    fraction: impervious * (1 - barePercent / 100),
    storage: storage / units.rainDepth,
    toOutlet: toOutlet('PERV'),
  });
  withFields(land.pervious, {
    roughness: perviousRoughness,
    fraction: 1 - impervious,
    storage: perviousStorage / units.rainDepth,
    toOutlet: toOutlet('IMPERV'),
  });
}
