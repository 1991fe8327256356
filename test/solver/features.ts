/** Small models of our own, each for a feature or an option, with the files that they need. */
export const FEATURES = {};

const STORM = [0.1, 0.3, 0.6, 1.4, 3.2, 1.1, 0.5, 0.2, 0, 0, 0.4, 0.8];
const series = (name, step, values) => values.map((value, at) => `${name} ${at * step} ${value}`).join('\n');
const months = (...values) => Array.from({ length: 12 }, (_, at) => values[at % values.length]).join(' ');
const each = (items, line) => items.map(line).join('\n');

function add(name, options, text, files = {}) {
  const settings = {
    START_DATE: '05/31/2024',
    START_TIME: '22:00',
    END_DATE: '06/01/2024',
    END_TIME: '06:00',
    REPORT_STEP: '0:05',
    WET_STEP: '0:01',
    DRY_STEP: '0:30',
    ROUTING_STEP: 5,
    ...options,
  };
  const model = `[OPTIONS]\n${each(Object.entries(settings), (pair) => pair.join(' '))}\n${text}\n[REPORT]\nSUBCATCHMENTS ALL\nNODES ALL\nLINKS ALL\n`;
  FEATURES[name] = { model: model.replaceAll('; ', '\n'), files };
}

const FLOOD = `[TIMESERIES]; ${series('flood', 1, [0, 0.05, 0.5, 1, 0.4, 0.02, 0])}`;
const RAIN = `[RAINGAGES]; g INTENSITY 0:15 1.2 TIMESERIES storm; [TIMESERIES]; ${series('storm', 0.25, STORM)}`;
const DRAIN = `[JUNCTIONS]; j 10 6; [OUTFALLS]; out 8 FREE; [CONDUITS]; c j out 300 0.013 0 0; [XSECTIONS]; c CIRCULAR 4 0 0 0`;
const land = (id, { outlet = 'j', soil = '3 0.4 4 5 0', route = 'OUTLET', pack = '' } = {}) =>
  `[SUBCATCHMENTS]; ${id} g ${outlet} 4 40 300 1.5 800 ${pack}; [SUBAREAS]; ${id} 0.013 0.2 0.06 0.2 25 ${route}; [INFILTRATION]; ${id} ${soil}`;
/** A reach of its own for each item, fed by the flood. */
const reaches = (items, peak, link, node = (at) => `[JUNCTIONS]; u${at} 12 12`, end = () => 'FREE') =>
  `${FLOOD}; ${each(items, (item, at) => `${node(at, item)}; [OUTFALLS]; d${at} 10 ${end(item)}; [INFLOWS]; u${at} FLOW flood FLOW 1 ${peak}; ${link(item, at)}`)}`;
const pipe = (at, section, offsets = '0 0') =>
  `[CONDUITS]; l${at} u${at} d${at} 400 0.014 ${offsets}; [XSECTIONS]; l${at} ${section}`;
const pond = (at) => `[STORAGE]; u${at} 12 8 0 FUNCTIONAL 200 1 600 0 0`;

