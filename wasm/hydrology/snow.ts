import { Snowpack, SnowSurface, Subcatchment } from '../model/land';
import { least, mix, most } from '../numerics/basics';
import { climate, project } from '../run';
import { isSnowing, precipitationOn } from './subcatchment';

// Snow that gathers, is plowed and melts (Reference Manual I, 6). Depths are of water.
const INCHES_AN_HOUR: f64 = 43200;
/** A thousandth of an inch. */
export const DUSTING: f64 = 0.001 / 12;

function waterOn(surface: SnowSurface, withFreeWater: bool): f64 {
  return (surface.depth + (withFreeWater ? surface.freeWater : 0)) * surface.fraction;
}

export function snowDepthOf(pack: Snowpack, withFreeWater: bool): f64 {
  return (
    waterOn(pack.plowable, withFreeWater) +
    waterOn(pack.impervious, withFreeWater) +
    waterOn(pack.pervious, withFreeWater)
  );
}

function snowOn(surface: SnowSurface, depth: f64): void {
  if (surface.fraction > 0) {
    surface.depth += depth;
    surface.suddenMelt = 0;
  }
}

/** Returns the share that was moved. */
function pileOn(surface: SnowSurface, share: f64, plowed: f64): f64 {
  if (surface.fraction <= 0) return 0;
  surface.depth += (share * plowed) / surface.fraction;
  return share;
}

export function snowAndPlow(land: Subcatchment, pack: Snowpack, step: f64): void {
  const fall = isSnowing() ? precipitationOn(land) * step : 0;
  const street = pack.plowable;
  snowOn(street, fall);
  snowOn(pack.impervious, fall);
  snowOn(pack.pervious, fall);
  if (street.fraction <= 0 || street.depth < pack.plowDepth) return;
  const plowed = street.depth * street.fraction;
  const neighbour = pack.neighbour;
  const beyond = neighbour ? neighbour.snowpack : null;
  let moved =
    pack.toOutside +
    pack.toMelt +
    pileOn(pack.impervious, pack.toImpervious, plowed) +
    pileOn(pack.pervious, pack.toPervious, plowed);
  if (beyond) moved += pileOn(beyond.pervious, pack.toNeighbour, plowed);
  project.runoff.snowRemoved += pack.toOutside * plowed * (land.area - land.lidArea);
  street.suddenMelt = (pack.toMelt * street.depth) / step;
  street.depth *= 1 - least(moved, 1);
}

function depleted(curve: StaticArray<f64>, fraction: f64): f64 {
  if (fraction <= 0) return 0;
  if (fraction >= 0.9999) return 1;
  const row = <i32>(fraction * 10 + 0.00001);
  return mix(curve[row], row >= 9 ? 1 : curve[row + 1], fraction * 10 - <f64>row);
}

/** The fraction under snow. New snow covers all until a quarter of it has melted (6.4). */
function coverOf(surface: SnowSurface, curve: StaticArray<f64>, fall: f64): f64 {
  const full = surface.fullCoverDepth;
  if (full === 0 || surface.depth >= full) {
    surface.freshBase = 1;
    return 1;
  }
  if (fall > 0) {
    surface.freshBase = most((surface.depth - fall) / full, 0);
    surface.freshCover = depleted(curve, surface.freshBase);
    surface.freshTop = least(surface.freshBase + (0.75 * fall) / full, 1);
    return 1;
  }
  const fraction = surface.depth / full;
  if (fraction < surface.freshBase) {
    surface.freshBase = 1;
    return depleted(curve, fraction);
  }
  return fraction >= surface.freshTop
    ? 1
    : mix(surface.freshCover, 1, (fraction - surface.freshBase) / (surface.freshTop - surface.freshBase));
}

/** Anderson's heat budget for rain on snow (6.3). */
function meltByRain(rain: f64): f64 {
  const intensity = rain * INCHES_AN_HOUR;
  if (intensity <= 0.02) return 0;
  const height = climate.elevation / 1000;
  const pressure = 29.9 - (height > 0 ? 1.02 * height - 0.0032 * Math.pow(height, 2.4) : 0);
  const wind = 0.006 * climate.wind;
  const perDegree = 0.001167 + 7.5 * 0.000359 * pressure * wind + 0.007 * intensity;
  return (
    ((climate.temperature - 32) * perDegree + 8.5 * wind * (climate.vapourPressure - 0.18)) / INCHES_AN_HOUR
  );
}

function chill(surface: SnowSurface, meltPerDegree: f64, snow: f64, step: f64): void {
  const air = climate.temperature;
  const weight = snow * INCHES_AN_HOUR > 0.02 ? 1 : 1 - Math.pow(1 - climate.antecedentWeight, step / 21600);
  const index = least(mix(surface.antecedentTemperature, air, weight), surface.baseTemperature);
  const cold = most(
    surface.coldContent + climate.negativeMeltRatio * meltPerDegree * (index - air) * step,
    0,
  );
  surface.coldContent = least(cold, ((surface.depth * 0.007) / 12) * (surface.baseTemperature - index));
  surface.antecedentTemperature = index;
}

/** The rate at which water reaches the ground. A surface without a depletion curve is always covered. */
export function meltOn(
  surface: SnowSurface,
  curve: StaticArray<f64> | null,
  precipitation: f64,
  step: f64,
): f64 {
  const snow = isSnowing() ? precipitation : 0;
  const rain = precipitation - snow;
  if (surface.depth <= DUSTING) {
    surface.suddenMelt += (surface.depth + surface.freeWater) / step;
    surface.depth = surface.freeWater = surface.coldContent = 0;
    return surface.suddenMelt + rain;
  }
  const cover = curve ? coverOf(surface, curve, snow * step) : 1;
  const hasWeather = climate.hasDailyTemperature || climate.temperatureSeries !== null;
  const meltPerDegree = hasWeather ? mix(surface.minMelt, surface.maxMelt, (1 + climate.season) / 2) : 0;
  let melt = meltByRain(rain);
  if (melt <= 0 && climate.temperature < surface.baseTemperature) {
    chill(surface, meltPerDegree * cover, snow, step);
    melt = 0;
  } else {
    melt = cover * (melt > 0 ? melt : meltPerDegree * (climate.temperature - surface.baseTemperature));
    // The pack must ripen before it gives water.
    const warming = step * climate.negativeMeltRatio * cover;
    const left = surface.coldContent - melt * warming;
    melt = left < 0 ? -left / warming : 0;
    surface.coldContent = most(left, 0);
    surface.antecedentTemperature = surface.baseTemperature;
  }
  const melted = least(melt * step, surface.depth);
  surface.depth -= melted;
  surface.freeWater += melted + rain * step * cover;
  const released = most(surface.freeWater - surface.freeWaterFraction * surface.depth, 0);
  surface.freeWater -= released;
  return released / step + surface.suddenMelt + rain * (1 - cover);
}
