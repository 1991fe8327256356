import { z } from 'zod';
import type { Bytes, StreamedFile } from '../../core/bytes.ts';
import { baseName } from '../../core/paths.ts';
import { CONFIGURATION } from '../../review/configuration.ts';
import { DECISIONS } from '../../review/findings/decisions.ts';
import { readWhole } from '../../workspace/incoming.ts';
import { damagedPackage, MANIFEST, PACKAGED, readManifest, readPackaged } from '../../workspace/manifest.ts';
import { AUTHORED } from '../../workspace/review-gate.ts';
import {
  type Attachment,
  fileWithRole,
  run,
  type Session,
  storedFile,
  type StoredFile,
} from '../../workspace/session.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { DETAILS, FIGURES, reportRequest } from './details.ts';
import { figurePath, modelPaths, PACKAGE_KIND, RECORDS } from './layout.ts';

/** Litter that an operating system adds when a package is unpacked or zipped again. */
const LITTER = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/;

/**
 * Makes a session of a package's model and settings, with each of its files attached as it arrived. Nothing is
 * judged here: an altered package opens too, so that verification can say what was altered.
 */
export function openPackage(
  workspace: Workspace,
  manifestFile: StreamedFile,
  files: readonly StreamedFile[],
): Promise<Session> {
  const root = manifestFile.path.slice(0, -MANIFEST.length);
  return workspace.create(async (id) => {
    if (readManifest(await readWhole(manifestFile)).kind !== PACKAGE_KIND)
      throw damagedPackage('it is not the package of a SWMM report');
    const added_at = new Date().toISOString();
    const attachments: Attachment[] = [];
    for (const file of files.filter(({ path }) => path.startsWith(root) && !LITTER.test(baseName(path)))) {
      attachments.push({
        ...(await workspace.save(id, file.path.slice(root.length), file.stream())),
        role: PACKAGED,
        added_at,
      });
    }
    const packaged = new Packaged(workspace, { id, attachments });
    const stated = await packaged.record(RECORDS.run, run);
    const inputs = modelPaths(stated).inputs.map(([path, file]) => ({
      ...file,
      ...packaged.require(path),
      name: file.name,
    }));
    const { details, unreviewed_inputs } = await packaged.record(RECORDS.request, reportRequest);
    const name = fileWithRole(inputs, 'model')?.name;
    if (name === undefined) throw damagedPackage('it names no model');
    return {
      kind: 'swmm',
      name,
      created_at: added_at,
      inputs,
      runs: [],
      attachments,
      parts: { ...(await packaged.parts()), [DETAILS.name]: details, [AUTHORED.name]: unreviewed_inputs },
    };
  });
}

/** The files that a session was opened from. */
export class Packaged {
  readonly files: StoredFile[];

  constructor(
    private readonly workspace: Workspace,
    private readonly session: Pick<Session, 'id' | 'attachments'>,
  ) {
    this.files = session.attachments
      .filter(({ role }) => role === PACKAGED)
      .map((file) => storedFile.parse(file));
  }

  require(path: string): StoredFile {
    const file = this.files.find(({ name }) => name === path);
    if (file) return file;
    throw damagedPackage(`${path} is missing`);
  }

  bytes(path: string): Promise<Bytes> {
    return this.workspace.bytes(this.session.id, this.require(path));
  }

  async record<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return readPackaged(path, await this.bytes(path), schema);
  }

  /** The settings that the report was made with. Figures point at the files that are really here. */
  async parts(): Promise<Session['parts']> {
    const stored = await this.record(
      RECORDS.parts,
      z.object({ configuration: CONFIGURATION.schema, decisions: DECISIONS.schema, figures: FIGURES.schema }),
    );
    return {
      ...stored,
      figures: stored.figures.map((figure) => ({
        ...figure,
        file: { ...this.require(figurePath(figure)), name: figure.file.name },
      })),
    };
  }
}
