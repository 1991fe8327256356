import { z } from 'zod';
import { memorySource, streamedFile, type StreamedFile } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import { baseName, safeFileName } from '../core/paths.ts';
import { decodeText, encodeText } from '../core/text.ts';
import { readWhole } from './incoming.ts';
import { APPROVALS } from './review-gate.ts';
import { auditEntry, filesOf, parseSession, type Session, type StoredFile } from './session.ts';
import { abandoned, type Workspace } from './workspace.ts';

const RECORD = 'thalweg-session.json';
const logged = z.object({ session: z.unknown(), audit: z.unknown() });
const record = logged.extend({ owned: z.array(logged).default([]) });

interface Logged {
  session: Session;
  audit: object[];
}

/** A whole session as a zip: its record, its audit log, those of its scenarios' builds, and each file once. */
export async function exportSession(workspace: Workspace, id: string): Promise<ReadableStream<Uint8Array>> {
  const sessions = [await workspace.session(id), ...(await workspace.allOwned(id))];
  const [first, ...owned] = await Promise.all(
    sessions.map(async (session) => ({
      session: atRest(session),
      audit: await workspace.auditLog(session.id),
    })),
  );
  const entries = [
    streamedFile(RECORD, memorySource(encodeText(JSON.stringify({ ...first, owned }, null, 2)))),
  ];
  const seen = new Set<string>();
  for (const session of sessions) {
    for (const file of filesOf(session).filter(({ sha256 }) => !seen.has(sha256) && seen.add(sha256)))
      entries.push(
        streamedFile(
          `${folderOf(file)}/${safeFileName(file.name)}`,
          await workspace.source(session.id, file),
        ),
      );
  }
  return (await import('./zip.ts')).zip(entries);
}

/** A run under way stays behind, so to a copy it is one that was interrupted. */
function atRest(session: Session): Session {
  return { ...session, runs: session.runs.map(abandoned) };
}

export function exportedRecordIn(files: readonly StreamedFile[]): StreamedFile | undefined {
  return files.find(({ path }) => baseName(path) === RECORD);
}

/**
 * Imports under a new id, so that nothing stored is replaced. Every file must match its hash. Anyone can write
 * approvals into a zip, so they are kept only where a person brings it.
 */
export async function importSession(
  workspace: Workspace,
  recordFile: StreamedFile,
  files: readonly StreamedFile[],
  isByPerson: boolean,
): Promise<Session> {
  const { first, owned } = parseRecord(decodeText(await readWhole(recordFile)));
  const root = recordFile.path.slice(0, -RECORD.length);
  const fill = async (id: string, { session, audit }: Logged): Promise<Session> => {
    for (const file of filesOf(session)) {
      const entry = files.find(({ path }) => path.startsWith(`${root}${folderOf(file)}/`));
      if (!entry) throw damaged(`it lacks ${file.name}`);
      const { sha256 } = await workspace.save(id, file.name, entry.stream());
      if (sha256 !== file.sha256) throw damaged(`${file.name} does not match its SHA-256`);
    }
    await workspace.store.appendAudit(id, audit);
    const parts = isByPerson ? session.parts : { ...session.parts, [APPROVALS.name]: [] };
    return { ...atRest(session), parts, owner: undefined, lineage: undefined };
  };
  const base = await workspace.create((id) => fill(id, first));
  const made = [base.id];
  try {
    for (const each of owned) {
      if (!each.session.owner) throw damaged('a scenario has no owner');
      const { id, owner, lineage } = await workspace.own(base, each.session.owner.key);
      made.push(id);
      const session = await fill(id, each);
      await workspace.update(id, () => ({ ...session, id, owner, lineage }));
    }
  } catch (error) {
    for (const id of made.reverse()) await workspace.delete(id);
    throw error;
  }
  return base;
}

function parseRecord(text: string): { first: Logged; owned: Logged[] } {
  const read = ({ session, audit }: z.infer<typeof logged>): Logged => ({
    session: parseSession(session),
    audit: auditEntry.array().parse(audit),
  });
  try {
    const { owned, ...first } = record.parse(JSON.parse(text));
    return { first: read(first), owned: owned.map(read) };
  } catch (error) {
    throw error instanceof ThalwegError ? error : damaged(`${RECORD} cannot be read`);
  }
}

function folderOf(file: StoredFile): string {
  return `files/${file.sha256.slice(0, 16)}`;
}

function damaged(cause: string): ThalwegError {
  return new ThalwegError('DAMAGED_FILE', `This exported session is damaged: ${cause}.`, 'Export it again.');
}
