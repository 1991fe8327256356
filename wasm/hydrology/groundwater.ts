import { clock, dateAt, monthOf } from '../clock';
import { Aquifer, Subcatchment } from '../model/land';
import { least, most, within } from '../numerics/basics';
import { evaluate } from '../numerics/formulas';
import { firstOf, integrate, secondOf } from '../numerics/integrate';
import { climate, project, units } from '../run';

// An unsaturated zone over a saturated one (Reference Manual I, 5.2 and 5.3). Rates are per unit of area.
/** How far moisture and the water table are kept below their limits. */
const MARGIN: f64 = 0.001;

/** The aquifer at hand, with what holds for the whole step and then its rates at the state last tried. */
class Zones {
  area: f64 = 0;
  step: f64 = 0;
  infiltration: f64 = 0;
  surfaceWater: f64 = 0;
  potentialEvaporation: f64 = 0;
  spareEvaporation: f64 = 0;
  upperShare: f64 = 0;
  maxPercolation: f64 = 0;
  maxOutflow: f64 = 0;
  maxInflow: f64 = 0;
  moisture: f64 = 0;
  waterTable: f64 = 0;
  conductivity: f64 = 0;
  upperEvaporation: f64 = 0;
  lowerEvaporation: f64 = 0;
  percolation: f64 = 0;
  seepage: f64 = 0;
  lateral: f64 = 0;
}

const zones = new Zones();
let aquifer = changetype<Aquifer>(0);

/** In the order of the names that the model's reader gives. */
function variable(index: i32): f64 {
  switch (index) {
    case 0:
      return zones.waterTable * units.length;
    case 1:
      return zones.surfaceWater * units.length;
    case 2:
      return aquifer.threshold * units.length;
    case 3:
      return aquifer.thickness * units.length;
    case 4:
      return aquifer.conductivity * units.rainRate;
    case 5:
      return zones.conductivity * units.rainRate;
    case 6:
      return zones.moisture;
    case 7:
      return aquifer.porosity;
    case 8:
      return zones.infiltration * units.rainRate;
    case 9:
      return zones.percolation * units.rainRate;
    default:
      return zones.area * units.landArea;
  }
}

function headTerm(coefficient: f64, height: f64, exponent: f64): f64 {
  if (exponent === 0) return coefficient;
  return height > aquifer.threshold && coefficient !== 0
    ? coefficient * Math.pow((height - aquifer.threshold) * units.length, exponent)
    : 0;
}

function standardLateralFlow(table: f64): f64 {
  if (table <= aquifer.threshold) return 0;
  const interaction = aquifer.a3 * table * zones.surfaceWater * units.length * units.length;
  const flow =
    (headTerm(aquifer.a1, table, aquifer.b1) -
      headTerm(aquifer.a2, zones.surfaceWater, aquifer.b2) +
      interaction) /
    units.groundwaterFlow;
  return aquifer.a3 !== 0 ? most(flow, 0) : flow;
}

function findRates(moisture: f64, waterTable: f64): void {
  const table = within(waterTable, 0, aquifer.thickness);
  const upper = aquifer.thickness - table;
  zones.moisture = moisture;
  zones.waterTable = table;
  zones.upperEvaporation = zones.lowerEvaporation = zones.percolation = 0;
  if (zones.infiltration <= 0) {
    if (moisture > aquifer.wiltingPoint)
      zones.upperEvaporation = least(zones.upperShare * zones.potentialEvaporation, zones.spareEvaporation);
    const reach = aquifer.evaporationDepth > 0 ? within(1 - upper / aquifer.evaporationDepth, 0, 1) : 0;
    zones.lowerEvaporation = least(
      reach * (1 - zones.upperShare) * zones.potentialEvaporation,
      zones.spareEvaporation - zones.upperEvaporation,
    );
  }
  if (upper > 0 && moisture > aquifer.fieldCapacity) {
    zones.conductivity =
      aquifer.conductivity * Math.exp((moisture - aquifer.porosity) * aquifer.conductivitySlope);
    const gradient = 1 + (2 * aquifer.tensionSlope * (moisture - aquifer.fieldCapacity)) / upper;
    zones.percolation = least(zones.conductivity * gradient, zones.maxPercolation);
  }
  const deep = aquifer.deepFormula;
  const lateral = aquifer.lateralFormula;
  zones.seepage = least(
    deep ? evaluate(deep, variable) / units.rainRate : (aquifer.seepageRate * table) / aquifer.thickness,
    table / zones.step,
  );
  const flow =
    standardLateralFlow(table) + (lateral ? evaluate(lateral, variable) / units.groundwaterFlow : 0);
  zones.lateral = flow >= 0 ? least(flow, zones.maxOutflow) : most(flow, -zones.maxInflow);
}

