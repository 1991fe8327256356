import { Node } from '../model/network';
import { surfaceAt } from '../nodes/node';
import { least, most, NOTHING } from '../numerics/basics';
import { evaluate } from '../numerics/formulas';
import { project, units } from '../run';

// A user's formulas for the removal of pollutants at a node (Reference Manual III, 5.4).
const UNKNOWN: f64 = -1;
const PENDING: f64 = 2;
const PROCESS_VARIABLES = 5;

let plant = changetype<Node>(0);
let flow: f64 = 0;
let stepLength: f64 = 0;
let isCircular = false;

/** The process variables in the order that the model's reader gives, then each concentration, then each removal. */
function variable(index: i32): f64 {
  const storage = plant.storage;
  switch (index) {
    case 0:
      return storage ? storage.residenceTime / 3600 : 0;
    case 1:
      return stepLength;
    case 2:
      return flow * units.flow;
    case 3:
      return 0.5 * (plant.oldDepth + plant.depth) * units.length;
    case 4:
      return (
        0.5 * (surfaceAt(plant, plant.oldDepth) + surfaceAt(plant, plant.depth)) * units.length * units.length
      );
  }
  const p = index - PROCESS_VARIABLES;
  if (p >= plant.quality.length) return removalOf(p - plant.quality.length);
  return plant.treatments[p].givesConcentration ? plant.quality[p] : plant.treatments[p].inflowConcentration;
}

function removalOf(p: i32): f64 {
  const treatment = plant.treatments[p];
  const formula = treatment.formula;
  const mixed = plant.quality[p];
  if (treatment.removal === PENDING) {
    isCircular = true;
    return 0;
  }
  if (treatment.removal !== UNKNOWN) return treatment.removal;
  treatment.removal = PENDING;
  let removal = 0.0;
  if (formula && mixed !== 0 && (treatment.givesConcentration || flow > NOTHING)) {
    const value = most(evaluate(formula, variable), 0);
    removal = treatment.givesConcentration ? 1 - least(value, mixed) / mixed : least(value, 1);
  }
  treatment.removal = removal;
  return removal;
}

/** While the node's `quality` still holds the mass that flows in. */
export function noteInflowQuality(node: Node): void {
  for (let p = 0; p < node.quality.length; p++) {
    node.treatments[p].inflowConcentration = node.inflow >= NOTHING ? node.quality[p] / node.inflow : 0;
    node.treatments[p].removal = UNKNOWN;
  }
}

/** False where the formulas depend on each other in a circle. */
export function treat(node: Node, step: f64): bool {
  plant = node;
  flow = node.inflow < NOTHING ? 0 : node.inflow;
  stepLength = step;
  for (let p = 0; p < node.quality.length; p++) removalOf(p);
  for (let p = 0; p < node.quality.length; p++) {
    const treatment = node.treatments[p];
    if (treatment.removal === 0) continue;
    const entering = treatment.inflowConcentration;
    let left = node.quality[p];
    if (treatment.givesConcentration) left *= 1 - treatment.removal;
    else if (entering !== 0) left = least((1 - treatment.removal) * entering, left);
    project.pollutants[p].rates.reacted += most(
      (entering - left) * flow + ((node.oldQuality[p] - left) * node.oldVolume) / step,
      0,
    );
    node.quality[p] = left;
  }
  return !isCircular;
}
