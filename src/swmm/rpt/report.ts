import { lazy } from '../../core/memo.ts';
import type { Row, Table } from '../../core/table.ts';
import { decodeText, Lines, type Encoding } from '../../core/text.ts';
import { FLOW_UNITS, type FlowUnits } from '../../core/units.ts';
import { matchKeyword } from '../inp/keywords.ts';
import type { BlockReader, ReportBlock } from './blocks.ts';
import { INPUT_TABLES } from './input-tables.ts';
import { RESULT_TABLES } from './result-tables.ts';
import { RUN_TABLES } from './run-tables.ts';

const READERS = new Map<string, BlockReader>(
  Object.entries({ ...INPUT_TABLES, ...RUN_TABLES, ...RESULT_TABLES }),
);
const BANNER = /^[ \t]*\*{8,}.*(?:\r\n?|\n)[ \t]*([A-Z]\S*(?: \S+)*).*(?:\r\n?|\n)[ \t]*\*{8,}/gm;
const MESSAGE = /^[ \t]*(ERROR|WARNING) (\d+): *(.*)/gm;

export interface EngineMessage {
  severity: 'error' | 'warning';
  code: string;
  text: string;
  /** The report's next line, where errors list a loop's links or echo the input. */
  following: string;
}

interface BlockPlace {
  title: string;
  line: number;
  lastLine: number;
}

/** The engine's text report. Tables are found by their titles, never by their order, and read on demand. */
export class SwmmReport {
  readonly lines: Lines;
  /** Null for a report that stops before its options. */
  readonly flowUnits: FlowUnits | null;
  /** False for a report that was cut short. */
  readonly isWhole: boolean;
  /** Lines of the tables read so far that were not understood. */
  readonly unreadLines = new Set<number>();
  private readonly partlyRead = new Set<string>();
  private readonly places: BlockPlace[] = [];
  private readonly tables = new Map<string, Table>();

  constructor(bytes: Uint8Array, encoding?: Encoding) {
    // The engine writes the ³ of its volume units in Windows-1252, whatever the model's encoding.
    this.lines = new Lines(decodeText(bytes, encoding).replace(/(?<=1000 (?:m|ft))\uFFFD/g, '³'));
    const { text } = this.lines;
    const closing = text.lastIndexOf('Analysis begun on');
    this.isWhole = closing >= 0;
    for (const { 1: heading = '', index } of text.matchAll(BANNER)) {
      const line = this.lines.at(index);
      const previous = this.places.at(-1);
      if (previous) previous.lastLine = line - 1;
      // A long pollutant name can stand one space from a title, or none.
      const title = [...READERS.keys()].find((known) => heading.startsWith(known)) ?? heading;
      this.places.push({
        title,
        line,
        lastLine: this.isWhole ? this.lines.at(closing) - 1 : this.lines.count,
      });
    }
    this.flowUnits = matchKeyword(/^ *Flow Units \.+ (\w+)/m.exec(text)?.[1], FLOW_UNITS);
  }

  /** From the banner, whoever's it is. Null for text that has none. */
  get engine(): { name: string; version: string } | null {
    const [, maker = '', version, build] =
      /^[ \t]*(.*?) ?(?:STORM WATER MANAGEMENT MODEL|SWMM).*?VERSION ([\d.]+)(?: \(Build ([^)]+)\))?/im.exec(
        this.lines.text.slice(0, 2000),
      ) ?? [];
    return version === undefined ? null : { name: `${maker} SWMM`.trim(), version: build ?? version };
  }

  readonly messages = lazy((): EngineMessage[] =>
    Array.from(this.lines.text.matchAll(MESSAGE), ({ 1: severity, 2: code = '', 3: text = '', index }) => ({
      severity: severity === 'ERROR' ? 'error' : 'warning',
      code,
      text: text.trim(),
      following: this.lines.get(this.lines.at(index) + 1).trim(),
    })),
  );

  /** The titles of the tables that the report has, in its order. */
  get titles(): string[] {
    return [...new Set(this.places.map(({ title }) => title))].filter((title) => READERS.has(title));
  }

  /** Undefined where the engine did not print the table. One that says "No nodes were flooded" has no rows. */
  table(title: string): Table | undefined {
    const read = READERS.get(title);
    const places = this.places.filter((place) => place.title === title);
    if (!read || places.length === 0 || !this.flowUnits) return undefined;
    let table = this.tables.get(title);
    if (!table) {
      const context = {
        flowUnits: this.flowUnits,
        knownNames: () => (NAMING_TABLES.includes(title) ? new Set<string>() : this.elementNames()),
        unread: (line: number) => {
          this.unreadLines.add(line);
          this.partlyRead.add(title);
        },
      };
      const parts = places.map((place) => read(this.block(place), context));
      table = {
        name: reportTableName(title),
        title,
        columns: parts[0]?.columns ?? [],
        rows: parts.flatMap(({ rows }) => rows),
      };
      this.tables.set(title, table);
    }
    return table;
  }

  /** Whether the table is there and all its lines were understood, so that what it does not list did not happen. */
  hasWhole(title: string): boolean {
    return this.table(title) !== undefined && !this.partlyRead.has(title);
  }

  /** The row of a table whose `item` matches. */
  item(title: string, item: RegExp): Row | undefined {
    return this.table(title)?.rows.find((row) => item.test(String(row.item)));
  }

  private readonly elementNames = lazy(() => {
    const tables = NAMING_TABLES.flatMap((title) => this.table(title) ?? []);
    return new Set(
      tables.flatMap(({ columns, rows }) => rows.map((row) => String(row[columns[0]?.key ?? '']))),
    );
  });

  private block({ title, line, lastLine }: BlockPlace): ReportBlock {
    const lines = this.lines.range(line, lastLine);
    return { title, banner: lines.slice(0, 3), body: lines.slice(3), bodyLine: line + 3 };
  }
}

/** A space always follows the name in these. */
const NAMING_TABLES = ['Node Depth Summary', 'Link Flow Summary', 'Subcatchment Runoff Summary'];

export function reportTableName(title: string): string {
  return `rpt_${title.toLowerCase().replace(/\W+/g, '_')}`;
}
