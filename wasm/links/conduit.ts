import { areaAt, widthAt } from '../geometry/by-depth';
import { normalDepth } from '../geometry/critical-depth';
import { Link, LinkKind } from '../model/network';
import { Routing } from '../model/project';
import { GRAVITY, least, MANNING, most, TRACE } from '../numerics/basics';
import { climate, settings } from '../run';
import { equivalentRoughness, pressureFrictionFactor } from './force-main';

/** Roughness, lengthening and capacity (Reference Manual II, 3.3 and 7.3). */
export function prepareConduit(conduit: Link): void {
  const s = conduit.section;
  const isDynamic = settings.routing === Routing.Dynamic;
  let slope = abs(conduit.slope);
  let roughness =
    isDynamic && conduit.isForceMain
      ? equivalentRoughness(conduit)
      : conduit.roughness * sqrt(conduit.meander);
  let stretch = 1.0;
  if (isDynamic && settings.lengtheningStep > 0) {
    const depth = s.isOpen ? s.fullArea / widthAt(s, s.fullDepth) : s.fullDepth;
    const speed = sqrt(GRAVITY * depth) + ((MANNING / roughness) * s.fullFactor * sqrt(slope)) / s.fullArea;
    stretch = most((speed * settings.lengtheningStep) / conduit.length, 1);
  }
  conduit.routedLength = stretch > 1 ? stretch * conduit.length : conduit.givenLength;
  // The longer conduit keeps the same drop and the same loss of head.
  slope /= stretch;
  roughness /= sqrt(stretch);
  if (conduit.isForceMain) conduit.pipeFriction = pressureFrictionFactor(conduit, stretch);
  conduit.friction = GRAVITY * (roughness / MANNING) * (roughness / MANNING);
  conduit.conveyance = (MANNING * sqrt(slope)) / roughness;
  conduit.fullFlow = s.fullFactor * conduit.conveyance;
  conduit.maxNormalFlow = s.maxFactor * conduit.conveyance;
  conduit.depth = conduit.oldDepth = normalDepth(conduit, conduit.flow / conduit.barrels);
}

/** Evaporation and seepage from one barrel, together no more than `available` (Reference Manual II, 7.1). */
export function conduitLosses(conduit: Link, available: f64): f64 {
  const s = conduit.section;
  const depth = 0.5 * (conduit.oldDepth + conduit.depth);
  conduit.evaporation = conduit.seepage = 0;
  if (depth <= TRACE) return 0;
  if (s.isOpen && climate.evaporation > 0)
    conduit.evaporation = widthAt(s, depth) * conduit.length * climate.evaporation;
  if (conduit.seepageRate > 0) {
    const width = conduit.seepsAtFullWidth ? s.maxWidth : widthAt(s, least(depth, s.widestDepth));
    conduit.seepage = conduit.seepageRate * width * conduit.length * climate.conductivityFactor;
  }
  const total = conduit.evaporation + conduit.seepage;
  if (total <= available) return total;
  conduit.evaporation *= available / total;
  conduit.seepage *= available / total;
  return available;
}

/** Whether a flap gate on the link, or on the outfall that the flow would come from, stops it. */
// @inline
export function isHeldBack(link: Link, flow: f64): bool {
  return (
    link.isGated &&
    ((link.hasFlapGate && flow * link.direction < 0) ||
      (flow < 0 ? link.to.hasFlapGate : flow > 0 && link.from.hasFlapGate))
  );
}

export function velocityOf(link: Link, flow: f64, depth: f64): f64 {
  if (depth <= 0.01 || link.kind !== LinkKind.Conduit) return 0;
  const area = areaAt(link.section, depth);
  return area > TRACE ? flow / link.barrels / area : 0;
}