const SHAPES = [
  ...'CIRCULAR EGG HORSESHOE GOTHIC CATENARY SEMIELLIPTICAL BASKETHANDLE SEMICIRCULAR'
    .split(' ')
    .map((shape) => `${shape} 3 0 0 0`),
  ...[
    'FILLED_CIRCULAR 3 0.6 0 0',
    'RECT_CLOSED 2 3 0 0',
    'RECT_OPEN 3 2 1 0',
    'TRAPEZOIDAL 2 2 1 3',
    'TRIANGULAR 3 6 0 0',
    'PARABOLIC 3 5 0 0',
    'POWER 3 4 3 0',
  ],
  ...[
    'RECT_TRIANGULAR 3 2.5 1 0',
    'RECT_ROUND 3 2.5 2 0',
    'MODBASKETHANDLE 3 2.5 1.5 0',
    'HORIZ_ELLIPSE 2 3 0 0',
    'HORIZ_ELLIPSE 1 1 5 0',
    'VERT_ELLIPSE 3 2 0 0',
    'VERT_ELLIPSE 6 0 0 0',
  ],
  ...[
    'ARCH 2.5 3.5 0 0',
    'ARCH 1 1 8 0',
    'FORCE_MAIN 2 120 0 0',
    'CUSTOM 3 pear 0 0',
    'IRREGULAR creek',
    'STREET road',
    'CIRCULAR 1.5 0 0 0 3',
  ],
];
const SURVEYS = `[CURVES]; pear SHAPE 0 0.2 0.13 0.9 0.5 1 0.9 0.3; [STREETS]; road 20 0.5 2 0.016 0.1 2 2 10 4 0.03; half 14 0.5 3 0.016 0 0 1
[TRANSECTS]; NC 0.06 0.08 0.03; X1 creek 7 20 32 0 0 1.3 0 0; GR 4 0 2.2 12 2 20 0 23 0.3 29 2 32 4.5 50`;
for (const [name, options] of Object.entries({
  dynamic: {},
  slot: { SURCHARGE_METHOD: 'SLOT', INERTIAL_DAMPING: 'NONE' },
  lengthened: {
    LENGTHENING_STEP: 60,
    ROUTING_STEP: 30,
    INERTIAL_DAMPING: 'FULL',
    NORMAL_FLOW_LIMITED: 'FROUDE',
  },
  kinematic: { FLOW_ROUTING: 'KINWAVE', ROUTING_STEP: 30, MIN_SLOPE: 0.6 },
  steady: { FLOW_ROUTING: 'STEADY' },
}))
  add(
    `shapes-${name}`,
    options,
    `${reaches(SHAPES, 45, (shape, at) => pipe(at, shape, at % 2 ? '0 0.4' : '0 0'))}; ${SURVEYS}`,
  );

add(
  'darcy-and-losses',
  { FORCE_MAIN_EQUATION: 'D-W', FLOW_UNITS: 'CMS' },
  `${reaches(['FORCE_MAIN 0.5 1.5 0 0', 'TRAPEZOIDAL 1 1 2 2', 'RECT_CLOSED 1 1 0 0', 'CIRCULAR 1 0 0 0'], 0.8, (shape, at) => `${pipe(at, shape)}; [LOSSES]; l${at} 0.5 1 0.2 NO ${20 * at}`)}; [EVAPORATION]; CONSTANT 200`,
);
add(
  'culverts',
  {},
  reaches(
    [1, 5, 9, 12, 24, 48],
    70,
    (code, at) =>
      pipe(at, `${code > 8 ? 'RECT_CLOSED 2.5 2.5' : 'CIRCULAR 3 0'} 0 0 1 ${code}`).replace(' 400 ', ' 50 '),
    pond,
  ),
);
add(
  'outfalls',
  {},
  `${reaches(
    ['NORMAL', 'FIXED 11.5', 'FIXED 12.5 YES', 'TIDAL tide', 'TIMESERIES stage YES'],
    12,
    (_, at) => pipe(at, 'CIRCULAR 3 0 0 0', at === 3 ? '0 0.5' : '0 0'),
    undefined,
    (end) => end,
  )}; [CURVES]; tide TIDAL 0 10 4 12.4 12 9 24 10; [TIMESERIES]; ${series('stage', 3, [9, 13, 10])}`,
);

