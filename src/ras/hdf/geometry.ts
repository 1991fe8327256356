import { exactFloat32 } from '../../core/numbers.ts';
import type { Point } from '../../core/shapes.ts';
import { columnKey } from '../../core/table.ts';
import type { CrossSection, Geometry, Outline, RiverPlace } from '../geometry.ts';
import { type Attribute, numberOf, textOf } from './attribute.ts';
import type { Hdf, Numbers } from './file.ts';
import { FLOW_AREAS, flowAreaNames, statedCellCount } from './mesh.ts';

const SECTIONS = '/Geometry/Cross Sections';

/** The geometry that a results or geometry file holds. Any part may be absent. */
export function hdfGeometry(hdf: Hdf): Geometry {
  const centrelines = '/Geometry/River Centerlines';
  const reachLines = shapesIn(hdf, centrelines, 'Polyline');
  const outlines = (group: string, form: 'Polyline' | 'Polygon'): Outline[] => {
    const shapes = shapesIn(hdf, group, form);
    return namesIn(hdf, group).map((name, at) => ({ name, points: shapes[at] ?? [] }));
  };
  const flowAreas = flowAreaNames(hdf).map((name) => ({
    name,
    is2d: true,
    points: pairs(hdf.numbers(`${FLOW_AREAS}/${name}/Perimeter`)),
    cellPoints: statedCellCount(hdf, name),
  }));
  const storage = outlines('/Geometry/Storage Areas', 'Polygon').filter(
    ({ name }) => !flowAreas.some((area) => area.name === name),
  );
  const points = pairs(hdf.numbers('/Geometry/Reference Points/Points'));
  return {
    title: textOf(hdf.attributes('/Geometry').Title),
    reaches: tableIn(hdf, centrelines, { 'River Name': 'River Names', 'Reach Name': 'Reach Names' }).map(
      (row, at) => ({
        river: textOf(row['River Name']) ?? '',
        reach: textOf(row['Reach Name']) ?? '',
        points: reachLines[at] ?? [],
      }),
    ),
    sections: sectionsIn(hdf),
    structures: (hdf.records('/Geometry/Structures/Attributes') ?? []).map((row) => ({
      ...placeIn(row),
      type: columnKey(textOf(row.Type) ?? ''),
      name: textOf(row.Connection),
      line: null,
    })),
    junctions: namesIn(hdf, '/Geometry/Junctions'),
    areas: [...flowAreas, ...storage.map((area) => ({ ...area, is2d: false, cellPoints: null }))],
    boundaryLines: outlines('/Geometry/Boundary Condition Lines', 'Polyline'),
    referenceLines: outlines('/Geometry/Reference Lines', 'Polyline'),
    referencePoints: namesIn(hdf, '/Geometry/Reference Points').map((name, at) => ({
      name,
      points: points.slice(at, at + 1),
    })),
  };
}

export function placeIn(row: Record<string, Attribute>): RiverPlace {
  return {
    river: textOf(row.River) ?? '',
    reach: textOf(row.Reach) ?? '',
    station: textOf(row.RS ?? row.Station) ?? '',
  };
}

/** From 5.0.5 a group describes its features in one compound. Before, each member was a dataset: `older` names them. */
function tableIn(hdf: Hdf, group: string, older: Record<string, string>): Record<string, Attribute>[] {
  const records = hdf.records(`${group}/Attributes`);
  if (records) return records;
  const columns = Object.entries(older).map(
    ([member, dataset]) => [member, hdf.strings(`${group}/${dataset}`) ?? []] as const,
  );
  return (columns[0]?.[1] ?? []).map((_, at) =>
    Object.fromEntries(columns.map(([member, values]) => [member, values[at] ?? ''])),
  );
}

function namesIn(hdf: Hdf, group: string): string[] {
  return tableIn(hdf, group, { Name: 'Names' }).map((row) => textOf(row.Name) ?? '');
}

function pairs(values: Numbers | null, from = 0, count = (values?.length ?? 0) / 2): Point[] {
  return Array.from({ length: Math.max(0, Math.min(count, (values?.length ?? 0) / 2 - from)) }, (_, at) => {
    const pair = [values?.[2 * (from + at)], values?.[2 * (from + at) + 1]];
    return (values instanceof Float32Array ? pair.map((value) => exactFloat32(value) ?? NaN) : pair) as Point;
  });
}

/** Lists that are stored end to end, with an Info table of where each starts and how long it is. */
function listsIn(hdf: Hdf, info: string, values: string): Point[][] {
  const [starts, all] = [hdf.numbers(info), hdf.numbers(values)];
  const [count = 0, width = 2] = hdf.shape(info) ?? [];
  return Array.from({ length: count }, (_, at) => pairs(all, starts?.[at * width], starts?.[at * width + 1]));
}

function shapesIn(hdf: Hdf, group: string, form: string): Point[][] {
  return listsIn(hdf, `${group}/${form} Info`, `${group}/${form} Points`);
}

function sectionsIn(hdf: Hdf): CrossSection[] {
  const rows = tableIn(hdf, SECTIONS, {
    River: 'River Names',
    Reach: 'Reach Names',
    RS: 'River Stations',
    Name: 'Node Names',
    Description: 'Node Descriptions',
  });
  if (rows.length === 0) return [];
  const lists = (name: string): Point[][] =>
    listsIn(hdf, `${SECTIONS}/${name} Info`, `${SECTIONS}/${name} Values`);
  const [ground, cutLines] = [lists('Station Elevation'), shapesIn(hdf, SECTIONS, 'Polyline')];
  const roughness = lists(hdf.has(`${SECTIONS}/Manning's n Info`) ? "Manning's n" : "Station Manning's n");
  const [lengths, banks] = ['Lengths', 'Bank Stations'].map((name) => hdf.records(`${SECTIONS}/${name}`));
  const blocks = (name: string): number[][][] => {
    const all =
      hdf.records(`${SECTIONS}/${name} Blocks`) ?? hdf.records(`${SECTIONS}/Blocked ${name} Values`) ?? [];
    const info = hdf.numbers(`${SECTIONS}/${name} Info`) ?? hdf.numbers(`${SECTIONS}/Blocked ${name} Info`);
    return pairs(info).map(([from, count]) =>
      all.slice(from, from + count).map((row) =>
        Object.values(row)
          .slice(0, 3)
          .map((value) => numberOf(value) ?? NaN),
      ),
    );
  };
  const [ineffective, obstructions] = [
    blocks('Ineffective'),
    [...blocks('Obstruction'), ...blocks('Obstructions')],
  ];
  return rows.map((row, at) => ({
    ...placeIn(row),
    name: textOf(row.Name),
    description: textOf(row.Description),
    line: null,
    lengths: ['Len Left', 'Len Channel', 'Len Right'].map((key, column) =>
      numberOf(row[key] ?? lengths?.[at]?.[column]),
    ),
    banks: ['Left Bank', 'Right Bank'].map((key, column) => numberOf(row[key] ?? banks?.[at]?.[column])),
    ground: ground[at] ?? [],
    roughness: roughness[at] ?? [],
    ineffective: ineffective[at] ?? [],
    obstructions: obstructions[at] ?? [],
    levees: ['Left', 'Right'].flatMap((side) => {
      const station = numberOf(row[`${side} Levee Sta`]);
      return station === null ? [] : [[station, numberOf(row[`${side} Levee Elev`]) ?? NaN]];
    }),
    cutLine: cutLines[at] ?? [],
  }));
}
