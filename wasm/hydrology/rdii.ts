import { dateAt, DAY, monthOf, startDate } from '../clock';
import { Response, Sewershed } from '../model/inflows';
import { Notice } from '../model/project';
import { Curve } from '../model/tables';
import { most, TRACE } from '../numerics/basics';
import { segmentOf } from '../numerics/curves';
import { notify, project, settings, units } from '../run';
import { readGauge } from './rain';

// Rainfall-dependent inflow and infiltration, from triangular unit hydrographs (Reference Manual I, 7).
/** Seconds from the start at which the next flows are due. */
let due: f64 = 0;

function tabulate(response: Response, interval: f64): void {
  let places = 1;
  for (let month = 0; month < 12; month++)
    places = max(places, <i32>(response.baseTimes[month] / interval) + 1);
  response.pastRain = new StaticArray<f64>(places);
  response.pastMonths = new StaticArray<f64>(places);
  response.ordinates = new StaticArray<f64>(12 * places);
  response.dryIntervals = places;
  for (let month = 0; month < 12; month++) {
    const peak = response.peakTimes[month];
    const base = response.baseTimes[month];
    for (let age = 0; age < places - 1; age++) {
      const time = (<f64>age + 0.5) * interval;
      if (time < base)
        response.ordinates[month * places + age] =
          ((time <= peak ? time / peak : (base - time) / (base - peak)) * response.fractions[month] * 7200) /
          base;
    }
  }
}

export function startRdii(): void {
  project.sewersheds.forEach((shed: Sewershed) => {
    for (let at = 0; at < shed.responses.length; at++) tabulate(shed.responses[at], shed.interval);
  });
}

/** Initial abstraction takes the first of the rain, and recovers while there is none. */
function remember(response: Response, rain: f64, interval: f64, month: i32, monthNow: i32): void {
  const excess = most(rain - most(response.maxAbstractions[month] - response.abstracted, 0), 0);
  response.abstracted =
    rain > 0
      ? response.abstracted + rain - excess
      : most(response.abstracted - (interval / DAY) * response.recoveryRates[month], 0);
  response.dryIntervals = excess > 0 ? 0 : min(response.dryIntervals + 1, response.pastRain.length);
  response.pastRain[response.next] = excess;
  response.pastMonths[response.next] = <f64>monthNow;
  response.next = (response.next + 1) % response.pastRain.length;
}

function convolve(response: Response): f64 {
  const places = response.pastRain.length;
  let rate = 0.0;
  for (let age = response.dryIntervals; age < places - 1; age++) {
    let at = response.next - 1 - age;
    if (at < 0) at += places;
    const rain = response.pastRain[at];
    if (rain > 0) rate += rain * response.ordinates[<i32>response.pastMonths[at] * places + age];
  }
  return rate;
}

function advanceShed(shed: Sewershed): void {
  const isDue = shed.rainTime <= due;
  // A gauge is read once in a step, however short the hydrograph's own interval.
  if (shed.rainTime < due && shed.gauge.sampledAt !== due) {
    readGauge(shed.gauge, shed.rainTime);
    shed.gauge.sampledAt = due;
  }
  for (; shed.rainTime < due; shed.rainTime += shed.interval) {
    const rain = (shed.gauge.intensity * shed.interval) / 3600;
    project.sewershedRain += (rain / units.rainDepth) * shed.area;
    for (let at = 0; at < shed.responses.length; at++)
      remember(
        shed.responses[at],
        rain,
        shed.interval,
        monthOf(dateAt(1000 * shed.rainTime)),
        monthOf(dateAt(1000 * due)),
      );
  }
  if (!isDue || shed.area === 0) return;
  shed.rate = 0;
  for (let at = 0; at < shed.responses.length; at++) shed.rate += convolve(shed.responses[at]);
}

function recordedFlow(flows: Curve, date: f64): f64 {
  const last = flows.x.length - 1;
  if (last < 0 || date <= flows.x[0]) return 0;
  const at = date > flows.x[last] ? last : segmentOf(flows, date);
  return date < flows.x[at] + settings.rdiiStep / DAY ? flows.y[at] : 0;
}

/** Brings every node's flow to the RDII step that holds the date. */
export function advanceRdii(date: f64): void {
  const inflows = project.rdiiInflows;
  if (project.sewersheds.length === 0) {
    for (let at = 0; at < inflows.length; at++)
      inflows[at].flow = recordedFlow(inflows[at].recorded as Curve, date);
    return;
  }
  for (; startDate() + due / DAY <= date; due += settings.rdiiStep) {
    for (let at = 0; at < project.sewersheds.length; at++) advanceShed(project.sewersheds[at]);
    for (let at = 0; at < inflows.length; at++) {
      const flow = ((inflows[at].sewershed as Sewershed).rate * inflows[at].area) / units.rainRate;
      // In 32 bits, so that a run from the saved interface file gives the same results.
      inflows[at].flow = flow < TRACE ? 0 : <f64>(<f32>flow);
      project.rdiiVolume += inflows[at].flow * settings.rdiiStep;
    }
    if (settings.savesRdii) notify(Notice.Rdii, 0, startDate() + due / DAY, 0);
  }
}
