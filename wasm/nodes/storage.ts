import { greenAmpt } from '../hydrology/green-ampt';
import { Soil } from '../model/land';
import { Node, Storage } from '../model/network';
import { least, most, TINY, TRACE } from '../numerics/basics';
import { segmentOf, slopeOf, valueExtended } from '../numerics/curves';
import { newton, withGradient } from '../numerics/roots';
import { climate, units } from '../run';

// The shape of a storage unit, and what it loses (Reference Manual II, 5.4 and 7.2).

function raised(depth: f64, exponent: f64): f64 {
  return exponent === 0
    ? 1
    : exponent === 1
      ? depth
      : exponent === 2
        ? depth * depth
        : Math.pow(depth, exponent);
}

/** In the model's units, as are `ownVolume` and `ownDepth`. */
function ownSurface(storage: Storage, depth: f64): f64 {
  const curve = storage.curve;
  if (curve) return valueExtended(curve, depth);
  if (storage.isQuadratic) return storage.constant + depth * (storage.coefficient + depth * storage.square);
  return storage.constant + storage.coefficient * raised(depth, storage.exponent);
}

function ownVolume(storage: Storage, depth: f64): f64 {
  const curve = storage.curve;
  if (!curve) {
    if (storage.isQuadratic)
      return depth * (storage.constant + depth * (storage.coefficient / 2 + (depth * storage.square) / 3));
    return (
      depth *
      (storage.constant + (storage.coefficient * raised(depth, storage.exponent)) / (storage.exponent + 1))
    );
  }
  const last = curve.x.length - 1;
  if (last < 0) return 0;
  if (depth <= curve.x[0]) return curve.x[0] < TINY ? 0 : ((curve.y[0] / curve.x[0]) * depth * depth) / 2;
  if (last === 0) return 0;
  const at = depth > curve.x[last] ? last : segmentOf(curve, depth);
  const slope = slopeOf(curve, min(at, last - 1));
  // Past the curve's end, a narrowing unit closes where its area reaches zero.
  const rise = slope < 0 ? least(depth - curve.x[at], -curve.y[at] / slope) : depth - curve.x[at];
  return storage.volumes[at] + (curve.y[at] + (slope * rise) / 2) * rise;
}

export function storedSurface(storage: Storage, depth: f64): f64 {
  return ownSurface(storage, depth * units.length) / (units.length * units.length);
}

export function storedVolume(storage: Storage, depth: f64): f64 {
  return depth === 0 ? 0 : ownVolume(storage, depth * units.length) / units.volume;
}

/** The rise that holds `volume` above a surface that widens steadily. */
function riseFor(volume: f64, area: f64, slope: f64): f64 {
  return (2 * volume) / (area + sqrt(most(area * area + 2 * slope * volume, 0)));
}

let sought = changetype<Storage>(0);
let soughtVolume: f64 = 0;

function excessVolume(depth: f64): f64 {
  return withGradient(ownVolume(sought, depth) - soughtVolume, ownSurface(sought, depth));
}

function ownDepth(storage: Storage, volume: f64, fullDepth: f64): f64 {
  const curve = storage.curve;
  if (curve) {
    const last = curve.x.length - 1;
    if (last < 0) return 0;
    const below = (curve.y[0] * curve.x[0]) / 2;
    if (volume <= below) return riseFor(volume, 0, curve.y[0] / curve.x[0]);
    let at = 0;
    while (at < last && volume - below > storage.volumes[at + 1]) at++;
    return (
      curve.x[at] +
      riseFor(
        volume - below - storage.volumes[at],
        curve.y[at],
        last > 0 ? slopeOf(curve, min(at, last - 1)) : 0,
      )
    );
  }
  if (storage.isQuadratic ? storage.square === 0 : storage.exponent === 1)
    return riseFor(volume, storage.constant, storage.coefficient);
  if (!storage.isQuadratic && storage.exponent === 0)
    return volume / (storage.constant + storage.coefficient);
  if (!storage.isQuadratic && storage.constant === 0)
    return Math.pow((volume * (storage.exponent + 1)) / storage.coefficient, 1 / (storage.exponent + 1));
  sought = storage;
  soughtVolume = volume;
  return newton(
    excessVolume,
    0,
    fullDepth,
    volume / (storage.constant + (storage.isQuadratic ? 0 : storage.coefficient)),
    0.001,
  );
}

export function depthOfVolume(node: Node, storage: Storage, volume: f64): f64 {
  if (node.fullVolume > 0 && volume >= node.fullVolume) return node.fullDepth;
  if (volume === 0) return 0;
  return least(
    ownDepth(storage, volume * units.volume, node.fullDepth * units.length) / units.length,
    node.fullDepth,
  );
}

function seepageThrough(soil: Soil, depth: f64, step: f64): f64 {
  return soil.maxDeficit === 0
    ? soil.conductivity * climate.conductivityFactor
    : greenAmpt(soil, 0, depth, step, climate.conductivityFactor);
}

/** Evaporation and exfiltration, as a flow. */
export function storageLosses(node: Node, storage: Storage, step: f64): f64 {
  const bottom = storage.bottomSoil;
  const depth = node.depth;
  let evaporation = climate.evaporation * storage.evaporationFraction;
  let exfiltration = 0.0;
  if (evaporation > 0 || bottom) {
    const area = storedSurface(storage, depth);
    if (node.volume > TRACE) evaporation *= area;
    if (bottom) {
      exfiltration = seepageThrough(bottom, depth, step) * storage.bottomArea;
      const bank = least(area, storage.bankArea) - storage.bottomArea;
      const meanDepth =
        most(depth - storage.bankEnd, 0) + (least(depth, storage.bankEnd) - storage.bankStart) / 2;
      if (depth > storage.bankStart && bank > 0)
        exfiltration += bank * seepageThrough(storage.bankSoil as Soil, meanDepth, step);
    }
    const lost = (evaporation + exfiltration) * step;
    if (lost > node.volume) {
      evaporation *= node.volume / lost;
      exfiltration *= node.volume / lost;
    }
  }
  storage.evaporated = evaporation * step;
  storage.exfiltrated = exfiltration * step;
  return evaporation + exfiltration;
}
