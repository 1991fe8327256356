export interface Picture {
  /** The document is laid out while pictures are still being drawn. */
  bytes: Uint8Array | Promise<Uint8Array>;
  type: 'png' | 'jpg';
  /** CSS pixels, 96 to the inch. */
  width: number;
  height: number;
}

export interface Grid {
  heads: string[];
  isNumeric: boolean[];
  rows: string[][];
}

export type Block =
  | { kind: 'heading'; level: 1 | 2; text: string }
  /** A note is small print. A gap is text that the author has still to write. An alert is not to be missed. */
  | { kind: 'text' | 'note' | 'gap' | 'alert' | 'bullet' | 'caption'; text: string }
  | { kind: 'table'; caption: string; grid: Grid }
  | { kind: 'figure'; caption: string; picture: Picture }
  | { kind: 'listing'; lines: string[] };

/** Pages of one orientation. An appendix numbers its own, from A-1. */
export interface Pages {
  isLandscape: boolean;
  appendix?: { letter: string; title: string };
  blocks: Block[];
}

export interface ReportDocument {
  title: string;
  subject: string;
  author: string;
  /** YYYY-MM-DD */
  date: string;
  status: string;
  cover: [label: string, value: string][];
  coverNote: string;
  pages: Pages[];
}
