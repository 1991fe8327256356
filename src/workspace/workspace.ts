import {
  type Bytes,
  type ByteSource,
  createHasher,
  memorySource,
  randomHex,
  sha256,
  streamOf,
} from '../core/bytes.ts';
import { ThalwegError, toFailure } from '../core/errors.ts';
import type { Failure } from '../core/failure.ts';
import { LIMITS, requireSize } from '../core/limits.ts';
import { RecentLoads } from '../core/memo.ts';
import { decodeText, Lines } from '../core/text.ts';
import { sessionNotFound } from './access.ts';
import {
  auditEntry,
  type AuditEntry,
  OWNERS_PARTS,
  parseSession,
  type Run,
  type Session,
  SESSION_FORMAT,
  SESSION_ID,
  type StoredFile,
} from './session.ts';
import type { Store } from './store.ts';

export interface FileWriter {
  write(chunk: Bytes): Promise<void>;
  finish(): Promise<StoredFile>;
  discard(): Promise<void>;
}

type Additions = 'parts' | 'attachments';
type NewSession = Omit<Session, 'format' | 'id' | Additions> & Partial<Pick<Session, Additions>>;

const INTERRUPTED: Failure = {
  code: 'INTERRUPTED',
  message: 'The run was interrupted: the tab or program that ran it closed.',
  next_step: 'Run the model again. Nothing else was lost.',
};

/** Sessions, their immutable files and their audit logs, on any store. */
export class Workspace {
  private readonly texts = new RecentLoads<Lines>(1);

  constructor(readonly store: Store) {}

  /** Newest first. A session that cannot be read is named, not hidden. */
  async sessions(): Promise<{ sessions: Session[]; unreadable: { id: string; error: Failure }[] }> {
    const sessions: Session[] = [];
    const unreadable: { id: string; error: Failure }[] = [];
    for (const id of await this.store.sessionIds()) {
      try {
        sessions.push(await this.session(id));
      } catch (thrown) {
        const error = toFailure(thrown);
        if (error.code !== 'SESSION_NOT_FOUND') unreadable.push({ id, error });
      }
    }
    return { sessions: sessions.sort((a, b) => b.created_at.localeCompare(a.created_at)), unreadable };
  }

  async has(id: string): Promise<boolean> {
    return SESSION_ID.test(id) && (await this.store.readSession(id)) !== undefined;
  }

  async session(id: string): Promise<Session> {
    const session = await this.settled(id);
    if (!session.owner) return session;
    const { parts } = existing(id, await this.store.readSession(session.owner.session_id));
    const shared = OWNERS_PARTS.map((name) => [name, parts[name]] as const);
    return { ...session, parts: { ...session.parts, ...Object.fromEntries(shared) } };
  }

  /** The session that `owner` keeps under this key, where it has one. */
  async owned(owner: string, key: string): Promise<Session | undefined> {
    const id = await ownedId(owner, key);
    return (await this.has(id)) ? this.session(id) : undefined;
  }

  async allOwned(owner: string): Promise<Session[]> {
    return (await this.sessions()).sessions.filter((each) => each.owner?.session_id === owner);
  }

  /** As `owned`, but makes an empty one where there is none. Its id follows from the key, so callers that race share it. */
  async own(owner: Session, key: string): Promise<Session> {
    const id = await ownedId(owner.id, key);
    const empty: Session = {
      format: SESSION_FORMAT,
      id,
      kind: owner.kind,
      name: owner.name,
      created_at: new Date().toISOString(),
      inputs: [],
      runs: [],
      parts: {},
      attachments: [],
      owner: { session_id: owner.id, key },
      lineage: [...(owner.lineage ?? []), owner.id],
    };
    if (!(await this.has(id))) await this.store.updateSession(id, (stored) => stored ?? empty);
    return this.session(id);
  }

  /** Lends an id to store files under. They go when the work ends, or at the next sweep after a crash. */
  async scratch<T>(work: (id: string) => Promise<T>): Promise<T> {
    const id = randomHex(12);
    const release = await this.store.lease(id);
    try {
      return await work(id);
    } finally {
      await this.store.deleteSession(id).finally(release);
    }
  }

  /** Gives a session another's file, unless it has those bytes already. */
  async copy(from: string, to: string, file: StoredFile): Promise<void> {
    if ((await this.store.openFile(to, file.sha256))?.size !== file.bytes)
      await this.save(to, file.name, streamOf(await this.source(from, file)));
  }

