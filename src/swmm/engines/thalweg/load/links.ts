import CULVERTS from '../published/culverts.json';
import {
  Culvert,
  type Link,
  LinkKind,
  Pump,
  PumpKind,
  Regime,
  Regulator,
  RegulatorKind,
} from '../../../../../wasm/model/network.ts';
import { SECONDS_PER_HOUR } from '../../../../core/time.ts';
import { fold } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';
import { aboveZero, atLeastZero, type Line } from './line.ts';
import type { Loader } from './loader.ts';
import { filled, withFields } from './records.ts';
import { type LinkShape, SHAPE_NAMES } from './sections.ts';

export const LINK_KINDS = {
  CONDUITS: LinkKind.Conduit,
  PUMPS: LinkKind.Pump,
  ORIFICES: LinkKind.Orifice,
  WEIRS: LinkKind.Weir,
  OUTLETS: LinkKind.Outlet,
};
const PUMP_KINDS: Partial<Record<string, PumpKind>> = {
  PUMP1: PumpKind.ByVolume,
  PUMP2: PumpKind.ByDepthSteps,
  PUMP3: PumpKind.ByHead,
  PUMP4: PumpKind.ByDepth,
  PUMP5: PumpKind.VariableSpeed,
};
const WEIR_KINDS = {
  TRANSVERSE: RegulatorKind.Transverse,
  SIDEFLOW: RegulatorKind.SideFlow,
  'V-NOTCH': RegulatorKind.VNotch,
  TRAPEZOIDAL: RegulatorKind.Trapezoidal,
  ROADWAY: RegulatorKind.Roadway,
};
const MITRED_CULVERTS = [5, 37, 46];

export function loadLinks(load: Loader): void {
  const { length, flow, rainRate } = load.units;
  const byElevation = load.model.options().offsetsAreElevations;
  load.each(['CONDUITS', 'PUMPS', 'ORIFICES', 'WEIRS', 'OUTLETS'], (line, section) => {
    const link = line.named('id', load.links);
    line.text(section === 'PUMPS' ? 2 : 5);
    withFields(link, {
      from: line.named('from_node', load.nodes),
      to: line.named('to_node', load.nodes),
      barrels: 1,
      direction: 1,
      meander: 1,
      setting: 1,
      target: 1,
      switchedDate: load.settings.startDay,
      quality: load.perPollutant(),
      oldQuality: load.perPollutant(),
      loads: load.perPollutant(),
    });
    link.stats.timeInRegime = filled(Regime.DownstreamCritical + 1);
    // An elevation of * is that of the node's invert.
    const offset = (item: string): number =>
      byElevation && line.text(item).startsWith('*') ? NaN : line.number(item) / length;
    if (section === 'PUMPS') {
      readPump(load, line, link);
      return;
    }
    if (section !== 'CONDUITS') {
      link.inletOffset = link.outletOffset = offset('offset');
      link.regulator =
        section === 'ORIFICES'
          ? readOrifice(line)
          : section === 'WEIRS'
            ? readWeir(load, line)
            : readOutlet(load, line);
      link.hasFlapGate = line.yes('flap_gate');
      return;
    }
    withFields(link, {
      givenLength: line.number('length') / length,
      roughness: line.number('roughness'),
      inletOffset: offset('inlet_offset'),
      outletOffset: offset('outlet_offset'),
      flow: line.optional('initial_flow') / flow,
      flowLimit: line.optional('max_flow') / flow,
    });
  });
  load.each('XSECTIONS', (line) => readSection(load, line));
  load.each('LOSSES', (line) => {
    const [entryLoss, exitLoss, averageLoss] = line.numbers('entry_loss', 3, atLeastZero);
    withFields(line.named('link', load.links), {
      entryLoss,
      exitLoss,
      averageLoss,
      hasFlapGate: line.yes('flap_gate'),
      seepageRate: line.optional('seepage_rate') / rainRate,
    });
  });
}