const WEIRS = [
  ['TRANSVERSE 1 3.3 NO 2 0', 'RECT_OPEN 1.5 3 0 0'],
  ['SIDEFLOW 1 3 YES 0 0', 'RECT_OPEN 2 4 0 0'],
  ['V-NOTCH 0.5 2.5 NO 0 2.4', 'TRIANGULAR 3 4 0 0'],
  ['TRAPEZOIDAL 1 3.3 YES 0 2.4 NO', 'TRAPEZOIDAL 1.5 2 1 1'],
  ['ROADWAY 1 3 NO 0 0 NO 20 PAVED', 'RECT_OPEN 3 6 0 0'],
  ['ROADWAY 1 3 NO 0 0 NO 4 GRAVEL', 'RECT_OPEN 3 6 0 0'],
  ['TRANSVERSE 1 3 NO 0 0 YES * * sharp', 'RECT_OPEN 3 3 0 0'],
];
const GATES = [
  ['SIDE 0 0.6 NO 0.5', 'CIRCULAR 1.5 0 0 0'],
  ['SIDE 0.5 0.6 YES', 'RECT_CLOSED 1 2 0 0'],
  ['BOTTOM 0 0.6 YES', 'CIRCULAR 1.5 0 0 0'],
  ['BOTTOM 1 0.6', 'RECT_CLOSED 1 2 0 0'],
];
for (const [name, options, end] of [
  ['free', {}, 'FREE'],
  ['drowned', {}, 'TIMESERIES tail'],
  ['kinematic-metric', { FLOW_ROUTING: 'KINWAVE', FLOW_UNITS: 'CMS' }, 'FREE'],
]) {
  const tail = `[TIMESERIES]; ${series('tail', 2, [10, 13.8, 13.6, 10])}; [CURVES]; sharp WEIR 0 2.8 3 3.4; rating RATING 0 0 2 6 8 30`;
  const regulators = (items, section, rules) =>
    `${reaches(
      items,
      20,
      ([line, shape], at) =>
        `[${section}]; l${at} u${at} d${at} ${line}${shape ? `; [XSECTIONS]; l${at} ${shape}` : ''}`,
      pond,
      () => end,
    )}; ${tail}; [CONTROLS]; RULE r; IF SIMULATION TIME > 3.5; THEN ${rules}`;
  add(
    `weirs-${name}`,
    options,
    regulators(WEIRS, 'WEIRS', 'WEIR l2 SETTING = 0.7; AND WEIR l0 SETTING = 0.5'),
  );
  add(`orifices-${name}`, options, regulators(GATES, 'ORIFICES', 'ORIFICE l0 SETTING = 0.3'));
  add(
    `outlets-${name}`,
    options,
    regulators(
      [['0 FUNCTIONAL/DEPTH 5 0.8'], ['1 FUNCTIONAL/HEAD 9 0.5 YES'], ['0 TABULAR/HEAD rating']],
      'OUTLETS',
      'OUTLET l0 SETTING = 0.5',
    ),
  );
}

add(
  'pumps',
  {},
  `${reaches(
    ['p1 ON', 'p2 OFF 2 0.5', 'p3 OFF 2 0.5', 'p4 ON', 'p5 ON', '* ON'],
    8,
    (line, at) => `[PUMPS]; l${at} u${at} d${at} ${line}`,
    (at) => (at === 5 ? '[JUNCTIONS]; u5 12 5' : pond(at)),
    () => 'FIXED 22',
  )}
[CURVES]; p1 PUMP1 500 1 1500 4 4000 9; p2 PUMP2 1 2 3 5 6 9; p3 PUMP3 2 12 8 7 14 0; p4 PUMP4 0.5 0 4 9; p5 PUMP5 2 14 8 9 16 0; speed CONTROL 0 0.6 4 1.1
[CONTROLS]; RULE r; IF NODE u4 DEPTH > 0.5; THEN PUMP l4 SETTING = CURVE speed; ELSE PUMP l4 STATUS = OFF`,
);
add(
  'rules',
  { RULE_STEP: '0:00:30' },
  `${RAIN}; ${land('s', { outlet: 'u0' })}; ${reaches([0, 1, 2, 3, 4], 10, (_, at) => `[ORIFICES]; l${at} u${at} d${at} SIDE 0 0.6; [XSECTIONS]; l${at} RECT_CLOSED 1.5 2 0 0`, pond)}
[TIMESERIES]; ${series('plan', 2, [1, 0.2, 0.8])}; [REPORT]; CONTROLS YES; INPUT YES; [CONTROLS]; VARIABLE level = NODE u1 DEPTH; VARIABLE fed = NODE u1 INFLOW; EXPRESSION strain = sqrt(level) * 2 + fed^0.5 / (1 + step(level - 1))
RULE pid; IF NODE u0 DEPTH <> 2; THEN ORIFICE l0 SETTING = PID -0.5 5 0; RULE formula; IF strain > 3; THEN ORIFICE l1 SETTING = 0.9; ELSE ORIFICE l1 SETTING = 0.2
RULE planned; IF SIMULATION MONTH = 5; OR SIMULATION DAY = 7; AND SIMULATION DAYOFYEAR > 05/30; THEN ORIFICE l2 SETTING = TIMESERIES plan
RULE shut; IF ORIFICE l3 TIMEOPEN > 0:40; THEN ORIFICE l3 SETTING = 0; RULE open; IF ORIFICE l3 TIMECLOSED > 0.2; THEN ORIFICE l3 SETTING = 1
RULE wet; IF GAGE g 2 > 0.5; THEN ORIFICE l4 SETTING = 0.3; RULE high; IF NODE u4 HEAD > NODE u3 HEAD; AND SIMULATION CLOCKTIME < 3:00; THEN ORIFICE l4 SETTING = 0.6; PRIORITY 2`,
);

