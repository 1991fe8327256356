import { District } from '../model/district';
import { Link, Node, NodeKind } from '../model/network';
import { most, TRACE } from '../numerics/basics';
import { project, settings } from '../run';

// The variable time step of a dynamic wave (Reference Manual II, 3.4).

/** The longest step that keeps the Courant condition in a district and moves none of its heads too far. */
export function findStableStep(district: District, lastStep: f64): void {
  let step = settings.routingStep;
  let criticalLink: Link | null = null;
  let criticalNode: Node | null = null;
  const conduits = district.links;
  for (let at = 0, count = district.conduitCount; at < count; at++) {
    const c = conduits[at];
    const flow = abs(c.flow);
    const room = c.volume * c.routedLength * c.froude * settings.courantFactor;
    const pace = flow * c.length * (1 + c.froude);
    if (room < step * pace && flow > TRACE * c.barrels && c.area > TRACE && c.froude > 0.01) {
      step = room / pace;
      criticalLink = c;
    }
  }
  const nodes = district.nodes;
  for (let at = 0, count = nodes.length; at < count; at++) {
    const node = nodes[at];
    const change = abs(node.depth - node.oldDepth);
    const room = 0.25 * node.crownDepth * lastStep;
    if (room >= step * change || node.kind === NodeKind.Outfall || change < TRACE * lastStep) continue;
    if (node.depth > TRACE && node.depth + TRACE < node.crownDepth && node.crownDepth >= 4 * TRACE) {
      step = room / change;
      criticalNode = node;
    }
  }
  district.stableStep = step;
  district.criticalLink = criticalLink;
  district.criticalNode = criticalNode;
}

let hasStepped = false;

/** In whole milliseconds. */
export function variableStep(): f64 {
  let step = settings.routingStep;
  if (settings.courantFactor === 0 || step < 0.001) return step;
  if (!hasStepped) {
    hasStepped = true;
    return floor(1000 * settings.minimumStep) / 1000;
  }
  let critical: District | null = null;
  const districts = project.districts;
  for (let at = 0, count = districts.length; at < count; at++) {
    if (districts[at].stableStep >= step) continue;
    critical = districts[at];
    step = critical.stableStep;
  }
  const node = critical ? critical.criticalNode : null;
  const link = critical ? critical.criticalLink : null;
  if (node) node.stats.criticalSteps++;
  else if (link) link.stats.criticalSteps++;
  return floor(1000 * most(step, settings.minimumStep)) / 1000;
}
