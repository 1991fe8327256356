import { Link, Pump, PumpKind, Regime } from '../model/network';
import { headOf } from '../nodes/node';
import { most } from '../numerics/basics';
import { slopeAt, stepAt, valueAt } from '../numerics/curves';
import { units } from '../run';

// The five pump curves and the ideal pump (Reference Manual II, 6.1).

export function switchPump(link: Link, pump: Pump): void {
  const depth = link.from.depth;
  if (link.setting > 0 && pump.stopDepth > 0 && depth < pump.stopDepth) link.target = 0;
  if (link.setting === 0 && pump.startDepth > 0 && depth > pump.startDepth) link.target = 1;
}

/** Its regime tells the statistics whether it ran below its curve (downstream dry) or off it otherwise. */
export function pumpFlow(link: Link, pump: Pump): f64 {
  const well = link.from;
  const curve = pump.curve;
  link.regime = Regime.Dry;
  if (pump.kind === PumpKind.Ideal) return most(well.inflow + well.overflow, 0) * link.setting;
  let x = pump.kind === PumpKind.ByVolume ? well.volume * units.volume : well.depth * units.length;
  let flow: f64;
  if (pump.kind === PumpKind.ByVolume || pump.kind === PumpKind.ByDepthSteps) flow = stepAt(curve, x);
  else if (pump.kind === PumpKind.ByDepth) {
    flow = valueAt(curve, x);
    link.flowPerHead = (valueAt(curve, x + 0.001 * units.length) - flow) / units.flow / 0.001;
  } else {
    // By the affinity laws, head goes with the square of speed.
    const speed = pump.kind === PumpKind.VariableSpeed ? link.setting : 1;
    x = most((headOf(link.to) - headOf(well)) / (speed * speed), 0) * units.length;
    flow = valueAt(curve, x);
    link.flowPerHead = (-slopeAt(curve, x) * units.length) / units.flow / speed;
  }
  if (curve.x.length && x < curve.x[0])
    link.regime = pump.kind === PumpKind.ByDepth ? Regime.DownstreamDry : Regime.UpstreamDry;
  else if (curve.x.length && x > curve.x[curve.x.length - 1]) link.regime = Regime.UpstreamDry;
  return most(flow / units.flow, 0) * link.setting;
}
