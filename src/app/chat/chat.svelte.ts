import { toFailure } from '../../core/errors.ts';
import type { Failure } from '../../core/failure.ts';
import type { AgentEvent, TraceEntry } from '../../core/trace.ts';
import { cancelledByCaller } from '../../tools/endpoint.ts';
import type { Grant } from '../../tools/grant.ts';
import type { ToolInput, ToolOutput } from '../../tools/registry.ts';
import { PERSON } from '../../workspace/access.ts';
import { clients } from '../state/clients.svelte.ts';
import { agentSettings } from './settings.svelte.ts';

const TURNS_REMEMBERED = 10;
const STEPS = 16;

export class Turn {
  /** What the model has written so far. Its numbers are not yet checked. */
  draft = $state('');
  calls = $state.raw<{ entry: TraceEntry; result: unknown }[]>([]);
  answered = $state.raw<ToolOutput<'agent_analyze'>>();
  failure = $state.raw<Failure>();

  constructor(readonly question: string) {}
}

/** The talk about one session. It lasts until the page closes; its traces stay in the audit log. */
class Chat {
  turns = $state.raw<Turn[]>([]);
  allowsReports = $state(false);
  /** The address to which the person has agreed that this session may go. */
  agreedUrl = $state<string>();
  private stopper = $state.raw<AbortController>();
  private grant: Grant | undefined;

  readonly isBusy = $derived(this.stopper !== undefined);

  constructor(private readonly sessionId: string) {}

  async ask(question: string): Promise<void> {
    const { provider, account } = agentSettings;
    const history = this.turns
      .flatMap((each) => (each.answered ? { question: each.question, answer: each.answered.answer } : []))
      .slice(-TURNS_REMEMBERED);
    const [turn, { signal }] = [new Turn(question), (this.stopper = new AbortController())];
    this.turns = [...this.turns, turn];
    const args: ToolInput<'agent_analyze'> = {
      question,
      history,
      provider,
      model: account.model,
      api_key: account.key,
      base_url: provider === 'local' ? account.url : '',
      session_id: this.sessionId,
      allow_report: this.allowsReports,
      max_steps: STEPS,
    };
    const onEvent = (event: AgentEvent): void => {
      if ('entry' in event) turn.calls = [...turn.calls, event];
      turn.draft = 'text' in event ? event.text : '';
    };
    try {
      turn.answered = (await this.granted().call('agent_analyze', args, {
        caller: PERSON.caller,
        signal,
        onEvent,
      })) as ToolOutput<'agent_analyze'>;
    } catch (error) {
      turn.failure = toFailure(error);
    } finally {
      this.stopper = undefined;
    }
  }

  stop(): void {
    this.stopper?.abort(cancelledByCaller());
  }

  /** Listed under Agents like any other. An answer under way must not outlast the terms that it began with. */
  private granted(): Grant {
    if (this.grant && this.grant.state !== 'ended') return this.grant;
    const grant = clients.grant('The built-in agent', 'chat', ({ state }) => {
      if (this.grant === grant) this.stop();
      if (state === 'ended') this.agreedUrl = undefined;
    });
    grant.allow();
    return (this.grant = grant);
  }
}

const chats: Partial<Record<string, Chat>> = {};

export function chatAbout(sessionId: string): Chat {
  return (chats[sessionId] ??= new Chat(sessionId));
}
