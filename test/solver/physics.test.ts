import { describe, expect, test } from 'vitest';
import { solve } from './run.ts';

const G = 32.2;
const model = (options, body) =>
  `[OPTIONS]; START_DATE 06/01/2024; END_DATE 06/01/2024; END_TIME 4:00; REPORT_STEP 0:01; WET_STEP 0:00:10; ROUTING_STEP 2; ${options}; ${body}; [REPORT]; SUBCATCHMENTS ALL; NODES ALL; LINKS ALL\n`.replaceAll(
    '; ',
    '\n',
  );
const near = (value, expected, tolerance) => expect(Math.abs(value / expected - 1)).toBeLessThan(tolerance);
const tank = (depth, inflow) =>
  `[STORAGE]; t 10 20 ${depth} FUNCTIONAL 0 0 1000; [OUTFALLS]; o 0 FREE; [INFLOWS]; t FLOW "" FLOW 1 1 ${inflow}`;

describe.each(['STEADY', 'KINWAVE', 'DYNWAVE'])('%s routing', (routing) => {
  test.each([
    ['RECT_OPEN 5 4 0 0', 2, 8, 8],
    ['TRAPEZOIDAL 5 3 2 2', 1.5, 9, 3 + 3 * Math.sqrt(5)],
    ['CIRCULAR 4 0 0 0', 2, 2 * Math.PI, 2 * Math.PI],
  ])("steady flow in %s has Manning's depth", async (section, depth, area, perimeter) => {
    const flow = (1.486 / 0.015) * area * (area / perimeter) ** (2 / 3) * Math.sqrt(0.002);
    const run = await solve(
      model(
        `FLOW_ROUTING ${routing}`,
        `[JUNCTIONS]; j 2 9; [OUTFALLS]; o 0 NORMAL; [CONDUITS]; c j o 1000 0.015 0 0; [XSECTIONS]; c ${section}; [INFLOWS]; j FLOW "" FLOW 1 1 ${flow}`,
      ),
    );
    near(run.series('link', 'depth').at(-1), depth, 0.002);
    near(run.series('link', 'flow').at(-1), flow, 0.001);
  });
});

test.each([
  [
    'a rectangular weir',
    '[WEIRS]; w t o TRANSVERSE 1 3.33; [XSECTIONS]; w RECT_OPEN 5 4 0 0',
    1 + (10 / 3.33 / 4) ** (2 / 3),
  ],
  [
    'a right-angled notch',
    '[WEIRS]; w t o V-NOTCH 1 2.5; [XSECTIONS]; w TRIANGULAR 4 8 0 0',
    1 + (10 / 2.5) ** 0.4,
  ],
  [
    'an orifice',
    '[ORIFICES]; w t o SIDE 0 0.6; [XSECTIONS]; w RECT_CLOSED 1 1 0 0',
    0.5 + (10 / 0.6) ** 2 / (2 * G),
  ],
])('%s passes 10 cfs at the head of its formula', async (_, link, depth) => {
  near((await solve(model('', `${tank(0, 10)}; ${link}`))).series('node', 'depth').at(-1), depth, 0.001);
});

test.each(['KINWAVE', 'DYNWAVE'])("a tank drains as Torricelli's law says, under %s", async (routing) => {
  const run = await solve(
    model(
      `FLOW_ROUTING ${routing}; HEAD_TOLERANCE 0.00001`,
      `${tank(16, 0)}; [ORIFICES]; w t o BOTTOM 0 0.6; [XSECTIONS]; w RECT_CLOSED 0.5 0.5 0 0`,
    ),
  );
  for (const minute of [20, 40, 70])
    near(
      run.series('node', 'depth')[minute - 1],
      (4 - (0.6 * 0.25 * Math.sqrt(2 * G) * 60 * minute) / 2000) ** 2,
      0.003,
    );
});

const plot = (method, soil, rain, impervious = 0) =>
  model(
    `INFILTRATION ${method}`,
    `[RAINGAGES]; g INTENSITY 4 1 TIMESERIES r; [TIMESERIES]; r 0 ${rain}; [OUTFALLS]; o 0 FREE; [SUBCATCHMENTS]; s g o 1 ${impervious} 5000 5 0; [SUBAREAS]; s 0.01 0.01 0 0 0 OUTLET; [INFILTRATION]; s ${soil}`,
  );
const infiltrated = async (...given) =>
  (await solve(plot(...given))).report.table('Subcatchment Runoff Summary').rows[0].infiltration;

test("Horton infiltration is the integral of Horton's curve", async () => {
  near(await infiltrated('HORTON', '3 0.5 2 7 0', 5), 0.5 * 4 + (2.5 / 2) * (1 - Math.exp(-8)), 0.003);
});

test('Green-Ampt infiltration solves its implicit equation', async () => {
  const [draw, conductivity, rain] = [4 * 0.3, 0.4, 2];
  const ponding = (conductivity * draw) / (rain - conductivity);
  const depth = await infiltrated('GREEN_AMPT', '4 0.4 0.3', rain);
  near(
    depth - ponding - draw * Math.log((depth + draw) / (ponding + draw)),
    conductivity * (4 - ponding / rain),
    0.005,
  );
});

test('curve number infiltration is P S / (P + S)', async () => {
  near(await infiltrated('CURVE_NUMBER', '80 0 7', 1), (4 * 2.5) / 6.5, 0.005);
});

test('a paved acre comes to the rational flow, and keeps its mass', async () => {
  const run = await solve(plot('HORTON', '3 0.5 2 7 0', 2, 100));
  near(run.series('subcatchment', 'runoff').at(-1), (2 / 12 / 3600) * 43_560, 0.0005);
  // Each step counts the runoff at its end, so the method can be out by half a step's rain.
  expect(Math.abs(run.report.item('Runoff Quantity Continuity', /Error/).error_pct)).toBeLessThan(
    (100 * 5) / 14_400,
  );
});

test('a mixed tank comes to the concentration of its inflow, less its decay', async () => {
  const run = await solve(
    model(
      'FLOW_ROUTING KINWAVE',
      `${tank(2, 4)}; [OUTLETS]; w t o 0 FUNCTIONAL/DEPTH 2 1; [POLLUTANTS]; salt MG/L 0 0 0 43.2; [INFLOWS]; t salt "" MASS 1 1 ${4 * 28.317 * 10}`,
    ),
  );
  near(run.series('node', run.output.variables('node').at(-1).name).at(-1), 10 / (1 + 0.0005 * 500), 0.002);
  for (const title of ['Flow Routing Continuity', 'Quality Routing Continuity'])
    expect(Math.abs(run.report.item(title, /Error/).error_pct)).toBeLessThan(0.1);
});

// A shallow circle changes from formulas to tables at 1.43 % and 1.5 % of full flow. Depths are EPA SWMM 5.2.4's.
test.each([
  [0.055674, 0.09621962],
  [0.77387, 0.32978338],
  [0.80171, 0.33559483],
  [0.82398, 0.33971095],
  [0.84624, 0.34305462],
])('%f cfs in a wide pipe has a normal depth of %f ft', async (flow, depth) => {
  const run = await solve(
    model(
      'FLOW_ROUTING DYNWAVE',
      `[JUNCTIONS]; j 2 9; [OUTFALLS]; o 0 NORMAL; [CONDUITS]; c j o 1000 0.015 0 0; [XSECTIONS]; c CIRCULAR 4 0 0 0; [INFLOWS]; j FLOW "" FLOW 1 1 ${flow}`,
    ),
  );
  near(run.series('node', 'depth', 1).at(-2), depth, 1e-5);
});
