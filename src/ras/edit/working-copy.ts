import { type Bytes, streamedFile, type StreamedFile } from '../../core/bytes.ts';
import { certain, ThalwegError } from '../../core/errors.ts';
import { firstFew, spliced } from '../../core/text.ts';
import { LINKS } from '../../workspace/linked.ts';
import { type Author, REPLACED, withInput } from '../../workspace/review-gate.ts';
import type { StoredFile } from '../../workspace/session.ts';
import { RAS_RECORD, type RasEdit, type RasProject, type RasSessions } from '../project.ts';
import type { TextEdit } from './plan.ts';

/** A new session with the project's files. Edits and runs change it, and never the project that it came from. */
export async function copyProject(sessions: RasSessions, { session }: RasProject): Promise<RasProject> {
  const { workspace } = sessions;
  const copy = await workspace.create(async (id) => {
    const { attachments, lineage = [] } = await workspace.session(session.id);
    const replaced = attachments.filter(({ role }) => role === REPLACED);
    for (const file of [...session.inputs, ...replaced]) await workspace.copy(session.id, id, file);
    return {
      kind: 'ras',
      name: session.name,
      created_at: new Date().toISOString(),
      inputs: session.inputs,
      runs: [],
      attachments: replaced,
      parts: {
        ...session.parts,
        scenarios: [],
        [RAS_RECORD.name]: { ...RAS_RECORD.of(session), copy_of: session.id },
      },
      lineage: [...lineage, session.id],
    };
  });
  return sessions.project(copy);
}

export async function workingCopy(sessions: RasSessions, project: RasProject): Promise<RasProject> {
  return project.record.copy_of === null ? copyProject(sessions, project) : project;
}

/** The edited file's bytes. Undefined where they are the same. */
export async function editedBytes(
  project: RasProject,
  { member, splices }: TextEdit,
): Promise<Bytes | undefined> {
  const text = await project.text(member);
  return spliced(text.lines.text, splices) === text.lines.text ? undefined : text.edited(splices);
}

/** The record of an edit that turned one file into another. */
export function editRecord(
  { member, changes, changesResults }: TextEdit,
  before: StoredFile,
  after: string,
): RasEdit {
  return {
    file: before.name,
    member,
    changes,
    changes_results: changesResults,
    sha256_before: before.sha256,
    sha256_after: after,
  };
}

/** Puts an edited file in a session. */
export async function storeEdit(
  { workspace }: RasSessions,
  project: RasProject,
  done: TextEdit,
  bytes: Bytes,
  author: Author | null,
): Promise<RasEdit> {
  const before = certain(project.stored(done.member));
  const after = await workspace.save(project.session.id, before.name, bytes);
  const edit = editRecord(done, before, after.sha256);
  await workspace.update(project.session.id, (session) => {
    const record = RAS_RECORD.of(session);
    if (
      !session.inputs.some(
        ({ reference, sha256 }) => reference === before.reference && sha256 === before.sha256,
      ) ||
      session.runs.some(({ live }) => live)
    ) {
      throw new ThalwegError(
        'BUSY',
        `${before.name} is being edited or computed elsewhere.`,
        'Make the edit again when that has ended.',
      );
    }
    const about = {
      kind: 'hec_ras_file',
      title: `${before.name}: ${firstFew(done.changes, 2)}`,
      count: done.changes.length,
    };
    const edited = withInput(session, { ...before, ...after }, author, about);
    return {
      ...edited,
      parts: { ...edited.parts, [RAS_RECORD.name]: { ...record, edits: [...record.edits, edit] } },
    };
  });
  return edit;
}

/** Every file that a session has of the project, by its path in the folder. */
export async function projectFiles(
  { workspace, links }: RasSessions,
  { session, record }: RasProject,
  isWanted: (member: string) => boolean = () => true,
): Promise<StreamedFile[]> {
  const files: StreamedFile[] = [];
  for (const [member, path] of Object.entries(record.members)) {
    if (!isWanted(member)) continue;
    const link = LINKS.of(session).find((each) => each.path === path);
    files.push(
      streamedFile(
        path,
        link
          ? await links.open(link)
          : await workspace.source(
              session.id,
              certain(session.inputs.find(({ reference }) => reference === path)),
            ),
      ),
    );
  }
  return files;
}
