import { Aquifer } from '../../../../../wasm/model/land.ts';
import { PatternKind } from '../../../../../wasm/model/tables.ts';
import { readFormula } from './formulas.ts';
import type { Loader } from './loader.ts';
import type { Names } from './names.ts';
import { withFields } from './records.ts';

const FLOW_VARIABLES = ['HGW', 'HSW', 'HCB', 'HGS', 'KS', 'K', 'THETA', 'PHI', 'FI', 'FU', 'A'];
const MARGIN = 0.001;

function isSoundAquifer(a: Aquifer): boolean {
  const isOrdered =
    a.wiltingPoint < a.fieldCapacity &&
    a.fieldCapacity < a.porosity &&
    a.wiltingPoint <= a.moisture &&
    a.moisture <= a.porosity;
  return (
    isOrdered &&
    a.porosity > 0 &&
    a.conductivity > 0 &&
    Math.min(
      a.conductivitySlope,
      a.tensionSlope,
      a.upperEvaporationFraction,
      a.evaporationDepth,
      a.waterTable,
    ) >= 0
  );
}

/** Returns what is left to do once each subcatchment's pervious fraction is known. */
export function loadGroundwater(load: Loader, aquifers: Names<Aquifer>): () => void {
  const { length, rainRate } = load.units;
  const misfits = new Set<Aquifer>();
  load.each('AQUIFERS', (line) => {
    const [
      porosity,
      wiltingPoint,
      fieldCapacity,
      conductivity = 0,
      conductivitySlope,
      tension = 0,
      upperEvaporationFraction,
      reach = 0,
      seepage = 0,
      bottom = 0,
      table = 0,
      moisture,
    ] = line.numbers('porosity', 12);
    const pattern = line.namedOrNull('evaporation_pattern', load.patterns);
    const aquifer = withFields(line.named('id', aquifers), {
      porosity,
      wiltingPoint,
      fieldCapacity,
      conductivity: conductivity / rainRate,
      conductivitySlope,
      tensionSlope: tension / length,
      upperEvaporationFraction,
      evaporationDepth: reach / length,
      seepageRate: seepage / rainRate,
      bottom: bottom / length,
      waterTable: table / length - bottom / length,
      moisture,
      evaporationFactors: pattern?.factors ?? [],
    });
    if (!isSoundAquifer(aquifer) || (pattern && pattern.kind !== PatternKind.Monthly)) misfits.add(aquifer);
  });
  load.each('GROUNDWATER', (line) => {
    const land = line.named('subcatchment', load.subcatchments);
    const [pattern, node] = [line.named('aquifer', aquifers), line.named('node', load.nodes)];
    const [surface = 0, a1, b1, a2, b2, a3, fixedDepth = 0] = line.numbers('surface_elevation', 7);
    const elevation = (item: string, otherwise: number): number =>
      line.gives(item) ? line.number(item) / length : otherwise;
    const bottom = elevation('bottom_elevation', pattern.bottom);
    land.aquifer = Object.assign(new Aquifer(node), pattern, {
      node,
      a1,
      b1,
      a2,
      b2,
      a3,
      bottom,
      fixedDepth: fixedDepth / length,
      thickness: surface / length - bottom,
      threshold: elevation('threshold_elevation', node.invert) - bottom,
      waterTable: line.gives('water_table_elevation')
        ? elevation('water_table_elevation', 0) - bottom
        : pattern.waterTable + (pattern.bottom - bottom),
      moisture: line.optional('upper_moisture', undefined, pattern.moisture),
    });
  });
  load.each('GWF', (line) => {
    const { aquifer } = line.named('subcatchment', load.subcatchments);
    const [key, formula] = [
      line.choice('flow_type', { LAT: 'lateralFormula', DEEP: 'deepFormula' } as const),
      readFormula(line.rest('expression'), FLOW_VARIABLES),
    ];
    if (aquifer) aquifer[key] = formula;
  });
  return () => {
    for (const aquifer of misfits) load.fail(109, aquifers.nameOf(aquifer));
    for (const land of load.subcatchments.all) {
      const { aquifer } = land;
      if (!aquifer) continue;
      if (aquifer.waterTable > aquifer.thickness + 1e-9) load.fail(110, load.subcatchments.nameOf(land));
      if (aquifer.moisture >= aquifer.porosity) aquifer.moisture = aquifer.porosity - MARGIN;
      const room = (aquifer.thickness - aquifer.waterTable) * (aquifer.porosity - aquifer.moisture);
      aquifer.room = land.perviousFraction > 0 ? room / land.perviousFraction : Infinity;
      if (aquifer.waterTable >= aquifer.thickness) aquifer.waterTable = aquifer.thickness - MARGIN;
    }
  };
}
