import { Heads, Link, Regulator } from '../model/network';
import { Curve } from '../model/tables';
import { most, TRACE } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { threeHalvesPower } from '../numerics/powers';
import { units } from '../run';
import { regimeOver } from './regulator';

// Flow over a road, with the coefficients of FHWA HDS-5's charts (Reference Manual II, 7.5).

function chart(x: StaticArray<f64>, y: StaticArray<f64>): Curve {
  const curve = new Curve();
  curve.x = x;
  curve.y = y;
  return curve;
}

const PAVED_BY_HEAD = chart([0, 0.2, 0.7, 4], [2.85, 2.95, 3.03, 3.05]);
const GRAVEL_BY_HEAD = chart([0, 0.5, 1, 1.5, 2, 2.5, 3, 4], [2.5, 2.7, 2.8, 2.9, 2.98, 3.02, 3.03, 3.05]);
const PAVED_BY_RATIO = chart([0.15, 0.25], [3.05, 3.1]);
const GRAVEL_BY_RATIO = chart([0.15, 0.3], [2.95, 3.1]);
const PAVED_DROWNING = chart(
  [0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 1],
  [1, 0.98, 0.92, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4],
);
const GRAVEL_DROWNING = chart(
  [0.75, 0.8, 0.83, 0.86, 0.89, 0.9, 0.92, 0.94, 0.96, 0.98, 0.99, 1],
  [1, 0.985, 0.97, 0.93, 0.9, 0.87, 0.8, 0.7, 0.6, 0.5, 0.4, 0.24],
);

export function roadwayFlow(link: Link, road: Regulator, h: Heads): f64 {
  const head = h.high - h.crest;
  link.depth = most(head, 0);
  link.regime = regimeOver(h);
  link.flowPerHead = 0;
  if (head <= TRACE) return 0;
  let coefficient = units.isMetric ? road.coefficient / 0.552 : road.coefficient;
  if (road.roadWidth > 0 && road.roadSurface > 0) {
    const isPaved = road.roadSurface === 1;
    const ratio = head / road.roadWidth;
    coefficient =
      ratio <= 0.15
        ? valueAt(isPaved ? PAVED_BY_HEAD : GRAVEL_BY_HEAD, head)
        : valueAt(isPaved ? PAVED_BY_RATIO : GRAVEL_BY_RATIO, ratio);
    coefficient *= valueAt(isPaved ? PAVED_DROWNING : GRAVEL_DROWNING, (h.low - h.crest) / head);
  }
  const flow = coefficient * link.section.maxWidth * threeHalvesPower(head);
  link.flowPerHead = (1.5 * flow) / head;
  return h.direction * flow;
}
