import {
  jsonSchema,
  type JSONSchema7,
  type ModelMessage,
  streamText,
  ToolChoiceViolationError,
  type ToolResultPart,
  type ToolSet,
} from 'ai';
import { shortened } from '../core/text.ts';
import { ThalwegError, toFailure } from '../core/errors.ts';
import { formatDuration } from '../core/time.ts';
import type { AgentEvent, TraceEntry } from '../core/trace.ts';
import { Evidence, marked } from './evidence.ts';
import { instructions } from './instructions.ts';
import { languageModel, providerFailure } from './language-model.ts';
import type { Destination } from './providers.ts';

/** In characters, but for the last. */
const BOUNDS = { result: 14_000, preview: 400, answerTokens: 4096 };
const CALLS_IN_STEP = 12;
const MALFORMED_IN_A_ROW = 3;

export interface Toolbox {
  tools: { name: string; description: string; inputSchema: object }[];
  call(name: string, args: unknown): Promise<Record<string, unknown>>;
}

export interface Inquiry {
  question: string;
  history: { question: string; answer: string }[];
  session: { id: string; kind: string } | undefined;
  maxSteps: number;
  timeoutSeconds: number;
  signal: AbortSignal;
  onEvent(event: AgentEvent): void;
}

interface ToolCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
  invalid?: boolean;
}

/** One question, answered in steps. The trace is there to be read whether or not an answer comes. */
export class Conversation {
  readonly trace: TraceEntry[] = [];
  steps = 0;
  private readonly evidence: Evidence;
  private readonly messages: ModelMessage[];

  constructor(
    private readonly destination: Destination,
    private readonly toolbox: Toolbox,
    private readonly inquiry: Inquiry,
  ) {
    const { history, question } = inquiry;
    this.evidence = new Evidence([...history.map((turn) => turn.question), question].join('\n'));
    this.messages = [
      ...history.flatMap(({ question: asked, answer }): ModelMessage[] => [
        { role: 'user', content: asked },
        { role: 'assistant', content: answer },
      ]),
      { role: 'user', content: question },
    ];
  }

  /** A figure that matches nothing goes back to the model once, with a few more steps to look it up in. */
  async answer(): Promise<ReturnType<typeof marked>> {
    let text = await this.untilAnswer(this.inquiry.maxSteps);
    const doubtful = this.evidence.check(text).figures.filter(({ supported }) => !supported);
    if (doubtful.length > 0) {
      this.messages.push({
        role: 'user',
        content:
          `Thalweg's check: no tool result of this turn gives ${[...new Set(doubtful.map((figure) => figure.text))].join('; ')} for the element named on that line. ` +
          'Look each up with a tool, correct it or leave it out. Then give the whole answer again, without remarking on this check.',
      });
      text = await this.untilAnswer(3);
    }
    return marked(text, this.evidence.check(text));
  }

  /** A key must reach no trace, log or answer, even where a server or a model repeats it. */
  withoutKey<T>(value: T): T {
    const { key } = this.destination;
    // A local server's key is often a word, such as "none".
    return key.length < 8
      ? value
      : (JSON.parse(JSON.stringify(value).replaceAll(JSON.stringify(key).slice(1, -1), '[key]')) as T);
  }

  private async untilAnswer(steps: number): Promise<string> {
    for (let [left, malformed] = [steps, 0]; ; left--) {
      if (left === 0)
        this.messages.push({
          role: 'user',
          content: 'You have no steps left. Answer from what you have, and say what is still open.',
        });
      const { text, calls } = await this.step(left > 0);
      if (calls.length === 0 || left === 0) {
        if (text.trim() !== '') return this.withoutKey(text.trim());
        throw new ThalwegError(
          'PROVIDER_ERROR',
          left === 0
            ? `The model used its ${steps} steps and gave no answer.`
            : 'The model gave an empty answer.',
          'Ask a narrower question, or try another model.',
        );
      }
      const content: ToolResultPart[] = [];
      for (const [at, call] of calls.entries()) content.push(await this.use(call, at < CALLS_IN_STEP));
      this.messages.push({ role: 'tool', content });
      malformed = calls.every(({ invalid }) => invalid) ? malformed + 1 : 0;
      if (malformed === MALFORMED_IN_A_ROW)
        throw new ThalwegError(
          'PROVIDER_ERROR',
          `The model made ${malformed} tool calls in a row that could not be read or named no tool that it has.`,
          'Try a model that supports tool calls.',
        );
    }
  }

