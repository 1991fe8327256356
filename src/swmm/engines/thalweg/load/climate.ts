import { type Climate, EvaporationSource } from '../../../../../wasm/model/climate.ts';
import { SECONDS_PER_DAY } from '../../../../core/time.ts';
import { fold } from '../../../inp/keywords.ts';
import { dailyWeather, readClimateFile, type TemperatureScale } from '../files/climate-file.ts';
import { Refusal } from '../messages.ts';
import { timeOfDate, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { filled, withFields } from './records.ts';
import { monthlyFactors } from './tables.ts';

const EVAPORATION_SOURCES = {
  CONSTANT: EvaporationSource.Constant,
  MONTHLY: EvaporationSource.Monthly,
  TIMESERIES: EvaporationSource.Series,
  TEMPERATURE: EvaporationSource.Temperature,
  FILE: EvaporationSource.File,
};

/** Returns what is left to do once every line is known to be sound. */
export function loadClimate(load: Loader): () => void {
  const climate = withFields(load.project.climate, {
    monthlyEvaporation: filled(12),
    monthlyWind: filled(12),
    temperatureShifts: filled(12),
    evaporationShifts: filled(12),
    panCoefficients: filled(12, 1),
    conductivityFactors: filled(12, 1),
    recoveryFactors: filled(12, 1),
    imperviousDepletion: filled(10, 1),
    perviousDepletion: filled(10, 1),
    temperature: 70,
    snowTemperature: 34,
    antecedentWeight: 0.5,
    negativeMeltRatio: 0.6,
    latitude: 40,
    conductivityFactor: 1,
    recoveryFactor: 1,
  });
  const { isMetric: metric, length } = load.units;
  let file: { path: string; firstDay: number; scale: TemperatureScale } | undefined;
  load.each('TEMPERATURE', (line) => {
    const parameter = line.keyword(0, ['TIMESERIES', 'FILE', 'WINDSPEED', 'SNOWMELT', 'ADC']);
    if (parameter === 'TIMESERIES')
      withFields(climate, { temperatureSeries: load.takeSeries(line, 'series'), hasDailyTemperature: false });
    else if (parameter === 'FILE') {
      withFields(climate, { temperatureSeries: null, hasDailyTemperature: true });
      file = {
        path: line.text('file'),
        firstDay: line.gives('start_date') ? line.date('start_date') : load.settings.startDay,
        scale: line.has('temperature_units')
          ? line.keyword('temperature_units', ['C10', 'C', 'F'])
          : metric
            ? 'C'
            : 'F',
      };
    } else if (parameter === 'WINDSPEED') {
      climate.hasDailyWind = fold(line.text('source')) === 'FILE';
      if (!climate.hasDailyWind)
        climate.monthlyWind = line.numbers('values', 12).map((speed) => speed / (metric ? 1.608 : 1));
    } else if (parameter === 'ADC')
      climate[line.choice('surface', { IMPERV: 'imperviousDepletion', PERV: 'perviousDepletion' } as const)] =
        line.numbers('values', 10, upTo(1));
    else
      withFields(climate, {
        snowTemperature: load.fahrenheit(line.number('snow_temperature')),
        antecedentWeight: line.number('antecedent_weight'),
        negativeMeltRatio: line.number('negative_melt_ratio'),
        elevation: line.number('elevation') / length,
        latitude: line.number('latitude'),
        solarLag: line.number('longitude_correction') / 60,
      });
  });
  loadEvaporation(load, climate);
  loadAdjustments(load, climate);

  return () => {
    if (!file && (climate.hasDailyWind || climate.evaporationSource >= EvaporationSource.Temperature))
      load.fail(336);
    if (
      ![climate.antecedentWeight, climate.negativeMeltRatio].every(upTo(1)) ||
      Math.abs(climate.latitude) >= 89.99
    )
      load.fail(181);
    if (!file) return;
    const days = Math.ceil((load.settings.startSeconds + load.settings.duration) / SECONDS_PER_DAY) + 1;
    const record = readClimateFile(load.bytesAt(file.path, 337), metric, file.scale);
    if (!record) throw new Refusal(338, file.path);
    const daily = dailyWeather(record, timeOfDate(file.firstDay), days);
    if (!daily) throw new Refusal(339, file.path);
    withFields(climate, {
      dailyMinima: daily.minimum,
      dailyMaxima: daily.maximum,
      dailyEvaporation: daily.evaporation,
      dailyWind: daily.wind,
    });
  };
}

function loadEvaporation(load: Loader, climate: Climate): void {
  load.each('EVAPORATION', (line) => {
    const parameter = line.keyword(0, [...Object.keys(EVAPORATION_SOURCES), 'RECOVERY', 'DRY_ONLY']);
    if (parameter === 'DRY_ONLY')
      climate.evaporatesOnlyWhenDry = line.keyword('dry_only', ['YES', 'NO']) === 'YES';
    else if (parameter === 'RECOVERY') {
      const factors = monthlyFactors(line.named('pattern', load.patterns));
      if (factors.length > 0) climate.recoveryFactors = factors;
    } else {
      climate.evaporationSource = line.choice(0, EVAPORATION_SOURCES);
      climate.evaporationSeries = parameter === 'TIMESERIES' ? load.takeSeries(line, 'series') : null;
      if (parameter === 'CONSTANT') climate.monthlyEvaporation = filled(12, line.number('rate'));
      else if (parameter === 'MONTHLY') climate.monthlyEvaporation = line.numbers('values', 12);
      else if (parameter === 'FILE' && line.has('values'))
        climate.panCoefficients = line.numbers('values', 12);
    }
  });
}

function loadAdjustments(load: Loader, climate: Climate): void {
  const byPattern = {
    'N-PERV': 'roughnessFactors',
    DSTORE: 'storageFactors',
    INFIL: 'infiltrationFactors',
  } as const;
  load.each('ADJUSTMENTS', (line) => {
    if (!line.has(1)) return;
    const parameter = line.keyword(0, ['TEMP', 'EVAP', 'RAIN', 'CONDUCT', 'N-PERV', 'DSTORE', 'INFIL']);
    if (parameter in byPattern) {
      line.named('subcatchment', load.subcatchments)[line.choice(0, byPattern)] = monthlyFactors(
        line.named('pattern', load.patterns),
      );
      return;
    }
    // Those of the rain are applied to the gauges' records.
    const values = line.numbers('values', 12);
    if (parameter === 'TEMP')
      climate.temperatureShifts = values.map((shift) => shift * (load.units.isMetric ? 1.8 : 1));
    else if (parameter === 'EVAP') climate.evaporationShifts = values;
    else if (parameter === 'CONDUCT')
      climate.conductivityFactors = values.map((factor) => (factor > 0 ? factor : 1));
  });
}
