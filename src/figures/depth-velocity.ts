import { scaleLinear } from 'd3';
import { shortened } from '../core/text.ts';
import type { Point } from '../core/shapes.ts';
import type { Envelope } from '../review/screening/overland.ts';
import {
  AXIS_ROOM,
  type Box,
  type Canvas,
  drawing,
  horizontalAxis,
  legend,
  marginFor,
  ticksOf,
  valueScale,
  verticalAxis,
} from './frame.ts';
import { labelText, placeLabels } from './labels.ts';
import { element, path, textWidth } from './svg.ts';

const MOST_LABELLED = 25;
const BAR_ROOM = 86;

export interface Route {
  name: string;
  /** m/s, m and L/s. */
  velocity: number;
  depth: number;
  flow: number;
}

/** Routes against the envelope, coloured by flow. Give the routes that most need a name first. */
export function drawDepthVelocity(envelope: Envelope, routes: readonly Route[], canvas: Canvas): string {
  const { palette, width, height } = canvas;
  const most = (key: 'velocity' | 'depth', least: number): number =>
    [...routes, ...envelope].reduce((largest, each) => Math.max(largest, 1.05 * each[key]), least);
  const keys = legend(
    [{ label: 'Permissible depth, straight between its points', colour: palette.series[2] ?? palette.ink }],
    canvas,
  );
  const y = valueScale(0, most('depth', 0.9), { top: keys.height, bottom: height - AXIS_ROOM });
  const ticks = ticksOf(y, 40);
  const plot: Box = {
    left: marginFor(ticks),
    right: width - BAR_ROOM,
    top: keys.height,
    bottom: height - AXIS_ROOM,
  };
  const x = scaleLinear([0, most('velocity', 4)], [plot.left, plot.right]).nice();
  const flow = valueScale(
    0,
    routes.reduce((largest, each) => Math.max(largest, each.flow), 0),
    plot,
  );
  const shareOf = (pixel: number): number => (plot.bottom - pixel) / (plot.bottom - plot.top);
  const place = ({ velocity, depth }: Envelope[number]): Point => [x(velocity), y(depth)];
  const [first, last] = [envelope[0], envelope.at(-1)];
  const edge =
    first && last ? [{ ...first, velocity: 0 }, ...envelope, { ...last, depth: 0 }].map(place) : [];
  const named = routes.slice(0, MOST_LABELLED);
  const labels = placeLabels(
    named.map(({ name }) => shortened(name, 18)),
    routes.slice(0, 20 * MOST_LABELLED).map(place),
    textWidth,
  );
  const bar = { ...plot, left: plot.right + 12, right: plot.right + 24 };
  return drawing(
    'Overland depth against velocity',
    canvas,
    edge.length > 0 && [
      keys.content,
      element('path', {
        d: path([...edge, [x(0), y(0)]], true),
        fill: palette.series[2],
        'fill-opacity': 0.12,
      }),
    ],
    verticalAxis(ticks, 'Peak depth (m)', plot, canvas),
    horizontalAxis(ticksOf(x, 60), 'Peak velocity (m/s)', plot, canvas),
    element('path', { d: path(edge), fill: 'none', stroke: palette.series[2], 'stroke-width': 2 }),
    envelope
      .map(place)
      .map(([left, top]) =>
        element('rect', { x: left - 2.5, y: top - 2.5, width: 5, height: 5, fill: palette.series[2] }),
      ),
    routes.toReversed().map((route) =>
      element('circle', {
        cx: x(route.velocity),
        cy: y(route.depth),
        r: routes.length > 300 ? 2.5 : 4,
        fill: palette.ramp(shareOf(flow(route.flow))),
        stroke: palette.ink,
        'stroke-width': 0.5,
      }),
    ),
    labels
      .filter((label) => label.x > plot.left && label.y < plot.bottom)
      .map((label) => labelText(label, palette.ink, palette)),
    Array.from({ length: 40 }, (_, step) => {
      const top = plot.top + ((plot.bottom - plot.top) * step) / 40;
      return element('rect', {
        x: bar.left,
        y: top,
        width: 12,
        height: plot.bottom - top,
        fill: palette.ramp(shareOf(top)),
      });
    }),
    verticalAxis(ticksOf(flow, 50), 'Peak flow (L/s)', bar, canvas, 'right'),
  );
}
