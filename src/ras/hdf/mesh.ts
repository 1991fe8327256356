import { ThalwegError } from '../../core/errors.ts';
import { lazy } from '../../core/memo.ts';
import { shapeLocator } from '../../core/shape-locator.ts';
import type { Point, Shapes } from '../../core/shapes.ts';
import { numberOf, textOf } from './attribute.ts';
import type { Hdf, Numbers } from './file.ts';

export const FLOW_AREAS = '/Geometry/2D Flow Areas';

export function flowAreaNames(hdf: Hdf): string[] {
  const named =
    hdf.records(`${FLOW_AREAS}/Attributes`)?.map((row) => textOf(row.Name) ?? '') ??
    hdf.strings(`${FLOW_AREAS}/Names`);
  return named ?? hdf.keys(FLOW_AREAS).filter((name) => hdf.entry(`${FLOW_AREAS}/${name}`).kind === 'group');
}

export function statedCellCount(hdf: Hdf, name: string): number | null {
  return numberOf(hdf.records(`${FLOW_AREAS}/Attributes`)?.find((row) => row.Name === name)?.['Cell Count']);
}

/** The mesh of one 2D flow area. Its real cells come first, then ghost cells, which lie outside it along its edge. */
export class Mesh {
  constructor(
    private readonly hdf: Hdf,
    readonly name: string,
  ) {}

  readonly realCells = lazy((): number => {
    const stated = statedCellCount(this.hdf, this.name);
    if (stated !== null) return stated;
    // Version 5.0.0 states no count. A ghost has one face.
    const info = this.require('Cells Face and Orientation Info');
    const firstGhost = info.findIndex((value, at) => at % 2 === 1 && value <= 1);
    return firstGhost < 0 ? info.length / 2 : (firstGhost - 1) / 2;
  });

  get cellsWithGhosts(): number | null {
    return (
      this.hdf.shape(this.path('Cells Face and Orientation Info'))?.[0] ??
      this.hdf.shape(this.path('Cells Minimum Elevation'))?.[0] ??
      null
    );
  }

  get faces(): number | null {
    return this.hdf.shape(this.path('Faces FacePoint Indexes'))?.[0] ?? null;
  }

  get isDrawable(): boolean {
    return this.hdf.has(this.path('FacePoints Coordinate'));
  }

  /** The lowest ground in each real cell. Null where the file lacks it. */
  readonly ground = lazy(
    () => this.optional('Cells Minimum Elevation')?.subarray(0, this.realCells()) ?? null,
  );
  readonly planAreas = lazy(() => this.optional('Cells Surface Area'));
  readonly centres = lazy(() => this.optional('Cells Center Coordinate'));

  /** Per cell, where its faces start in `faces` and how many it has; `faces` holds pairs of a face and its sense. */
  readonly cellFaces = lazy(() => ({
    info: this.require('Cells Face and Orientation Info'),
    faces: this.require('Cells Face and Orientation Values'),
  }));
  /** Per face: the x and y of its unit normal, and its length. */
  readonly normals = lazy(() => this.require('Faces NormalUnitVector and Length'));

  centreOf(cell: number): Point | null {
    const pair = this.hdf.numbers(this.path('Cells Center Coordinate'), [cell, cell + 1]);
    return pair && [pair[0] ?? NaN, pair[1] ?? NaN];
  }

  /** One ring per real cell, bends in its faces included. `unclosed` counts cells whose faces do not join up. */
  readonly polygons = lazy((): Shapes & { unclosed: number } => {
    const { info, faces } = this.cellFaces();
    const [ends, corners] = [this.require('Faces FacePoint Indexes'), this.require('FacePoints Coordinate')];
    const bends = this.optional('Faces Perimeter Values') ?? new Float64Array(0);
    const bendInfo = bends.length > 0 ? this.require('Faces Perimeter Info') : undefined;
    const count = this.realCells();
    const starts = new Uint32Array(count + 1);
    const xy = new Float64Array(faces.length + 2 * bends.length);
    const left: number[] = [];
    let [length, unclosed] = [0, 0];
    const add = (from: Numbers, point: number): void => {
      xy[length++] = from[2 * point] ?? NaN;
      xy[length++] = from[2 * point + 1] ?? NaN;
    };
    for (let cell = 0; cell < count; cell++) {
      const first = info[2 * cell] ?? 0;
      left.length = 0;
      for (let at = first; at < first + (info[2 * cell + 1] ?? 0) && 2 * at < faces.length; at++)
        left.push(faces[2 * at] ?? 0);
      const origin = ends[2 * (left[0] ?? 0) + ((faces[2 * first + 1] ?? 1) < 0 ? 1 : 0)] ?? 0;
      let [corner, isBroken] = [origin, false];
      for (let done = 0; done < left.length; done++) {
        let next = done;
        while (
          next < left.length &&
          ends[2 * (left[next] ?? 0)] !== corner &&
          ends[2 * (left[next] ?? 0) + 1] !== corner
        )
          next++;
        // With no face to go on by, the gap is bridged to the next in the list, so that the cell is still drawn.
        if (next === left.length) [next, corner, isBroken] = [done, ends[2 * (left[done] ?? 0)] ?? 0, true];
        const face = left[next] ?? 0;
        left[next] = left[done] ?? 0;
        const isForward = ends[2 * face] === corner;
        add(corners, corner);
        const [from = 0, points = 0] = bendInfo ? [bendInfo[2 * face], bendInfo[2 * face + 1]] : [];
        for (let at = 0; at < points && length < xy.length; at++)
          add(bends, from + (isForward ? at : points - 1 - at));
        corner = ends[2 * face + (isForward ? 1 : 0)] ?? 0;
      }
      if (isBroken || corner !== origin) unclosed++;
      starts[cell + 1] = Math.min(length, xy.length) / 2;
    }
    return { starts, xy: xy.subarray(0, length), unclosed };
  });

  /** The real cell that holds a point, or -1. */
  readonly locator = lazy(() => shapeLocator(this.polygons()));

  private path(dataset: string): string {
    return `${FLOW_AREAS}/${this.name}/${dataset}`;
  }

  private optional(dataset: string): Numbers | null {
    return this.hdf.numbers(this.path(dataset));
  }

  private require(dataset: string): Numbers {
    const values = this.optional(dataset);
    if (values) return values;
    throw new ThalwegError(
      'NOT_FOUND',
      `${this.hdf.name} lacks "${dataset}" for the 2D area ${this.name}.`,
      'Use the whole file as HEC-RAS wrote it.',
    );
  }
}
