import { greatestIndex } from 'd3';
import type { PageNumberEstimator } from 'docx';
import { estimatePageNumbersWith } from 'docx/layout';
import { certain } from '../../core/errors.ts';
import { MARK, type Stencils } from './stencils.ts';
import { printable } from './styles.ts';

/** An element as the library hands it over: one key, its name, over its children. */
type Xml = Record<string, unknown>;

const childrenOf = (element: unknown, name: string): Xml[] => {
  const children = (element as Xml | null | undefined)?.[name];
  return Array.isArray(children) ? (children as Xml[]) : [];
};
const attribute = (element: Xml, name: string, key: string): unknown =>
  (element[name] as { _attr?: Xml } | undefined)?._attr?.[key];

/**
 * The page of each heading, for the contents. Laying pages out is slow, so it is shown no appendix, which numbers its
 * own pages, and of each row of a long table only the cell that sets its height.
 */
export function bodyPageNumbers(stencils: Stencils): PageNumberEstimator {
  const estimate = estimatePageNumbersWith({ guess: true });
  return (body, context) => {
    const children = childrenOf(body, 'w:body');
    const end = children.findIndex(
      (child) =>
        childrenOf(child, 'w:p').length > 0 && JSON.stringify(child).includes('{"w:val":"AppendixHeading"}'),
    );
    const shown = end < 0 ? children : [...children.slice(0, end), ...children.slice(-1)];
    const waiting = stencils.tableRows();
    return estimate({ 'w:body': shown.map((block) => withRows(block, waiting)) }, context);
  };
}

/** A stencil is its table's last row, and stands for the first rows that are waiting. */
function withRows(block: Xml, waiting: (readonly (readonly string[])[])[]): Xml {
  const parts = childrenOf(block, 'w:tbl');
  const stencil = childrenOf(parts.at(-1), 'w:tr');
  if (!JSON.stringify(stencil).includes(MARK)) return block;
  const widths = parts
    .flatMap((part) => childrenOf(part, 'w:tblGrid'))
    .map((column) => Number(attribute(column, 'w:gridCol', 'w:w')));
  const properties = stencil.flatMap((part) => childrenOf(part, 'w:trPr'));
  const cells = stencil.filter((part) => 'w:tc' in part).map((cell) => JSON.stringify(cell).split(MARK));
  const rows = certain(waiting.shift()).map((texts): Xml => {
    // A single word has been given room for one line.
    const at =
      greatestIndex(
        texts.map((text, each) => (/[ -]./.test(text) ? text.length / (widths[each] ?? 1) : 0)),
      ) ?? 0;
    const cell = certain(cells[at]).join(JSON.stringify(printable(texts[at] ?? '')).slice(1, -1));
    return {
      'w:tr': [
        { 'w:trPr': [...properties, { 'w:gridBefore': { _attr: { 'w:val': at } } }] },
        JSON.parse(cell),
      ],
    };
  });
  return { 'w:tbl': [...parts.slice(0, -1), ...rows] };
}
