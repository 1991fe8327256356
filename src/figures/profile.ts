import { scaleLinear } from 'd3';
import { shortened } from '../core/text.ts';
import { certain } from '../core/errors.ts';
import { formatNumber } from '../core/numbers.ts';
import type { Profile } from '../swmm/network/profile.ts';
import {
  AXIS_ROOM,
  clipped,
  drawing,
  horizontalAxis,
  legend,
  marginFor,
  ticksOf,
  valueScale,
  verticalAxis,
  type Box,
  type Canvas,
  type Figure,
  type Span,
} from './frame.ts';
import { element, path, textWidth, type Content } from './svg.ts';

type Node = Profile['nodes'][number];
type Pair = [number, number];

const NAME_CHARACTERS = 16;
/** Pixels that a node's upright name needs to itself. */
const NAME_PITCH = 13;

/** A long section: inverts, crowns, rims and the hydraulic grade line, straight from node to node. */
export function drawProfile({ unit, nodes, links }: Profile, canvas: Canvas, moment?: string): Figure {
  const { palette, width, height } = canvas;
  const length = certain(nodes.at(-1)).station || 1;
  const extent: Span = [-0.015 * length, 1.015 * length];
  const span = canvas.span ?? extent;
  const keys = legend(
    [
      { label: 'Peak HGL', colour: palette.alarm, dash: '7 3' },
      ...(moment ? [{ label: `HGL at ${moment}`, colour: palette.series[0] }] : []),
      { label: 'Rim', colour: palette.ground },
      { label: 'Invert and crown', colour: palette.ink },
    ],
    canvas,
  );
  const reaches = links.map((link, index) => ({
    ...link,
    ends: [certain(nodes[index]), certain(nodes[index + 1])] as const,
  }));
  const inView = reaches.filter(({ ends }) => ends[1].station >= span[0] && ends[0].station <= span[1]);
  const visible = [...new Set(inView.flatMap(({ ends }) => ends))];
  const levels = [
    ...visible.flatMap(({ invert, rim, peakHgl }) => [invert, rim ?? invert, peakHgl ?? invert]),
    ...inView.flatMap(({ type, inverts, height: rise }) =>
      type === 'conduit' ? inverts.map((invert) => invert + (rise ?? 0)) : [],
    ),
  ];
  const nameRoom = Math.max(0, ...visible.map(({ id }) => textWidth(shortened(id, NAME_CHARACTERS))));
  const [top, bottom] = [keys.height + nameRoom + 4, height - AXIS_ROOM];
  const y = valueScale(
    levels.reduce((a, b) => Math.min(a, b), Infinity),
    levels.reduce((a, b) => Math.max(a, b), -Infinity),
    { top, bottom },
  );
  const ticks = ticksOf(y, 40);
  const plot: Box = { left: marginFor(ticks), right: width - 20, top, bottom };
  const x = scaleLinear(span, [plot.left, plot.right]);

  const conduits = inView.filter(({ type }) => type === 'conduit');
  const along = ({ ends }: (typeof reaches)[number], [near, far]: Pair): Pair[] => [
    [x(ends[0].station), y(near)],
    [x(ends[1].station), y(far)],
  ];
  /** Water stands no lower than a conduit's own invert, as where it falls freely into a manhole. */
  const surface = (reach: (typeof reaches)[number], levelAt: (node: Node) => number | null): Pair | null => {
    const [near, far] = reach.ends.map(levelAt);
    if (typeof near !== 'number' || typeof far !== 'number') return null;
    return reach.type === 'conduit'
      ? [Math.max(near, reach.inverts[0]), Math.max(far, reach.inverts[1])]
      : [near, far];
  };
  const gradeLine = (levelAt: (node: Node) => number | null): string =>
    path(
      inView.flatMap((reach) => {
        const level = surface(reach, levelAt);
        return level ? along(reach, level) : [];
      }),
    );
  const crowns = ({ inverts, height: rise }: (typeof reaches)[number]): Pair => [
    inverts[0] + (rise ?? 0),
    inverts[1] + (rise ?? 0),
  ];
  const water = conduits.map((reach) => {
    const level = surface(reach, (node) => (moment ? node.hgl : node.peakHgl));
    return level
      ? path(
          [
            ...along(reach, reach.inverts),
            ...cappedLine(along(reach, level), along(reach, crowns(reach))).reverse(),
          ],
          true,
        )
      : '';
  });

  const svg = drawing(
    `Profile from ${certain(nodes[0]).id} to ${certain(nodes.at(-1)).id}`,
    canvas,
    keys.content,
    verticalAxis(ticks, `Elevation (${unit})`, plot, canvas),
    horizontalAxis(ticksOf(x, 90), `Distance (${unit})`, plot, canvas),
    nodeNames(visible, (node) => x(node.station), plot, palette.ink),
    clipped(
      plot,
      element('path', {
        d: visible.map(({ station }) => `M${x(station)} ${top}V${bottom}`).join(''),
        stroke: palette.grid,
      }),
      element('path', { d: water.join(''), fill: palette.water, 'fill-opacity': 0.55 }),
      element('path', {
        d: conduits
          .map((reach) => path(along(reach, reach.inverts)) + path(along(reach, crowns(reach))))
          .join(''),
        stroke: palette.ink,
        'stroke-width': 1.2,
      }),
      element('path', {
        d: visible
          .map(({ station, invert, rim }) => `M${x(station) - 2} ${y(invert)}h4V${y(rim ?? invert)}h-4Z`)
          .join(''),
        fill: palette.background,
        stroke: palette.muted,
      }),
      element('path', {
        d: path(visible.flatMap(({ station, rim }): Pair[] => (rim === null ? [] : [[x(station), y(rim)]]))),
        fill: 'none',
        stroke: palette.ground,
        'stroke-width': 1.6,
      }),
      element('path', {
        d: gradeLine((node) => node.peakHgl),
        fill: 'none',
        stroke: palette.alarm,
        'stroke-width': 1.8,
        'stroke-dasharray': '7 3',
      }),
      moment &&
        element('path', {
          d: gradeLine((node) => node.hgl),
          fill: 'none',
          stroke: palette.series[0],
          'stroke-width': 2,
        }),
    ),
  );

  return {
    svg,
    plot,
    span,
    extent,
    readout(station) {
      const node = nodes.reduce((best, each) =>
        Math.abs(each.station - station) < Math.abs(best.station - station) ? each : best,
      );
      const levelsHere = { Rim: node.rim, 'Peak HGL': node.peakHgl, HGL: node.hgl, Invert: node.invert };
      return {
        x: node.station,
        heading: node.id,
        values: Object.entries(levelsHere).flatMap(([label, level]) =>
          level === null ? [] : { label, text: `${formatNumber(level)} ${unit}` },
        ),
      };
    },
  };
}

