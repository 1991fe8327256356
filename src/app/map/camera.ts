import { select, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';
import { certain } from '../../core/errors.ts';
import type { Bounds } from '../../core/shapes.ts';
import { fitted, overlaps, type Viewport } from '../../figures/viewport.ts';

/** Up to this many elements in view are redrawn within a frame. More are slid as a picture until the hand rests. */
const REDRAWN_LIVE = 1500;
const REST_MS = 150;
/** Drawn beyond each edge, as a share of the size, so that a slide has something to bring in. */
const OVERSCAN = 0.25;

const [LEGEND_PIXELS, ZOOM_PIXELS] = [170, 50];

/** On a map the size of a card the legend would hide much of the picture, so the picture keeps clear of it. */
function besideLegend(extent: Bounds, width: number, height: number): Viewport {
  const margin = width > 2.5 * LEGEND_PIXELS && width < 5 * LEGEND_PIXELS ? LEGEND_PIXELS : 0;
  const view = fitted(extent, width - margin - (margin && ZOOM_PIXELS), height);
  return { ...view, left: view.left - margin / view.scale, width };
}

/** What a camera looks at. */
export interface Picture {
  /** While this stays the same, so does the view. */
  subject: object;
  extent(): Bounds;
  /** Returns how many elements it drew. */
  paint(context: CanvasRenderingContext2D, view: Viewport): number;
  /** Brought into view when its name changes. */
  selected?: { name: string; bounds: Bounds };
}

/** Pans and zooms a picture inside an element, by pointer, wheel, touch or call. */
export class Camera {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.2, 20_000]);
  private transform = zoomIdentity;
  private picture: Picture | undefined;
  private home: Viewport | undefined;
  private painted: { view: Viewport; elements: number } | undefined;
  private frame = 0;
  private rest: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    zoomsByWheel: boolean,
  ) {
    this.behaviour.on('zoom', ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.transform = transform;
      this.follow();
    });
    select(element).call(this.behaviour);
    if (!zoomsByWheel) select(element).on('wheel.zoom', null);
  }

  get view(): Viewport {
    const { left, top, scale, width, height } = certain(this.home);
    const { x, y, k } = this.transform;
    return { left: left - x / (k * scale), top: top + y / (k * scale), scale: k * scale, width, height };
  }

  show(picture: Picture, width: number, height: number): void {
    // Once a person has moved the map, a panel that opens beside it must not move it again.
    const keeps = this.picture?.subject === picture.subject && this.transform !== zoomIdentity;
    const [{ selected }, before] = [picture, this.picture];
    this.home =
      keeps && this.home ? { ...this.home, width, height } : besideLegend(picture.extent(), width, height);
    this.picture = picture;
    if (before && before.subject !== picture.subject) this.fit();
    if (selected && selected.name !== before?.selected?.name && !overlaps(selected.bounds, this.view))
      this.centre(selected.bounds);
    this.repaint();
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(select(this.element), factor);
  }

  panBy(x: number, y: number): void {
    this.behaviour.translateBy(select(this.element), x / this.transform.k, y / this.transform.k);
  }

  fit(): void {
    if (this.picture) this.home = besideLegend(this.picture.extent(), this.view.width, this.view.height);
    this.behaviour.transform(select(this.element), zoomIdentity);
  }

  /** Goes at least this many times closer than the whole picture. */
  zoomToSelected(closer: number): void {
    if (!this.picture?.selected || closer <= 1) return;
    this.behaviour.scaleTo(select(this.element), Math.max(this.transform.k, closer));
    this.centre(this.picture.selected.bounds);
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
  }

  private centre({ west, east, south, north }: Bounds): void {
    const { left, top, scale } = certain(this.home);
    if (west > east) return;
    this.behaviour.translateTo(
      select(this.element),
      ((west + east) / 2 - left) * scale,
      (top - (south + north) / 2) * scale,
    );
  }

  private follow(): void {
    if (!this.painted) return;
    this.place();
    clearTimeout(this.rest);
    if (this.painted.elements <= REDRAWN_LIVE) this.repaint();
    else this.rest = setTimeout(() => this.repaint(), REST_MS);
  }

  private repaint(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { left, top, scale, width, height } = this.view;
      const [padX, padY] = [Math.round(OVERSCAN * width), Math.round(OVERSCAN * height)];
      const view = {
        left: left - padX / scale,
        top: top + padY / scale,
        scale,
        width: width + 2 * padX,
        height: height + 2 * padY,
      };
      const density = Math.min(2, devicePixelRatio);
      [this.canvas.width, this.canvas.height] = [view.width * density, view.height * density];
      this.canvas.style.width = `${view.width}px`;
      const context = certain(this.canvas.getContext('2d'));
      context.scale(density, density);
      this.painted = { view, elements: certain(this.picture).paint(context, view) };
      this.place();
    });
  }

  /** Moves the last picture to where the present view puts it. */
  private place(): void {
    const [was, now] = [certain(this.painted).view, this.view];
    const [x, y] = [(was.left - now.left) * now.scale, (now.top - was.top) * now.scale];
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${now.scale / was.scale})`;
  }
}
