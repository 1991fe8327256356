import { clock, dateAt } from './clock';
import { areaAt } from './geometry/by-depth';
import { reportedIntensity } from './hydrology/rain';
import { velocityOf } from './links/conduit';
import { Subcatchment } from './model/land';
import { Link, LinkKind, Node } from './model/network';
import { Notice } from './model/project';
import { mix, most, NOTICEABLE_RUNOFF } from './numerics/basics';
import { climate, notify, project, settings, units } from './run';

// The values of each reporting period, as 32-bit floats in the model's units and in the order of the binary results.
const SYSTEM_VALUES = 15;
const BUFFER_BYTES = 4 << 20;

export let buffer: usize = 0;
export let filled: usize = 0;
let periodBytes: usize = 0;
let cursor: usize = 0;
let pollutantCount = 0;
/** For averages: the sums of the nodes' and links' values, and room for one step's. */
let sums: usize = 0;
let sample: usize = 0;
let networkBytes: usize = 0;
let sampleCount: f32 = 0;
let landRecord: usize = 0;

// @inline
function put(value: f64): void {
  store<f32>(cursor, <f32>value);
  cursor += 4;
}

// @inline
function putQuality(oldQuality: StaticArray<f64>, quality: StaticArray<f64>, share: f64): void {
  for (let p = 0; p < pollutantCount; p++) put(mix(oldQuality[p], quality[p], share));
}

export function startResults(): void {
  pollutantCount = settings.hasQuality ? project.pollutants.length : 0;
  project.nodes.forEach((node: Node) => {
    if (node.isReported) networkBytes += 4 * (6 + pollutantCount);
  });
  project.links.forEach((link: Link) => {
    if (link.isReported) networkBytes += 4 * (5 + pollutantCount);
  });
  periodBytes = 8 + networkBytes + 4 * SYSTEM_VALUES;
  project.subcatchments.forEach((land: Subcatchment) => {
    if (land.isReported) periodBytes += 4 * (8 + pollutantCount);
  });
  buffer = heap.alloc(<usize>BUFFER_BYTES + periodBytes);
  sums = heap.alloc(networkBytes);
  sample = heap.alloc(networkBytes);
  if (settings.savesRunoff)
    landRecord = heap.alloc(4 * project.subcatchments.length * (8 + project.pollutants.length));
}

export function isFull(): bool {
  return filled >= <usize>BUFFER_BYTES;
}

export function emptyBuffer(): void {
  filled = 0;
}

function reportedRunoff(land: Subcatchment, share: f64): f64 {
  const runoff = mix(land.oldRunoff + land.oldDrainFlow, land.runoff + land.drainFlow, share);
  return runoff < NOTICEABLE_RUNOFF * land.area ? 0 : runoff * units.flow;
}

function putSubcatchment(land: Subcatchment, rain: f64, share: f64, pollutants: i32): void {
  const aquifer = land.aquifer;
  const runoff = reportedRunoff(land, share);
  put(rain);
  put(mix(land.oldSnowDepth, land.snowDepth, share) * units.rainDepth);
  put(land.evaporation * units.evaporation);
  put(land.infiltration * units.rainRate);
  put(runoff);
  put(aquifer ? mix(aquifer.oldFlow, aquifer.flow, share) * land.area * units.flow : 0);
  put(aquifer ? (aquifer.bottom + aquifer.waterTable) * units.length : 0);
  put(aquifer ? aquifer.moisture : 0);
  for (let p = 0; p < pollutants; p++)
    put(runoff === 0 ? 0 : mix(land.oldQuality[p], land.quality[p], share));
}

/** Every subcatchment at the end of the runoff step, for an interface file. */
export function runoffRecord(): usize {
  cursor = landRecord;
  project.subcatchments.forEach((land: Subcatchment) => {
    putSubcatchment(land, land.gauge.intensity, 1, land.quality.length);
  });
  return landRecord;
}