function stateRates(state: v128): v128 {
  findRates(firstOf(state), secondOf(state));
  const upper = aquifer.thickness - secondOf(state);
  const pores = aquifer.porosity - firstOf(state);
  return f64x2(
    upper > 0 ? (zones.infiltration - zones.upperEvaporation - zones.percolation) / upper : 0,
    pores > 0 ? (zones.percolation - zones.seepage - zones.lowerEvaporation - zones.lateral) / pores : 0,
  );
}

/** `evaporated` and `infiltrated` are the surface's volumes in this step. */
export function runAquifer(
  land: Subcatchment,
  a: Aquifer,
  evaporated: f64,
  infiltrated: f64,
  step: f64,
): void {
  if (land.perviousFraction <= 0 || a.thickness <= 0) return;
  const node = a.node;
  const upper = a.thickness - a.waterTable;
  const exposure = land.area * step;
  aquifer = a;
  zones.area = land.area;
  zones.step = step;
  zones.infiltration = infiltrated / exposure;
  zones.potentialEvaporation = climate.evaporation * land.perviousFraction;
  zones.spareEvaporation = most(zones.potentialEvaporation - evaporated / exposure, 0);
  zones.upperShare =
    a.upperEvaporationFraction *
    (a.evaporationFactors.length ? a.evaporationFactors[monthOf(dateAt(clock.runoff))] : 1);
  zones.surfaceWater = (a.fixedDepth > 0 ? a.fixedDepth : node.depth) + node.invert - a.bottom;
  zones.maxPercolation = most(upper * (a.moisture - a.fieldCapacity), 0) / step;
  zones.maxOutflow = (a.waterTable * a.porosity) / step;
  zones.maxInflow = least(
    (upper * (a.porosity - a.moisture)) / step,
    (node.inflow + node.volume / step) / land.area,
  );

  const state = integrate(f64x2(a.moisture, a.waterTable), step, stateRates);
  const isSaturated = firstOf(state) >= a.porosity;
  a.moisture = isSaturated ? a.porosity - MARGIN : most(firstOf(state), a.wiltingPoint);
  a.waterTable = most(
    isSaturated || secondOf(state) >= a.thickness ? a.thickness - MARGIN : secondOf(state),
    0,
  );
  findRates(a.moisture, a.waterTable);
  a.oldFlow = a.flow;
  a.flow = zones.lateral;
  a.evaporation = zones.upperEvaporation + zones.lowerEvaporation;
  a.room = ((a.thickness - a.waterTable) * (a.porosity - a.moisture)) / land.perviousFraction;

  const balance = project.groundwater;
  balance.infiltration += infiltrated;
  balance.upperEvaporation += zones.upperEvaporation * exposure;
  balance.lowerEvaporation += zones.lowerEvaporation * exposure;
  balance.percolation += zones.seepage * exposure;
  balance.lateral += 0.5 * (a.oldFlow + a.flow) * exposure;
  a.totalInfiltration += zones.infiltration * step;
  a.totalEvaporation += a.evaporation * step;
  a.totalSeepage += zones.seepage * step;
  a.totalFlow += a.flow * step;
  a.moistureSum += a.moisture * step;
  a.waterTableSum += (a.waterTable + a.bottom) * step;
  if (abs(a.flow) > abs(a.maxFlow)) a.maxFlow = a.flow;
}
