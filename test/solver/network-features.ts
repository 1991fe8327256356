import { series, months, each, add, RAIN, land, reaches, pipe, pond } from './feature-parts.ts';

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
