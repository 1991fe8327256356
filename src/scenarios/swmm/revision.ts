import type { Bytes } from '../../core/bytes.ts';
import { unknownName } from '../../core/suggest.ts';
import { encodeText } from '../../core/text.ts';
import type { ElementRef } from '../../swmm/elements.ts';
import { Draft } from '../../swmm/execution/draft.ts';
import { fold, type SectionName } from '../../swmm/inp/keywords.ts';
import { SwmmModel } from '../../swmm/inp/model.ts';
import { byId } from '../../swmm/inp/name-index.ts';
import { seriesLines } from '../../swmm/inp/time-series.ts';
import type { ModelSource } from '../../swmm/sessions.ts';
import { refusal } from '../bad-edit.ts';

/** One edit in the making: splices to a model's text, lines to add and files to supply, with what they do. */
export class Revision {
  readonly model: SwmmModel;
  readonly changes: string[] = [];
  readonly touched: ElementRef[] = [];
  private readonly text: Draft;
  private readonly files: Map<string, Bytes>;
  private readonly taken = new Set<string>();

  constructor(readonly source: ModelSource) {
    this.model = source.model;
    this.text = new Draft(source.model);
    this.files = new Map(source.sideFiles);
  }

  /** Sets items of a line by position. `padding` gives those that lie between the line's end and one of them. */
  set(
    line: number,
    items: Partial<Record<number, string | number>>,
    padding: (position: number) => string = () => '0',
  ): void {
    const { document } = this.model;
    const { length } = document.tokens(line);
    const added: string[] = [];
    for (let at = 0; at <= Math.max(...Object.keys(items).map(Number)); at++) {
      const item = items[at] === undefined ? undefined : String(items[at]);
      if (at >= length) added.push(item ?? padding(at));
      else if (item !== undefined) this.text.splices.push(document.replaceToken(line, at, item));
    }
    const { end } = document.replaceToken(line, length - 1, '');
    if (added.length > 0) this.text.splices.push({ start: end, end, text: ` ${added.join(' ')}` });
  }

  /** Replaces a line's items from one position on. Its comment stays. */
  setFrom(line: number, position: number, text: string): void {
    const { document } = this.model;
    const { length } = document.tokens(line);
    const { end } = document.replaceToken(line, length - 1, '');
    this.text.splices.push(
      position < length
        ? { ...document.replaceToken(line, position, text), end }
        : { start: end, end, text: ` ${text}` },
    );
  }

  add(section: SectionName, ...items: (string | number)[]): void {
    this.text.append(`[${section}]`, items.join(' '));
  }

  setOption(option: string, value: string): void {
    const given = this.model.options().get(option);
    if (given) this.set(given.line, { 1: value });
    else this.add('OPTIONS', option, value);
  }

  /** A name for a new series or curve, or for a new file. */
  newName(wanted: string, ending = ''): string {
    const used = (name: string): boolean =>
      this.taken.has(fold(name)) ||
      this.files.has(name) ||
      seriesLines(this.model).has(fold(name)) ||
      this.model.section('CURVES').some(({ id }) => fold(id) === fold(name));
    const stem = wanted.replace(/[^\w.-]+/g, '_').slice(0, 60);
    let name = stem + ending;
    for (let count = 2; used(name); count++) name = `${stem}_${count}${ending}`;
    this.taken.add(fold(name));
    return name;
  }

  addFile(wanted: string, lines: readonly string[]): string {
    const name = this.newName(wanted, '.dat');
    this.files.set(name, encodeText(`${lines.join('\n')}\n`));
    return name;
  }

  /** An edit that changes nothing gives back the very same model. */
  done(): ModelSource {
    const { splices, appended } = this.text;
    return splices.length + appended.length === 0
      ? this.source
      : { ...this.source, model: new SwmmModel(this.text.bytes()), sideFiles: this.files };
  }
}

/** A name as an item of a line. */
export function quoted(name: string): string {
  return name === '' || /\s/.test(name) ? `"${name}"` : name;
}

/** Those that are named, each once, or for "*" all that fit. `misfit` says why one cannot take the edit. */
export function chosen<T extends { id: string }>(
  names: readonly string[],
  all: readonly T[],
  what: string,
  misfit: (item: T) => string | null = () => null,
): T[] {
  const index = byId(all);
  if (names.includes('*') && !index.get('*')) {
    const fitting = all.filter((item) => misfit(item) === null);
    if (fitting.length > 0) return fitting;
    throw refusal(`The model has no ${what} that this edit fits.`, 'Leave the edit out.');
  }
  const items = names.map((name) => {
    const item = index.get(name);
    if (!item)
      throw unknownName(
        what,
        name,
        all.map(({ id }) => id),
        'BAD_EDIT',
      );
    const cause = misfit(item);
    if (cause !== null)
      throw refusal(
        `${item.id} cannot take this edit: ${cause}.`,
        'Leave it out, or set the field that you mean with a field edit.',
      );
    return item;
  });
  return [...new Set(items)];
}
