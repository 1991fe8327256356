import { z } from 'zod';
import { certain, ThalwegError } from '../../core/errors.ts';
import { exactFloat32, finite, rounded } from '../../core/numbers.ts';
import { comparable } from '../../core/paths.ts';
import { areaUnder, indexOfMaximum, indexOfMinimum } from '../../core/series.ts';
import { boundsOf } from '../../core/shapes.ts';
import { nearestNames } from '../../core/suggest.ts';
import { type ModelTime, stampOrNull } from '../../core/time.ts';
import { findPlace } from '../geometry.ts';
import { cellResults } from '../hdf/cells.ts';
import { type Location, LOCATION_KINDS, type LocationKind, locationsOf } from '../hdf/locations.ts';
import type { Mesh } from '../hdf/mesh.ts';
import type { RasHdf } from '../hdf/results.ts';
import { sectionResults } from '../hdf/sections.ts';
import { variableNamed } from '../hdf/variables.ts';

/** What names a series. A cross section goes by its station, a cell by its number or a point, the rest by name. */
export const locator = z.object({
  kind: z.enum(LOCATION_KINDS).optional().describe('Needed only where the other fields leave it open'),
  name: z
    .string()
    .max(300)
    .optional()
    .describe('Of a reference line or point, boundary, structure or storage area'),
  station: z.string().max(120).optional().describe('A river station, such as "1200" or "20.2*"'),
  river: z.string().max(60).optional(),
  reach: z.string().max(60).optional(),
  area: z.string().max(60).optional().describe('The 2D flow area, where there are several'),
  cell: z.int().min(0).optional(),
  x: z.number().optional().describe('With y, the cell that holds this point'),
  y: z.number().optional(),
});
export type Locator = z.infer<typeof locator>;

export interface RasSeries {
  kind: LocationKind;
  name: string;
  variable: string;
  unit: string;
  variables: string[];
  /** Empty for steady results, whose values go with `profiles`. */
  times: ModelTime[];
  profiles: string[];
  values: Float32Array;
  /** Over every time step, where the engine keeps it. */
  enginePeak: { value: number; time: ModelTime | null } | null;
}

export function isLocated({ name, station, cell, x, y }: Locator): boolean {
  return [name, station, cell, x, y].some((each) => each !== undefined);
}

export async function readRasSeries(results: RasHdf, where: Locator, name?: string): Promise<RasSeries> {
  if (where.kind === 'cell' || [where.cell, where.x, where.y].some((each) => each !== undefined)) {
    const { mesh, cell } = cellAt(results, where);
    return certain((await readCellSeries(results, mesh, [cell], name))[0]);
  }
  const { kind, location } = locate(results, where);
  const { variables, index } = location;
  const { key, unit, ...variable } =
    name === undefined
      ? (variables.find((each) => /^(total_)?flow$/.test(each.key)) ??
        certain(variables.find((each) => each.key === 'water_surface') ?? variables[0]))
      : variableNamed(variables, name, location.name);
  const peaks = kind === 'cross_section' ? sectionResults(results).engineMaxima(key) : null;
  return {
    kind,
    name: location.name,
    variable: key,
    unit,
    variables: variables.map((each) => each.key),
    times: location.times?.() ?? results.times(),
    profiles: results.profiles(),
    values: certain((await variable.read([index]))[0]),
    enginePeak: peaks && { value: peaks.values[index] ?? NaN, time: peaks.times?.[index] ?? null },
  };
}

export async function readCellSeries(
  results: RasHdf,
  mesh: Mesh,
  cells: readonly number[],
  name?: string,
): Promise<RasSeries[]> {
  const own = cellResults(results)(mesh);
  const variable = own.variable(name ?? (mesh.ground() ? 'depth' : 'water_surface'));
  for (const cell of cells) requireRealCell(mesh, cell);
  const peaks = variable === 'depth' || variable === 'water_surface' ? own.enginePeaks() : null;
  return (await own.histories(variable, cells)).map((values, at) => {
    const cell = certain(cells[at]);
    const datum = variable === 'depth' ? (mesh.ground()?.[cell] ?? NaN) : 0;
    return {
      kind: 'cell',
      name: `${mesh.name} / ${cell}`,
      variable,
      unit: own.unitOf(variable),
      variables: own.variables.filter((key) => key !== 'ground' && key !== 'arrival_time'),
      times: results.times(),
      profiles: [],
      values,
      enginePeak: peaks && {
        value: (peaks.surface[cell] ?? NaN) - datum,
        time: results.timeAfter(peaks.days[cell]),
      },
    };
  });
}

export function requireRealCell(mesh: Mesh, cell: number): void {
  if (cell < mesh.realCells()) return;
  const isGhost = cell < (mesh.cellsWithGhosts ?? 0);
  throw new ThalwegError(
    'NOT_FOUND',
    `${isGhost ? `Cell ${cell} is a ghost cell, outside` : `There is no cell ${cell} in`} the 2D area ${mesh.name}.`,
    `Its real cells are 0 to ${mesh.realCells() - 1}.`,
  );
}

