import { greatestIndex } from 'd3';
import type { PageNumberEstimator } from 'docx';
import { estimatePageNumbersWith } from 'docx/layout';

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
 * own pages, and of each row of a table only the cell that sets its height.
 */
export function bodyPageNumbers(): PageNumberEstimator {
  const estimate = estimatePageNumbersWith({ guess: true });
  return (body, context) => {
    const children = childrenOf(body, 'w:body');
    const end = children.findIndex(
      (child) =>
        childrenOf(child, 'w:p').length > 0 && JSON.stringify(child).includes('{"w:val":"AppendixHeading"}'),
    );
    const shown = end < 0 ? children : [...children.slice(0, end), ...children.slice(-1)];
    return estimate({ 'w:body': shown.map(thinned) }, context);
  };
}

function thinned(block: Xml): Xml {
  const parts = childrenOf(block, 'w:tbl');
  if (parts.length === 0) return block;
  const widths = parts
    .flatMap((part) => childrenOf(part, 'w:tblGrid'))
    .map((column) => Number(attribute(column, 'w:gridCol', 'w:w')));
  const head = parts.findIndex((part) => 'w:tr' in part);
  return {
    'w:tbl': parts.map((part, at) => (at > head ? fullestCell(childrenOf(part, 'w:tr'), widths) : part)),
  };
}

function fullestCell(row: Xml[], widths: number[]): Xml {
  const cells = row.filter((part) => 'w:tc' in part);
  // A single word has been given room for one line.
  const fullness = cells
    .map(textIn)
    .map((text, at) => (/[ -]./.test(text) ? text.length / (widths[at] ?? 1) : 0));
  const at = greatestIndex(fullness) ?? 0;
  const properties = [
    ...row.flatMap((part) => childrenOf(part, 'w:trPr')),
    { 'w:gridBefore': { _attr: { 'w:val': at } } },
  ];
  return { 'w:tr': [{ 'w:trPr': properties }, cells[at]] };
}

function textIn(element: unknown): string {
  if (typeof element === 'string') return element;
  return ['w:tc', 'w:p', 'w:r', 'w:t']
    .flatMap((name) => childrenOf(element, name))
    .map(textIn)
    .join('');
}
