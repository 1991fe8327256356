import { budget, leavesTheLand, meanDepth } from '../hydrology/subcatchment';
import { Subcatchment } from '../model/land';
import { BuildupKind, Loading, WashoffKind } from '../model/quality';
import { least, LITRES_PER_CUBIC_FOOT, most, NOTICEABLE_RUNOFF } from '../numerics/basics';
import { project, units } from '../run';
import { buildUp, sweep } from './buildup';

// The quality of a subcatchment's runoff (Reference Manual III, 4). Masses are concentration × litres until
// `massFactor` turns them into the balance's units.

/** Mass per cubic foot of runoff. */
function washoffStrength(l: Loading, buildup: f64, runoff: f64, area: f64): f64 {
  if (l.washoff === WashoffKind.None || (l.buildup !== BuildupKind.None && buildup === 0)) return 0;
  if (l.washoff === WashoffKind.Exponential)
    return (l.coefficient * Math.pow(runoff * units.rainRate, l.exponent) * buildup) / (runoff * area);
  return l.washoff === WashoffKind.Rating
    ? l.coefficient * units.flow * Math.pow(runoff * area * units.flow, l.exponent - 1)
    : l.coefficient;
}

function washedOff(land: Subcatchment, p: i32, runoff: f64): f64 {
  const pollutant = project.pollutants[p];
  let total = 0.0;
  for (let at = 0; at < land.covers.length; at++) {
    const cover = land.covers[at];
    if (cover.fraction <= 0) continue;
    const loading = cover.use.loadings[p];
    const held = cover.buildup[p];
    let load =
      washoffStrength(loading, held / pollutant.massFactor, runoff, cover.fraction * land.area) *
      budget.outflow *
      cover.fraction *
      pollutant.massFactor;
    // Without a buildup function the supply is endless, and the balance counts it as built up.
    if (loading.buildup === BuildupKind.None && held <= load) pollutant.surface.buildup += load;
    else load = least(load, held);
    cover.buildup[p] = most(held - load, 0);
    pollutant.surface.removal += loading.bmpRemoval * load;
    total += (1 - loading.bmpRemoval) * load;
  }
  return total / pollutant.massFactor;
}

/** Rain and runon mix with the ponded water. Returns what runs off. */
function fromPonding(land: Subcatchment, p: i32, step: f64): f64 {
  const pollutant = project.pollutants[p];
  const balance = pollutant.surface;
  const openArea = land.area - land.lidArea;
  if (openArea === 0) return land.quality[p] * step;
  if (budget.inflow === 0) {
    balance.final += land.pondedMass[p] * pollutant.massFactor;
    land.pondedMass[p] = 0;
    return 0;
  }
  const mass =
    land.pondedMass[p] +
    pollutant.inRain * LITRES_PER_CUBIC_FOOT * land.precipitation * openArea * step +
    land.quality[p] * step;
  const strength = mass / budget.inflow;
  const infiltrated = least(strength * budget.infiltration, mass);
  const outflow = least(strength * budget.outflow, mass - infiltrated);
  let removal = 0.0;
  for (let at = 0; at < land.covers.length; at++)
    removal += land.covers[at].fraction * land.covers[at].use.loadings[p].bmpRemoval;
  balance.infiltration += infiltrated * pollutant.massFactor;
  balance.removal += removal * outflow * pollutant.massFactor;
  land.pondedMass[p] = strength * meanDepth(land) * openArea;
  return (1 - removal) * outflow;
}

/** LID units leave the concentration as it is; they remove mass with the water that they keep, and at their drains. */
function discharge(land: Subcatchment, p: i32, load: f64, step: f64): void {
  const pollutant = project.pollutants[p];
  const balance = pollutant.surface;
  const arriving =
    budget.outflow +
    (land.precipitation + (land.area === land.lidArea ? land.runon : 0)) * land.lidArea * step;
  const leaving = land.runoff * step + budget.lidDrainage;
  const strength = arriving > 0 && leaving > NOTICEABLE_RUNOFF * land.area * step ? load / arriving : 0;
  const perCubicFoot = strength * pollutant.massFactor;
  if (land.lidArea > 0) balance.removal += most(perCubicFoot * (arriving - leaving), 0);
  if (leavesTheLand(land)) balance.runoff += perCubicFoot * land.runoff * step;
  land.loads[p] += perCubicFoot * leaving;
  land.quality[p] = strength / LITRES_PER_CUBIC_FOOT;
  for (let at = 0; at < land.lids.length; at++) {
    const lid = land.lids[at];
    if (lid.returnsToPervious) continue;
    const drained = perCubicFoot * lid.drainFlow * step;
    balance.removal += lid.design.removals[p] * drained;
    if (lid.drainNode || lid.drainSubcatchment === land)
      balance.runoff += (1 - lid.design.removals[p]) * drained;
  }
}

export function runSurfaceQuality(land: Subcatchment, runoff: f64, date: f64, step: f64): void {
  const pollutants = project.pollutants;
  const isWashing = runoff >= NOTICEABLE_RUNOFF;
  if (!isWashing) buildUp(land, step);
  if (land.precipitation <= NOTICEABLE_RUNOFF) sweep(land, date);
  for (let p = 0; p < pollutants.length; p++)
    pollutants[p].washoff = isWashing ? washedOff(land, p, runoff) : 0;
  for (let p = 0; p < pollutants.length; p++) {
    const pollutant = pollutants[p];
    const carried =
      pollutant.coPollutant < 0 ? 0 : pollutant.coFraction * pollutants[pollutant.coPollutant].washoff;
    const deposited = pollutant.inRain * LITRES_PER_CUBIC_FOOT * land.precipitation * step;
    pollutant.washoff += carried;
    pollutant.surface.buildup += carried * pollutant.massFactor;
    pollutant.surface.deposition += deposited * land.area * pollutant.massFactor;
    discharge(land, p, pollutant.washoff + fromPonding(land, p, step) + deposited * land.lidArea, step);
  }
}
