import { z } from 'zod';
import { certain, ThalwegError } from '../core/errors.ts';
import { oncePer, RecentLoads } from '../core/memo.ts';
import { baseName, comparable } from '../core/paths.ts';
import { counted } from '../core/text.ts';
import { type LinkedFiles, LINKS } from '../workspace/linked.ts';
import { Part } from '../workspace/part.ts';
import { type InputFile, requireKind, type Session } from '../workspace/session.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type ComputeMessage, readMessages } from './checks/messages.ts';
import type { Geometry } from './geometry.ts';
import { RasHdf } from './hdf/results.ts';
import { RasText } from './text/document.ts';
import { readGeometry } from './text/geometry.ts';
import { type PlanFile, readPlan } from './text/plan.ts';
import { type ProjectFile, readProject } from './text/project.ts';
import { readSteadyFlow, type SteadyFlow } from './text/steady-flow.ts';
import { readUnsteadyFlow, type UnsteadyFlow } from './text/unsteady-flow.ts';
import type { RasUnits } from './units.ts';

const rasEdit = z.object({
  file: z.string(),
  member: z.string(),
  changes: z.array(z.string()),
  changes_results: z.boolean(),
  sha256_before: z.string(),
  sha256_after: z.string(),
});
export type RasEdit = z.infer<typeof rasEdit>;

const rasRecord = z.object({
  base: z.string(),
  /** Paths in the project's folder, by what follows the base name. */
  members: z.record(z.string(), z.string()),
  /** The folder's other files, which are neither read nor kept. */
  others: z.array(z.string()),
  /** The plan whose file was opened by name. */
  opened: z.string().nullable(),
  /** The folder on disk that it came from. */
  folder: z.string().nullable(),
  /** The session that this is a working copy of. */
  copy_of: z.string().nullable(),
  edits: z.array(rasEdit),
  /** By plan, how many of the edits its results have in them. */
  edits_computed: z.record(z.string(), z.number()),
});
export type RasRecord = z.infer<typeof rasRecord>;
export const RAS_RECORD = new Part<RasRecord>('ras', rasRecord, {
  base: '',
  members: {},
  others: [],
  opened: null,
  folder: null,
  copy_of: null,
  edits: [],
  edits_computed: {},
});

const KINDS = {
  plan: /^(p\d\d|results)$/,
  geometry: /^g\d\d$/,
  'steady flow': /^f\d\d$/,
  'unsteady flow': /^u\d\d$/,
};
const MESSAGES = '/Results/Summary/Compute Messages (text)';

type Stored = Pick<Session, 'id' | 'name' | 'inputs' | 'parts' | 'owner'>;

/** Reads the projects of stored sessions, keeping the last few files that were parsed or opened. */
export class RasSessions {
  readonly texts = new RecentLoads<RasText>(12);
  readonly hdfs = new RecentLoads<RasHdf>(4);

  constructor(
    readonly workspace: Workspace,
    readonly links: LinkedFiles,
  ) {}

  project(session: Stored): RasProject {
    return new RasProject(this, session);
  }

  async open(sessionId: string): Promise<RasProject> {
    return this.project(requireKind(await this.workspace.session(sessionId), 'ras'));
  }
}

const sessionsBy = oncePer((links: LinkedFiles) => new RasSessions(links.workspace, links));

export function rasSessions({ links }: { links: LinkedFiles }): RasSessions {
  return sessionsBy(links);
}

const parsed = {
  project: oncePer(readProject),
  plan: oncePer(readPlan),
  geometry: oncePer(readGeometry),
  steady: oncePer(readSteadyFlow),
  unsteady: oncePer(readUnsteadyFlow),
};

/** One project. Its files go by their endings: "prj", "p01", "g02", "p01.hdf". */
export class RasProject {
  readonly base: string;
  readonly record: RasRecord;

  constructor(
    private readonly sessions: RasSessions,
    readonly session: Stored,
    /** Edited files that are stored nowhere yet. */
    private readonly drafts: ReadonlyMap<string, RasText> = new Map(),
  ) {
    const record = RAS_RECORD.of(session);
    // An import gives the base of a scenario a new id.
    this.record = session.owner ? { ...record, copy_of: session.owner.session_id } : record;
    this.base = this.record.base;
  }

  has(member: string): boolean {
    return Object.hasOwn(this.record.members, member);
  }

