import { budget } from '../hydrology/subcatchment';
import { LidUnit } from '../model/lid';
import { least, most, NOTHING } from '../numerics/basics';
import { twoThirdsPower } from '../numerics/powers';

// A vegetated swale, as a trapezoidal channel (Reference Manual III, 6.2).
const NARROWEST: f64 = 0.5;

/** Sets its rates at a depth, and returns how fast that depth rises. */
function riseAt(lid: LidUnit, trialDepth: f64, step: f64): f64 {
  const d = lid.design;
  const depth = least(trialDepth, d.bermHeight);
  const top = most(lid.width, NARROWEST);
  const bottom = most(top - 2 * d.sideSlope * d.bermHeight, NARROWEST);
  const slope = (top - bottom) / (2 * d.bermHeight);
  // As a fraction of the unit's area.
  const surface = (bottom + 2 * slope * depth) / top;
  const section = depth * (bottom + slope * depth) * d.surfaceVoids;
  lid.water = section / top;
  lid.surfaceEvaporation = least(budget.evaporationRate * surface, lid.water / step);
  lid.exfiltration = lid.surfaceInfiltration * surface;
  lid.surfaceOutflow =
    depth > NOTHING && section >= NOTHING
      ? (d.surfaceFactor *
          section *
          twoThirdsPower(section / (bottom + 2 * depth * sqrt(1 + slope * slope)))) /
        lid.area
      : 0;
  const gain = lid.inflow - lid.surfaceEvaporation - lid.exfiltration - lid.surfaceOutflow;
  if (depth < d.bermHeight || gain <= 0) return gain / surface;
  lid.surfaceOutflow += gain;
  return 0;
}

/** By the trapezoidal rule, to a millimetre. */
export function runSwale(lid: LidUnit, step: f64): void {
  const start = lid.surfaceDepth;
  let rise = 0.0;
  for (let trial = 0; trial < 19; trial++) {
    const guess = lid.surfaceDepth;
    rise = riseAt(lid, guess, step);
    lid.surfaceDepth = most(start + 0.5 * (lid.surfaceRise + rise) * step, 0);
    if (abs(lid.surfaceDepth - guess) <= 0.00328) break;
  }
  lid.surfaceRise = rise;
}
