import { clock, DAY, startDate } from '../clock';
import { criticalDepth, normalDepth } from '../geometry/critical-depth';
import { Boundary, Link, LinkKind, NodeKind, Outfall } from '../model/network';
import { least, most } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { units } from '../run';

function stageOf(outfall: Outfall): f64 {
  const stages = outfall.stages;
  if (!stages) return outfall.stage;
  const days = clock.routing / (1000 * DAY);
  if (outfall.boundary === Boundary.Series) return valueAt(stages, startDate() + days) / units.length;
  return stages.x.length ? valueAt(stages, stages.x[0] + (days - floor(days)) * 24) / units.length : 0;
}

/** The depth at each outfall, from its boundary condition and the flow of its link (Reference Manual II, 3.3). */
export function settleOutfalls(links: StaticArray<Link>): void {
  for (let at = 0, count = links.length; at < count; at++) {
    const link = links[at];
    const isAtOutlet = link.to.kind === NodeKind.Outfall;
    const node = isAtOutlet ? link.to : link.from;
    const drop = isAtOutlet ? link.outletOffset : link.inletOffset;
    const outfall = node.outfall as Outfall;
    const hasStage = outfall.boundary >= Boundary.Fixed;
    const tailwater = hasStage ? stageOf(outfall) - node.invert : 0;
    if (drop > 0 && tailwater < drop) {
      node.depth = most(tailwater, 0);
      continue;
    }
    const flow = abs(link.flow / link.barrels);
    let depth = link.kind === LinkKind.Conduit ? normalDepth(link, flow) : 0;
    if (depth > 0 && outfall.boundary !== Boundary.Normal)
      depth = least(depth, criticalDepth(link.section, flow));
    node.depth = hasStage && depth + drop < tailwater ? tailwater : depth + most(drop, 0);
  }
}
