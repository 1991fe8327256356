import { areaAt, widthAt } from '../geometry/by-depth';
import { Culvert, Link } from '../model/network';
import { Section } from '../model/section';
import { GRAVITY, HUGE } from '../numerics/basics';
import { ridders } from '../numerics/roots';

// Inlet control of a culvert, after FHWA HDS-5 (Reference Manual II, 7.4).
let barrel = changetype<Link>(0);
let headwater: f64 = 0;
let criticalFlow: f64 = 0;
let flowPerHead: f64 = 0;

function scaleOf(s: Section): f64 {
  return s.fullArea * sqrt(s.fullDepth);
}

/** Form 1 of the unsubmerged equation, at a trial critical depth. */
function unbalancedHead(depth: f64): f64 {
  const s = barrel.section;
  const culvert = barrel.culvert as Culvert;
  const area = areaAt(s, depth);
  const meanDepth = area / widthAt(s, depth);
  criticalFlow = area * sqrt(GRAVITY * meanDepth);
  return (
    (headwater - depth - meanDepth / 2) / s.fullDepth +
    culvert.slopeFactor -
    culvert.k * Math.pow(criticalFlow / scaleOf(s), culvert.m)
  );
}

function unsubmerged(s: Section, culvert: Culvert, head: f64): f64 {
  headwater = head;
  if (culvert.form === 1) ridders(unbalancedHead, 0.01 * head, head, 0.001);
  const flow =
    culvert.form === 1 ? criticalFlow : scaleOf(s) * Math.pow(head / s.fullDepth / culvert.k, 1 / culvert.m);
  flowPerHead = flow / head / culvert.m;
  return flow;
}

function submerged(s: Section, culvert: Culvert, head: f64): f64 {
  const square = (head / s.fullDepth - culvert.y + culvert.slopeFactor) / culvert.c;
  const flow = square > 0 ? sqrt(square) * scaleOf(s) : HUGE;
  flowPerHead = square > 0 ? (0.5 * flow) / square / s.fullDepth / culvert.c : 0;
  return flow;
}

/** The lesser of `flow` and what the inlet passes under `head` above its invert. */
export function inletControlledFlow(link: Link, culvert: Culvert, flow: f64, head: f64): f64 {
  const s = link.section;
  const clear = 0.95 * s.fullDepth;
  const drowned = s.fullDepth * (16 * culvert.c + culvert.y - culvert.slopeFactor);
  barrel = link;
  let capacity: f64;
  if (head >= drowned) capacity = submerged(s, culvert, head);
  else if (head <= clear) capacity = unsubmerged(s, culvert, head);
  else {
    const low = unsubmerged(s, culvert, clear);
    const rise = (submerged(s, culvert, drowned) - low) / (drowned - clear);
    flowPerHead = rise;
    capacity = low + rise * (head - clear);
  }
  if (!(capacity < flow)) return flow;
  link.isInletControlled = true;
  link.flowPerHead = flowPerHead;
  return capacity;
}
