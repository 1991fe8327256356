import { Gauge } from '../model/climate';
import { least } from '../numerics/basics';

// A gauge's reading lasts for one interval from its time (Reference Manual I, 2.1).
/** Readings are looked up this many seconds late, so that one whose time was rounded is not missed. */
const LEAD: f64 = 1.001;
const PAST_HOURS = 48;

function readingEnd(gauge: Gauge): f64 {
  return gauge.reading < 0 ? -Infinity : gauge.times[gauge.reading] + gauge.interval;
}

function nextReading(gauge: Gauge): f64 {
  return gauge.reading + 1 < gauge.times.length ? gauge.times[gauge.reading + 1] : Infinity;
}

export function readGauge(gauge: Gauge, seconds: f64): void {
  const time = seconds + LEAD;
  while (time >= readingEnd(gauge) && time >= nextReading(gauge)) gauge.reading++;
  gauge.intensity = time < readingEnd(gauge) ? gauge.intensities[gauge.reading] : 0;
}

/** When the intensity next changes. */
export function nextChange(gauge: Gauge, seconds: f64): f64 {
  return seconds + LEAD < readingEnd(gauge) ? readingEnd(gauge) : nextReading(gauge);
}

/** For a reporting time, which can lie past the start of the runoff step. */
export function reportedIntensity(gauge: Gauge, seconds: f64): f64 {
  if (seconds + LEAD < readingEnd(gauge)) return gauge.intensity;
  return seconds + LEAD < nextReading(gauge) ? 0 : gauge.intensities[gauge.reading + 1];
}

export function rememberRain(gauge: Gauge, step: f64): void {
  const hours = gauge.pastHours;
  for (let left = floor(step); left > 0;) {
    const part = least(left, 3600 - gauge.secondsIntoHour);
    hours[0] += (part * gauge.intensity) / 3600;
    gauge.secondsIntoHour += part;
    left -= part;
    if (left <= 0) return;
    for (let hour = PAST_HOURS; hour > 0; hour--) hours[hour] = hours[hour - 1];
    hours[0] = gauge.secondsIntoHour = 0;
  }
}

/** The depth in the last whole hours, or the present intensity for none. */
export function pastRain(gauge: Gauge, hours: i32): f64 {
  let depth = 0.0;
  for (let hour = 1; hour <= hours; hour++) depth += gauge.pastHours[hour];
  return hours === 0 ? gauge.intensity : depth;
}
