import { clock, dateAt, DAY, dayOfYear } from '../clock';
import { FILM } from '../hydrology/infiltration';
import { DUSTING } from '../hydrology/snow';
import { Subcatchment } from '../model/land';
import { BuildupKind, Cover, Loading } from '../model/quality';
import { least, most } from '../numerics/basics';
import { valueWithin } from '../numerics/curves';
import { project, settings, units } from '../run';

// Pollutants that gather on the land in dry weather, and street sweeping (Reference Manual III, 3 and 4.4).

/** The days after which buildup counts as complete. */
function daysToFill(l: Loading): f64 {
  if (l.buildup === BuildupKind.Saturation) return 1000 * l.power;
  if (l.buildup === BuildupKind.Exponential) return l.rate === 0 ? 0 : Math.log(1000) / l.rate;
  if (l.rate * l.power === 0) return 0;
  return Math.log10(l.maxBuildup) / l.power > 3.5 ? 3650 : Math.pow(l.maxBuildup / l.rate, 1 / l.power);
}

function daysToGather(l: Loading, mass: f64): f64 {
  if (mass === 0) return 0;
  if (mass >= l.maxBuildup) return l.fillDays;
  if (l.buildup === BuildupKind.Saturation) return (mass * l.power) / (l.maxBuildup - mass);
  if (l.fillDays === 0) return 0;
  return l.buildup === BuildupKind.Power
    ? Math.pow(mass / l.rate, 1 / l.power)
    : -Math.log(1 - mass / l.maxBuildup) / l.rate;
}

/** Per unit of area or of curb, after `days` more. */
function gathered(l: Loading, mass: f64, days: f64): f64 {
  const series = l.series;
  if (series)
    return clock.runoff === 0
      ? 0
      : least(mass + l.rate * valueWithin(series, dateAt(clock.runoff)) * days, l.maxBuildup);
  const total = daysToGather(l, mass) + days;
  if (total >= l.fillDays) return l.maxBuildup;
  if (l.buildup === BuildupKind.Power) return least(l.rate * Math.pow(total, l.power), l.maxBuildup);
  return (
    l.maxBuildup *
    (l.buildup === BuildupKind.Exponential ? 1 - Math.exp(-total * l.rate) : total / (l.power + total))
  );
}

/** Returns the gain. */
function gather(land: Subcatchment, cover: Cover, p: i32, days: f64): f64 {
  const loading = cover.use.loadings[p];
  const extent = cover.fraction * (loading.isPerCurb ? land.curbLength : land.area * units.landArea);
  if (loading.buildup === BuildupKind.None || extent === 0 || days === 0) return 0;
  const gain = most(gathered(loading, cover.buildup[p] / extent, days) * extent - cover.buildup[p], 0);
  cover.buildup[p] += gain;
  return gain;
}

/** Where the model gives no initial load, it is that of the dry days before the run. */
export function startBuildup(land: Subcatchment): void {
  for (let at = 0; at < land.covers.length; at++) {
    const cover = land.covers[at];
    for (let p = 0; p < cover.buildup.length; p++) {
      cover.use.loadings[p].fillDays = daysToFill(cover.use.loadings[p]);
      if (cover.buildup[p] === 0) gather(land, cover, p, settings.dryDays);
    }
  }
}

export function buildUp(land: Subcatchment, step: f64): void {
  for (let at = 0; at < land.covers.length; at++) {
    for (let p = 0; p < project.pollutants.length; p++) {
      const pollutant = project.pollutants[p];
      if (!pollutant.needsSnow || land.snowDepth >= DUSTING)
        pollutant.surface.buildup += gather(land, land.covers[at], p, step / DAY);
    }
  }
}

function isSweepingSeason(date: f64): bool {
  const day = dayOfYear(date);
  return settings.sweepStart <= settings.sweepEnd
    ? day >= settings.sweepStart && day <= settings.sweepEnd
    : day >= settings.sweepStart || day <= settings.sweepEnd;
}

export function sweep(land: Subcatchment, date: f64): void {
  const pack = land.snowpack;
  if (pack && pack.plowable.depth > FILM) return;
  for (let at = 0; at < land.covers.length; at++) {
    const cover = land.covers[at];
    const use = cover.use;
    if (use.sweepInterval === 0 || date - cover.sweptDate < use.sweepInterval || !isSweepingSeason(date))
      continue;
    cover.sweptDate = date;
    for (let p = 0; p < cover.buildup.length; p++) {
      const swept = cover.buildup[p] * use.sweepAvailability * use.loadings[p].sweepRemoval;
      cover.buildup[p] -= swept;
      project.pollutants[p].surface.sweeping += swept;
    }
  }
}
