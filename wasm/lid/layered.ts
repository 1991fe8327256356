import { LidKind, LidUnit } from '../model/lid';
import { least, most } from '../numerics/basics';
import { twoThirdsPower } from '../numerics/powers';
import { units } from '../run';
import {
  drainFlow,
  evaporate,
  limitStorage,
  passThrough,
  pavementPermeability,
  pavementPores,
  seepage,
  soilPercolation,
  soilRoom,
  surfaceOutflow,
} from './fluxes';

// How the layers of each kind of LID unit limit one another in a step (Reference Manual III, 6.2). `room` is the most
// that the ground beneath can take.

// @inline
function isStorageFull(lid: LidUnit): bool {
  return lid.storageDepth >= lid.design.storageThickness;
}

// @inline
function isSoilFull(lid: LidUnit): bool {
  return lid.design.soilThickness > 0 && lid.moisture >= lid.design.porosity;
}

/** A bio-retention cell, a rain garden or a green roof. */
export function balanceSoilCell(lid: LidUnit, room: f64, step: f64): void {
  const d = lid.design;
  const isRoof = d.kind === LidKind.GreenRoof;
  evaporate(lid, 1, step);
  if (isSoilFull(lid)) lid.storageEvaporation = 0;
  lid.soilPercolation = soilPercolation(lid, step);
  lid.exfiltration = seepage(lid, room);
  if (!isRoof) lid.drain = drainFlow(lid);
  else
    lid.drain =
      d.matFactor > 0
        ? (d.matFactor * lid.storageDepth * twoThirdsPower(lid.storageDepth) * lid.width * d.storageVoids) /
          lid.area
        : lid.soilPercolation;

  if (d.storageThickness === 0)
    lid.soilPercolation = lid.exfiltration = least(lid.soilPercolation, lid.exfiltration);
  else if (isSoilFull(lid) && isStorageFull(lid))
    lid.soilPercolation = passThrough(lid, least(lid.soilPercolation, lid.exfiltration + lid.drain));
  else lid.soilPercolation = least(lid.soilPercolation, limitStorage(lid, lid.soilPercolation, step));
  const isWaterlogged = d.storageThickness > 0 && isSoilFull(lid) && isStorageFull(lid);
  lid.surfaceInfiltration = least(
    lid.surfaceInfiltration,
    soilRoom(lid, step) + (isWaterlogged ? 0 : lid.soilEvaporation),
  );
  lid.surfaceOutflow = surfaceOutflow(lid, step);
}

export function balanceTrench(lid: LidUnit, room: f64, step: f64): void {
  evaporate(lid, 1, step);
  if (lid.surfaceDepth > 0) lid.storageEvaporation = 0;
  const supply = lid.inflow + (lid.surfaceDepth * lid.design.surfaceVoids) / step;
  lid.exfiltration = seepage(lid, room);
  lid.drain = drainFlow(lid);
  lid.surfaceInfiltration = least(supply, limitStorage(lid, supply, step));
  lid.surfaceOutflow = surfaceOutflow(lid, step);
}

export function balancePavement(lid: LidUnit, room: f64, step: f64): void {
  const d = lid.design;
  const hasSoil = d.soilThickness > 0;
  const isFull = lid.pavementDepth >= d.pavementThickness;
  evaporate(lid, 1 - d.pavementImpervious, step);
  if (isFull || isSoilFull(lid)) lid.storageEvaporation = 0;
  const permeability = pavementPermeability(lid) * (1 - d.pavementImpervious);
  const entering = least(lid.inflow + (lid.surfaceDepth * d.surfaceVoids) / step, permeability);
  let passing = least(
    permeability,
    most((lid.pavementDepth * pavementPores(d)) / step + entering - lid.pavementEvaporation, 0),
  );
  let below = hasSoil ? soilPercolation(lid, step) : passing;
  let space = ((d.pavementThickness - lid.pavementDepth) * pavementPores(d)) / step + lid.pavementEvaporation;
  lid.exfiltration = seepage(lid, room);
  lid.drain = drainFlow(lid);
  const outlets = lid.exfiltration + lid.drain;

  if (isStorageFull(lid) && isFull && (!hasSoil || isSoilFull(lid))) {
    passing = below = passThrough(lid, below < outlets ? below : least(outlets, passing));
    space = 0;
  } else if (isStorageFull(lid) && isSoilFull(lid)) {
    below = passThrough(lid, least(below, outlets));
    passing = least(passing, below);
  } else if (isFull && isSoilFull(lid)) {
    passing = below = least(passing, below);
    lid.exfiltration = least(lid.exfiltration, (lid.storageDepth * d.storageVoids) / step + below);
    space = 0;
  } else {
    const intake = most(limitStorage(lid, below, step), 0);
    lid.soilPercolation = below = least(below, intake);
    passing = least(passing, hasSoil ? soilRoom(lid, step) : intake);
  }
  lid.pavementPercolation = passing;
  lid.soilPercolation = hasSoil ? below : 0;
  lid.surfaceInfiltration = least(entering, passing + space);
  lid.surfaceOutflow = surfaceOutflow(lid, step);
}

export function balanceBarrel(lid: LidUnit, step: f64): void {
  const d = lid.design;
  if (lid.dryTime >= d.drainDelay)
    lid.drain = least(drainFlow(lid), most(lid.storageDepth - d.drainOffset, 0) / step);
  lid.surfaceInfiltration = least(lid.inflow, (d.storageThickness - lid.storageDepth) / step + lid.drain);
}

/** A disconnected roof, whose downspouts take up to the drain coefficient. */
export function balanceRoof(lid: LidUnit, step: f64): void {
  evaporate(lid, 0, step);
  const outflow = surfaceOutflow(lid, step);
  lid.surfaceInfiltration = 0;
  lid.drain = least(lid.design.drainCoefficient / units.rainRate, outflow);
  lid.surfaceOutflow = outflow - lid.drain;
}
