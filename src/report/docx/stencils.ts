import { escaped } from '../../figures/svg.ts';
import { printable } from './styles.ts';

/** A private-use character, which `printable` keeps out of all other text. */
export const MARK = '\uE000';
/** Stands for each row's own shading. */
export const STENCIL_FILL = 'ABCDEF';

interface Stencil {
  element: 'w:tr' | 'w:p';
  rows: readonly (readonly string[])[];
  fillOf: (row: readonly string[]) => string;
}

/**
 * The library takes a tenth of a millisecond for each cell, and a report has tens of thousands. So it writes one
 * row or line with marks for the text, and that is copied for each.
 */
export class Stencils {
  private readonly all: Stencil[] = [];

  /** The texts to give the one row or line that the library writes. */
  marks(
    element: Stencil['element'],
    rows: Stencil['rows'],
    fillOf: Stencil['fillOf'] = () => 'auto',
  ): string[] {
    if (rows.length > 0) this.all.push({ element, rows, fillOf });
    return (rows[0] ?? []).map(() => MARK);
  }

  /** The rows of each table's stencil, in the order of the document. */
  tableRows(): Stencil['rows'][] {
    return this.all.filter(({ element }) => element === 'w:tr').map(({ rows }) => rows);
  }

  /** Stencils must have been asked for in the order of the document. */
  filled(xml: string): string {
    const parts: string[] = [];
    let done = 0;
    for (const { element, rows, fillOf } of this.all) {
      const mark = xml.indexOf(MARK, done);
      const [start, end] = [
        xml.lastIndexOf(`<${element}>`, mark),
        xml.indexOf(`</${element}>`, mark) + element.length + 3,
      ];
      const pieces = xml.slice(start, end).split(MARK);
      parts.push(xml.slice(done, start));
      for (const row of rows) {
        const fill = `"${fillOf(row)}"`;
        pieces.forEach((piece, at) =>
          parts.push(piece.replace(`"${STENCIL_FILL}"`, fill), escaped(printable(row[at] ?? ''))),
        );
      }
      done = end;
    }
    return parts.join('') + xml.slice(done);
  }
}
