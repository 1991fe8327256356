import { clock, dateAt, DAY } from '../clock';
import { Snowpack, Subcatchment } from '../model/land';
import { LidDesign } from '../model/lid';
import { Outfall } from '../model/network';
import { Notice } from '../model/project';
import { least, LITRES_PER_CUBIC_FOOT } from '../numerics/basics';
import { runSurfaceQuality } from '../quality/washoff';
import { runoffRecord } from '../results';
import { fail, notify, project, settings, units } from '../run';
import { nextEvaporationDate, updateClimate } from './climate';
import { nextChange, readGauge, rememberRain } from './rain';
import { snowAndPlow, snowDepthOf } from './snow';
import { addRunon, budget, meanDepth, runSubcatchment } from './subcatchment';

// One runoff step over all subcatchments. It is short while anything is wet, and ends where the rain changes.
let isWet = false;
let recordedAt = 0;

function stepLength(date: f64, isRaining: bool): f64 {
  const seconds = clock.runoff / 1000;
  let step = isRaining || isWet ? settings.wetStep : settings.dryStep;
  const toEvaporation = nearest((nextEvaporationDate - date) * DAY);
  if (toEvaporation > 0) step = least(step, toEvaporation);
  for (let at = 0; at < project.gauges.length; at++)
    step = least(step, nextChange(project.gauges[at], seconds) - seconds);
  return least(step, settings.duration - seconds);
}

function beginStep(land: Subcatchment): void {
  land.oldRunoff = land.runoff;
  land.oldSnowDepth = land.snowDepth;
  land.oldDrainFlow = land.drainFlow;
  land.runon = land.drainFlow = 0;
  for (let p = 0; p < land.quality.length; p++) {
    land.oldQuality[p] = land.quality[p];
    land.quality[p] = 0;
  }
  for (let at = 0; at < land.lids.length; at++) {
    land.lids[at].oldDrainFlow = land.lids[at].drainFlow;
    land.lids[at].drainFlow = 0;
  }
}

/** Until a subcatchment's washoff is known, its `quality` holds the mass per second that runs on to it. */
function sendOn(from: Subcatchment, to: Subcatchment | null, flow: f64, design: LidDesign | null): void {
  if (!to || to === from) return;
  addRunon(to, flow);
  for (let p = 0; p < to.quality.length; p++)
    to.quality[p] +=
      flow * from.oldQuality[p] * LITRES_PER_CUBIC_FOOT * (design ? 1 - design.removals[p] : 1);
}

function returnFromOutfall(outfall: Outfall, lastStep: f64): void {
  const land = outfall.receiver as Subcatchment;
  if (land.area === 0) return;
  addRunon(land, outfall.returnedVolume / lastStep);
  project.runoff.runon += outfall.returnedVolume;
  outfall.returnedVolume = 0;
  for (let p = 0; p < land.quality.length; p++) {
    const mass = outfall.returnedLoads[p] * LITRES_PER_CUBIC_FOOT;
    project.pollutants[p].surface.deposition += mass * project.pollutants[p].massFactor;
    land.quality[p] += mass / lastStep;
    outfall.returnedLoads[p] = 0;
  }
}

/** A step from a runoff interface file, whose values are a report's. */
function replayStep(): void {
  const values = project.recordedRunoff;
  if (recordedAt >= values.length) {
    fail(329, 0);
    return;
  }
  clock.runoff = least(clock.runoff + 1000 * values[recordedAt++], 1000 * settings.duration);
  for (let at = 0; at < project.subcatchments.length; at++) {
    const land = project.subcatchments[at];
    const aquifer = land.aquifer;
    land.snowDepth = values[recordedAt + 1] / units.rainDepth;
    land.evaporation = values[recordedAt + 2] / units.evaporation;
    land.infiltration = values[recordedAt + 3] / units.rainRate;
    land.runoff = values[recordedAt + 4] / units.flow;
    if (aquifer && land.area > 0) {
      aquifer.oldFlow = aquifer.flow;
      aquifer.flow = values[recordedAt + 5] / units.flow / land.area;
      aquifer.waterTable = values[recordedAt + 6] / units.length - aquifer.bottom;
      aquifer.moisture = values[recordedAt + 7];
    }
    recordedAt += 8;
    for (let p = 0; p < land.quality.length; p++) land.quality[p] = values[recordedAt++];
  }
}

