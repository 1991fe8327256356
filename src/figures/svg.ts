/** SVG that is safe to show: every name and value in it went through `element`, which escapes them. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Attributes = Record<string, string | number | undefined>;
export type Content = Markup | string | false | null | undefined | Content[];

/** Styles are attributes, never CSS, so a figure looks the same under a strict CSP, in a file and in a report. */
export function element(name: string, attributes: Attributes, ...content: Content[]): Markup {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? coordinate(value) : escaped(value)}"`,
  );
  return new Markup(`<${name}${written.join('')}>${render(content)}</${name}>`);
}

export function path(points: readonly (readonly [number, number])[], closed = false): string {
  return (
    points.map(([x, y], index) => `${index === 0 ? 'M' : 'L'}${coordinate(x)} ${coordinate(y)}`).join('') +
    (closed ? 'Z' : '')
  );
}

/** Of 12 px sans-serif text, near enough to keep labels apart without a font to measure. */
export function textWidth(text: string): number {
  return 6.6 * text.length;
}

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  return content instanceof Markup ? content.text : escaped(content || '');
}

function coordinate(value: number): string {
  return String(Math.round(100 * value) / 100);
}

export function escaped(text: string): string {
  // XML cannot hold control characters even as references.
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