  private async step(mayCall: boolean): Promise<{ text: string; calls: ToolCall[] }> {
    const { destination, inquiry } = this;
    const [step, timeout] = [++this.steps, AbortSignal.timeout(1000 * inquiry.timeoutSeconds)];
    const abortSignal = AbortSignal.any([inquiry.signal, timeout]);
    const tools: ToolSet = Object.fromEntries(
      // OpenAI's strict mode would make every optional argument a required one.
      this.toolbox.tools.map(({ name, description, inputSchema }) => [
        name,
        {
          description,
          strict: destination.provider === 'openai' ? false : undefined,
          inputSchema: jsonSchema(inputSchema as JSONSchema7),
        },
      ]),
    );
    const [calls, parts]: [ToolCall[], string[]] = [[], []];
    try {
      const stream = streamText({
        model: await languageModel(destination),
        system: instructions(inquiry.session),
        messages: this.messages,
        tools,
        toolChoice: mayCall ? 'auto' : 'none',
        maxOutputTokens: BOUNDS.answerTokens,
        providerOptions: { openai: { store: false } },
        abortSignal,
        // Left to itself the SDK prints an error, with the request's headers.
        onError: () => undefined,
      });
      for await (const part of stream.fullStream) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'tool-call') calls.push(part);
        if (part.type === 'finish' && part.finishReason === 'length' && parts.length > 0)
          parts.push('\n\n(The answer was cut off at its limit of length.)');
        if (part.type !== 'text-delta') continue;
        parts.push(part.text);
        inquiry.onEvent({ step, text: this.withoutKey(parts.join('')) });
      }
      abortSignal.throwIfAborted();
      this.messages.push(...(await stream.response).messages.filter(({ role }) => role === 'assistant'));
    } catch (error) {
      this.requireGoing();
      if (ToolChoiceViolationError.isInstance(error)) return { text: '', calls };
      if (!timeout.aborted) throw providerFailure(error, destination);
      throw new ThalwegError(
        'PROVIDER_ERROR',
        `${new URL(destination.url).host} did not answer within ${formatDuration(inquiry.timeoutSeconds)}.`,
        'Ask again, or allow a slow model longer (`timeout_seconds`).',
      );
    }
    return { text: parts.join(''), calls };
  }

  private async use(
    { toolCallId, toolName, input, invalid }: ToolCall,
    isWithinBounds: boolean,
  ): Promise<ToolResultPart> {
    this.requireGoing();
    const started = new Date();
    let outcome = 'ok';
    let result: Record<string, unknown>;
    try {
      if (!this.toolbox.tools.some(({ name }) => name === toolName))
        throw new ThalwegError(
          'UNKNOWN_TOOL',
          `You have no tool ${toolName.slice(0, 80)}.`,
          'Use only the tools that you were given.',
        );
      if (invalid)
        throw new ThalwegError(
          'BAD_ARGUMENTS',
          'The arguments are not a JSON object.',
          'Call the tool again with valid JSON.',
        );
      if (!isWithinBounds)
        throw new ThalwegError(
          'TOO_LARGE',
          `A step may make ${CALLS_IN_STEP} calls.`,
          'Make this one in the next step.',
        );
      result = await this.toolbox.call(toolName, this.withoutKey(input));
    } catch (error) {
      const failure = toFailure(error);
      [outcome, result] = [failure.code, { error: failure }];
    }
    const seen = { ...result, png_base64: undefined };
    const json = JSON.stringify(seen);
    const entry = this.withoutKey({
      step: this.steps,
      tool: toolName.slice(0, 80),
      arguments: input ?? null,
      at: started.toISOString(),
      elapsed_s: (Date.now() - started.getTime()) / 1000,
      outcome,
      result_preview: shortened(json, BOUNDS.preview),
    });
    // A playbook's figures are not the model's.
    if (toolName !== 'read_skill')
      this.evidence.add(this.trace.length, seen, input, outcome !== 'ok' || toolName === 'query_results');
    this.trace.push(entry);
    this.inquiry.onEvent({ entry, result });
    return {
      type: 'tool-result',
      toolCallId,
      toolName,
      output: { type: outcome === 'ok' ? 'text' : 'error-text', value: bounded(seen, json) },
    };
  }

  private requireGoing(): void {
    if (this.inquiry.signal.aborted)
      throw new ThalwegError('CANCELLED', 'The answer was stopped.', 'Ask again when you need it.');
  }
}

/** Lists are cut, not the text, so that the units and warnings after them still arrive. */
function bounded(result: object, json: string): string {
  for (let [text, most] = [json, 128]; ; most /= 2) {
    if (text.length <= BOUNDS.result) return text;
    if (most < 1) return `${text.slice(0, BOUNDS.result - 100)}… (cut; ask for less)`;
    text = JSON.stringify(result, (_, value: unknown) =>
      Array.isArray(value) && value.length > most
        ? [
            ...(value as unknown[]).slice(0, most),
            `(${value.length - most} more were cut; page with limit and offset)`,
          ]
        : value,
    );
  }
}
