import { factorOfArea } from '../geometry/by-area';
import { areaAt } from '../geometry/by-depth';
import { Diversion, Divider, Link, Node } from '../model/network';
import { Curve } from '../model/tables';
import { least, most } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { threeHalvesPower } from '../numerics/powers';
import { units } from '../run';
import { storedSurface, storedVolume } from './storage';

// @inline
export function headOf(node: Node): f64 {
  return node.depth + node.invert;
}

/** A junction holds water only as the wet well of a pump that goes by volume. */
// @inline
export function volumeAt(node: Node, depth: f64): f64 {
  const storage = node.storage;
  if (storage)
    return depth >= node.fullDepth && node.fullVolume > 0 ? node.fullVolume : storedVolume(storage, depth);
  return node.fullVolume > 0 && node.fullDepth > 0 ? node.fullVolume * (depth / node.fullDepth) : 0;
}

// @inline
export function surfaceAt(node: Node, depth: f64): f64 {
  const storage = node.storage;
  return storage ? storedSurface(storage, depth) : 0;
}

/** No more than the node holds and receives. */
export function affordableFlow(node: Node, flow: f64, step: f64): f64 {
  return most(node.fullVolume > 0 ? least(flow, node.inflow + node.oldVolume / step) : flow, 0);
}

/** What a node sends into a conduit when nothing downstream holds it back. */
export function offeredFlow(node: Node, conduit: Link): f64 {
  const divider = node.divider;
  if (divider) return dividedFlow(node, divider, conduit);
  if (!node.storage) return node.inflow + node.overflow;
  const depth = node.depth - conduit.inletOffset;
  const s = conduit.section;
  return depth >= s.fullDepth ? conduit.fullFlow : conduit.conveyance * factorOfArea(s, areaAt(s, depth));
}

/** Reference Manual II, 4.3. */
function dividedFlow(node: Node, divider: Divider, conduit: Link): f64 {
  const inflow = node.inflow + node.overflow;
  const isDiverted = conduit === divider.link;
  let diverted = most(inflow - divider.minFlow, 0);
  if (divider.diversion === Diversion.Overflow) {
    // The other link has taken its share first.
    const left = isDiverted ? inflow - node.outflow : inflow;
    return left < 1e-5 ? 0 : left;
  }
  if (divider.diversion === Diversion.Tabular)
    diverted = valueAt(divider.curve as Curve, inflow * units.flow) / units.flow;
  else if (divider.diversion === Diversion.Weir) {
    const fraction = diverted / (divider.maxFlow - divider.minFlow);
    diverted = divider.maxFlow * (fraction > 1 ? sqrt(fraction) : threeHalvesPower(fraction));
  }
  diverted = least(diverted, inflow);
  return isDiverted ? diverted : inflow - diverted;
}