  /** Whether a file that the model names, by a path from another machine, came with the project. */
  hasPath(reference: string): boolean {
    const name = comparable(baseName(reference));
    return [...this.record.others, ...Object.values(this.record.members)].some(
      (path) => comparable(baseName(path)) === name,
    );
  }

  stored(member: string): InputFile | undefined {
    return this.session.inputs.find(({ reference }) => reference === this.record.members[member]);
  }

  /** Those that have a text file or an HDF file. */
  ids(kind: keyof typeof KINDS): string[] {
    return [...new Set(Object.keys(this.record.members).map((member) => member.replace(/\.hdf$/, '')))]
      .filter((id) => KINDS[kind].test(id))
      .sort();
  }

  /** The plans and geometries that have an HDF file. */
  hdfIds(): string[] {
    return [...this.ids('plan'), ...this.ids('geometry')].filter((id) => this.has(`${id}.hdf`));
  }

  /** "p03", "3" and "Name.p03" all name one. Without a name: the only one, or `byDefault`. */
  choose(kind: keyof typeof KINDS, wanted?: string, byDefault?: string | null): string {
    const ids = this.ids(kind);
    const [, letter = ids[0]?.charAt(0) ?? '', number = ''] =
      /(?:^|\.)([a-z])?(\d\d?)(?:\.hdf)?$/.exec(wanted?.trim().toLowerCase() ?? '') ?? [];
    const id =
      wanted === undefined
        ? ids.length === 1
          ? ids[0]
          : byDefault
        : ids.includes(wanted)
          ? wanted
          : letter + number.padStart(2, '0');
    if (id && ids.includes(id)) return id;
    const problem =
      ids.length === 0
        ? `has no ${kind} file`
        : wanted === undefined
          ? `has ${counted(ids.length, `${kind} file`)}`
          : `has no ${kind} "${wanted.slice(0, 40)}"`;
    throw new ThalwegError(
      'NOT_FOUND',
      `${this.session.name} ${problem}.`,
      ids.length > 0 ? 'Name one of the choices.' : 'See what it does have (ras_project_info).',
      { choices: ids },
    );
  }

  /** By default the plan that was opened, else the current one; for results, else the only one that has any. */
  async planId(wanted?: string, needsResults = false): Promise<string> {
    const computed = this.ids('plan').filter((id) => this.has(`${id}.hdf`));
    const current = this.record.opened ?? (await this.file())?.currentPlan;
    const usable =
      needsResults && !computed.includes(current ?? '') && computed.length === 1 ? computed[0] : current;
    if (needsResults && this.ids('plan').length === 0 && this.ids('geometry').length > 0) {
      throw new ThalwegError(
        'NO_RESULTS',
        `${this.session.name} holds geometry only, and no results.`,
        "Open a plan's .p##.hdf file, or look at the geometry (ras_geometry_info).",
        { choices: [] },
      );
    }
    return this.choose('plan', wanted, usable);
  }

  /** A geometry or flow file by name, or else that of a plan. */
  async partId(
    kind: Exclude<keyof typeof KINDS, 'plan'>,
    wanted?: string,
    planName?: string,
  ): Promise<string> {
    if (wanted !== undefined) return this.choose(kind, wanted);
    const id =
      planName === undefined
        ? (this.record.opened ?? (await this.file())?.currentPlan)
        : this.choose('plan', planName);
    const used = id && this.has(id) ? (await this.plan(id))[kind === 'geometry' ? 'geometry' : 'flow'] : null;
    return this.choose(kind, planName === undefined ? undefined : (used ?? undefined), used);
  }

  withText(member: string, text: RasText): RasProject {
    return new RasProject(this.sessions, this.session, new Map([...this.drafts, [member, text]]));
  }

  text(member: string): Promise<RasText> {
    const draft = this.drafts.get(member);
    if (draft) return Promise.resolve(draft);
    const file = this.stored(member);
    if (!file)
      throw new ThalwegError(
        'MISSING_FILE',
        `${this.base}.${member} is not in this session.`,
        "Open the project's whole folder.",
      );
    return this.sessions.texts.get(
      `${file.sha256} ${file.name}`,
      async () => new RasText(file.name, await this.sessions.workspace.bytes(this.session.id, file)),
    );
  }

