import { pathRound } from 'd3';
import { shortened } from '../core/text.ts';
import { LINK_CLASSES, type LinkClass } from '../review/class-names.ts';
import type { NetworkGeometry } from '../swmm/network/geometry.ts';
import { type Canvas, drawing, type Key, legend } from './frame.ts';
import { labelText, placeLabels } from './labels.ts';
import { Pen } from './pen.ts';
import { type Attributes, element, type Markup, textWidth } from './svg.ts';
import { extentOf, fitted } from './viewport.ts';

/** With more elements than this, names would hide the network. */
const MOST_LABELLED = 250;

export interface Schematic {
  geometry: NetworkGeometry;
  /** Per link. */
  linkClasses: LinkClass[];
  flowsBackwards: boolean[];
}

/** The network in plan, with runoff routing and the direction of flow. Says how many names found a place. */
export function drawSchematic(
  { geometry, linkClasses, flowsBackwards }: Schematic,
  canvas: Canvas,
): { svg: string; labelled: number } {
  const { palette, width, height } = canvas;
  const { node, link, subcatchment, runoff } = geometry;
  const [blue, orange, green, pink] = palette.series as readonly [string, string, string, string];
  const looks: Record<LinkClass, Key> = {
    pipe: { label: 'Pipe', colour: blue },
    overland: { label: 'Overland route', colour: orange },
    channel: { label: 'Channel', colour: green },
    control: { label: 'Control or pump', colour: pink },
  };
  const present = LINK_CLASSES.filter((name) => linkClasses.includes(name));
  const keys = legend(
    [
      ...present.map((name) => looks[name]),
      ...(subcatchment.ids.length > 0 ? [{ label: 'Runoff', colour: palette.pipe, dash: '3 3' }] : []),
    ],
    canvas,
  );
  const inner = fitted(extentOf(geometry), width - 40, height - keys.height - 10);
  const view = {
    ...inner,
    left: inner.left - 20 / inner.scale,
    top: inner.top + (keys.height - 10) / inner.scale,
  };
  const radius = Math.max(0.6, Math.min(3.5, 45 / Math.sqrt(node.ids.length + 1)));
  const drawn = (count: number, draw: (pen: Pen, index: number) => void, attributes: Attributes): Markup => {
    const sink = pathRound(1);
    const pen = new Pen(sink, view);
    for (let index = 0; index < count; index++) draw(pen, index);
    return element('path', { d: sink.toString(), fill: 'none', 'stroke-linejoin': 'round', ...attributes });
  };
  const pen = new Pen(pathRound(1), view);
  const isKeyNode = (index: number): boolean =>
    node.types[index] === 'outfall' || node.types[index] === 'storage';
  const nodes = [...node.ids.keys()];
  const named = [
    ...[...nodes.filter(isKeyNode), ...nodes.filter((index) => !isKeyNode(index))].map((index) => ({
      name: node.ids[index] ?? '',
      at: pen.at(node, index),
      isKey: isKeyNode(index),
    })),
    ...subcatchment.ids.map((name, index) => ({ name, at: pen.at(runoff, 2 * index), isKey: false })),
  ];
  const shown = named.length <= MOST_LABELLED ? named : named.filter(({ isKey }) => isKey).slice(0, 60);
  const labels = placeLabels(
    shown.map(({ name }) => shortened(name, 18)),
    shown.map(({ at }) => at),
    textWidth,
  );
  const landNames = new Set(
    shown === named ? subcatchment.ids.filter((name) => !node.ids.includes(name)) : [],
  );
  const symbols = ['junction', 'storage', 'outfall', 'divider'] as const;
  const svg = drawing(
    'Model schematic',
    canvas,
    drawn(subcatchment.ids.length, (own, index) => own.area(subcatchment, index, radius), {
      fill: palette.land,
      stroke: palette.landEdge,
      'stroke-width': 0.8,
    }),
    drawn(subcatchment.ids.length, (own, index) => own.line(runoff, index), {
      stroke: palette.pipe,
      'stroke-width': radius / 4,
      'stroke-dasharray': '3 3',
    }),
    drawn(subcatchment.ids.length, (own, index) => own.arrow(runoff, index), {
      stroke: palette.pipe,
      'stroke-width': 0.9,
    }),
    present.map((name) =>
      drawn(
        link.ids.length,
        (own, index) => {
          if (linkClasses[index] !== name) return;
          own.line(link, index);
          own.arrow(link, index, flowsBackwards[index] ? -1 : 1);
        },
        { stroke: looks[name].colour, 'stroke-width': Math.max(0.7, radius / 2) },
      ),
    ),
    symbols.map((type) =>
      drawn(
        node.ids.length,
        (own, index) =>
          node.types[index] === type &&
          own.marker(node, index, type, type === 'junction' ? radius : Math.max(2, radius)),
        {
          fill: type === 'junction' ? palette.background : palette.ink,
          stroke: palette.ink,
          'stroke-width': Math.min(1, radius / 2),
        },
      ),
    ),
    labels.map((label) =>
      labelText(label, landNames.has(label.text) ? palette.ground : palette.ink, palette),
    ),
    keys.content,
    element(
      'text',
      { x: 8, y: height - 8, fill: palette.muted },
      'Circle: junction. Square: storage. Triangle: outfall. Diamond: divider.',
    ),
  );
  return { svg, labelled: labels.length };
}
