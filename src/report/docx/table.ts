import { Paragraph, Table, TableCell, TableRow } from 'docx';
import { sumOf } from '../../core/numbers.ts';
import type { Grid } from '../document.ts';
import { STENCIL_FILL, type Stencils } from './stencils.ts';
import { AFTER_NUMBER, COLOURS, printable } from './styles.ts';

/** Twentieths of a point: a character of table text, a little over its mean, and a cell's side margins. */
const CHARACTER = 92;
const PADDING = 70;
/** A table of this many rows or fewer stays on one page, and a longer one starts with three. */
const SHORT = 8;
const KEPT_WITH_NEXT = 2;

const SHADED = new Map([
  ...['Exceeds', 'Critical', 'High', 'Discrepancy', 'Unmatched', 'Missing'].map(
    (word) => [word, COLOURS.bad] as const,
  ),
  ...['Near limit', 'Review', 'Medium'].map((word) => [word, COLOURS.caution] as const),
]);

/** A long table's rows, past its first, are left for `stencils` to fill. */
export function docxTable(grid: Grid, width: number, stencils: Stencils): Table {
  const { heads, isNumeric, rows } = grid;
  const rule = { style: 'single', size: 4, color: COLOURS.line } as const;
  const none = { style: 'none', size: 0 } as const;
  const shading = (fill: string | undefined): { type: 'clear'; color: string; fill: string } | undefined =>
    fill ? { type: 'clear', color: 'auto', fill } : undefined;
  const isJudged = heads.map((head) => ['Verdict', 'Severity', 'Status'].includes(head));
  const head = new TableRow({
    tableHeader: true,
    cantSplit: true,
    children: heads.map(
      (text, at) =>
        new TableCell({
          shading: shading(COLOURS.head),
          verticalAlign: 'bottom',
          children: [
            new Paragraph({
              text: printable(text),
              style: 'TableHead',
              alignment: isNumeric[at] ? 'right' : undefined,
              indent: followsNumber(grid, at) ? { left: AFTER_NUMBER } : undefined,
            }),
          ],
        }),
    ),
  });
  const fillOf = (row: readonly string[]): string => SHADED.get(row[isJudged.indexOf(true)] ?? '') ?? 'auto';
  const isLong = rows.length > SHORT;
  const written = (isLong ? rows.slice(0, KEPT_WITH_NEXT) : rows).map((row) => row.map(printable));
  if (isLong) written.push(stencils.marks('w:tr', rows.slice(KEPT_WITH_NEXT), fillOf));
  const body = written.map((cells, index) => {
    const keepNext = index < written.length - 1 || undefined;
    const isStencil = isLong && !keepNext;
    return new TableRow({
      cantSplit: true,
      children: cells.map(
        (text, at) =>
          new TableCell({
            shading: isJudged[at] ? shading(isStencil ? STENCIL_FILL : SHADED.get(text)) : undefined,
            children: [
              new Paragraph({
                text,
                style: isNumeric[at]
                  ? 'TableNumber'
                  : followsNumber(grid, at)
                    ? 'TableTextAfterNumber'
                    : 'TableText',
                keepNext,
              }),
            ],
          }),
      ),
    });
  });
  return new Table({
    layout: 'fixed',
    width: { size: width, type: 'dxa' },
    columnWidths: columnWidths(grid, width),
    margins: { left: PADDING, right: PADDING, top: 30, bottom: 30 },
    borders: {
      top: rule,
      bottom: rule,
      insideHorizontal: rule,
      left: none,
      right: none,
      insideVertical: none,
    },
    rows: [head, ...body],
  });
}

/** Each column gets its longest word, so that no number breaks. What is left goes to the columns that would wrap. */
function columnWidths(grid: Grid, width: number): number[] {
  const { heads, rows } = grid;
  const room = (at: number, characters: number): number =>
    CHARACTER * characters + 2 * PADDING + (followsNumber(grid, at) ? AFTER_NUMBER : 0);
  const longest = (at: number, lengthOf: (text: string) => number): number =>
    rows.reduce((most, row) => Math.max(most, lengthOf(row[at] ?? '')), 0);
  const length = (text: string): number => text.length + 0.35 * (text.match(/[A-Zmw]/g)?.length ?? 0);
  const longestWord = (text: string): number => Math.max(...text.split(' ').map(length));
  const least = heads.map((head, at) =>
    room(at, Math.max(1.08 * longestWord(head), Math.min(28, longest(at, longestWord)))),
  );
  // Prose counts for less than its length, or it would take all the room and wrap the short cells beside it.
  const wanted = least.map((own, at) =>
    Math.max(
      own,
      room(
        at,
        Math.min(
          70,
          longest(at, (text) => Math.min(length(text), 12 + text.length / 2)),
        ),
      ),
    ),
  );
  const total = (widths: number[]): number => sumOf(widths, (each) => each);
  const share = Math.max(0, Math.min(1, (width - total(least)) / (total(wanted) - total(least) || 1)));
  const fitted = least.map((own, at) => own + share * ((wanted[at] ?? own) - own));
  return fitted.map((own) => Math.floor((own * width) / total(fitted)));
}

function followsNumber({ isNumeric }: Grid, at: number): boolean {
  return isNumeric[at - 1] === true && !isNumeric[at];
}
