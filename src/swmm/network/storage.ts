import { oncePer } from '../../core/memo.ts';
import type { Point } from '../../core/shapes.ts';
import { fold, matchKeyword } from '../inp/keywords.ts';
import type { SwmmModel } from '../inp/model.ts';
import type { Node } from './conduits.ts';

export type StorageUnit = Extract<Node, { kind: 'storage' }>;

const curvesOf = oncePer((model: SwmmModel) => {
  const curves = new Map<string, number[]>();
  for (const { id, values } of model.section('CURVES')) {
    const curve = curves.get(fold(id)) ?? [];
    curves.set(fold(id), curve);
    curve.push(...values.map((value) => value ?? 0));
  }
  return curves;
});

export function curvePoints(model: SwmmModel, id: string): Point[] {
  const values = curvesOf(model).get(fold(id)) ?? [];
  return values.flatMap((x, at): Point[] => (at % 2 === 0 ? [[x, values[at + 1] ?? 0]] : []));
}

/** Plan area against depth, in the model's units: a table's own points, or else the bottom and the top. */
export function areaCurve(model: SwmmModel, unit: StorageUnit): { depth: number; area: number }[] {
  const full = unit.max_depth ?? 0;
  if (unit.form !== 'TABULAR') return [0, full].map((depth) => ({ depth, area: areaAt(unit, depth) }));
  const points = curvePoints(model, unit.curve).map(([depth, area]) => ({ depth, area }));
  const beyond = points.findIndex(({ depth }) => depth >= full);
  return beyond < 0 ? points : points.slice(0, beyond + 1);
}

function areaAt(unit: Exclude<StorageUnit, { form: 'TABULAR' }>, depth: number): number {
  if (unit.form === 'FUNCTIONAL')
    return (unit.constant ?? 0) + (unit.coefficient ?? 0) * depth ** (unit.exponent ?? 0);
  const [length, width, third] = [unit.length ?? 0, unit.width ?? 0, unit.side_slope_or_height ?? 0];
  const ellipse = (Math.PI / 4) * length * width;
  switch (matchKeyword(unit.shape, ['CONICAL', 'PARABOL', 'PYRAMIDAL'])) {
    case 'CONICAL':
      return ellipse * (1 + (2 * third * depth) / length) ** 2;
    case 'PARABOL':
      return (ellipse * depth) / third;
    case 'PYRAMIDAL':
      return (length + 2 * third * depth) * (width + 2 * third * depth);
    case null:
      return ellipse;
  }
}