  async file(): Promise<ProjectFile | null> {
    return this.has('prj') ? parsed.project(await this.text('prj')) : null;
  }

  async plan(id: string): Promise<PlanFile> {
    return parsed.plan(await this.text(id));
  }

  /** From its text, or else from its HDF file. */
  async geometry(id: string): Promise<Geometry> {
    return this.has(id) ? parsed.geometry(await this.text(id)) : (await this.hdf(`${id}.hdf`)).geometry();
  }

  async steadyFlow(id: string): Promise<SteadyFlow> {
    return parsed.steady(await this.text(id));
  }

  async unsteadyFlow(id: string): Promise<UnsteadyFlow> {
    return parsed.unsteady(await this.text(id));
  }

  async hdf(member: string): Promise<RasHdf> {
    const { workspace, links, hdfs } = this.sessions;
    const [path = member, stored] = [this.record.members[member], this.stored(member)];
    const link = LINKS.of(this.session).find((each) => each.path === path);
    // A linked file is checked at every use, since it can change where it lies.
    const source = link && (await links.open(link));
    return hdfs.get(
      `${this.session.id} ${link ? `${link.fingerprint} ${link.location ?? ''}` : certain(stored).sha256}`,
      async () => {
        // The library is 4 MB, and a project's text does not need it.
        const { Hdf } = await import('./hdf/file.ts');
        const hdf = await Hdf.open(
          baseName(path),
          source ?? (await workspace.source(this.session.id, certain(stored))),
        );
        return new RasHdf(hdf, (await this.file())?.units);
      },
    );
  }

  /** Fails, with the cause and the plans that do have results, where this one has none. */
  async results(id: string): Promise<RasHdf> {
    const results = this.has(`${id}.hdf`) ? await this.hdf(`${id}.hdf`) : null;
    if (results?.kind) return results;
    const said = [
      ...(await this.dataErrors(id)),
      ...(await this.messages(id)).messages.flatMap(({ level, text }) => (level === 'error' ? text : [])),
    ][0];
    const cause = results
      ? `${results.hdf.name} holds ${results.hdf.has('/Geometry') ? 'geometry but ' : ''}no results`
      : `there is no ${this.base}.${id}.hdf`;
    const choices = this.ids('plan').filter((each) => each !== id && this.has(`${each}.hdf`));
    throw new ThalwegError(
      'NO_RESULTS',
      `Plan ${id} has no results: ${cause}.${said ? ` HEC-RAS said: "${said}"` : ''}`,
      choices.length > 0
        ? 'Compute it in HEC-RAS, or use one of the choices.'
        : 'Compute it in HEC-RAS, and open the project again.',
      { choices },
    );
  }

  /** From the results file, which is of the same run as the results, or else from the text file beside it. */
  async messages(id: string): Promise<{ source: string | null; messages: ComputeMessage[] }> {
    const hdf = this.has(`${id}.hdf`) ? (await this.hdf(`${id}.hdf`)).hdf : undefined;
    const held = hdf?.strings(MESSAGES);
    if (hdf && held) return { source: hdf.name, messages: readMessages(held.join('\n')) };
    const member = [`${id}.computemsgs.txt`, `${id}.comp_msgs.txt`].find((each) => this.has(each));
    const text = member === undefined ? undefined : await this.text(member);
    return { source: text?.name ?? null, messages: readMessages(text?.lines.text ?? '') };
  }

  async dataErrors(id: string): Promise<string[]> {
    const member = `${id}.data_errors.txt`;
    return this.has(member) ? readMessages((await this.text(member)).lines.text).map(({ text }) => text) : [];
  }

  /** From the project file, or else from the first HDF file that states them. */
  async units(): Promise<RasUnits | null> {
    return (await this.file())?.units ?? (await this.fromAnyHdf(({ units }) => units));
  }

  /** Well-known text. */
  async projection(): Promise<string | null> {
    return this.has('projection')
      ? (await this.text('projection')).lines.text.trim()
      : this.fromAnyHdf(({ projection }) => projection);
  }

  private async fromAnyHdf<T>(read: (file: RasHdf) => T | null): Promise<T | null> {
    for (const id of this.hdfIds()) {
      // A file that cannot be read says so when it is asked for itself.
      const found = await this.hdf(`${id}.hdf`).then(read, () => null);
      if (found !== null) return found;
    }
    return null;
  }
}
