import { Heads, Link, LinkKind, Regime, Regulator, RegulatorKind } from '../model/network';
import { Routing } from '../model/project';
import { headOf } from '../nodes/node';
import { GRAVITY, least, most, TRACE } from '../numerics/basics';
import { valueAt } from '../numerics/curves';
import { settings, units } from '../run';
import { isHeldBack } from './conduit';

// What orifices, weirs and outlets have in common (Reference Manual II, 6.2 to 6.4).

export function headsAcross(link: Link): Heads {
  const heads = (link.regulator as Regulator).heads;
  const inlet = headOf(link.from);
  const outlet = settings.routing === Routing.Dynamic ? headOf(link.to) : link.from.invert;
  const isForward = link.kind === LinkKind.Weir ? inlet > outlet : inlet >= outlet;
  heads.high = most(inlet, outlet);
  heads.low = least(inlet, outlet);
  heads.crest = link.inletInvert;
  heads.direction = isForward ? 1 : -1;
  heads.sourceDepth = isForward ? link.from.depth : link.to.depth;
  return heads;
}

export function runDry(link: Link): f64 {
  link.depth = link.flowPerHead = 0;
  link.regime = Regime.Dry;
  return 0;
}

export function regimeOver(h: Heads): Regime {
  if (h.crest <= h.low) return Regime.Subcritical;
  return h.direction > 0 ? Regime.DownstreamCritical : Regime.UpstreamCritical;
}

/** Villemonte's factor for a drowned crest. */
export function submergence(h: Heads, power: f64): f64 {
  return h.low > h.crest ? Math.pow(1 - Math.pow((h.low - h.crest) / (h.high - h.crest), power), 0.385) : 1;
}

/** Armco's loss of head at a flap gate. */
export function flapGateLoss(velocity: f64, head: f64): f64 {
  return (4 / GRAVITY) * velocity * velocity * Math.exp((-1.15 * velocity) / sqrt(head));
}

export function outletFlow(link: Link, outlet: Regulator): f64 {
  const h = headsAcross(link);
  const isDrowned = outlet.kind === RegulatorKind.ByHead && settings.routing === Routing.Dynamic;
  const head = h.high - (isDrowned ? most(h.low, h.crest) : h.crest);
  if (head <= TRACE || h.sourceDepth <= TRACE || isHeldBack(link, h.direction)) return runDry(link);
  link.depth = head;
  link.regime = Regime.Subcritical;
  const curve = outlet.curve;
  const rated = curve
    ? valueAt(curve, head * units.length)
    : outlet.coefficient * Math.pow(head * units.length, outlet.exponent);
  return (h.direction * link.setting * rated) / units.flow;
}
