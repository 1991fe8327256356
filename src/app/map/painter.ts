import type { Point } from '../../core/shapes.ts';
import { placeLabels } from '../../figures/labels.ts';
import type { Palette } from '../../figures/palette.ts';
import { Pen } from '../../figures/pen.ts';
import type { Viewport } from '../../figures/viewport.ts';
import { ELEMENT_KINDS, type ElementKind } from '../../swmm/elements.ts';
import type { NetworkGeometry } from '../../swmm/network/geometry.ts';

/** What colours one kind of element: per element a class, -1 for none, and per class a colour. */
export interface Colouring {
  kind: ElementKind;
  classes: Int8Array;
  colours: string[];
}

export interface Scene {
  geometry: NetworkGeometry;
  palette: Palette;
  colouring?: Colouring;
  flooded?: Uint8Array;
  selected?: { kind: ElementKind; index: number };
  /** Picked out, as those that an edit changes are. */
  marked?: Record<ElementKind, number[]>;
}

/** With fewer elements than these in view, there is room for arrows and for names. */
const ARROWS_BELOW = 900;
const NAMES_BELOW = 160;

/** Draws what is in view, one path per colour, and returns how many elements that was. */
export function paint(context: CanvasRenderingContext2D, scene: Scene, view: Viewport): number {
  const { geometry, palette, colouring, flooded, selected } = scene;
  const pen = new Pen(context, view);
  const stroke = (colour: string, width: number): void => {
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke();
  };
  const [areas, links, nodes] = [geometry.subcatchment, geometry.link, geometry.node].map((shapes) =>
    pen.visible(shapes),
  ) as [number[], number[], number[]];
  const radius = Math.max(1, Math.min(4.5, 70 / Math.sqrt(nodes.length + 1)));
  /** Low classes first, so that high ones are never covered. `level` is 0 to 1, or -1 for no value. */
  const byClass = (
    kind: ElementKind,
    shown: number[],
    draw: (group: number[], colour: string | undefined, level: number) => void,
  ): void => {
    const { classes, colours = [] } = colouring?.kind === kind ? colouring : ({} as Partial<Colouring>);
    for (let rank = -1; rank < colours.length; rank++) {
      context.beginPath();
      draw(
        shown.filter((index) => (classes?.[index] ?? -1) === rank),
        colours[rank],
        rank < 0 ? -1 : rank / Math.max(1, colours.length - 1),
      );
    }
  };
  context.lineJoin = context.lineCap = 'round';

  byClass('subcatchment', areas, (group, colour) => {
    context.fillStyle = colour ?? palette.land;
    // One by one: rings that overlap or wind either way would cut holes in a shared path.
    for (const index of group) {
      context.beginPath();
      pen.area(geometry.subcatchment, index, radius);
      context.fill();
      stroke(colour ? palette.background : palette.landEdge, 0.8);
    }
  });
  if (areas.length < ARROWS_BELOW) {
    context.beginPath();
    for (const index of areas) pen.line(geometry.runoff, index);
    context.setLineDash([2, 4]);
    stroke(palette.pipe, 0.8);
    context.setLineDash([]);
  }

  const halo = (kind: ElementKind, indexes: number[], colour: string): void => {
    context.beginPath();
    for (const index of indexes) {
      if (kind === 'node') pen.marker(geometry.node, index, 'junction', radius + 3);
      else if (kind === 'link') pen.line(geometry.link, index);
      else pen.area(geometry.subcatchment, index, radius + 3);
    }
    stroke(colour, kind === 'subcatchment' ? (indexes.length > 1 ? 2 : 4) : 12);
  };
  for (const kind of ELEMENT_KINDS) halo(kind, scene.marked?.[kind] ?? [], palette.alarm);
  if (selected) halo(selected.kind, [selected.index], palette.selection);
  byClass('link', links, (group, colour, level) => {
    for (const index of group) {
      pen.line(geometry.link, index);
      if (links.length < ARROWS_BELOW) pen.arrow(geometry.link, index);
    }
    // Width repeats the colour's message for those who cannot tell the colours apart.
    stroke(
      colour ?? palette.pipe,
      Math.max(1, (radius / 4.5) * (level < 0 ? 1.5 : 2 + 2 * level) + Math.max(0, level) / 2),
    );
  });

  byClass('node', nodes, (group, colour, level) => {
    for (const index of group)
      pen.marker(
        geometry.node,
        index,
        geometry.node.types[index] ?? 'junction',
        colour ? radius + 0.8 + 2 * level : 0.8 * radius,
      );
    context.fillStyle = colour ?? (radius > 2 ? palette.background : palette.pipe);
    context.fill();
    if (radius > 2) stroke(colour ? palette.background : palette.ink, 1.1);
  });

  context.beginPath();
  for (const index of nodes)
    if (flooded?.[index]) pen.marker(geometry.node, index, 'junction', 1.8 * radius + 1.5);
  stroke(palette.alarm, Math.min(2.2, radius));

  if (nodes.length < NAMES_BELOW)
    drawNames(
      context,
      nodes.map((index) => geometry.node.ids[index] ?? ''),
      nodes.map((index) => pen.at(geometry.node, index)),
      palette,
    );
  return areas.length + links.length + nodes.length;
}

export function drawNames(
  context: CanvasRenderingContext2D,
  names: string[],
  points: Point[],
  palette: Palette,
): void {
  context.font = '11px system-ui, sans-serif';
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [palette.ink, palette.background, 3];
  for (const { text, x, y } of placeLabels(names, points, (name) => context.measureText(name).width)) {
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

/** A colouring by named classes, which have no order. */
export interface Categories extends Omit<Colouring, 'colours'> {
  title?: string;
  labels: string[];
  /** By default the palette's series. */
  colours?: string[];
  marked?: Scene['marked'];
  detail: string;
}
