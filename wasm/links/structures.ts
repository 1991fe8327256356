import { Link, LinkKind, Pump, Regulator } from '../model/network';
import { offeredFlow } from '../nodes/node';
import { least } from '../numerics/basics';
import { moveOrifice, orificeFlow } from './orifice';
import { pumpFlow } from './pump';
import { outletFlow } from './regulator';
import { moveWeir, weirFlow } from './weir';

/** What a link takes from its inlet node, where no momentum equation decides it. */
export function drawnFlow(link: Link): f64 {
  if (link.setting === 0) return 0;
  switch (link.kind) {
    case LinkKind.Pump:
      return pumpFlow(link, link.pump as Pump);
    case LinkKind.Orifice:
      return orificeFlow(link, link.regulator as Regulator);
    case LinkKind.Weir:
      return weirFlow(link, link.regulator as Regulator);
    case LinkKind.Outlet:
      return outletFlow(link, link.regulator as Regulator);
    default:
      return link.flowLimit > 0
        ? least(offeredFlow(link.from, link), link.flowLimit)
        : offeredFlow(link.from, link);
  }
}

export function moveToTarget(link: Link, step: f64): void {
  if (link.kind === LinkKind.Orifice) moveOrifice(link, link.regulator as Regulator, step);
  else if (link.kind === LinkKind.Weir) moveWeir(link, link.regulator as Regulator);
  else link.setting = link.target;
}