/** The lower of two straight lines over one stretch, in pixels (where lower is larger), with their crossing. */
function cappedLine(line: Pair[], cap: Pair[]): Pair[] {
  const [[x0, y0], [x1, y1]] = line as [Pair, Pair];
  const [[, c0], [, c1]] = cap as [Pair, Pair];
  const share = (c0 - y0) / (c0 - y0 - (c1 - y1));
  const crossing: Pair[] = share > 0 && share < 1 ? [[x0 + share * (x1 - x0), y0 + share * (y1 - y0)]] : [];
  return [[x0, Math.max(y0, c0)], ...crossing, [x1, Math.max(y1, c1)]];
}

/** As many names as fit. Two nodes at one station, as either side of an orifice, stand side by side. */
function nodeNames(nodes: readonly Node[], xOf: (node: Node) => number, plot: Box, fill: string): Content {
  let last = -Infinity;
  return nodes.map((node) => {
    const at = Math.max(xOf(node), last + NAME_PITCH);
    if (at - xOf(node) > NAME_PITCH || xOf(node) < plot.left || at > plot.right + NAME_PITCH) return null;
    if (at > xOf(node) && nodes.length * NAME_PITCH > plot.right - plot.left) return null;
    last = at;
    return element(
      'text',
      { transform: `translate(${at + 4} ${plot.top - 6}) rotate(-90)`, fill },
      shortened(node.id, NAME_CHARACTERS),
    );
  });
}
