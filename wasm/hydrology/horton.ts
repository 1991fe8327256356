import { InfiltrationMethod, Soil } from '../model/land';
import { least, most, NOTHING } from '../numerics/basics';
import { climate } from '../run';

// Horton's infiltration and its modified form (Reference Manual I, 4.2 and 4.3). `supply` is the rate at which water
// could go in, and `factor` is the month's adjustment of conductivity.

function cumulative(soil: Soil, time: f64, factor: f64): f64 {
  return (
    factor *
    (soil.minRate * time +
      ((soil.maxRate - soil.minRate) / soil.decay) * (1 - Math.exp(-least(soil.decay * time, 60))))
  );
}

/** The time on the curve at which `depth` has gone in. */
function equivalentTime(soil: Soil, depth: f64, step: f64, factor: f64): f64 {
  let time = soil.time + step / 2;
  for (let trial = 0; trial < 20; trial++) {
    const rate =
      factor * (soil.minRate + (soil.maxRate - soil.minRate) * Math.exp(-least(soil.decay * time, 60)));
    const correction = (cumulative(soil, time, factor) - depth) / rate;
    time -= correction;
    if (abs(correction) <= 0.001 * step) break;
  }
  return time;
}

function classic(soil: Soil, supply: f64, step: f64, factor: f64): f64 {
  if (supply <= NOTHING) {
    const recovery = soil.recovery * climate.recoveryFactor;
    if (recovery <= 0 || soil.time === 0) return 0;
    soil.time =
      -Math.log(1 - Math.exp(-recovery * step) * (1 - Math.exp(-soil.decay * soil.time))) / soil.decay;
    if (soil.capacity > 0) soil.infiltrated = cumulative(soil, soil.time, factor);
    return 0;
  }
  // Past this time the curve is flat.
  const flat = 16 / soil.decay;
  const before = soil.time < flat ? cumulative(soil, soil.time, factor) : 0;
  const potential = most(
    soil.time < flat ? (cumulative(soil, soil.time + step, factor) - before) / step : 0,
    factor * soil.minRate,
  );
  let rate = least(potential, supply);
  soil.time =
    soil.time + step > flat || potential < supply
      ? soil.time + step
      : equivalentTime(soil, before + rate * step, step, factor);
  if (soil.capacity > 0) {
    rate = most(least(rate, (soil.capacity - soil.infiltrated) / step), 0);
    soil.infiltrated += rate * step;
  }
  return rate;
}

/** Capacity falls with the water that has gone in above the minimum rate. */
function modified(soil: Soil, supply: f64, step: f64, factor: f64): f64 {
  if (supply <= NOTHING) {
    soil.infiltrated *= Math.exp(-soil.recovery * climate.recoveryFactor * step);
    return 0;
  }
  if (soil.capacity > 0 && soil.infiltrated >= soil.capacity) return 0;
  const rate = least(
    supply,
    most(factor * soil.maxRate - soil.decay * soil.infiltrated, factor * soil.minRate),
  );
  // As in EPA SWMM 5.2.4, a soil with a maximum volume counts as full after its first wet step.
  soil.infiltrated = most(soil.infiltrated + most(rate - factor * soil.minRate, 0) * step, soil.capacity);
  return rate;
}

export function horton(soil: Soil, supply: f64, step: f64, factor: f64): f64 {
  if (factor < 0 || soil.decay < 0 || climate.recoveryFactor < 0) return 0;
  if (soil.maxRate === soil.minRate || soil.decay === 0 || factor === 0)
    return most(least(factor * soil.maxRate, supply), 0);
  return soil.method === InfiltrationMethod.Horton
    ? classic(soil, supply, step, factor)
    : modified(soil, supply, step, factor);
}