const BASINS = [
  'CYLINDRICAL 40 30 0 0 1',
  'CONICAL 30 20 2 0 1 2',
  'PARABOLIC 60 40 6 0 0.5',
  'PYRAMIDAL 30 20 2 0 1 4 1.5 0.3',
  'FUNCTIONAL 300 1.5 0 0 0',
  'FUNCTIONAL 100 0.7 400 0 0',
  'TABULAR bowl 0 1 3 1 0.2',
];
// With fewer junctions ahead of its storage units, EPA SWMM finds their depths from each other's shapes.
for (const FLOW_ROUTING of ['DYNWAVE', 'KINWAVE'])
  add(
    `storage-${FLOW_ROUTING}`,
    { FLOW_ROUTING },
    `[JUNCTIONS]; ${each(BASINS, (_, at) => `spare${at} 0`)}; ${reaches(
      BASINS,
      6,
      (_, at) => pipe(at, 'CIRCULAR 1 0 0 0', '0.5 0'),
      (at, shape) => `[STORAGE]; u${at} 12 6 0.3 ${shape}`,
    )}; [CURVES]; bowl STORAGE 0 300 1 300 3 1500 4 1400; [EVAPORATION]; MONTHLY ${months(3, 5)}`,
  );
add(
  'dividers',
  { FLOW_ROUTING: 'KINWAVE', ALLOW_PONDING: 'YES' },
  `${reaches(
    ['CUTOFF 4', 'OVERFLOW', 'TABULAR split', 'WEIR 2 1.5 3'],
    22,
    (_, at) =>
      `[OUTFALLS]; e${at} 10 FREE; [CONDUITS]; x${at} u${at} e${at} 400 0.013 0 0; [XSECTIONS]; x${at} CIRCULAR 1.5 0 0 0; ${pipe(at, 'CIRCULAR 1.5 0 0 0')}`,
    (at, rule) => `[DIVIDERS]; u${at} 12 x${at} ${rule} 4 0 0 500`,
  )}; [CURVES]; split DIVERSION 0 0 10 3 30 20`,
);

const INLETS = [
  'GRATE 2 2 P_BAR-50',
  'GRATE 3 1.5 GENERIC 0.6 4',
  'CURB 6 0.5 INCLINED',
  'GRATE 2 2 CURVED_VANE; i3 CURB 8 0.4 HORIZONTAL',
  'SLOTTED 10 0.15',
  'CUSTOM taken',
  'CUSTOM ponded',
  'DROP_GRATE 2 2 RETICULINE',
  'DROP_CURB 2 0.5',
];
for (const [name, placement, FLOW_ROUTING] of [
  ['on-grade', 'ON_GRADE', 'DYNWAVE'],
  ['on-sag', 'ON_SAG', 'DYNWAVE'],
  ['kinematic', 'AUTOMATIC', 'KINWAVE'],
])
  add(
    `inlets-${name}`,
    { FLOW_ROUTING },
    `${reaches(INLETS, 9, (design, at) => {
      const section = at > 6 ? 'TRAPEZOIDAL 2 3 2 2' : `STREET ${at % 2 ? 'half' : 'road'}`;
      return `[JUNCTIONS]; m${at} 11 2; s${at} 6 4; [OUTFALLS]; e${at} 5 FREE; [CONDUITS]; l${at} u${at} m${at} 200 0.016 0 0; n${at} m${at} d${at} 200 0.016 0 0; p${at} s${at} e${at} 200 0.013 0 0
[XSECTIONS]; l${at} ${section}; n${at} ${section}; p${at} CIRCULAR 1.25 0 0 0; [INLETS]; i${at} ${design}; [INLET_USAGE]; l${at} i${at} s${at} ${1 + (at % 2)} 10 3 ${at % 3 ? '0 0' : '0.1 2'} ${placement}; [INFLOWS]; u${at} salt "" CONCEN 1 1 20`;
    })}; ${SURVEYS}; [CURVES]; taken DIVERSION 0 0 10 4; ponded RATING 0 0 0.5 2; [POLLUTANTS]; salt MG/L 0 0 0 0`,
  );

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
