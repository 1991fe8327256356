import { Subarea } from '../model/land';
import { most, NOTHING } from '../numerics/basics';
import { firstOf, integrate } from '../numerics/integrate';
import { fiveThirdsPower } from '../numerics/powers';

// A subarea as a nonlinear reservoir (Reference Manual I, 3.2 and 3.3).
let netInflow: f64 = 0;
let storage: f64 = 0;
let outflowFactor: f64 = 0;

function depthRate(state: v128): v128 {
  return f64x2.splat(netInflow - outflowFactor * fiveThirdsPower(most(firstOf(state) - storage, 0)));
}

/** Moves the ponded depth on by one step and sets the runoff at its end. The factors are the month's adjustments. */
export function drainSubarea(
  subarea: Subarea,
  losses: f64,
  step: f64,
  storageFactor: f64,
  roughnessFactor: f64,
): void {
  netInflow = subarea.inflow - losses;
  storage = subarea.storage * storageFactor;
  outflowFactor = roughnessFactor > 0 ? subarea.outflowFactor / roughnessFactor : 0;
  let depth = subarea.depth;
  let time = step;
  if (losses >= depth / step + subarea.inflow) depth = 0;
  else if (depth + netInflow * step <= storage) depth += netInflow * step;
  else {
    // Depression storage fills first.
    if (depth < storage && netInflow > 0) {
      time -= (storage - depth) / netInflow;
      depth = storage;
    }
    depth =
      outflowFactor > 0 && time > 0
        ? firstOf(integrate(f64x2.splat(depth), time, depthRate))
        : depth + netInflow * most(time, 0);
  }
  const excess = depth - storage;
  subarea.depth = excess > NOTHING && subarea.roughness === 0 ? storage : most(depth, 0);
  if (excess <= NOTHING) subarea.runoff = 0;
  else subarea.runoff = subarea.roughness > 0 ? outflowFactor * fiveThirdsPower(excess) : excess / time;
}
