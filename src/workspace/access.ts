import { ThalwegError } from '../core/errors.ts';
import type { Session } from './session.ts';
import type { Workspace } from './workspace.ts';

/** Each includes those before it: to read; to open, edit and write reports; to run and delete. */
export const LEVELS = ['read', 'draft', 'launch'] as const;
export type Level = (typeof LEVELS)[number];

export interface Access {
  level: Level;
  /** Null for all of them. */
  sessions: string[] | null;
  /** It may run inputs that no person has reviewed. The results then say so. */
  runsFirst: boolean;
  /** Only the page's own buttons set this. */
  isPerson: boolean;
}

/** Whoever presses the page's buttons. In the audit log a client's name always ends in brackets. */
export const PERSON = {
  caller: 'person',
  access: { level: 'launch', sessions: null, runsFirst: false, isPerson: true },
} as const;
/** Without a tab there is nowhere to review, so the review comes afterwards. */
export const COMPANION_ACCESS: Access = { level: 'launch', sessions: null, runsFirst: true, isPerson: false };

export function maySee({ sessions }: Access, { id, lineage = [] }: Pick<Session, 'id' | 'lineage'>): boolean {
  return sessions === null || [id, ...lineage].some((each) => sessions.includes(each));
}

export function requireLevel(access: Access, tool: string, needed: Level): void {
  if (LEVELS.indexOf(access.level) >= LEVELS.indexOf(needed)) return;
  throw new ThalwegError(
    'AGENT_LEVEL_INSUFFICIENT',
    `${tool} takes a ${needed} grant, and this client's is ${access.level}.`,
    'Ask the person to raise it under Agents in the Thalweg page.',
  );
}

/** A session outside the grant fails just as one that does not exist. */
export async function requireSight(workspace: Workspace, access: Access, id: string): Promise<void> {
  if (maySee(access, { id })) return;
  const session = await workspace.session(id).catch(() => undefined);
  if (!session || !maySee(access, session)) throw sessionNotFound(id);
}

export function sessionNotFound(id: string): ThalwegError {
  return new ThalwegError(
    'SESSION_NOT_FOUND',
    `There is no session ${id.slice(0, 40)} in this workspace.`,
    'List the sessions (list_sessions), or open the model again.',
  );
}
