import { z } from 'zod';
import { ThalwegError } from '../core/errors.ts';
import { unreviewedInput, type UnreviewedInput } from '../core/failure.ts';
import { counted, firstFew } from '../core/text.ts';
import type { Access } from './access.ts';
import { Part } from './part.ts';
import { type InputFile, type Session, storedFile } from './session.ts';

export const REPLACED = 'replaced';
/** Stands for the base model wherever a scenario is named. */
export const BASE_MODEL = 'BASE_MODEL';

/** Who is calling, and where a person would review what they wrote. */
export interface Caller {
  caller: string;
  access: Access;
  appUrl?: string;
}

export const author = z.object({ grant: z.string(), authored_method: z.string().nullable() });
export type Author = z.infer<typeof author>;

/** For a file, `reference` is its place among the inputs, and `before` what was there before any agent wrote. */
const authoredInput = unreviewedInput.extend({
  reference: z.string().optional(),
  before: storedFile.optional(),
});

/** What agents wrote of a session's inputs as they now are. It changes in the same write as the inputs do. */
export const AUTHORED = new Part('authored', z.array(authoredInput), []);
/** By content hash. No tool writes here: only the page's own review does. */
export const APPROVALS = new Part(
  'approvals',
  z.array(z.object({ version: z.string(), at: z.string() })),
  [],
);

type Parts = Pick<Session, 'parts'>;

/** Null for the person. */
export function authorOf({ caller, access }: Caller, method?: string): Author | null {
  return access.isPerson ? null : { grant: caller, authored_method: method ?? null };
}

export function isApproved(session: Parts, version: string): boolean {
  return APPROVALS.of(session).some((each) => each.version === version);
}

export function unreviewedIn(session: Parts): UnreviewedInput[] {
  return AUTHORED.of(session).flatMap((input) =>
    isApproved(session, input.version) ? [] : unreviewedInput.parse(input),
  );
}

/** Puts a file among the inputs. One that it replaces stays as an attachment, to be compared with. */
export function withInput(
  session: Session,
  file: InputFile,
  by: Author | null,
  about: Pick<UnreviewedInput, 'kind' | 'title' | 'count'>,
): Session {
  const isThere = ({ reference }: { reference?: string }): boolean => reference === file.reference;
  const [old, authored] = [session.inputs.find(isThere), AUTHORED.of(session)];
  if (old?.sha256 === file.sha256) return session;
  const earlier = authored.find(isThere);
  const wasApproved = earlier !== undefined && isApproved(session, earlier.version);
  // A person's edit on top of an agent's does not review the agent's.
  const writer = by ?? (earlier && !wasApproved ? earlier : null);
  const before = earlier && !wasApproved ? earlier.before : old && storedFile.parse(old);
  const input = writer && {
    ...author.parse(writer),
    ...about,
    version: file.sha256,
    reopened: wasApproved || (earlier?.reopened ?? false),
    reference: file.reference,
    before,
  };
  const kept = old && {
    ...storedFile.parse(old),
    name: `${old.name}.bak`,
    role: REPLACED,
    added_at: new Date().toISOString(),
  };
  return {
    ...session,
    inputs: old ? session.inputs.map((each) => (each === old ? file : each)) : [...session.inputs, file],
    attachments: kept ? [...session.attachments, kept] : session.attachments,
    parts: {
      ...session.parts,
      [AUTHORED.name]: [...authored.filter((each) => each !== earlier), ...(input ? [input] : [])],
    },
  };
}

/** Undefined where this workspace has no page. */
export function reviewUrl({ appUrl }: Caller, sessionId: string, scenarioId: string): string | undefined {
  return appUrl && `${appUrl}#/${sessionId}/scenarios?scenario=${scenarioId}`;
}

/** The gate that every build and run passes. `scenario` is one that is about to be built from the session. */
export function requireReviewed(
  context: Caller,
  session: Pick<Session, 'id' | 'parts' | 'owner'>,
  scenario?: { id: string; unreviewed: UnreviewedInput[] },
): void {
  const inputs = scenario?.unreviewed ?? unreviewedIn(session);
  if (inputs.length === 0 || context.access.runsFirst) return;
  const scenario_id = scenario?.id ?? session.owner?.key ?? BASE_MODEL;
  throw new ThalwegError(
    'UNREVIEWED_INPUTS',
    `An agent wrote ${counted(inputs.length, 'input')} that no person has reviewed: ${firstFew(
      inputs.map(({ title }) => title),
      2,
    )}.`,
    context.access.isPerson
      ? 'Review the changes under Scenarios, and approve them.'
      : 'Give the person the review_url, and call again once they have approved. No tool can approve.',
    {
      scenario_id,
      unreviewed_inputs: inputs.slice(0, 20),
      review_url: reviewUrl(context, session.owner?.session_id ?? session.id, scenario_id),
    },
  );
}
