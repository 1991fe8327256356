import { clock, dateAt, monthOf } from '../clock';
import { runLidUnits } from '../lid/units';
import { Subarea, Subcatchment } from '../model/land';
import { least, most } from '../numerics/basics';
import { climate, project, settings, units } from '../run';
import { runAquifer } from './groundwater';
import { infiltrationRate } from './infiltration';
import { drainSubarea } from './overland';
import { meltOn, snowDepthOf } from './snow';

// The water budget of one subcatchment for one runoff step (Reference Manual I, 3).

/** Cubic feet in this step, for the subcatchment at hand. */
class Budget {
  /** `inflow` counts what was already ponded. */
  inflow: f64 = 0;
  evaporation: f64 = 0;
  perviousEvaporation: f64 = 0;
  infiltration: f64 = 0;
  outflow: f64 = 0;
  lidInflow: f64 = 0;
  lidInfiltration: f64 = 0;
  lidOutflow: f64 = 0;
  lidDrainage: f64 = 0;
  evaporationRate: f64 = 0;
  infiltrationFactor: f64 = 0;
  hasWetLid: bool = false;
}

export const budget = new Budget();

export function meanDepth(land: Subcatchment): f64 {
  return (
    land.bare.depth * land.bare.fraction +
    land.paved.depth * land.paved.fraction +
    land.pervious.depth * land.pervious.fraction
  );
}

/** Spread over the land outside its LID units, or over those if they cover it all. */
export function addRunon(land: Subcatchment, flow: f64): void {
  if (land.area > 0) land.runon += flow / (land.area > land.lidArea ? land.area - land.lidArea : land.area);
}

function monthly(factors: StaticArray<f64>, otherwise: f64): f64 {
  return factors.length ? factors[monthOf(dateAt(clock.oldRunoff))] : otherwise;
}

/** What the subareas and the LID units sent to each other in the last step. */
function exchangeInside(land: Subcatchment): void {
  const bare = land.bare;
  const paved = land.paved;
  const pervious = land.pervious;
  bare.inflow = paved.inflow = pervious.inflow = land.runon;
  if (pervious.fraction <= 0) return;
  pervious.inflow +=
    ((bare.runoff * bare.fraction + paved.runoff * paved.fraction) * (1 - bare.toOutlet)) / pervious.fraction;
  if (paved.fraction > 0)
    paved.inflow += (pervious.runoff * (1 - pervious.toOutlet) * pervious.fraction) / paved.fraction;
  if (land.area > land.lidArea)
    pervious.inflow += land.lidReturn / (pervious.fraction * (land.area - land.lidArea));
}

/** Returns the subarea's runoff in cubic feet a second. */
function runSubarea(land: Subcatchment, subarea: Subarea, precipitation: f64, step: f64): f64 {
  const area = (land.area - land.lidArea) * subarea.fraction;
  if (area === 0) return 0;
  const isPervious = subarea === land.pervious;
  const evaporation = least(subarea.depth / step, budget.evaporationRate);
  let infiltration = 0.0;
  if (isPervious) {
    infiltration = infiltrationRate(
      land.soil,
      precipitation,
      subarea.inflow,
      subarea.depth,
      step,
      budget.infiltrationFactor,
    );
    infiltration = least(infiltration, roomBelow(land) / step);
  }
  subarea.inflow += precipitation;
  const storageFactor = isPervious ? monthly(land.storageFactors, 1) : 1;
  drainSubarea(
    subarea,
    evaporation + infiltration,
    step,
    storageFactor < 0 ? 1 : storageFactor,
    isPervious ? monthly(land.roughnessFactors, 1) : 1,
  );
  budget.inflow += precipitation * area * step;
  budget.evaporation += evaporation * area * step;
  budget.infiltration += infiltration * area * step;
  budget.outflow += subarea.toOutlet * subarea.runoff * area * step;
  if (isPervious) budget.perviousEvaporation = budget.evaporation;
  return subarea.runoff * area;
}

/** The depth of water that the ground can still take. */
export function roomBelow(land: Subcatchment): f64 {
  const aquifer = land.aquifer;
  return aquifer && settings.hasGroundwater ? aquifer.room : Infinity;
}

export function isSnowing(): bool {
  return settings.melts && climate.temperature <= climate.snowTemperature;
}

export function precipitationOn(land: Subcatchment): f64 {
  return (land.gauge.intensity * (isSnowing() ? land.snowCatch : 1)) / units.rainRate;
}

/** Returns the runoff of its subareas, as a rate over its whole area. */
export function runSubcatchment(land: Subcatchment, step: f64): f64 {
  const openArea = land.area - land.lidArea;
  memory.fill(changetype<usize>(budget), 0, offsetof<Budget>());
  land.precipitation = precipitationOn(land);
  budget.inflow = (land.runon * step + meanDepth(land)) * openArea;
  budget.evaporationRate = climate.evaporatesOnlyWhenDry && land.precipitation > 0 ? 0 : climate.evaporation;
  budget.infiltrationFactor = monthly(land.infiltrationFactors, climate.conductivityFactor);
  exchangeInside(land);

  let onImpervious = land.precipitation;
  let onPervious = land.precipitation;
  const pack = land.snowpack;
  if (pack && settings.melts) {
    const onPlowable = meltOn(pack.plowable, null, land.precipitation, step);
    const onRest = meltOn(pack.impervious, climate.imperviousDepletion, land.precipitation, step);
    if (land.imperviousFraction > 0)
      onImpervious =
        (onPlowable * pack.plowable.fraction + onRest * pack.impervious.fraction) / land.imperviousFraction;
    onPervious = meltOn(pack.pervious, climate.perviousDepletion, land.precipitation, step);
    land.snowDepth = snowDepthOf(pack, false);
  }
  const impervious =
    runSubarea(land, land.bare, onImpervious, step) + runSubarea(land, land.paved, onImpervious, step);
  const pervious = runSubarea(land, land.pervious, onPervious, step);
  if (land.lidArea > 0) runLidUnits(land, step);
  const infiltration = budget.infiltration + budget.lidInfiltration;
  const aquifer = land.aquifer;
  if (aquifer && settings.hasGroundwater)
    runAquifer(land, aquifer, budget.perviousEvaporation, infiltration, step);

  const outflow = budget.outflow - budget.lidInflow + budget.lidOutflow;
  const precipitation = land.precipitation * step * land.area;
  land.evaporation = budget.evaporation / step / land.area;
  land.infiltration = infiltration / step / land.area;
  land.runoff = outflow / step;
  land.totalPrecipitation += precipitation;
  land.totalRunon += land.runon * step * (openArea > 0 ? openArea : land.area);
  land.totalEvaporation += budget.evaporation;
  land.totalInfiltration += infiltration;
  land.totalImperviousRunoff += impervious * step;
  land.totalPerviousRunoff += pervious * step;
  land.totalRunoff += outflow + budget.lidDrainage;
  land.maxRunoff = most(land.maxRunoff, land.runoff + budget.lidDrainage / step);
  const balance = project.runoff;
  balance.precipitation += precipitation;
  balance.evaporation += budget.evaporation;
  balance.infiltration += infiltration;
  if (leavesTheLand(land)) balance.runoff += outflow;
  return (impervious + pervious) / land.area;
}

export function leavesTheLand(land: Subcatchment): bool {
  return land.outletNode !== null || land.outletSubcatchment === land;
}
