import { STORM, series, months, each, add, RAIN, DRAIN, land, pipe, pond } from './feature-parts.ts';

const WEEKS = {
  END_DATE: '06/12/2024',
  REPORT_STEP: '0:30',
  WET_STEP: '0:05',
  ROUTING_STEP: 60,
  FLOW_ROUTING: 'KINWAVE',
};
const AGAIN = `[TIMESERIES]; ${each(STORM, (value, at) => `storm ${120 + at / 4} ${value / 2}`)}`;
const SOILS = [
  '3 0.3 4 3 1.2 HORTON',
  '3 0.3 4 3 0 MODIFIED_HORTON',
  '4 0.2 0.25 GREEN_AMPT',
  '4 0.2 0.25 MODIFIED_GREEN_AMPT',
  '78 0 3 CURVE_NUMBER',
];
add(
  'infiltration',
  WEEKS,
  `${RAIN}; ${AGAIN}; ${DRAIN}; ${each(SOILS, (soil, at) => land(`s${at}`, { soil, route: ['OUTLET', 'PERVIOUS 60', 'IMPERVIOUS 40'][at % 3], outlet: at === 1 ? 's0' : 'j' }))}
[PATTERNS]; by MONTHLY ${months(0.7, 1.4)}; [EVAPORATION]; TIMESERIES dry; RECOVERY by; DRY_ONLY YES; [TIMESERIES]; ${series('dry', 50, [0.1, 0.3, 0.2])}
[ADJUSTMENTS]; RAINFALL ${months(0.9, 1.2)}; CONDUCTIVITY ${months(1.2, 0.8)}; N-PERV s0 by; DSTORE s2 by; INFIL s3 by`,
);

const LAYERS = {
  top: 'SURFACE 4 0.1 0.1 1 3',
  soil: 'SOIL 12 0.45 0.2 0.1 1.5 10 3',
  bed: 'STORAGE 10 0.6 0.2 4',
  drain: 'DRAIN 0.5 0.5 2 3 4 3',
  paving: 'PAVEMENT 5 0.2 0.1 20 30 4 0.5',
  mat: 'DRAINMAT 2 0.5 0.1',
  cask: 'STORAGE 36 1 0 0 YES',
  tap: 'DRAIN 1 0.5 0 6 0 0 valve',
  flat: 'SURFACE 0.1 0 0.015 2 0',
};
const LIDS = [
  'BC top soil bed drain',
  'RG top soil',
  'GR top soil mat',
  'IT top bed drain',
  'PP flat paving bed drain',
  'PP flat paving soil bed drain',
  'RB cask tap',
  'VS top',
  'RD flat tap',
];
add(
  'lid',
  WEEKS,
  `${RAIN}; ${AGAIN}; ${DRAIN}; [EVAPORATION]; CONSTANT 0.15; [POLLUTANTS]; salt MG/L 5 0 0 0; [CURVES]; valve CONTROL 0 0.5 20 1; ${each(
    LIDS,
    (design, at) => {
      const [kind, ...layers] = design.split(' ');
      return `${land(`s${at}`, { soil: '4 0.2 0.25 GREEN_AMPT' })}; [LID_CONTROLS]; k${at} ${kind}; ${each(layers, (layer) => `k${at} ${LAYERS[layer]}`)}; k${at} REMOVALS salt 30; [LID_USAGE]; s${at} k${at} 4 1500 ${at % 2 ? 20 : 12} ${10 * at} 60 ${at % 3 === 2 ? 1 : 0} * ${at === 3 ? 's0' : '*'} 20`;
    },
  )}`,
);

const AQUIFER = `[AQUIFERS]; a 0.45 0.12 0.28 1.2 8 12 0.4 10 0.01 0 10.5 0.3 by; [PATTERNS]; by MONTHLY ${months(0.7, 1.4)}; [EVAPORATION]; CONSTANT 0.2`;
add(
  'groundwater',
  WEEKS,
  `${RAIN}; ${AGAIN}; ${DRAIN}; ${AQUIFER}; ${each(['0.02 1.5 0.01 1 0 0 *', '0.03 1 0 0 0.0001 1 9 1 10.9 0.35', '0 0 0 0 0 0 *'], (flow, at) => `${land(`s${at}`)}; [GROUNDWATER]; s${at} a j ${at === 1 ? 11.2 : 15} ${flow}`)}
[GWF]; s2 LATERAL 0.002 * (HGW - HCB) * STEP(HGW - HCB) + 0.001*K; s2 DEEP 0.003 * HGW / HGS`,
);

const days = (count) =>
  Array.from({ length: count }, (_, at) => [
    new Date(Date.UTC(2024, 4, 31 + at)).toISOString().slice(0, 10).split('-'),
    26 + 3 * at + (at % 3) * 4,
    10 + 2 * at,
  ]);
