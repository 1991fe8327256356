import { Link } from '../model/network';
import { GRAVITY, mix, most } from '../numerics/basics';
import { hazenWilliamsPower } from '../numerics/powers';
import { settings } from '../run';

// Friction in a full force main, by Hazen-Williams or Darcy-Weisbach (Reference Manual II, 7.3).
/** Square feet a second, at 20 °C. */
const VISCOSITY: f64 = 1.1e-5;

/** Laminar, then a straight line to Swamee and Jain's formula. */
function darcyFactor(roughness: f64, radius: f64, reynolds: f64): f64 {
  if (reynolds <= 2000) return 64 / most(reynolds, 10);
  if (reynolds < 4000) return mix(0.032, darcyFactor(roughness, radius, 4000), (reynolds - 2000) / 2000);
  const log = Math.log10(
    roughness / 3.7 / (4 * radius) + (reynolds < 1e10 ? 5.74 / Math.pow(reynolds, 0.9) : 0),
  );
  return 0.25 / (log * log);
}

/** The Manning's n that serves while it is partly full. */
export function equivalentRoughness(main: Link): f64 {
  const diameter = main.section.fullDepth;
  if (!settings.usesDarcy) return (1.067 / main.pipeRoughness) * Math.pow(diameter / main.slope, 0.04);
  return sqrt(darcyFactor(main.pipeRoughness, diameter / 4, 1e12) / 185) * Math.pow(diameter, 1.0 / 6);
}

export function pressureFrictionFactor(main: Link, stretch: f64): f64 {
  if (settings.usesDarcy) return 1 / (8 * stretch);
  return (
    GRAVITY /
    Math.pow(1.318 * main.pipeRoughness * Math.pow(stretch, 0.54), 1.852) /
    Math.pow(main.section.fullRadius, 1.1667)
  );
}

/** The friction term of the momentum equation, per second. */
export function pressureFriction(main: Link, speed: f64): f64 {
  if (!settings.usesDarcy) return main.pipeFriction * hazenWilliamsPower(speed);
  const radius = main.section.fullRadius;
  return (
    (darcyFactor(main.pipeRoughness, radius, (4 * radius * speed) / VISCOSITY) * main.pipeFriction * speed) /
    radius
  );
}
