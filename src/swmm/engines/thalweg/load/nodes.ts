import type { Soil } from '../../../../../wasm/model/land.ts';
import {
  Boundary,
  Diversion,
  Divider,
  LinkKind,
  type Node,
  NodeKind,
  Outfall,
  RegulatorKind,
  Storage,
} from '../../../../../wasm/model/network.ts';
import type { Curve } from '../../../../../wasm/model/tables.ts';
import { certain } from '../../../../core/errors.ts';
import { Refusal } from '../messages.ts';
import { greenAmptSoil } from './land.ts';
import { aboveZero, atLeastZero, type Line } from './line.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';

export const NODE_KINDS = {
  JUNCTIONS: NodeKind.Junction,
  OUTFALLS: NodeKind.Outfall,
  STORAGE: NodeKind.Storage,
  DIVIDERS: NodeKind.Divider,
};

export function loadNodes(load: Loader): void {
  const { length } = load.units;
  load.each(['JUNCTIONS', 'OUTFALLS', 'STORAGE', 'DIVIDERS'], (line, section) => {
    const node = line.named('id', load.nodes);
    withFields(node, {
      invert: line.number('invert') / length,
      quality: load.perPollutant(),
      oldQuality: load.perPollutant(),
    });
    if (section === 'OUTFALLS') {
      readOutfall(load, line, node);
      return;
    }
    if (section === 'STORAGE') node.storage = readStorage(load, line);
    else if (section === 'DIVIDERS') node.divider = readDivider(load, line);
    const check = section === 'JUNCTIONS' ? atLeastZero : undefined;
    node.fullDepth = line.optional('max_depth', check) / length;
    node.initialDepth = line.optional('initial_depth', check) / length;
    node.surchargeDepth = line.optional('surcharge_depth', check) / length;
    if (!node.storage) node.pondedArea = line.optional('ponded_area', check) / (length * length);
    node.canPond = load.settings.allowsPonding && node.pondedArea > 0;
  });
}

function readOutfall(load: Loader, line: Line, node: Node): void {
  const boundary = line.choice('boundary', {
    FREE: Boundary.Free,
    NORMAL: Boundary.Normal,
    FIXED: Boundary.Fixed,
    TIDAL: Boundary.Tidal,
    TIMESERIES: Boundary.Series,
  });
  const outfall = withFields(new Outfall(), {
    boundary,
    loads: load.perPollutant(),
    returnedLoads: load.perPollutant(),
  });
  if (boundary === Boundary.Fixed) outfall.stage = line.number('stage') / load.units.length;
  else if (boundary === Boundary.Tidal) outfall.stages = line.named('curve', load.curves);
  else if (boundary === Boundary.Series) outfall.stages = load.takeSeries(line, 'series');
  outfall.receiver = line.namedOrNull('route_to', load.subcatchments);
  if (outfall.receiver) load.project.returningOutfalls.push(outfall);
  // EPA SWMM drops the gate of an outfall that also names a subcatchment.
  withFields(node, { outfall, hasFlapGate: !line.has('route_to') && line.yes('flap_gate') });
}

function readDivider(load: Loader, line: Line): Divider {
  const diversion = line.choice('diversion', {
    CUTOFF: Diversion.Cutoff,
    TABULAR: Diversion.Tabular,
    WEIR: Diversion.Weir,
    OVERFLOW: Diversion.Overflow,
  });
  const divider = withFields(new Divider(), {
    diversion,
    link: line.namedOrNull('diverted_link', load.links),
  });
  if (diversion === Diversion.Tabular) divider.curve = line.named('curve', load.curves);
  else if (diversion !== Diversion.Overflow) divider.minFlow = line.number('cutoff_flow') / load.units.flow;
  if (diversion === Diversion.Weir) {
    const height = line.number('weir_height');
    divider.maxFlow = (line.number('weir_coefficient') * height * Math.sqrt(height)) / load.units.flow;
  }
  return divider;
}

