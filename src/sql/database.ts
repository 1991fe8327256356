import type { Remote } from 'comlink';
import { messageOf, ThalwegError } from '../core/errors.ts';
import type { Cell } from '../core/table.ts';
import { withWorker, type WorkerHandle } from '../core/workers.ts';
import { type OpenTable, quoted } from './catalog.ts';
import type { Selected, Sqlite } from './sqlite.ts';

const COUNTERS = /(^|_)(no|index|count|line)$/;

/** A database that lives for one job, in a worker that the signal can end in mid-query. */
export class Database {
  private sent: Promise<unknown> = Promise.resolve();

  private constructor(private readonly sqlite: Remote<Sqlite>) {}

  static use<T>(
    start: () => WorkerHandle,
    signal: AbortSignal,
    job: (database: Database) => Promise<T>,
  ): Promise<T> {
    const crashed = (cause: unknown): Error =>
      new ThalwegError('BAD_QUERY', `The database stopped: ${messageOf(cause)}.`, 'Ask for fewer rows.');
    return withWorker<Sqlite, T>(start, signal, crashed, (sqlite) => job(new Database(sqlite)));
  }

  /** With `waits` false it only sends the rows, and a failure shows in the next call. */
  async load(name: string, table: OpenTable, waits = true): Promise<void> {
    const insert = `INSERT INTO ${quoted(name)} VALUES (${table.columns.map(() => '?').join()})`;
    const send = (call: Promise<void>): void => {
      this.sent = Promise.all([this.sent, call]);
      this.sent.catch(() => undefined);
    };
    let isCreated = false;
    const create = (rows: Cell[][]): void => {
      if (isCreated) return;
      isCreated = true;
      const columns = table.columns.map(({ key }, at) => `${quoted(key)} ${typeOf(key, rows, at)}`);
      send(
        this.sqlite.execute(
          `DROP TABLE IF EXISTS ${quoted(name)}; CREATE TABLE ${quoted(name)} (${columns.join(', ')})`,
        ),
      );
    };
    for await (const rows of table.batches()) {
      if (waits) await this.sent;
      create(rows);
      // As one text, rows cross to the worker several times as fast, and wait there in less memory.
      send(this.sqlite.insert(insert, JSON.stringify(rows)));
    }
    create([]);
    if (waits) await this.sent;
  }

  select(sql: string, parameters: (string | number)[], limit: number): Promise<Selected> {
    return this.sqlite.select(sql, parameters, limit);
  }

  async file(): Promise<Uint8Array> {
    return (await Promise.all([this.sqlite.file(), this.sent]))[0];
  }
}

/** Text never takes a numeric type, which would turn the name 007 into 7. Names match in any case, as in SWMM. */
function typeOf(key: string, rows: Cell[][], at: number): string {
  const has = (type: string): boolean => rows.some((row) => typeof row[at] === type);
  if (has('string')) return has('number') ? 'COLLATE NOCASE' : 'TEXT COLLATE NOCASE';
  return has('boolean') || COUNTERS.test(key) ? 'INTEGER' : 'REAL';
}