export function runLand(): void {
  const lands = project.subcatchments;
  const count = lands.length;
  const date = dateAt(clock.runoff);
  const lastStep = (clock.runoff - clock.oldRunoff) / 1000;
  let isRaining = settings.isAlwaysWet;
  updateClimate(date);
  for (let at = 0; at < project.gauges.length; at++) {
    readGauge(project.gauges[at], clock.runoff / 1000);
    if (project.gauges[at].intensity > 0) isRaining = true;
  }
  for (let at = 0; at < count; at++) beginStep(lands[at]);
  clock.oldRunoff = clock.runoff;
  if (project.recordedRunoff.length > 0) {
    replayStep();
    return;
  }

  const step = stepLength(date, isRaining);
  clock.runoff += 1000 * step;
  for (let at = 0; at < project.gauges.length; at++) rememberRain(project.gauges[at], step);
  for (let at = 0; lastStep > 0 && at < project.returningOutfalls.length; at++)
    returnFromOutfall(project.returningOutfalls[at], lastStep);
  for (let at = 0; at < count; at++) {
    const land = lands[at];
    if (land.area === 0) continue;
    sendOn(land, land.outletSubcatchment, land.oldRunoff, null);
    for (let each = 0; each < land.lids.length; each++)
      sendOn(land, land.lids[each].drainSubcatchment, land.lids[each].oldDrainFlow, land.lids[each].design);
    if (land.snowpack && settings.melts) snowAndPlow(land, land.snowpack as Snowpack, step);
  }
  isWet = false;
  for (let at = 0; at < count; at++) {
    const land = lands[at];
    if (land.area === 0) continue;
    const runoff = runSubcatchment(land, step);
    if (runoff > 0 || land.snowDepth > 0 || budget.hasWetLid) isWet = true;
    if (settings.hasQuality) runSurfaceQuality(land, runoff, date, step);
  }
  if (settings.savesRunoff) notify(Notice.Runoff, <i32>runoffRecord(), date, step);
}

/** Adds the water, snow and pollutants on and under the land to the initial or the final storage. */
export function takeLandStock(isFinal: bool): void {
  let surface = 0.0;
  let snow = 0.0;
  let ground = 0.0;
  for (let at = 0; at < project.subcatchments.length; at++) {
    const land = project.subcatchments[at];
    const aquifer = land.aquifer;
    surface += meanDepth(land) * (land.area - land.lidArea);
    for (let each = 0; each < land.lids.length; each++) {
      const lid = land.lids[each];
      surface += lid.water * lid.area * lid.count;
      if (!isFinal && lid.startsWet) isWet = true;
    }
    if (land.snowpack) snow += snowDepthOf(land.snowpack as Snowpack, true) * (land.area - land.lidArea);
    if (aquifer)
      ground +=
        ((aquifer.thickness - aquifer.waterTable) * aquifer.moisture +
          aquifer.waterTable * aquifer.porosity) *
        land.area;
    for (let p = 0; p < land.quality.length; p++) {
      const pollutant = project.pollutants[p];
      let load = land.pondedMass[p] * pollutant.massFactor;
      for (let each = 0; each < land.covers.length; each++) load += land.covers[each].buildup[p];
      if (isFinal) pollutant.surface.final += load;
      else pollutant.surface.initial += load;
    }
  }
  if (isFinal) {
    project.runoff.final = surface;
    project.runoff.finalSnow = snow;
    project.groundwater.final = ground;
  } else {
    project.runoff.initial = surface;
    project.runoff.initialSnow = snow;
    project.groundwater.initial = ground;
  }
}
