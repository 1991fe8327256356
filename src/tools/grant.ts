import { ThalwegError } from '../core/errors.ts';
import type { Access } from '../workspace/access.ts';
import type { CallOptions, ToolEndpoint, ToolListing, ToolResult } from './endpoint.ts';

export type Terms = Omit<Access, 'isPerson'>;
export type GrantState = 'asked' | 'allowed' | 'ended';

/** One client's way to the tools. It may always list them, and calls them only while a person allows it. */
export class Grant implements ToolEndpoint {
  state: GrantState = 'asked';
  terms: Terms = { level: 'launch', sessions: null, runsFirst: false };
  /** As the client gave it, so a claim and not a proof. */
  readonly name: string;
  private readonly ending = new AbortController();

  constructor(
    private readonly tools: ToolEndpoint,
    name: string,
    /** How it connected, which the page does know. */
    readonly route: string,
    private readonly onChange: () => void = () => undefined,
  ) {
    this.name = claimedName(name);
  }

  /** The route is part of it, so that no client can pass for the person in the audit log. */
  get caller(): string {
    return `${this.name} (${this.route})`;
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** They hold from its next call. */
  setTerms(terms: Terms): void {
    this.terms = terms;
    this.onChange();
  }

  allow(terms = this.terms): void {
    this.terms = terms;
    if (this.state === 'asked') this.state = 'allowed';
    this.onChange();
  }

  revoke(): void {
    this.state = 'ended';
    this.ending.abort();
    this.onChange();
  }

  list(): Promise<ToolListing[]> {
    return this.tools.list();
  }

  async call(name: string, args: unknown, options: CallOptions): Promise<ToolResult> {
    this.requireAllowed();
    const signal = AbortSignal.any(options.signal ? [options.signal, this.ended] : [this.ended]);
    // A call that was under way when the person disconnected delivers nothing, not even its error.
    const result = await this.tools
      .call(name, args, { ...options, signal, access: { ...this.terms, isPerson: false } })
      .finally(() => this.requireAllowed());
    const { sessions } = this.terms;
    // A session that the client opens is its own to see.
    if (sessions && typeof result.session_id === 'string' && !('session_id' in Object(args)))
      this.setTerms({ ...this.terms, sessions: [...sessions, result.session_id] });
    return result;
  }

  private requireAllowed(): void {
    if (this.state === 'allowed') return;
    throw new ThalwegError(
      'ACCESS_NOT_GRANTED',
      this.state === 'asked'
        ? 'The person has not yet allowed this client.'
        : 'The person has disconnected this client.',
      'Ask them to press Allow in the Thalweg page, then call again.',
    );
  }
}

export function claimedName(name: string): string {
  return name.replace(/[\p{Cc}\p{Cf}]/gu, '').slice(0, 60);
}