const SNOW = `${RAIN}; ${AGAIN}; ${DRAIN}; ${land('s0', { pack: 'p' })}; ${land('s1', { pack: 'p' })}; [SNOWPACKS]; p PLOWABLE 0.001 0.003 32 0.1 0.5 0 0.4; p IMPERVIOUS 0.001 0.004 31 0.1 1 0.05 3; p PERVIOUS 0.001 0.003 32 0.15 1 0.05 4; p REMOVAL 1 0.2 0.2 0.3 0.1 0.1 s1
[TEMPERATURE]; SNOWMELT 33 0.4 0.5 2500 51 20; ADC IMPERVIOUS 0.1 0.3 0.5 0.6 0.7 0.8 0.85 0.9 0.95 0.98; ADC PERVIOUS 0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9; [ADJUSTMENTS]; TEMPERATURE ${months(-1, 2)}; EVAPORATION ${months(0.01)}`;
add(
  'snow-series',
  WEEKS,
  `${SNOW}; [TEMPERATURE]; TIMESERIES air; WINDSPEED MONTHLY ${months(8)}; [TIMESERIES]; ${series('air', 40, [20, 28, 36, 40, 30, 50, 55])}`,
);
add(
  'snow-own-file',
  WEEKS,
  `${SNOW}; [TEMPERATURE]; FILE air.dat; WINDSPEED FILE; [EVAPORATION]; FILE ${months(0.7)}`,
  {
    'air.dat': `${each(days(40), ([date, high, low], at) => `home ${date.join(' ')} ${at === 4 ? '*' : high} ${low} 0.${at % 4} ${at}`)}\n`,
  },
);
add(
  'snow-ghcn-file',
  WEEKS,
  `${SNOW}; [TEMPERATURE]; FILE air.dat * C10; WINDSPEED FILE; [EVAPORATION]; TEMPERATURE`,
  {
    'air.dat': `${each([['STATION', 'DATE', 'TMAX', 'TMIN', 'AWND'], ...days(40).map(([date, high, low]) => ['GHCND:1', date.join(''), Math.round((high - 32) * 5.5), Math.round((low - 32) * 5.5), 35])], (row) => row.map((cell) => String(cell).padEnd(10)).join(''))}\n`,
  },
);
const signed = (value) => (value < 0 ? '-' : ' ') + String(Math.abs(value)).padStart(5, '0');
/** A line for each month and element. `reading` is given the day's high and low in °F. */
const byMonth = (elements, line) =>
  each(['05', '06'], (month) =>
    each(Object.entries(elements), ([code, reading]) =>
      line(
        month,
        code,
        new Map(
          days(31).flatMap(([[, m, day], high, low]) => (m === month ? [[day, reading(high, low)]] : [])),
        ),
      ),
    ),
  ) + '\n';
const FROM_FILE = `${SNOW}; [TEMPERATURE]; FILE air.dat; WINDSPEED FILE; [EVAPORATION]; FILE ${months(0.7)}`;
add('snow-dsi-3200-file', WEEKS, FROM_FILE, {
  'air.dat': byMonth(
    {
      TMAX: (high) => high,
      TMIN: (_, low) => low - 12,
      EVAP: (high) => high % 30,
      WDMV: (_, low) => 8 * low,
    },
    (month, code, values) =>
      `DLY12345678${code} F2024${month}9999${String(values.size).padStart(3, '0')}${Array.from(values, ([day, value]) => `${day}07${signed(day === '05' ? 99_999 : value)} 0`).join('')}`,
  ),
});
add('snow-canadian-file', WEEKS, FROM_FILE, {
  'air.dat': byMonth(
    { '001': (high) => 5 * (high - 32), '002': (_, low) => 5 * (low - 32), 151: (high) => high % 50 },
    (month, code, values) =>
      `12345672024${month}${code}${Array.from({ length: 31 }, (_, at) => `${signed(at === 4 ? -99_999 : (values.get(String(at + 1).padStart(2, '0')) ?? -99_999))} `).join('')}`,
  ),
});

