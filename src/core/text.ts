import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import isUtf8 from 'isutf8';
import type { Bytes } from './bytes.ts';

/** Both give every byte back when text is written again, which is what makes edits lossless. */
export type Encoding = 'utf-8' | 'windows-1252';

/** The encoding that text from these bytes is written back in. Windows programs save in 1252. */
export function encodingOf(bytes: Uint8Array): Encoding {
  return hasByteOrderMark(bytes) || isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

export function hasByteOrderMark(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes) !== null;
}

/** A byte-order mark, UTF-16's too, overrides `encoding` and is dropped. */
export function decodeText(bytes: Uint8Array, encoding: Encoding = encodingOf(bytes)): string {
  return legacyHookDecode(bytes, encoding);
}

export function encodeText(text: string, encoding: Encoding = 'utf-8'): Bytes {
  return encoding === 'utf-8' ? new TextEncoder().encode(text) : windows1252fromString(text);
}

/** Text with numbered lines, whichever of CRLF, LF and CR ends them. */
export class Lines {
  private readonly starts: number[] = [0];

  constructor(readonly text: string) {
    const ending = /\r\n?|\n/g;
    while (ending.test(text)) this.starts.push(ending.lastIndex);
    if (this.starts.at(-1) === text.length) this.starts.pop();
  }

  get count(): number {
    return this.starts.length;
  }

  /** Where a line starts in the text. Lines count from 1. */
  start(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** A line without its ending. */
  get(line: number): string {
    const start = this.start(line);
    let end = this.start(line + 1);
    if (end > start && this.text[end - 1] === '\n') end--;
    if (end > start && this.text[end - 1] === '\r') end--;
    return this.text.slice(start, end);
  }

  /** Lines `first` to `last`, as far as the text has them. */
  range(first: number, last: number): string[] {
    return Array.from({ length: Math.max(0, Math.min(last, this.count) - first + 1) }, (_, n) =>
      this.get(first + n),
    );
  }

  /** The line that holds a position of the text. */
  at(position: number): number {
    let [low, high] = [1, this.count];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.start(middle) <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** "1 node", "2,500 nodes". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

/** "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}` : items.join('');
}

/** "a, b, c and 4 more". */
export function firstFew(items: readonly string[], count = 3): string {
  return items.slice(0, count).join(', ') + (items.length > count ? ` and ${items.length - count} more` : '');
}

/** Replaces the text in [start, end). */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export function spliced(whole: string, splices: readonly Splice[]): string {
  const parts: string[] = [];
  let position = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    if (start < position) throw new RangeError('Two edits change the same text.');
    parts.push(whole.slice(position, start), text);
    position = end;
  }
  return parts.join('') + whole.slice(position);
}

export function textLines(bytes: Uint8Array): string[] {
  return decodeText(bytes).split(/\r\n?|\n/);
}

export function shortened(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters - 1)}…` : text;
}