function readPump(load: Loader, line: Line, link: Link): void {
  const curve = line.namedOrNull('curve', load.curves);
  link.pump = withFields(new Pump(), {
    ...(curve && { curve, kind: PUMP_KINDS[load.curveTypes.get(curve) ?? ''] ?? PumpKind.Ideal }),
    startDepth: line.optional('startup_depth', atLeastZero) / load.units.length,
    stopDepth: line.optional('shutoff_depth', atLeastZero) / load.units.length,
  });
  if (line.has('initial_status'))
    link.setting = link.target = line.choice('initial_status', { OFF: 0, ON: 1 });
}

function readOrifice(line: Line): Regulator {
  return withFields(new Regulator(), {
    kind: line.choice('type', { SIDE: RegulatorKind.SideOrifice, BOTTOM: RegulatorKind.BottomOrifice }),
    coefficient: line.number('discharge_coefficient', atLeastZero),
    travelTime: line.optional('closing_time', atLeastZero) * SECONDS_PER_HOUR,
  });
}

function readWeir(load: Loader, line: Line): Regulator {
  const kind = line.choice('type', WEIR_KINDS);
  return withFields(new Regulator(), {
    kind,
    coefficient: line.number('discharge_coefficient', atLeastZero),
    contractions: line.optional('end_contractions', atLeastZero),
    endCoefficient: line.optional('end_coefficient', atLeastZero),
    canSurcharge: line.yes('can_surcharge', true),
    roadWidth:
      kind === RegulatorKind.Roadway ? line.optional('road_width', atLeastZero) / load.units.length : 0,
    roadSurface: line.has('road_surface')
      ? ['PAVED', 'GRAVEL'].indexOf(fold(line.text('road_surface'))) + 1
      : 0,
    curve: line.namedOrNull('coefficient_curve', load.curves),
  });
}

function readOutlet(load: Loader, line: Line): Regulator {
  const isTabular = line.keyword('rating', ['TABULAR', 'FUNCTIONAL']) === 'TABULAR';
  return withFields(new Regulator(), {
    kind: fold(line.text('rating')).endsWith('/HEAD') ? RegulatorKind.ByHead : RegulatorKind.ByDepth,
    ...(isTabular
      ? { curve: line.named('curve', load.curves) }
      : { coefficient: line.number('coefficient'), exponent: line.number('exponent') }),
  });
}

function readSection(load: Loader, line: Line): void {
  line.text(2);
  const link = line.named('link', load.links);
  const name = line.keyword('shape', SHAPE_NAMES);
  const shape: LinkShape = { name, label: name };
  const isConduit = link.kind === LinkKind.Conduit;
  load.linkShapes.set(link, shape);
  withFields(link, {
    barrels: 1,
    culvert: null,
    isForceMain: name === 'FORCE_MAIN',
    seepsAtFullWidth: name === 'RECT_CLOSED',
  });
  if (name === 'IRREGULAR' || name === 'STREET') {
    withFields(shape, {
      label: line.text(2),
      survey: line.named(2, name === 'STREET' ? load.streets : load.transects),
    });
    return;
  }
  line.text(5);
  if (name === 'CUSTOM')
    withFields(shape, {
      label: line.text('curve'),
      custom: {
        height: line.number('geom1', aboveZero) / load.units.length,
        curve: line.named('curve', load.curves),
      },
    });
  else {
    const [height = 0, width = 0, third = 0, fourth = 0] = line.numbers('geom1', 4);
    const section =
      name === 'DUMMY'
        ? load.sections.none()
        : load.sections.shaped(name, [height, width, name === 'RECT_OPEN' && !isConduit ? 0 : third, fourth]);
    if (link.kind !== LinkKind.Pump) link.section = section;
    link.pipeRoughness = load.settings.usesDarcy ? width / load.units.rainDepth : width;
  }
  if (!isConduit) return;
  link.barrels = Math.trunc(line.optional('barrels', (count) => count >= 1, 1));
  // Some editors write a name where the code belongs, which stands for none.
  const code = parseInt(line.tokens[7] ?? '') || 0;
  if (code < 0) throw new Refusal(211, line.text(7));
  const [form, k, m, c, y] = CULVERTS.inlets[code - 1] ?? [];
  if (form)
    link.culvert = withFields(new Culvert(), {
      form,
      k,
      m,
      c,
      y,
      slopeFactor: MITRED_CULVERTS.includes(code) ? -7 : 0.5,
    });
}