function readStorage(load: Loader, line: Line): Storage {
  const shape = line.keyword('shape', [
    'TABULAR',
    'FUNCTIONAL',
    'CYLINDRICAL',
    'CONICAL',
    'PARABOLIC',
    'PYRAMIDAL',
  ]);
  const storage = withFields(new Storage(), {
    evaporationFraction: line.optional('evaporation_fraction'),
    bankEnd: 1e10,
    bankArea: 1e10,
  });
  if (shape === 'TABULAR') describeCurve(storage, line.named('curve', load.curves), load.units.length);
  else if (shape === 'FUNCTIONAL')
    withFields(storage, {
      coefficient: line.number('coefficient'),
      exponent: line.number('exponent'),
      constant: line.number('constant', atLeastZero),
    });
  else {
    const [length, width] = [line.number('length', aboveZero), line.number('width', aboveZero)];
    const z = line.number('side_slope_or_height', shape === 'PARABOLIC' ? aboveZero : atLeastZero);
    const ellipse = (Math.PI * length * width) / 4;
    const [constant, coefficient, square] = {
      CYLINDRICAL: [ellipse, 0, 0],
      CONICAL: [ellipse, Math.PI * width * z, Math.PI * (width / length) * z * z],
      PARABOLIC: [0, ellipse / z, 0],
      PYRAMIDAL: [length * width, 2 * (length + width) * z, 4 * z * z],
    }[shape];
    withFields(storage, { isQuadratic: true, constant, coefficient, square });
  }
  // EPA SWMM takes this area for square feet in any units; what the bottom loses by that, the banks gain.
  if (!storage.curve)
    storage.bottomArea =
      storage.constant + (shape === 'FUNCTIONAL' && storage.exponent === 0 ? storage.coefficient : 0);
  if (!line.has('seepage')) return storage;
  const [suction = 0, conductivity = 0, deficit = 0] = line.has(line.position('seepage') + 1)
    ? line.numbers('seepage', 3)
    : [0, line.number('seepage')];
  if (conductivity === 0) return storage;
  const soil = (): Soil | null =>
    greenAmptSoil(suction / load.units.rainDepth, conductivity / load.units.rainRate, deficit);
  if (!soil()) throw new Refusal(211);
  return withFields(storage, { bottomSoil: soil(), bankSoil: soil() });
}

/** Its banks are the first stretch over which the area grows. */
function describeCurve(storage: Storage, curve: Curve, length: number): void {
  const { x, y } = curve;
  withFields(storage, {
    curve,
    volumes: [0],
    bankEnd: 0,
    bankArea: 0,
    bottomArea: (x[0] ?? 0) > 0 ? 0 : (y[0] ?? 0) / (length * length),
  });
  let isPastBanks = false;
  for (let at = 1; at < x.length; at++) {
    const [depth, area, below] = [certain(x[at]), certain(y[at]), certain(y[at - 1])];
    storage.volumes.push(
      certain(storage.volumes.at(-1)) + ((area + below) / 2) * (depth - certain(x[at - 1])),
    );
    isPastBanks ||= area < below || (area === below && storage.bankArea > 0);
    if (!isPastBanks)
      withFields(
        storage,
        area > below
          ? { bankEnd: depth / length, bankArea: area / (length * length) }
          : { bankStart: depth / length },
      );
  }
}

/** After the links, whose crowns can raise a node's rim. */
export function settleNodes(load: Loader): void {
  const given = load.nodes.all.map(({ fullDepth }) => fullDepth);
  const reach = (node: Node, offset: number, height: number, raisesRim: boolean): void => {
    // Through an elevation, as in EPA SWMM: where the rim is at the crown, this rounding decides whether a full node is surcharged.
    node.crownDepth = Math.max(node.crownDepth, node.invert + offset + height - node.invert);
    if (raisesRim && (!node.storage || node.surchargeDepth > 0))
      node.fullDepth = Math.max(node.fullDepth, offset + height);
  };
  for (const { from, to, kind, regulator, inletOffset, outletOffset, section } of load.links.all) {
    reach(
      from,
      inletOffset,
      section.fullDepth,
      kind !== LinkKind.Pump && regulator?.kind !== RegulatorKind.BottomOrifice,
    );
    reach(to, outletOffset, section.fullDepth, kind === LinkKind.Conduit);
  }
  load.nodes.all.forEach((node, at) => {
    const [id, { divider, fullDepth, surchargeDepth }] = [load.nodes.nameOf(node), node];
    if (fullDepth > certain(given[at]) && certain(given[at]) > 0) load.warn(2, id);
    if (node.initialDepth > fullDepth + surchargeDepth) load.fail(138, id);
    if (divider && divider.link?.from !== node && divider.link?.to !== node) load.fail(136, id);
    if (divider?.diversion === Diversion.Weir && !(divider.maxFlow > 0 && divider.maxFlow >= divider.minFlow))
      load.fail(137, id);
    const lid = node.storage ? surchargeDepth > 0 && fullDepth : node.crownDepth > 0 && node.crownDepth;
    node.surchargesAbove = load.settings.usesSlot || lid === false ? Infinity : lid;
    node.floodsAbove = fullDepth + (node.canPond ? 0 : surchargeDepth);
  });
}