function cellAt(results: RasHdf, { area, cell, x, y }: Locator): { mesh: Mesh; cell: number } {
  if (cell !== undefined) return { mesh: results.mesh(area), cell };
  if (x === undefined || y === undefined)
    throw new ThalwegError('BAD_ARGUMENTS', 'No cell is named.', 'Give `cell`, or both `x` and `y`.');
  const meshes = meshesNamed(results, area);
  for (const mesh of meshes) if (mesh.locator()(x, y) >= 0) return { mesh, cell: mesh.locator()(x, y) };
  const choices = meshes.map((mesh) => {
    const { west, east, south, north } = boundsOf(mesh.polygons());
    return `${mesh.name}: x ${rounded(west, 2)} to ${rounded(east, 2)}, y ${rounded(south, 2)} to ${rounded(north, 2)}`;
  });
  throw new ThalwegError(
    'NOT_FOUND',
    `No 2D cell holds the point ${x}, ${y}.`,
    "Give a point in the model's own coordinates, inside one of the choices.",
    { choices },
  );
}

function locate(
  results: RasHdf,
  { kind, name, station, river, reach }: Locator,
): { kind: LocationKind; location: Location } {
  if (kind === 'cross_section' || (kind === undefined && station !== undefined)) {
    sectionResults(results).variable('water_surface');
    const index = findPlace(sectionResults(results).sections, {
      river,
      reach,
      station: station ?? name ?? '',
    });
    return { kind: 'cross_section', location: certain(locationsOf(results, 'cross_section')[index]) };
  }
  const kinds = LOCATION_KINDS.filter((each) => each !== 'cell').filter((each) => (kind ?? each) === each);
  const all = kinds.flatMap((each) =>
    locationsOf(results, each).map((location) => ({ kind: each, location })),
  );
  const wanted = comparable(name ?? [river, reach, station].filter(Boolean).join(' ')).trim();
  const matching = (fits: (own: string) => boolean): typeof all =>
    all.filter(({ location }) => fits(comparable(location.name)));
  // A reference line is "name|area" in the file, and a structure or an input ends in its station or its line.
  const fitting =
    [
      matching((own) => own === wanted),
      matching((own) => own.split('|')[0] === wanted),
      matching((own) => own.endsWith(` ${wanted}`)),
    ].find((list) => list.length > 0) ?? [];
  if (fitting[0] && fitting.length === 1) return fitting[0];
  const named = (fitting.length > 1 ? fitting : all).map((each) => `${each.kind}: ${each.location.name}`);
  throw new ThalwegError(
    'NOT_FOUND',
    fitting.length > 1
      ? `Several places are called "${wanted}".`
      : wanted
        ? `These results have no ${kind?.replace('_', ' ') ?? 'place'} "${(name ?? wanted).slice(0, 80)}".`
        : 'No place is named.',
    'Give the `kind` and `name` of one of the choices, a `station`, or a `cell`.',
    { choices: nearestNames(`${kind ?? ''}: ${wanted}`, named, 20) },
  );
}

export const seriesFacts = z.object({
  kind: z.enum(LOCATION_KINDS),
  name: z.string(),
  variable: z.string(),
  unit: z.string(),
  peak: z.number().nullable().describe('The highest of the output steps'),
  time_of_peak: z.string().nullable().describe('For steady results, the profile'),
  minimum: z.number().nullable(),
  engine_peak: z.number().nullable().describe('Over every time step, where the engine keeps it'),
  engine_time_of_peak: z.string().nullable(),
  volume: z.number().nullable().describe('Of a flow, in m³ or ft³'),
});

export function stepName({ times, profiles }: RasSeries, step: number): string | null {
  return profiles[step] ?? stampOrNull(times[step]);
}

export function factsOf(series: RasSeries): z.infer<typeof seriesFacts> {
  const { kind, name, variable, unit, values, enginePeak, times } = series;
  const peak = indexOfMaximum(values);
  return {
    kind,
    name,
    variable,
    unit,
    peak: exactFloat32(values[peak]),
    time_of_peak: stepName(series, peak),
    minimum: exactFloat32(values[indexOfMinimum(values)]),
    engine_peak: exactFloat32(enginePeak?.value),
    engine_time_of_peak: stampOrNull(enginePeak?.time),
    volume: isFlow(series) && times.length > 1 ? finite(areaUnder(series), 3) : null,
  };
}

export function isFlow({ unit }: RasSeries): boolean {
  return /³\/s$|^cfs$|^m\^?3\/s$/.test(unit);
}

/** A cell's number means nothing in another mesh, so there it is found by where it lies. */
export function sameLocator(where: Locator, base: RasHdf): Locator {
  if (where.cell === undefined) return where;
  const [x, y] = base.mesh(where.area).centreOf(where.cell) ?? [];
  return x === undefined ? where : { x, y };
}

/** One 2D flow area, or by default all of them. A 1D model is an error. */
export function meshesNamed(results: RasHdf, area?: string): Mesh[] {
  return area === undefined && results.meshes().length > 0 ? results.meshes() : [results.mesh(area)];
}