function putNetwork(share: f64): void {
  const nodes = project.nodes;
  const links = project.links;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    if (!node.isReported) continue;
    const depth = mix(node.oldDepth, node.depth, share) * units.length;
    put(depth);
    put(<f64>(<f32>depth + <f32>(node.invert * units.length)));
    put(mix(node.oldVolume, node.volume, share) * units.volume);
    put(mix(node.oldLateralFlow, node.lateralFlow, share) * units.flow);
    put(mix(node.oldInflow, node.inflow, share) * units.flow);
    put(node.overflow * units.flow);
    putQuality(node.oldQuality, node.quality, share);
  }
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    if (!link.isReported) continue;
    const depth = mix(link.oldDepth, link.depth, share);
    const flow = mix(link.oldFlow, link.flow, share) * link.direction;
    // A pump is on or off, never between.
    const isSwitching = link.kind === LinkKind.Pump && link.oldFlow * link.flow === 0;
    put((isSwitching ? (share >= 0.5 ? link.flow : link.oldFlow) : flow) * units.flow);
    put(depth * units.length);
    put(velocityOf(link, flow, depth) * units.length);
    put(mix(link.oldVolume, link.volume, share) * units.volume);
    put(link.kind === LinkKind.Conduit ? areaAt(link.section, depth) / link.section.fullArea : link.setting);
    putQuality(link.oldQuality, link.quality, share);
  }
}

export function sampleForAverages(): void {
  cursor = sample;
  putNetwork(1);
  for (let at: usize = 0; at < networkBytes; at += 4)
    store<f32>(sums + at, load<f32>(sums + at) + load<f32>(sample + at));
  sampleCount++;
}

/** The setting of a pump or regulator is its last, not a mean. */
function putAverages(): void {
  const first = cursor;
  for (let at: usize = 0; at < networkBytes; at += 4) put(<f64>(load<f32>(sums + at) / sampleCount));
  let end = networkBytes;
  for (let at = project.links.length - 1; at >= 0; at--) {
    if (!project.links[at].isReported) continue;
    end -= 4 * (5 + pollutantCount);
    if (project.links[at].kind !== LinkKind.Conduit)
      store<f32>(first + end + 16, load<f32>(sample + end + 16));
  }
  memory.fill(sums, 0, networkBytes);
  sampleCount = 0;
}

/** Also notes each node's deepest reported water. */
function storedWater(share: f64): f64 {
  let volume = 0.0;
  for (let at = 0; at < project.nodes.length; at++) {
    const node = project.nodes[at];
    node.stats.maxReportedDepth = most(
      node.stats.maxReportedDepth,
      <f32>(mix(node.oldDepth, node.depth, share) * units.length),
    );
    volume += mix(node.oldVolume, node.volume, share);
  }
  for (let at = 0; at < project.links.length; at++)
    volume += mix(project.links[at].oldVolume, project.links[at].volume, share);
  return volume * units.volume;
}

export function report(time: f64): void {
  const date = dateAt(time);
  if (date < settings.reportStartDate) return;
  store<f64>(buffer + filled, date);
  cursor = buffer + filled + 8;
  filled += periodBytes;

  const lands = project.subcatchments;
  const landShare = (time - clock.oldRunoff) / (clock.runoff - clock.oldRunoff);
  let area = 0.0,
    rain = 0.0,
    snow = 0.0,
    evaporation = 0.0,
    infiltration = 0.0,
    runoff = 0.0;
  for (let at = 0; at < lands.length; at++) {
    const land = lands[at];
    const aquifer = land.aquifer;
    const intensity = reportedIntensity(land.gauge, time / 1000);
    if (land.isReported) putSubcatchment(land, intensity, landShare, pollutantCount);
    area += land.area;
    rain += intensity * land.area;
    snow += mix(land.oldSnowDepth, land.snowDepth, landShare) * land.area;
    evaporation += (land.evaporation + (aquifer ? aquifer.evaporation : 0)) * land.area;
    infiltration += land.infiltration * land.area;
    runoff += reportedRunoff(land, landShare);
  }
  const share = settings.averages ? 1 : (time - clock.oldRouting) / (clock.routing - clock.oldRouting);
  if (settings.averages) putAverages();
  else putNetwork(share);

  const rates = project.rates;
  const perArea = area > 0 ? 1 / area : 0;
  put(lands.length === 0 ? 0 : units.isMetric ? (climate.temperature - 32) / 1.8 : climate.temperature);
  put(rain * perArea);
  put(snow * perArea * units.rainDepth);
  put(infiltration * perArea * units.rainRate);
  put(runoff);
  put(rates.dryWeather * units.flow);
  put(rates.groundwater * units.flow);
  put(rates.rdii * units.flow);
  put(rates.external * units.flow);
  put(runoff + (rates.dryWeather + rates.groundwater + rates.rdii + rates.external) * units.flow);
  put(rates.flooding * units.flow);
  put(rates.outflow * units.flow);
  put(storedWater(share));
  put(evaporation * perArea * units.evaporation);
  put(lands.length === 0 ? 0 : climate.evaporation * units.evaporation);
  project.periods++;
  if (settings.savesOutflows) notify(Notice.Outflows, 0, date, 0);
}
