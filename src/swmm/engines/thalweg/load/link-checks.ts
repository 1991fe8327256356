import { EvaporationSource } from '../../../../../wasm/model/climate.ts';
import {
  type Link,
  LinkKind,
  type Node,
  type Pump,
  PumpKind,
  type Regulator,
  RegulatorKind,
} from '../../../../../wasm/model/network.ts';
import { Routing } from '../../../../../wasm/model/project.ts';
import { Family } from '../../../../../wasm/model/section.ts';
import { readNumber } from '../../../../core/numbers.ts';
import { fold } from '../../../inp/keywords.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';
import { surveyShape } from './surveys.ts';

/** Feet. A conduit is never quite flat. */
const LEAST_DROP = 0.001;

/** Turns each link as it was given into the one that is routed, or says why it cannot be. */
export function settleLinks(load: Loader): void {
  for (const [curve, type] of load.curveTypes) {
    const survey = type === 'SHAPE' && surveyShape(curve);
    if (survey) load.shapes.set(curve, survey);
    else if (survey === null) load.fail(171, load.curves.nameOf(curve));
  }
  const { climate } = load.project;
  const evaporates =
    climate.evaporationSource > EvaporationSource.Monthly ||
    [...climate.monthlyEvaporation, ...climate.evaporationShifts].some((rate) => rate > 0);
  for (const link of load.links.all) {
    const id = load.links.nameOf(link);
    if (load.model.options().offsetsAreElevations && !link.pump) {
      link.inletOffset = heightAbove(load, link.inletOffset, link.from, id);
      link.outletOffset = link.regulator
        ? link.inletOffset
        : heightAbove(load, link.outletOffset, link.to, id);
    }
    if (link.pump) settlePump(load, link, link.pump, id);
    else if (link.regulator) settleRegulator(load, link, link.regulator, id);
    else if (hasSoundSection(load, link, id)) settleConduit(load, link, id);
    const { from, to } = link;
    withFields(link, {
      inletInvert: from.invert + link.inletOffset,
      outletInvert: to.invert + link.outletOffset,
      oldFlow: link.flow,
      touchesOutfall: from.outfall !== null || to.outfall !== null,
      isGated: link.hasFlapGate || from.hasFlapGate || to.hasFlapGate,
      hasLosses: link.entryLoss + link.exitLoss + link.averageLoss > 0,
      leaks: isPipe(link) && (link.seepageRate > 0 || (evaporates && link.section.isOpen)),
    });
  }
}

/** A conduit that is not a dummy. */
export function isPipe({ kind, section }: Link): boolean {
  return kind === LinkKind.Conduit && section.family !== Family.None;
}

function heightAbove(load: Loader, elevation: number, { invert }: Node, id: string): number {
  if (elevation - invert < -LEAST_DROP) load.warn(3, id);
  return Math.max(elevation - invert, 0) || 0;
}

function settlePump(
  load: Loader,
  link: Link,
  { kind, curve, startDepth, stopDepth }: Pump,
  id: string,
): void {
  if (kind === PumpKind.Ideal && load.curveTypes.has(curve)) load.fail(121, id);
  if (startDepth > 0 && startDepth <= stopDepth) load.fail(122, id);
  link.fullFlow = curve.y.reduce((most, flow) => Math.max(most, flow), 0) / load.units.flow;
  link.section = load.sections.none(0);
  if (kind === PumpKind.ByVolume && !link.from.storage)
    link.from.fullVolume = Math.max(link.from.fullVolume, (curve.x.at(-1) ?? 0) / load.units.volume);
}

function settleRegulator(load: Loader, link: Link, { kind }: Regulator, id: string): void {
  const weirShape =
    kind === RegulatorKind.VNotch
      ? 'TRIANGULAR'
      : kind === RegulatorKind.Trapezoidal
        ? 'TRAPEZOIDAL'
        : 'RECT_OPEN';
  const fitting = link.kind === LinkKind.Weir ? [weirShape] : ['RECT_CLOSED', 'CIRCULAR'];
  if (link.kind !== LinkKind.Outlet && !fitting.includes(load.linkShapes.get(link)?.name ?? ''))
    load.fail(143, id);
  link.inletOffset = Math.max(link.inletOffset, 0);
  if (link.from.invert + link.inletOffset >= link.to.invert) return;
  load.warn(10, id);
  if (load.settings.routing === Routing.Dynamic) link.inletOffset = link.to.invert - link.from.invert;
}

function hasSoundSection(load: Loader, link: Link, id: string): boolean {
  const { name, label = '', survey, custom } = load.linkShapes.get(link) ?? {};
  if (name === 'DUMMY' && load.settings.routing === Routing.Dynamic && link.from.storage) {
    load.fail(134, load.nodes.nameOf(link.from));
    return false;
  }
  const shape = custom && load.shapes.get(custom.curve);
  if (shape)
    link.section = load.sections.surveyed(`CUSTOM ${fold(label)} ${custom.height}`, shape, custom.height);
  if (survey)
    withFields(link, {
      section: load.sections.surveyed(`${name ?? ''} ${fold(label)}`, survey),
      roughness: survey.roughness,
      meander: survey.meander,
    });
  if (link.givenLength <= 0) load.fail(111, id);
  if (link.roughness <= 0) load.fail(113, id);
  if (name === undefined) load.fail(117, id);
  else if (
    (link.isForceMain && link.pipeRoughness <= 0) ||
    (custom && !shape) ||
    (survey && !(link.section.fullArea > 0))
  )
    load.fail(119, id);
  return load.errorCode === 0;
}

function settleConduit(load: Loader, link: Link, id: string): void {
  const isDynamic = load.settings.routing === Routing.Dynamic;
  const fill = link.section.family === Family.FilledCircle ? link.section.partDepth : 0;
  for (const end of ['inletOffset', 'outletOffset'] as const) {
    if (link[end] < 0) load.warn(3, id);
    link[end] = Math.max(link[end], 0) + fill;
  }
  const length = (link.length = link.routedLength = link.givenLength / link.meander);
  const fall = link.inletOffset + link.from.invert - (link.outletOffset + link.to.invert);
  const drop = Math.max(Math.abs(fall), LEAST_DROP);
  if (Math.abs(fall) < LEAST_DROP) load.warn(4, id);
  if (drop >= length) load.warn(8, id);
  const slope = drop / (drop >= length ? length : Math.sqrt(length * length - drop * drop));
  const leastSlope = (readNumber(load.model.options().get('MIN_SLOPE')?.value) ?? 0) / 100;
  if (slope < leastSlope) load.warn(5, id);
  link.slope = Math.max(slope, leastSlope) * (fall < 0 && (isDynamic || slope >= leastSlope) ? -1 : 1);
  if (isDynamic && link.slope < 0 && isPipe(link)) {
    const { from, to, inletOffset, outletOffset, entryLoss, exitLoss } = link;
    withFields(link, {
      from: to,
      to: from,
      inletOffset: outletOffset,
      outletOffset: inletOffset,
      entryLoss: exitLoss,
      exitLoss: entryLoss,
      slope: -link.slope,
      flow: -link.flow,
      direction: -1,
    });
  }
  if (link.culvert) link.culvert.slopeFactor *= link.slope;
}
