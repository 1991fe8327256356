import { Curve } from './tables';

/** Times are seconds from the start; intensities are in the model's inches or millimetres an hour. */
export class Gauge {
  /** The first reading, then every wet one. */
  times: StaticArray<f64> = [];
  intensities: StaticArray<f64> = [];
  interval: f64 = 0;
  intensity: f64 = 0;
  /** -1 before the first. */
  reading: i32 = 0;
  /** The rain of this hour so far, then of the 48 before it. */
  pastHours: StaticArray<f64> = [];
  secondsIntoHour: f64 = 0;
  sampledAt: f64 = 0;
}

export enum EvaporationSource {
  Constant,
  Monthly,
  Series,
  Temperature,
  File,
}

/** Temperatures are in °F and winds in miles an hour. Arrays are by month, or by day of the run. */
export class Climate {
  evaporationSource: EvaporationSource = EvaporationSource.Constant;
  monthlyEvaporation: StaticArray<f64> = [];
  panCoefficients: StaticArray<f64> = [];
  monthlyWind: StaticArray<f64> = [];
  temperatureShifts: StaticArray<f64> = [];
  evaporationShifts: StaticArray<f64> = [];
  conductivityFactors: StaticArray<f64> = [];
  recoveryFactors: StaticArray<f64> = [];
  dailyMinima: StaticArray<f64> = [];
  dailyMaxima: StaticArray<f64> = [];
  dailyEvaporation: StaticArray<f64> = [];
  dailyWind: StaticArray<f64> = [];
  evaporationSeries: Curve | null = null;
  temperatureSeries: Curve | null = null;
  evaporatesOnlyWhenDry: bool = false;
  hasDailyWind: bool = false;
  hasDailyTemperature: bool = false;
  snowTemperature: f64 = 0;
  antecedentWeight: f64 = 0;
  negativeMeltRatio: f64 = 0;
  elevation: f64 = 0;
  /** Degrees. */
  latitude: f64 = 0;
  /** Hours. */
  solarLag: f64 = 0;
  imperviousDepletion: StaticArray<f64> = [];
  perviousDepletion: StaticArray<f64> = [];
  /** At present. */
  temperature: f64 = 0;
  evaporation: f64 = 0;
  wind: f64 = 0;
  vapourPressure: f64 = 0;
  season: f64 = 0;
  conductivityFactor: f64 = 0;
  recoveryFactor: f64 = 0;
}
