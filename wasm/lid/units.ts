import { clock, dateAt } from '../clock';
import { greenAmpt } from '../hydrology/green-ampt';
import { infiltrationRate } from '../hydrology/infiltration';
import { budget, roomBelow } from '../hydrology/subcatchment';
import { Subcatchment } from '../model/land';
import { LidKind, LidUnit } from '../model/lid';
import { Notice } from '../model/project';
import { HUGE, most, NOTICEABLE_RUNOFF, within } from '../numerics/basics';
import { notify, project } from '../run';
import { pavementPores } from './fluxes';
import { balanceBarrel, balancePavement, balanceRoof, balanceSoilCell, balanceTrench } from './layered';
import { runSwale } from './swale';

// The LID units of one subcatchment for one runoff step (Reference Manual III, 6.3).
/** 0.001 inches an hour. */
const LEAST_RATE: f64 = 2.3e-8;

/** What the native soil takes, for units that have no soil of their own. */
function nativeInfiltration(land: Subcatchment, step: f64): f64 {
  if (land.area > land.lidArea && land.imperviousFraction < 1)
    return budget.infiltration / (land.area - land.lidArea) / step;
  let ponded = 0.0;
  for (let at = 0; at < land.lids.length; at++) {
    const lid = land.lids[at];
    ponded += lid.surfaceDepth * lid.design.surfaceVoids * lid.area * lid.count;
  }
  return infiltrationRate(
    land.soil,
    land.precipitation,
    land.runon,
    ponded / land.lidArea,
    step,
    budget.infiltrationFactor,
  );
}

/** One explicit step of every layer. The water held is that before it. */
function moveLayers(lid: LidUnit, step: f64): void {
  const d = lid.design;
  const isBare = d.kind === LidKind.Barrel || d.kind === LidKind.Roof;
  const hasSoil = d.soilThickness > 0 && !isBare && d.kind !== LidKind.Trench;
  const isPaved = d.kind === LidKind.Pavement;
  const surfaceVoids = isBare ? 1 : d.surfaceVoids;
  lid.water =
    (d.kind === LidKind.Barrel ? 0 : lid.surfaceDepth * surfaceVoids) +
    lid.pavementDepth * pavementPores(d) +
    (hasSoil ? lid.moisture * d.soilThickness : 0);
  if (d.kind !== LidKind.Roof) lid.water += lid.storageDepth * d.storageVoids;

  const surfaceGain =
    lid.inflow -
    lid.surfaceEvaporation -
    lid.surfaceInfiltration -
    lid.surfaceOutflow -
    (d.kind === LidKind.Roof ? lid.drain : 0);
  lid.surfaceDepth = most(lid.surfaceDepth + (surfaceGain / (isPaved ? 1 : surfaceVoids)) * step, 0);
  let descending = lid.surfaceInfiltration;
  if (isPaved) {
    lid.pavementDepth = within(
      lid.pavementDepth +
        ((descending - lid.pavementEvaporation - lid.pavementPercolation) / pavementPores(d)) * step,
      0,
      d.pavementThickness,
    );
    descending = lid.pavementPercolation;
  }
  if (hasSoil) {
    lid.moisture = within(
      lid.moisture + ((descending - lid.soilEvaporation - lid.soilPercolation) / d.soilThickness) * step,
      d.wiltingPoint,
      d.porosity,
    );
    descending = lid.soilPercolation;
  }
  if (d.kind === LidKind.Roof || (d.storageThickness === 0 && !isPaved)) return;
  const depth =
    lid.storageDepth +
    ((descending - lid.storageEvaporation - lid.exfiltration - lid.drain) / d.storageVoids) * step;
  lid.storageDepth = within(depth, 0, d.storageThickness > 0 ? d.storageThickness : HUGE);
}