  /** With the runs whose owners have died marked as interrupted. */
  private async settled(id: string): Promise<Session> {
    const session = existing(id, SESSION_ID.test(id) ? await this.store.readSession(id) : undefined);
    for (const { id: runId, live } of session.runs) {
      if (!live || (await this.store.isLeased(live.lease))) continue;
      // A run that ends writes its record and then lets go, so the record is read again after the lease.
      const latest = existing(id, await this.store.readSession(id));
      const settle = (run: Run): Run => (run.id === runId ? abandoned(run) : run);
      // Where the disk is full the record stays as it is, and the next reader concludes the same.
      return this.update(id, (stored) => ({ ...stored, runs: stored.runs.map(settle) })).catch(() => ({
        ...latest,
        runs: latest.runs.map(settle),
      }));
    }
    return session;
  }

  /** `fill` stores the files under the new id. The session appears whole, or not at all. */
  async create(fill: (id: string) => Promise<NewSession>): Promise<Session> {
    const id = randomHex(12);
    const release = await this.store.lease(id);
    try {
      const content = await fill(id);
      return await this.store.updateSession(
        id,
        () => ({ parts: {}, attachments: [], ...content, format: SESSION_FORMAT, id }) as const,
      );
    } catch (error) {
      await this.store.deleteSession(id);
      throw error;
    } finally {
      await release();
    }
  }

  update(id: string, change: (session: Session) => Session): Promise<Session> {
    return this.store.updateSession(id, (stored) => change(existing(id, stored)));
  }

  async delete(id: string): Promise<void> {
    if (!(await this.has(id))) throw sessionNotFound(id);
    await this.store.deleteSession(id);
  }

  async writer(id: string, name: string): Promise<FileWriter> {
    const [draft, hasher] = await Promise.all([this.store.createFile(id), createHasher()]);
    let bytes = 0;
    return {
      async write(chunk) {
        bytes += chunk.length;
        requireSize(name, bytes, LIMITS.resultsFileBytes);
        hasher.update(chunk);
        await draft.write(chunk);
      },
      async finish() {
        const digest = hasher.digest();
        await draft.commit(digest);
        return { name, sha256: digest, bytes };
      },
      discard: () => draft.discard(),
    };
  }

  async save(id: string, name: string, content: Uint8Array | ReadableStream<Bytes>): Promise<StoredFile> {
    const stream = content instanceof Uint8Array ? streamOf(memorySource(content)) : content;
    const writer = await this.writer(id, name);
    try {
      await stream.pipeTo(new WritableStream({ write: (chunk) => writer.write(chunk) }));
      return await writer.finish();
    } catch (error) {
      await writer.discard();
      throw error;
    }
  }

  /** Stores a file and lists it with the session. The same bytes under the same name are listed once. */
  async attach(
    id: string,
    role: string,
    name: string,
    content: Uint8Array | ReadableStream<Bytes>,
  ): Promise<StoredFile> {
    const file = await this.save(id, name, content);
    await this.update(id, (session) => ({
      ...session,
      attachments: [
        ...session.attachments.filter((each) => each.sha256 !== file.sha256 || each.name !== name),
        { ...file, role, added_at: new Date().toISOString() },
      ],
    }));
    return file;
  }

  async source(id: string, file: StoredFile): Promise<ByteSource> {
    const source = await this.store.openFile(id, file.sha256);
    if (source?.size === file.bytes) return source;
    throw new ThalwegError(
      'DAMAGED_FILE',
      `The stored copy of ${file.name} is ${source ? 'damaged' : 'gone'}.`,
      'Import the session from an export, or open its model again.',
    );
  }

  async bytes(id: string, file: StoredFile): Promise<Bytes> {
    requireSize(file.name, file.bytes, LIMITS.wholeFileBytes);
    return (await this.source(id, file)).read(0, file.bytes);
  }

  /** A stored file as numbered lines. The last one asked for is kept, since readers page through it. */
  lines(id: string, file: StoredFile): Promise<Lines> {
    return this.texts.get(
      `${id} ${file.sha256}`,
      async () => new Lines(decodeText(await this.bytes(id, file))),
    );
  }

  async auditLog(id: string): Promise<AuditEntry[]> {
    await this.session(id);
    // Calls are logged as they end, and read in the order that they began.
    const entries = auditEntry.array().parse(await this.store.readAudit(id));
    return entries.sort((a, b) => a.at.localeCompare(b.at));
  }
}

/** A run whose owner is gone. One that had ended is left as it is. */
export function abandoned(run: Run): Run {
  const { live, ...rest } = run;
  return live ? { ...rest, status: 'interrupted', error: INTERRUPTED } : run;
}

async function ownedId(owner: string, key: string): Promise<string> {
  return (await sha256(`${owner} ${key}`)).slice(0, 12);
}

function existing(id: string, stored: unknown): Session {
  if (stored === undefined) throw sessionNotFound(id);
  return parseSession(stored);
}
