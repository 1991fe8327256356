import { clock, DAY } from '../clock';
import { budget } from '../hydrology/subcatchment';
import { LidDesign, LidKind, LidUnit } from '../model/lid';
import { least, most, NOTHING, within } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { twoThirdsPower } from '../numerics/powers';
import { units } from '../run';

// The rates at which water leaves each layer of an LID unit, before the layers limit one another
// (Reference Manual III, 6.2).

/** From the top down; nothing below the surface dries while water is going in. */
export function evaporate(lid: LidUnit, exposed: f64, step: f64): void {
  const d = lid.design;
  lid.surfaceEvaporation = within(
    budget.evaporationRate,
    0,
    most((lid.surfaceDepth * (d.kind === LidKind.Roof ? 1 : d.surfaceVoids)) / step, 0),
  );
  if (lid.surfaceInfiltration > 0) return;
  let left = most(budget.evaporationRate - lid.surfaceEvaporation, 0) * exposed;
  lid.pavementEvaporation = least(left, (lid.pavementDepth * pavementPores(d)) / step);
  left = most(left - lid.pavementEvaporation, 0);
  if (d.kind !== LidKind.Trench)
    lid.soilEvaporation = least(left, ((lid.moisture - d.wiltingPoint) * d.soilThickness) / step);
  lid.storageEvaporation = least(
    most(left - lid.soilEvaporation, 0),
    (lid.storageDepth * d.storageVoids) / step,
  );
}

export function pavementPores(d: LidDesign): f64 {
  return d.pavementVoids * (1 - d.pavementImpervious);
}

export function surfaceOutflow(lid: LidUnit, step: f64): f64 {
  const excess = lid.surfaceDepth - lid.design.bermHeight;
  return excess <= 0
    ? 0
    : least(
        (lid.design.surfaceFactor * excess * twoThirdsPower(excess) * lid.width) / lid.area,
        excess / step,
      );
}

export function soilPercolation(lid: LidUnit, step: f64): f64 {
  const d = lid.design;
  if (lid.moisture <= d.fieldCapacity) return 0;
  const free = ((lid.moisture - d.fieldCapacity) * d.soilThickness) / step - lid.soilEvaporation;
  return most(least(d.conductivity * Math.exp((lid.moisture - d.porosity) * d.conductivitySlope), free), 0);
}

/** It clogs in proportion to the water treated, and is cleaned at intervals. */
export function pavementPermeability(lid: LidUnit): f64 {
  const d = lid.design;
  if (d.pavementClogging <= 0) return d.permeability;
  if (d.regenerationDays > 0 && clock.oldRunoff / 1000 / DAY >= lid.nextRegenerationDay) {
    lid.treated *= 1 - d.regeneration;
    lid.nextRegenerationDay += d.regenerationDays;
  }
  return d.permeability * (1 - least(lid.treated / d.pavementClogging, 1));
}

export function seepage(lid: LidUnit, room: f64): f64 {
  const d = lid.design;
  return least(
    d.seepageRate * (d.storageClogging > 0 ? 1 - least(lid.totalInflow / d.storageClogging, 1) : 1),
    room,
  );
}

/** The head reaches up through each layer that is full. */
function headOnDrain(lid: LidUnit): f64 {
  const d = lid.design;
  let head = lid.storageDepth;
  if (head < d.storageThickness || d.kind === LidKind.Barrel) return head;
  if (d.soilThickness > 0) {
    if (d.kind === LidKind.Trench) return head;
    head += (most(lid.moisture - d.fieldCapacity, 0) / (d.porosity - d.fieldCapacity)) * d.soilThickness;
    if (lid.moisture < d.porosity) return head;
  } else if (d.pavementThickness <= 0) return head;
  return head + lid.pavementDepth + (lid.pavementDepth >= d.pavementThickness ? lid.surfaceDepth : 0);
}

export function drainFlow(lid: LidUnit): f64 {
  const d = lid.design;
  const head = headOnDrain(lid);
  if (
    d.drainCoefficient <= 0 ||
    head <= (lid.oldDrainFlow > 0 ? d.closeHead : d.openHead) ||
    head - d.drainOffset <= NOTHING
  )
    return 0;
  const above = (head - d.drainOffset) * units.rainDepth;
  const curve = d.drainCurve;
  return (
    (d.drainCoefficient * Math.pow(above, d.drainExponent) * (curve ? valueAt(curve, above) : 1)) /
    units.rainRate
  );
}

/** Holds exfiltration and the drain to what the storage layer has, and returns the most that it can take in. */
export function limitStorage(lid: LidUnit, inflow: f64, step: f64): f64 {
  const d = lid.design;
  const perDepth = d.storageVoids / step;
  lid.exfiltration = most(
    least(lid.exfiltration, inflow - lid.storageEvaporation + lid.storageDepth * perDepth),
    0,
  );
  const above =
    most(lid.storageDepth - d.drainOffset, 0) * perDepth +
    (lid.storageDepth >= d.storageThickness ? inflow : 0);
  lid.drain = least(lid.drain, most(above - lid.exfiltration - lid.storageEvaporation, 0));
  return (
    (d.storageThickness - lid.storageDepth) * perDepth + lid.exfiltration + lid.drain + lid.storageEvaporation
  );
}

/** Through layers that are full, one flow passes; the ground takes its part before the drain. */
export function passThrough(lid: LidUnit, flow: f64): f64 {
  lid.exfiltration = least(lid.exfiltration, flow);
  lid.drain = flow - lid.exfiltration;
  return flow;
}

export function soilRoom(lid: LidUnit, step: f64): f64 {
  return ((lid.design.porosity - lid.moisture) * lid.design.soilThickness) / step + lid.soilPercolation;
}
