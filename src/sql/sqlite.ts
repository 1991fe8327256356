import { type Endpoint, expose, transfer } from 'comlink';
import initSqlJs, { type Database } from 'sql.js';
import { messageOf, ThalwegError } from '../core/errors.ts';
import { sumOf } from '../core/numbers.ts';
import type { Cell } from '../core/table.ts';
import { carryErrorsAcrossWorkers } from '../core/workers.ts';

/** SQLite then fails a query that would need more, instead of the thread running out. */
const HEAP_BYTES = 2 ** 30;
const RESULT_CHARACTERS = 64 * 2 ** 20;

export interface Selected {
  columns: string[];
  rows: Cell[][];
  /** Of the whole result, of which `rows` are the first. */
  count: number;
}

/** One database in memory, on the worker's side. */
export class Sqlite {
  constructor(private readonly opening: Promise<Database>) {}

  async execute(sql: string): Promise<void> {
    (await this.opening).run(sql);
  }

  async insert(sql: string, rowsAsJson: string): Promise<void> {
    const database = await this.opening;
    const statement = database.prepare(sql);
    database.run('BEGIN');
    // sql.js binds true and false as 1 and 0, though its types do not say so.
    for (const row of JSON.parse(rowsAsJson) as (string | number | null)[][]) statement.run(row);
    database.run('COMMIT');
    statement.free();
  }

  async select(sql: string, parameters: (string | number)[], limit: number): Promise<Selected> {
    const database = await this.opening;
    database.run('PRAGMA query_only = ON');
    try {
      // Each statement is compiled, never run, until the last is known to be the only one.
      if ([...database.iterateStatements(sql)].length !== 1)
        throw new Error('give one statement, not several');
      const statement = database.prepare(sql, parameters);
      const selected: Selected = { columns: statement.getColumnNames(), rows: [], count: 0 };
      for (let characters = 0; statement.step(); selected.count++) {
        if (selected.count >= limit || characters > RESULT_CHARACTERS) continue;
        const row = statement
          .get()
          .map((cell) => (cell instanceof Uint8Array ? `(${cell.length} bytes)` : cell));
        characters += sumOf(row, (cell) => (typeof cell === 'string' ? cell.length : 8));
        selected.rows.push(row);
      }
      statement.free();
      return selected;
    } catch (error) {
      throw new ThalwegError(
        'BAD_QUERY',
        `SQLite refused the query: ${messageOf(error)}.`,
        'Correct the query.',
      );
    } finally {
      database.run('PRAGMA query_only = OFF');
    }
  }

  async file(): Promise<Uint8Array> {
    const bytes = (await this.opening).export();
    return transfer(bytes, [bytes.buffer]);
  }
}

export function serveSqlite(wasmBinary: Promise<ArrayBuffer>, endpoint?: Endpoint): void {
  carryErrorsAcrossWorkers();
  const open = async (): Promise<Database> => {
    const { Database } = await initSqlJs({ wasmBinary: await wasmBinary });
    return new Database().run(`PRAGMA journal_mode = OFF; PRAGMA hard_heap_limit = ${HEAP_BYTES}`);
  };
  expose(new Sqlite(open()), endpoint);
}