const RDII = `${RAIN}; ${AGAIN}; ${DRAIN}; [HYDROGRAPHS]; h g; h ALL SHORT 0.05 0.5 2 0.2 0.1 0.05; h ALL MEDIUM 0.03 4 3; h JUN LONG 0.04 12 4 0.5 0.2 0; [RDII]; j h 30`;
add('rdii', WEEKS, `${RDII}; [POLLUTANTS]; salt MG/L 0 0 15 0`);
add('rdii-text-file', { FLOW_ROUTING: 'KINWAVE' }, `${RDII}; [FILES]; USE RDII rdii.txt`, {
  'rdii.txt': `SWMM5 Interface File\nA storm\n900 - step\n1 - constituents\nFLOW MGD\n1 - nodes\nj\nNode Year Mon Day Hr Min Sec FLOW\n${each(STORM, (flow, at) => `j 2024 6 1 ${Math.floor(at / 4)} ${15 * (at % 4)} 0 ${flow}`)}\n`,
});
add(
  'dry-weather',
  { ...WEEKS, FLOW_UNITS: 'GPM', SKIP_STEADY_STATE: 'YES', FLOW_ROUTING: 'DYNWAVE', VARIABLE_STEP: 0 },
  `${DRAIN}; [POLLUTANTS]; salt MG/L 0 0 0 0.3 NO * 0 12 4; bugs #/L 0 0 0 1; [DWF]; j FLOW 900 by day hour end; j bugs 400 "" day; [INFLOWS]; j FLOW "" FLOW 1 1 200 end
[PATTERNS]; by MONTHLY ${months(0.7, 1.4)}; day DAILY 0.8 1 1 1.1 1 1.2 0.9; hour HOURLY ${months(0.5, 0.8, 1.5)}; hour ${months(1.3, 1)}; end WEEKEND ${months(0.6)} ${months(1.5)}`,
);
add(
  'events-and-averages',
  {
    ...WEEKS,
    FLOW_ROUTING: 'DYNWAVE',
    ROUTING_STEP: 20,
    REPORT_START_DATE: '05/31/2024',
    REPORT_START_TIME: '23:00',
  },
  `${RAIN}; ${AGAIN}; ${DRAIN}; ${land('s')}; [REPORT]; AVERAGES YES; [EVENTS]; 06/05/2024 21:00 06/06/2024 08:00; 05/31/2024 22:00 06/01/2024 06:00`,
);

const QUALITY = `${RAIN}; ${AGAIN}; ${land('s0', { outlet: 'u0' })}; ${land('s1', { outlet: 's0' })}; ${land('s2')}; ${DRAIN}; ${pond(0)}; [OUTFALLS]; d0 10 FREE NO s2; ${pipe(0, 'CIRCULAR 2 0 0 0')}
[POLLUTANTS]; silt MG/L 2 0 0 0.2; lead UG/L 0 0 0 0 NO silt 0.25; bugs #/L 10 0 0 1; oil MG/L 0 0 0 0; [LANDUSES]; homes 3 0.6 1; shops; [COVERAGES]; s0 homes 60 shops 40; s1 homes 100; s2 shops 80; [LOADINGS]; s1 silt 12
[BUILDUP]; homes silt POW 40 4 0.7 AREA; shops silt EXP 0.2 0.4 0 CURB; homes oil SAT 3 0 2 AREA; shops oil EXT 5 0.5 fallout AREA; [TIMESERIES]; ${series('fallout', 150, [1, 2, 0.5])}
[WASHOFF]; homes silt EXP 0.6 1.4 50 10; shops silt RC 900 1.2 0 0; homes oil EXP 1 1 20 0; shops oil EXP 0.5 1 0 30; shops bugs EMC 5000 0 0 0
[TREATMENT]; u0 silt C = 5 + (silt - 5) * exp(-0.3 * HRT * DT / 600 / (DEPTH + 0.1)); u0 lead R = 0.6 * R_silt; j oil R = 0.4 / (1 + FLOW)`;
for (const FLOW_ROUTING of ['DYNWAVE', 'KINWAVE', 'STEADY'])
  add(
    `quality-${FLOW_ROUTING}`,
    { ...WEEKS, FLOW_ROUTING, ROUTING_STEP: 20, DRY_DAYS: 5, SWEEP_START: '06/02', SWEEP_END: '10/01' },
    QUALITY,
  );
add(
  'runoff-only',
  { IGNORE_ROUTING: 'YES', FLOW_UNITS: 'LPS' },
  `${DRAIN}; ${land('s')}; [RAINGAGES]; g CUMULATIVE 0:30 1 FILE rain.dat home MM`,
  { 'rain.dat': `${each([2, 9, 30, 34], (depth, at) => `home 2024 6 1 ${at} 0 ${depth}`)}\n` },
);
add('inflow-file', {}, `${DRAIN}; [POLLUTANTS]; salt MG/L 0 0 0 0; [FILES]; USE INFLOWS in.txt`, {
  'in.txt': `SWMM5 Interface File\n\n3600\n2\nFLOW LPS\nsalt MG/L\n1\nj\nNode\n${each([0, 300, 120, 10], (flow, at) => `j 2024 6 1 ${at} 0 0 ${flow} ${10 + at}`)}\n`,
});
