import { sha256 } from '../core/bytes.ts';

const LONGEST_VALUE = 300;
/** Misspelt names too, and an address, which may hold a password. An agent's own entry has the question, without its key. */
const SECRET = /key|token|secret|authorization|base_?url|^(question|history)$/i;

/** A call's arguments as JSON for the log. A long value, such as a whole model, is given by length and hash. */
export async function auditedArguments(args: unknown): Promise<string> {
  if (typeof args !== 'object' || args === null) return JSON.stringify(await shortened(args));
  const entries = Object.entries(args).slice(0, 50);
  const short = await Promise.all(
    entries.map(async ([key, value]) => [
      key.slice(0, LONGEST_VALUE),
      SECRET.test(key) && value ? '(withheld)' : await shortened(value),
    ]),
  );
  return JSON.stringify(Object.fromEntries(short));
}

async function shortened(value: unknown): Promise<unknown> {
  if (value === undefined) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length <= LONGEST_VALUE ? value : `(${text.length} characters, SHA-256 ${await sha256(text)})`;
}
