import { certain } from '../../core/errors.ts';
import { formatNumber } from '../../core/numbers.ts';
import { sortedBy, type Table } from '../../core/table.ts';
import { counted } from '../../core/text.ts';
import { worstFirst } from '../../review/screening/screening.ts';
import type { RunStudy } from '../../review/study.ts';
import type { Block, Pages } from '../document.ts';
import { factGrid, gridOf } from '../grid.ts';
import type { AttachedFigure, NARRATIVE, ReportRequest } from './details.ts';
import type { ReportFigure, ReportFigures } from './figures.ts';
import type { ScenarioTables } from './scenario-tables.ts';
import type { ReportTables } from './tables.ts';

/** Past these, a table says where the rest of it is. */
const BODY_ROWS = 50;
const APPENDIX_ROWS = 1000;

/** All that a report is written from. */
export interface Subject {
  study: RunStudy;
  request: ReportRequest;
  tables: ReportTables;
  scenarios: ScenarioTables | null;
  figures: ReportFigures;
  /** Each figure as a PNG. */
  pictures: ReadonlyMap<ReportFigure, Promise<Uint8Array>>;
  attached: (AttachedFigure & { bytes: Uint8Array })[];
}

interface TableOptions {
  /** Said in place of a table without rows. */
  empty?: string;
  note?: string;
  /** The appendix table that has more of its rows. */
  restIn?: string;
}

/** Collects a report's blocks, page set by page set. */
export class Writer {
  readonly pages: Pages[] = [];
  private chapter = '';
  private unplaced: Subject['attached'];

  constructor(readonly subject: Subject) {
    this.unplaced = subject.attached;
    this.turn('portrait');
  }

  turn(orientation: 'portrait' | 'landscape', appendix?: Pages['appendix']): void {
    if (appendix) this.endChapter(true);
    this.pages.push({ isLandscape: orientation === 'landscape', appendix, blocks: [] });
  }

  add(block: Block): void {
    certain(this.pages.at(-1)).blocks.push(block);
  }

  heading(text: string): void {
    const level = /^\d+\.0 /.test(text) ? 1 : 2;
    if (level === 1) {
      this.endChapter(false);
      this.chapter = text;
    }
    this.add({ kind: 'heading', level, text });
  }

  text(...sentences: (string | false | null | undefined)[]): void {
    const text = sentences.filter(Boolean).join(' ');
    if (text) this.add({ kind: 'text', text });
  }

  bullets(items: readonly string[]): void {
    for (const text of items) this.add({ kind: 'bullet', text });
  }

  gap(wanted: string): void {
    this.add({ kind: 'gap', text: `[To be written by the engineer: ${wanted}.]` });
  }

  /** The author's text as given, a paragraph or a bullet to a line, or else a marked gap. */
  narrative(key: keyof typeof NARRATIVE, wanted: string): void {
    const lines =
      this.subject.request.details[key]?.split(/[\r\n]+/).filter((line) => line.trim() !== '') ?? [];
    if (lines.length === 0) this.gap(wanted);
    for (const line of lines) {
      const text = line.replace(/^\s*[-*•]\s+/, '');
      this.add({ kind: key === 'design_objectives' || text !== line ? 'bullet' : 'text', text });
    }
  }

  facts(caption: string, facts: Parameters<typeof factGrid>[0]): void {
    this.add({ kind: 'table', caption, grid: factGrid(facts) });
  }

  table(
    caption: string,
    table: Pick<Table, 'name' | 'columns' | 'rows'>,
    spec: string,
    { empty, note, restIn }: TableOptions = {},
  ): void {
    const { rows, name } = table;
    if (rows.length === 0) {
      if (this.subject.study.settings.suppress_empty_sections === false)
        this.add({ kind: 'table', caption, grid: gridOf(table, spec) });
      this.text(empty);
      return;
    }
    const shown = rows.slice(0, this.pages.at(-1)?.appendix ? APPENDIX_ROWS : BODY_ROWS);
    const grid = gridOf({ ...table, rows: shown }, spec);
    this.add({ kind: 'table', caption, grid });
    const more = restIn
      ? `Table ${restIn} has ${rows.length > APPENDIX_ROWS ? 'more' : 'them all'}, and tables/${name}.csv`
      : `tables/${name}.csv`;
    const notes = [
      shown.length < rows.length &&
        `The first ${formatNumber(shown.length)} of ${counted(rows.length, 'row')} are shown. ${restIn ? '' : 'The file '}${more} in the audit package is complete.`,
      /\bclass\b/.test(spec) &&
        shown.some(({ class_source }) => class_source === 'inferred') &&
        '* Inferred from geometry and topology.',
      note,
    ].filter(Boolean);
    if (notes.length > 0) this.add({ kind: 'note', text: notes.join(' ') });
  }

  /** A screening table, worst verdict first and within a verdict by the column `by`, largest first. */
  screened(caption: string, table: Table, by: string, spec: string, options?: TableOptions): void {
    const isLong = table.rows.length > BODY_ROWS;
    const rows = isLong ? sortedBy(table.rows, by, 'desc') : table.rows;
    this.table(caption, { ...table, rows: worstFirst(rows) }, spec, options);
  }

  isCut({ rows }: Table): boolean {
    return rows.length > BODY_ROWS;
  }

  figure(figure: ReportFigure | undefined): void {
    if (!figure) return;
    const { caption, width, height } = figure;
    const bytes = certain(this.subject.pictures.get(figure));
    this.add({ kind: 'figure', caption, picture: { bytes, type: 'png', width, height } });
    if (figure.note) this.add({ kind: 'note', text: figure.note });
  }

  /** An attached figure ends the first chapter whose title has its keyword, or else the last. */
  private endChapter(isLast: boolean): void {
    const fits = ({ section }: AttachedFigure): boolean =>
      isLast || (section !== '' && this.chapter.toLowerCase().includes(section.toLowerCase()));
    for (const { figure_id, caption, ...picture } of this.unplaced.filter(fits)) {
      this.add({ kind: 'figure', caption: `Figure ${figure_id}. ${caption}`, picture });
      this.add({
        kind: 'note',
        text: 'Client-attached and illustrative. It was not drawn from the model or checked against it.',
      });
    }
    this.unplaced = this.unplaced.filter((each) => !fits(each));
  }
}
