const each = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join('\n');

/** A tree of undersized sewers, large enough for two threads, with loops, weirs and pumps between its branches. */
export function townModel(pipes = 400) {
  const level = (n) => Math.floor(Math.log2(n));
  const ties = Math.floor(pipes / 40);
  return `[OPTIONS]
FLOW_UNITS CMS
FLOW_ROUTING DYNWAVE
START_DATE 06/01/2025
END_DATE 06/01/2025
END_TIME 02:00
REPORT_STEP 00:01:00
ROUTING_STEP 3
VARIABLE_STEP 0.75
[RAINGAGES]
RG INTENSITY 0:20 1 TIMESERIES Storm
[SUBCATCHMENTS]
${each(pipes, (n) => `S${n} RG J${n} ${0.2 + (n % 5) / 10} 60 40 2 0`)}
[SUBAREAS]
${each(pipes, (n) => `S${n} 0.015 0.25 1.6 3.2 25 OUTLET`)}
[INFILTRATION]
${each(pipes, (n) => `S${n} 75 7.5 4 7 0`)}
[JUNCTIONS]
${each(pipes, (n) => `J${n} ${101 + level(n) / 2} 4`)}
[OUTFALLS]
J0 100 FREE
[CONDUITS]
${each(pipes, (n) => `C${n} J${n} J${n >> 1} ${80 + (n % 7) * 5} 0.013 0 ${n % 3 === 0 ? 0.2 : 0}`)}
${each(ties, (n) => `Loop${n} J${9 * n + 1} J${pipes - 11 * n} 150 0.013 0 0`)}
[WEIRS]
${each(ties, (n) => `W${n} J${17 * n} J${5 * n + 2} TRANSVERSE 0.3 1.8`)}
[PUMPS]
${each(ties, (n) => `P${n} J${17 * n} J${31 * n + 3} Lift ON 0.4 0.1`)}
[XSECTIONS]
${each(pipes, (n) => `C${n} CIRCULAR ${(0.2 * (pipes / 2 ** level(n)) ** 0.375).toFixed(2)} 0 0 0`)}
${each(ties, (n) => `Loop${n} EGG 0.4 0 0 0\nW${n} RECT_OPEN 1 0.5 0 0`)}
[POLLUTANTS]
Salt MG/L 5 0 0 0
[CURVES]
Lift PUMP4 0 0 1 0.03
[TIMESERIES]
Storm 0:00 20 0:20 90 0:40 15
[REPORT]
SUBCATCHMENTS ALL
NODES ALL
LINKS ALL
`;
}
