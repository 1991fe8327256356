import { DAY, dayOfYear, monthOf, startDate } from '../clock';
import { EvaporationSource } from '../model/climate';
import { least, most, within } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { climate, settings, units } from '../run';

// Temperature, evaporation and wind at a date (Reference Manual I, 2.3 to 2.6).
let today: f64 = -Infinity;
let coldest: f64 = 0;
let warmest: f64 = NaN;
let warmestYesterday: f64 = 0;
let sunrise: f64 = 0;
let warmestHour: f64 = 0;
let evaporationFromHeat: f64 = 0;
let seriesEntry = 0;
let seriesRate: f64 = 0;
let nextSeriesRate: f64 = 0;
export let nextEvaporationDate: f64 = 0;

function dayOfRun(date: f64): i32 {
  return min(<i32>(floor(date) - floor(startDate())), climate.dailyMinima.length - 1);
}

/** Hargreaves' formula, on the means of the last week. In the model's depth a day. */
function hargreaves(date: f64): f64 {
  const last = dayOfRun(date);
  const first = max(last - 6, 0);
  let mean = 0.0;
  let range = 0.0;
  for (let day = first; day <= last; day++) {
    mean +=
      (climate.dailyMinima[day] + climate.dailyMaxima[day]) / 2 +
      climate.temperatureShifts[monthOf(date - <f64>(last - day))];
    range += abs(climate.dailyMaxima[day] - climate.dailyMinima[day]);
  }
  const days = <f64>(last - first + 1);
  const celsius = ((mean / days - 32) * 5) / 9;
  const turn = (2 * Math.PI) / 365;
  const latitude = (climate.latitude * Math.PI) / 180;
  const declination = 0.4093 * Math.sin(turn * <f64>(284 + dayOfYear(date)));
  const sunset = Math.acos(-Math.tan(latitude) * Math.tan(declination));
  const exposure =
    sunset * Math.sin(latitude) * Math.sin(declination) +
    Math.cos(latitude) * Math.cos(declination) * Math.sin(sunset);
  const radiation = 37.6 * (1 + 0.033 * Math.cos(turn * <f64>dayOfYear(date))) * exposure;
  const millimetres =
    ((0.0023 * radiation) / (2.5 - 0.002361 * celsius)) * sqrt((range / days) * (5.0 / 9)) * (celsius + 17.8);
  return most(millimetres, 0) / (units.isMetric ? 1 : 25.4);
}

function beginDay(date: f64, shift: f64): void {
  const day = <f64>dayOfYear(date);
  today = floor(date);
  climate.season = Math.sin(0.0172615 * (day - 81));
  if (!climate.hasDailyTemperature) return;
  const low = climate.dailyMinima[dayOfRun(date)];
  const high = climate.dailyMaxima[dayOfRun(date)];
  warmestYesterday = isNaN(warmest) ? most(low, high) + shift : warmest;
  coldest = least(low, high) + shift;
  warmest = most(low, high) + shift;
  const declination = 0.40928 * Math.cos(0.017202 * (172 - day));
  const halfDay =
    3.8197 * Math.acos(within(-Math.tan(declination) * Math.tan((climate.latitude * Math.PI) / 180), -1, 1));
  sunrise = 12 - halfDay + climate.solarLag;
  warmestHour = 9 + halfDay + climate.solarLag;
  if (climate.evaporationSource === EvaporationSource.Temperature) evaporationFromHeat = hargreaves(date);
}

/** Sine curves through the minimum at sunrise and the maximum three hours before sunset. */
function temperatureAtHour(hour: f64): f64 {
  const cooling = Math.PI / (24 + sunrise - warmestHour);
  const swing = (warmest - coldest) / 2;
  if (hour < sunrise)
    return coldest + ((warmestYesterday - coldest) / 2) * Math.sin(cooling * (sunrise - hour));
  if (hour > warmestHour) return warmest - swing * Math.sin(cooling * (hour - warmestHour));
  return (
    coldest +
    swing +
    swing * Math.sin((Math.PI / (sunrise - warmestHour)) * ((sunrise + warmestHour) / 2 - hour))
  );
}

function findNextEvaporation(date: f64): void {
  const series = climate.evaporationSeries;
  nextEvaporationDate = date + 365;
  if (climate.evaporationSource === EvaporationSource.File) nextEvaporationDate = floor(date) + 1;
  else if (climate.evaporationSource === EvaporationSource.Monthly) {
    const month = monthOf(date);
    for (nextEvaporationDate = floor(date) + 1; monthOf(nextEvaporationDate) === month;)
      nextEvaporationDate++;
  } else if (series) {
    const end = startDate() + settings.duration / DAY;
    while (++seriesEntry < series.x.length && series.x[seriesEntry] <= end) {
      if (series.x[seriesEntry] < date) continue;
      nextEvaporationDate = series.x[seriesEntry];
      nextSeriesRate = series.y[seriesEntry];
      return;
    }
  }
}

export function startClimate(): void {
  const series = climate.evaporationSeries;
  nextEvaporationDate = settings.startDay;
  if (!series || series.x.length === 0) return;
  nextEvaporationDate = series.x[0];
  nextSeriesRate = series.y[0];
  if (nextEvaporationDate < settings.startDay) findNextEvaporation(settings.startDay);
  seriesRate = nextSeriesRate;
  findNextEvaporation(nextEvaporationDate);
}

function evaporationAt(date: f64, month: i32): f64 {
  switch (climate.evaporationSource) {
    case EvaporationSource.Series:
      if (date >= nextEvaporationDate) seriesRate = nextSeriesRate;
      return seriesRate;
    case EvaporationSource.File:
      return climate.dailyEvaporation[dayOfRun(date)] * climate.panCoefficients[month];
    case EvaporationSource.Temperature:
      return evaporationFromHeat;
    default:
      return climate.monthlyEvaporation[month];
  }
}

export function updateClimate(date: f64): void {
  const month = monthOf(date);
  const series = climate.temperatureSeries;
  if (series || climate.hasDailyTemperature) {
    const shift = climate.temperatureShifts[month];
    if (floor(date) > today) beginDay(date, shift);
    if (series)
      climate.temperature =
        (units.isMetric ? 1.8 * valueAt(series, date) + 32 : valueAt(series, date)) + shift;
    else climate.temperature = temperatureAtHour((date - today) * 24);
    // Saturation, in inches of mercury.
    climate.vapourPressure = 8.1175e6 * Math.exp(-7701.544 / (climate.temperature + 405.0265));
  }
  climate.evaporation = (evaporationAt(date, month) + climate.evaporationShifts[month]) / units.evaporation;
  climate.wind = climate.hasDailyWind ? climate.dailyWind[dayOfRun(date)] : climate.monthlyWind[month];
  climate.recoveryFactor = climate.recoveryFactors[month];
  climate.conductivityFactor = climate.conductivityFactors[month];
  if (nextEvaporationDate <= date) findNextEvaporation(date);
}
