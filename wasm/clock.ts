import { settings } from './run';

export const DAY: f64 = 86400;
/** From 1 January of the year 1 to 30 December 1899, from which dates count. */
const EPOCH = 693593;

/** Milliseconds from the start. Runoff keeps a clock of its own, at or ahead of routing's. */
class Clock {
  routing: f64 = 0;
  oldRouting: f64 = 0;
  runoff: f64 = 0;
  oldRunoff: f64 = 0;
  nextReport: f64 = 0;
  lastRules: f64 = 0;
}

export const clock = new Clock();

export function startDate(): f64 {
  return settings.startDay + settings.startSeconds / DAY;
}

/** A millisecond late, so that rounding never puts a moment before the hour or the reading that starts at it. */
export function dateAt(milliseconds: f64): f64 {
  return settings.startDay + (settings.startSeconds + (milliseconds + 1) / 1000) / DAY;
}

function daysBefore(year: i32): i32 {
  const past = year - 1;
  return 365 * past + past / 4 - past / 100 + past / 400;
}

function yearOf(date: f64): i32 {
  const day = <i32>floor(date) + EPOCH;
  let year = day / 366 + 1;
  while (daysBefore(year + 1) <= day) year++;
  return year;
}

/** From 1. */
export function dayOfYear(date: f64): i32 {
  return <i32>floor(date) + EPOCH - daysBefore(yearOf(date)) + 1;
}

let knownDay: f64 = -Infinity;
let knownMonth = 0;

/** From 0. */
export function monthOf(date: f64): i32 {
  if (floor(date) !== knownDay) {
    const year = yearOf(date);
    const day = dayOfYear(date) - 1;
    const march = daysBefore(year + 1) - daysBefore(year) - 306;
    // From March on, every five months have 153 days.
    knownMonth = day < march ? <i32>(day >= 31) : 2 + (5 * (day - march) + 2) / 153;
    knownDay = floor(date);
  }
  return knownMonth;
}

/** 0 for Sunday. */
export function weekdayOf(date: f64): i32 {
  return (<i32>floor(date) + EPOCH + 1) % 7;
}

export function hourOf(date: f64): i32 {
  return min(<i32>((date - floor(date)) * DAY + 0.5), 86399) / 3600;
}
