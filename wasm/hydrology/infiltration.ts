import { InfiltrationMethod, Soil } from '../model/land';
import { least, most, NOTHING, within } from '../numerics/basics';
import { climate } from '../run';
import { greenAmpt } from './green-ampt';
import { horton } from './horton';

/** Feet of ponded water, or of snow, that count as none: 0.05 inches. */
export const FILM: f64 = 0.004167;

/** The curve number method in increments (Reference Manual I, 4.5). */
function curveNumber(soil: Soil, rain: f64, depth: f64, step: f64): f64 {
  let rate = 0.0;
  if (rain > NOTHING) {
    if (soil.time >= 0.06 / soil.recovery) {
      soil.rain = soil.infiltrated = 0;
      soil.eventRetention = soil.retention;
    }
    soil.time = 0;
    soil.rain += rain * step;
    if (soil.retention > 0)
      rate = (soil.rain * (1 - soil.rain / (soil.rain + soil.eventRetention)) - soil.infiltrated) / step;
  } else if (depth > FILM && soil.retention > 0) rate = least(soil.lastRate, soil.retention / step);
  else soil.time += step;
  if (rate > 0) {
    rate = within(rate, 0, rain + depth / step);
    soil.infiltrated += rate * step;
    soil.retention = most(soil.retention - rate * step, 0);
  } else
    soil.retention = least(
      soil.retention + soil.recovery * soil.capacity * step * climate.recoveryFactor,
      soil.capacity,
    );
  soil.lastRate = most(rate, 0);
  return soil.lastRate;
}

export function infiltrationRate(soil: Soil, rain: f64, runon: f64, depth: f64, step: f64, factor: f64): f64 {
  if (soil.method === InfiltrationMethod.CurveNumber)
    return curveNumber(soil, rain, depth + runon * step, step);
  if (soil.method >= InfiltrationMethod.GreenAmpt) return greenAmpt(soil, rain + runon, depth, step, factor);
  return horton(soil, rain + runon + depth / step, step, factor);
}
