import { z } from 'zod';
import { ThalwegError } from '../core/errors.ts';
import { OWNERS_PARTS, type Session } from './session.ts';
import type { Workspace } from './workspace.ts';

/** One named piece of a session that people or agents edit, such as its report details. */
export class Part<T> {
  constructor(
    readonly name: string,
    readonly schema: z.ZodType<T>,
    private readonly empty: T,
  ) {}

  of({ parts }: Pick<Session, 'parts'>): T {
    const parsed = this.schema.safeParse(parts[this.name] ?? this.empty);
    if (parsed.success) return parsed.data;
    throw new ThalwegError(
      'DAMAGED_FILE',
      `The session's ${this.name} record is damaged at ${parsed.error.issues[0]?.path.join('.') || 'its start'}.`,
      'Import the session from an export, or open its model again.',
    );
  }

  /** Atomic among tabs and processes. */
  async change(workspace: Workspace, id: string, change: (now: T) => T): Promise<T> {
    const owner = OWNERS_PARTS.includes(this.name) ? (await workspace.session(id)).owner : undefined;
    const session = await workspace.update(owner?.session_id ?? id, (stored) => ({
      ...stored,
      parts: { ...stored.parts, [this.name]: change(this.of(stored)) },
    }));
    return this.of(session);
  }
}
