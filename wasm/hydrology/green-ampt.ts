import { InfiltrationMethod, Soil } from '../model/land';
import { least, most, NOTHING } from '../numerics/basics';
import { climate } from '../run';

// Green-Ampt infiltration, with Mein and Larson's two stages (Reference Manual I, 4.4).

/** The depth that has gone in after `time` more under a saturated surface. `draw` is suction times deficit. */
function saturatedDepth(depth: f64, draw: f64, conductivity: f64, time: f64): f64 {
  const floor = depth + conductivity * time;
  if (draw === 0) return floor;
  if (time < 10 && depth > 0.01 * draw) return depth + conductivity * (1 + draw / depth) * time;
  const start = draw * Math.log(depth + draw);
  let guess = depth;
  let logarithm = start;
  for (let trial = 0; trial < 20; trial++) {
    const correction = (guess - floor - logarithm + start) / (1 - draw / (guess + draw));
    if (abs(correction) < 0.00001) return most(guess, floor);
    guess -= correction;
    logarithm = draw * Math.log(guess + draw);
  }
  return floor;
}

/** The upper zone drains between storms; after long enough, the next rain is a new event. */
function dryOut(soil: Soil, zone: f64, step: f64): void {
  if (soil.zoneWater <= 0) return;
  const drained = (zone / 90000) * climate.recoveryFactor * soil.maxDeficit * zone * step;
  soil.infiltrated -= drained;
  soil.zoneWater = most(soil.zoneWater - drained, 0);
  if (soil.zoneWater === 0 || soil.time <= 0) beginEvent(soil, zone);
}

function beginEvent(soil: Soil, zone: f64): void {
  soil.deficit = soil.maxDeficit - soil.zoneWater / zone;
  soil.infiltrated = 0;
}

export function greenAmpt(soil: Soil, inflow: f64, depth: f64, step: f64, factor: f64): f64 {
  const conductivity = soil.conductivity * factor;
  const zone = soil.zoneDepth * sqrt(factor);
  const supply = inflow + depth / step;
  soil.time -= step;
  if (supply < NOTHING) {
    if (!soil.isSaturated) dryOut(soil, zone, step);
    return 0;
  }
  const isLight = !soil.isSaturated && supply <= conductivity;
  let gain = supply * step;
  if (!isLight) {
    const draw = (soil.suction + depth) * soil.deficit;
    const saturatesAt = (conductivity * draw) / (supply - conductivity);
    soil.time = 5400 / zone / climate.recoveryFactor;
    if (soil.isSaturated || soil.infiltrated > saturatesAt) {
      const potential = saturatedDepth(soil.infiltrated, draw, conductivity, step) - soil.infiltrated;
      soil.isSaturated = potential <= gain;
      gain = least(gain, potential);
    } else if (soil.infiltrated + gain >= saturatesAt) {
      const left = most(step - (saturatesAt - soil.infiltrated) / supply, 0);
      gain =
        least(saturatedDepth(saturatesAt, draw, conductivity, left), saturatesAt + supply * left) -
        soil.infiltrated;
      soil.isSaturated = true;
    }
  }
  soil.infiltrated += gain;
  soil.zoneWater = least(soil.zoneWater + gain, soil.maxDeficit * zone);
  if (isLight && soil.method === InfiltrationMethod.GreenAmpt && soil.time <= 0) beginEvent(soil, zone);
  return gain / step;
}