function runUnit(lid: LidUnit, native: f64, room: f64, step: f64): void {
  const d = lid.design;
  const soil = lid.soil;
  lid.pavementPercolation = lid.soilPercolation = lid.exfiltration = lid.surfaceOutflow = lid.drain = 0;
  lid.surfaceEvaporation = lid.pavementEvaporation = lid.soilEvaporation = lid.storageEvaporation = 0;
  if (d.kind === LidKind.Pavement) lid.surfaceInfiltration = 0;
  else
    lid.surfaceInfiltration = soil
      ? greenAmpt(soil, lid.inflow, lid.surfaceDepth, step, budget.infiltrationFactor)
      : native;
  switch (d.kind) {
    case LidKind.Swale:
      runSwale(lid, step);
      break;
    case LidKind.Trench:
      balanceTrench(lid, room, step);
      break;
    case LidKind.Pavement:
      balancePavement(lid, room, step);
      break;
    case LidKind.Barrel:
      balanceBarrel(lid, step);
      break;
    case LidKind.Roof:
      balanceRoof(lid, step);
      break;
    default:
      balanceSoilCell(lid, room, step);
  }
  if (d.kind !== LidKind.Swale) moveLayers(lid, step);
  if ((d.spillsAtOnce || lid.width === 0) && lid.surfaceDepth > d.bermHeight) {
    lid.surfaceOutflow += ((lid.surfaceDepth - d.bermHeight) * d.surfaceVoids) / step;
    lid.surfaceDepth = d.bermHeight;
  }
}

/** Returns the unit's evaporation rate. */
function recordUnit(land: Subcatchment, lid: LidUnit, step: f64): f64 {
  const evaporation =
    lid.surfaceEvaporation + lid.pavementEvaporation + lid.soilEvaporation + lid.storageEvaporation;
  lid.treated += lid.inflow * step;
  lid.totalInflow += lid.inflow * step;
  lid.totalEvaporation += evaporation * step;
  lid.totalInfiltration += lid.exfiltration * step;
  lid.totalOutflow += lid.surfaceOutflow * step;
  lid.totalDrained += lid.drain * step;
  lid.dryTime = land.precipitation > NOTICEABLE_RUNOFF ? 0 : lid.dryTime + step;
  const isWet =
    most(most(lid.inflow, lid.surfaceOutflow), most(most(lid.drain, lid.exfiltration), evaporation)) >=
    LEAST_RATE;
  if (isWet) budget.hasWetLid = true;
  if (lid.isLogged)
    notify(isWet ? Notice.WetLid : Notice.DryLid, lid.id, dateAt(clock.runoff), clock.runoff / 1000);
  return evaporation;
}

export function runLidUnits(land: Subcatchment, step: f64): void {
  const openArea = land.area - land.lidArea;
  const native = nativeInfiltration(land, step);
  const impervious =
    (land.bare.runoff * land.bare.fraction + land.paved.runoff * land.paved.fraction) *
    land.bare.toOutlet *
    openArea;
  const pervious = land.pervious.runoff * land.pervious.fraction * land.pervious.toOutlet * openArea;
  land.lidReturn = 0;
  for (let at = 0; at < land.lids.length; at++) {
    const lid = land.lids[at];
    const d = lid.design;
    const area = lid.area * lid.count;
    if (area <= 0) continue;
    const captured = impervious * lid.fromImpervious + pervious * lid.fromPervious;
    lid.inflow = captured / area + (d.isCovered ? 0 : land.precipitation) + (openArea === 0 ? land.runon : 0);
    runUnit(lid, native, roomBelow(land) / step, step);
    const evaporated = recordUnit(land, lid, step) * area * step;

    const returns = lid.returnsToPervious && openArea > 0;
    const drainReturns =
      returns && lid.drainNode === land.outletNode && lid.drainSubcatchment === land.outletSubcatchment;
    if (returns) land.lidReturn += lid.surfaceOutflow * area;
    else budget.lidOutflow += lid.surfaceOutflow * area * step;
    if (drainReturns) land.lidReturn += lid.drain * area;
    else lid.drainFlow = lid.drain * area;
    land.drainFlow += lid.drainFlow;
    if (lid.drainNode) project.runoff.drains += lid.drainFlow * step;
    budget.lidInflow += captured * step;
    budget.lidInfiltration += lid.exfiltration * area * step;
    budget.evaporation += evaporated;
    if (d.isPervious) budget.perviousEvaporation += evaporated;
  }
  budget.lidDrainage = land.drainFlow * step;
}
