import { group } from 'd3';
import { Inlet, InletDesign, type Street } from '../../../../../wasm/model/inlets.ts';
import type { Link } from '../../../../../wasm/model/network.ts';
import { certain } from '../../../../core/errors.ts';
import { sumOf } from '../../../../core/numbers.ts';
import { aboveZero, atLeastZero, type Line, upTo } from './line.ts';
import type { Loader } from './loader.ts';
import { withFields } from './records.ts';

/** The open fraction of each standard grate, then its splash-over velocity as a cubic in its length (FHWA HEC-22, chart 5). */
const GRATES: Record<string, [number, number, number, number, number] | null> = {
  // EPA SWMM takes P_BAR-50x100 for this one, whose name it starts with.
  'P_BAR-50': [0.9, 2.22, 4.03, 0.65, 0.06],
  'P_BAR-30': [0.6, 1.76, 3.12, 0.45, 0.03],
  CURVED_VANE: [0.35, 0.3, 4.85, 1.31, 0.15],
  'TILT_BAR-45': [0.17, 0.99, 2.64, 0.36, 0.03],
  'TILT_BAR-30': [0.34, 0.51, 2.34, 0.2, 0.01],
  RETICULINE: [0.8, 0.28, 2.28, 0.18, 0.01],
  GENERIC: null,
};

function readDesign(load: Loader, line: Line): void {
  const design = load.inletDesigns.obtain(line.text('id'), () => new InletDesign());
  const type = line.keyword('type', ['GRATE', 'CURB', 'SLOTTED', 'DROP_GRATE', 'DROP_CURB', 'CUSTOM']);
  design.isDrop = type.startsWith('DROP');
  if (type === 'CUSTOM') {
    design.curve = line.named('curve', load.curves);
    design.isByFlow = load.curveTypes.get(design.curve) === 'DIVERSION';
    return;
  }
  const [length = 0, across = 0] = line
    .numbers('length', 2, aboveZero)
    .map((size) => size / load.units.length);
  if (type === 'SLOTTED') withFields(design, { slotLength: length, slotWidth: across });
  else if (type.endsWith('CURB')) {
    const throatDrop =
      type === 'CURB' && line.has('throat')
        ? line.choice('throat', { HORIZONTAL: 0.5, INCLINED: 0.7071 / 2, VERTICAL: 0 })
        : 0;
    withFields(design, { curbLength: length, curbHeight: across, throatDrop });
  } else {
    const grate = line.choice('grate_type', GRATES);
    withFields(design, {
      grateLength: length,
      grateWidth: across,
      openFraction: grate
        ? grate[0]
        : line.number('open_fraction', (fraction) => fraction > 0 && fraction <= 1),
      splashVelocity: grate
        ? grate[1] + length * (grate[2] - length * (grate[3] - length * grate[4]))
        : line.optional('splash_velocity', atLeastZero) / load.units.length,
    });
  }
}

/** Returns what is left to do once the links are laid out. */
export function loadInlets(load: Loader): () => void {
  const { length, flow } = load.units;
  const placements = new Map<Link, string>();
  load.each('INLETS', (line) => readDesign(load, line));
  load.each('INLET_USAGE', (line) => {
    const link = line.named('link', load.links);
    link.inlet = withFields(
      new Inlet(link, line.named('node', load.nodes), line.named('inlet', load.inletDesigns)),
      {
        count: Math.trunc(line.optional('count', (count) => count >= 1, 1)),
        unclogged: 1 - line.optional('clogged_pct', upTo(99)) / 100,
        flowLimit: line.optional('max_flow', atLeastZero) / flow || Infinity,
        depression: line.optional('depression_height', atLeastZero) / length,
        gutterWidth: line.optional('depression_width', atLeastZero) / length,
      },
    );
    placements.set(
      link,
      line.has('placement') ? line.keyword('placement', ['AUTOMATIC', 'ON_GRADE', 'ON_SAG']) : 'AUTOMATIC',
    );
  });
  return () => {
    for (const [link, placement] of [...placements].reverse()) {
      const inlet = certain(link.inlet);
      const { name, survey } = load.linkShapes.get(link) ?? {};
      const { curve, isDrop } = inlet.design;
      const fits = curve
        ? ['DIVERSION', 'RATING'].includes(load.curveTypes.get(curve) ?? '')
        : isDrop
          ? name === 'TRAPEZOIDAL' || name === 'RECT_OPEN'
          : name === 'STREET';
      if (!fits) {
        load.warn(12, load.links.nameOf(link));
        link.inlet = null;
        continue;
      }
      inlet.isOnSag = placement === 'AUTOMATIC' ? link.to.outletCount <= 0 : placement === 'ON_SAG';
      inlet.receiver.takesInletFlow = true;
      link.to.takesInletFlow = false;
      placeOn(inlet, survey?.street);
      load.project.inlets.push(inlet);
    }
    for (const inlets of group(load.project.inlets, ({ receiver }) => receiver).values())
      shareBackflow(inlets);
  };
}

/** A depression at the inlet adds to the gutter's own. */
function placeOn(inlet: Inlet, street: Street | undefined): void {
  const isLocal = inlet.depression * inlet.gutterWidth > 0;
  const { crossSlope = 0.01, sides = 1, crownWidth = 0 } = street ?? {};
  const depression = street ? street.depression + (isLocal ? inlet.depression : 0) : 0;
  const gutterWidth = street ? (isLocal ? inlet.gutterWidth : street.gutterWidth) : 0;
  withFields(inlet, {
    isOnStreet: street !== undefined,
    crossSlope,
    sides,
    crownWidth,
    depression,
    gutterWidth,
    roughness: inlet.link.roughness,
    gutterSlope: crossSlope + (gutterWidth > 0 ? depression / gutterWidth : 0),
  });
}

/** Standard inlets share by their open areas and custom ones by their number, each kind in proportion to its links. */
function shareBackflow(inlets: readonly Inlet[]): void {
  const weightOf = ({ design: d, count, unclogged }: Inlet): number =>
    d.curve
      ? count
      : count *
        unclogged *
        (d.slotLength * d.slotWidth ||
          d.grateLength * d.grateWidth * d.openFraction +
            Math.max(d.curbLength - d.grateLength, 0) * d.curbHeight);
  for (const kind of group(inlets, ({ design }) => design.curve === null).values())
    for (const inlet of kind)
      inlet.backflowShare = ((weightOf(inlet) / sumOf(kind, weightOf)) * kind.length) / inlets.length;
}
