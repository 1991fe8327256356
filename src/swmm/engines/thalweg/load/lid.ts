import type { Subcatchment } from '../../../../../wasm/model/land.ts';
import { LidDesign, LidKind, LidUnit } from '../../../../../wasm/model/lid.ts';
import { oncePer } from '../../../../core/memo.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { SECONDS_PER_DAY, SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { matchKeyword } from '../../../inp/keywords.ts';
import { greenAmptSoil } from './land.ts';
import { atLeastZero, type Line, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';

const LID_KINDS = {
  BC: LidKind.BioCell,
  RG: LidKind.RainGarden,
  GR: LidKind.GreenRoof,
  IT: LidKind.Trench,
  PP: LidKind.Pavement,
  RB: LidKind.Barrel,
  VS: LidKind.Swale,
  RD: LidKind.Roof,
};

/** What a design's lines give that the solver needs only in other forms. */
interface Draft {
  hasKind: boolean;
  roughness: number;
  slope: number;
  mat: number[];
}

function readLayer(load: Loader, line: Line, design: LidDesign, draft: Draft): void {
  const { rainDepth, rainRate } = load.units;
  const layer = line.keyword(1, ['SURFACE', 'SOIL', 'STORAGE', 'PAVEMENT', 'DRAINMAT', 'DRAIN', 'REMOVALS']);
  if (layer === 'REMOVALS') {
    for (const at of line.pairs(2))
      design.removals[load.pollutants.all.indexOf(line.named(at, load.pollutants))] =
        line.number(at + 1, upTo(100)) / 100;
    return;
  }
  const count = { SURFACE: 5, SOIL: 7, STORAGE: 4, PAVEMENT: 5, DRAINMAT: 3, DRAIN: 4 }[layer];
  const [first = 0, second = 0, third = 0, fourth = 0, fifth = 0, sixth = 0, seventh = 0] = line.numbers(
    2,
    count,
    atLeastZero,
  );
  const [thickness, voids] = [first / rainDepth, second / (second + 1)];
  if (layer === 'SURFACE') {
    line.number('vegetation_fraction', (fraction) => fraction < 1);
    withFields(design, { bermHeight: thickness, surfaceVoids: first > 0 ? 1 - second : 1, sideSlope: fifth });
    withFields(draft, { roughness: third, slope: fourth / 100 });
  } else if (layer === 'SOIL')
    withFields(design, {
      soilThickness: thickness,
      porosity: second,
      fieldCapacity: third,
      wiltingPoint: fourth,
      conductivity: fifth / rainRate,
      conductivitySlope: sixth,
      suction: seventh / rainDepth,
    });
  else if (layer === 'STORAGE')
    withFields(design, {
      storageThickness: thickness,
      storageVoids: voids,
      seepageRate: third / rainRate,
      storageClogging: fourth * thickness * voids,
      isCovered: matchKeyword(line.tokens[6], ['YES']) !== null,
    });
  else if (layer === 'PAVEMENT')
    withFields(design, {
      pavementThickness: thickness,
      pavementVoids: voids,
      pavementImpervious: third,
      permeability: fourth / rainRate,
      pavementClogging: fifth * thickness * voids * (1 - third),
      regenerationDays: line.optional('regeneration_days', atLeastZero),
      regeneration: line.optional('regeneration_fraction', upTo(1)),
    });
  else if (layer === 'DRAINMAT') draft.mat = [thickness, second, third];
  else
    withFields(design, {
      drainCoefficient: first,
      drainExponent: second,
      drainOffset: third / rainDepth,
      drainDelay: fourth * SECONDS_PER_HOUR,
      openHead: line.optional('open_level', atLeastZero) / rainDepth,
      closeHead: line.optional('closed_level', atLeastZero) / rainDepth,
      drainCurve: line.namedOrNull('curve', load.curves),
    });
}

/** The part of a design whose values are impossible, if any. */
function faultyPart(d: LidDesign, { roughness, slope }: Draft): string | false {
  return (
    (d.kind === LidKind.Pavement &&
      (d.permeability <= 0 || d.pavementVoids <= 0 || d.pavementImpervious > 1) &&
      'pavement') ||
    (d.soilThickness > 0 &&
      (d.fieldCapacity >= d.porosity ||
        d.wiltingPoint >= d.fieldCapacity ||
        d.conductivity <= 0 ||
        d.porosity - d.wiltingPoint > 1) &&
      'soil') ||
    (d.storageThickness > 0 && d.storageVoids <= 0 && 'storage') ||
    (d.openHead > 0 && d.openHead <= d.closeHead && 'drain') ||
    (d.kind === LidKind.Swale && roughness * slope * d.bermHeight <= 0 && 'surface')
  );
}

function settleDesign(load: Loader, d: LidDesign, draft: Draft): void {
  const [id, { kind }] = [load.lidDesigns.nameOf(d), d];
  const [matThickness = 0, matVoids = 0, matRoughness = 0] = draft.mat;
  const needed = [
    d.soilThickness,
    d.soilThickness,
    d.soilThickness * matThickness,
    d.storageThickness,
    d.pavementThickness,
  ][kind];
  const part = faultyPart(d, draft);
  if (!draft.hasKind) load.fail(183, id);
  else if (needed === 0) load.fail(184, id);
  else if (part) load.fail(185, `${id} in its ${part} layer`);
  const manning = (roughness: number): number =>
    roughness > 0 ? (1.49 / roughness) * Math.sqrt(draft.slope) : 0;
  d.surfaceFactor = manning(draft.roughness);
  d.spillsAtOnce =
    kind === LidKind.Barrel || kind === LidKind.Swale || (kind !== LidKind.Roof && d.surfaceFactor === 0);
  if (d.storageThickness === 0) withFields(d, { storageVoids: 1, drainOffset: 0 });
  if (kind === LidKind.Barrel) withFields(d, { storageVoids: 1, seepageRate: 0 });
  if (kind === LidKind.GreenRoof)
    withFields(d, {
      storageThickness: matThickness,
      storageVoids: matVoids,
      seepageRate: 0,
      matFactor: manning(matRoughness),
    });
  d.isCovered &&= kind === LidKind.Barrel;
  d.isPervious = d.storageThickness === 0 || d.seepageRate > 0;
}

/** Until now a unit's `moisture` has held its initial saturation. */
function startUnit(load: Loader, land: Subcatchment, lid: LidUnit): void {
  const [d, saturation, { suction, conductivity, maxDeficit }] = [lid.design, lid.moisture, land.soil];
  if (d.soilThickness > 0)
    lid.soil = greenAmptSoil(d.suction, d.conductivity, (d.porosity - d.wiltingPoint) * (1 - saturation));
  if (d.kind === LidKind.Swale) lid.soil = greenAmptSoil(suction, conductivity, maxDeficit) ?? lid.soil;
  if (d.kind === LidKind.Swale && lid.width <= 0) load.fail(185, `${load.lidDesigns.nameOf(d)} in its width`);
  withFields(lid, {
    moisture: d.soilThickness > 0 ? d.wiltingPoint + saturation * (d.porosity - d.wiltingPoint) : 0,
    storageDepth: saturation * d.storageThickness,
    startsWet: saturation > 0,
    dryTime: load.settings.dryDays * SECONDS_PER_DAY,
    nextRegenerationDay: d.regenerationDays,
    returnsToPervious: lid.returnsToPervious && land.imperviousFraction < 0.999,
  });
  lid.water = lid.initialWater = lid.moisture * d.soilThickness + lid.storageDepth * d.storageVoids;
  if (!lid.drainNode && !lid.drainSubcatchment)
    withFields(lid, { drainNode: land.outletNode, drainSubcatchment: land.outletSubcatchment });
}

/** Returns what is left to do once every line is known to be sound. */
export function loadLids(load: Loader): () => void {
  const { length } = load.units;
  const draftOf = oncePer<LidDesign, Draft>(() => ({ hasKind: false, roughness: 0, slope: 0, mat: [] }));
  load.each('LID_CONTROLS', (line) => {
    const design = load.lidDesigns.obtain(line.text(0), () =>
      withFields(new LidDesign(), { surfaceVoids: 1, removals: load.perPollutant() }),
    );
    if (!matchKeyword(line.text(1), Object.keys(LID_KINDS))) {
      readLayer(load, line, design, draftOf(design));
      return;
    }
    design.kind = line.choice(1, LID_KINDS);
    draftOf(design).hasKind = true;
  });
  load.each('LID_USAGE', (line) => {
    const [land, design] = [
      line.named('subcatchment', load.subcatchments),
      line.named('lid', load.lidDesigns),
    ];
    const count = Math.trunc(line.number('count', atLeastZero));
    if (count === 0) return;
    const drainSubcatchment = (line.has('drain_to') && load.subcatchments.get(line.text('drain_to'))) || null;
    const unit = withFields(new LidUnit(design), {
      id: load.lidUnits.length,
      count,
      drainSubcatchment,
      area: line.number('area', atLeastZero) / (length * length),
      width: line.number('width', atLeastZero) / length,
      moisture: line.number('initial_saturation_pct', upTo(100)) / 100,
      fromImpervious: line.number('from_impervious_pct', upTo(100)) / 100,
      fromPervious: line.optional('from_pervious_pct', upTo(100)) / 100,
      returnsToPervious: line.number('to_pervious', atLeastZero) > 0,
      isLogged: line.gives('report_file'),
      drainNode: drainSubcatchment ? null : line.namedOrNull('drain_to', load.nodes),
    });
    // EPA SWMM lists a subcatchment's units last first.
    land.lids.unshift(unit);
    load.lidUnits.push({ unit, land, file: unit.isLogged ? line.text('report_file') : null });
  });
  return () => {
    for (const design of load.lidDesigns.all) settleDesign(load, design, draftOf(design));
    for (const land of load.subcatchments.all) {
      const { lids, area } = land;
      const covered = sumOf(lids, (lid) => lid.area * lid.count);
      for (const lid of lids) startUnit(load, land, lid);
      if (covered > 1.001 * area) load.fail(187, load.subcatchments.nameOf(land));
      if (
        Math.max(
          sumOf(lids, (lid) => lid.fromImpervious),
          sumOf(lids, (lid) => lid.fromPervious),
        ) > 1.001
      )
        load.fail(188, load.subcatchments.nameOf(land));
      land.lidArea = covered > 0.999 * area ? area : covered;
    }
  };
}
