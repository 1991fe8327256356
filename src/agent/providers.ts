import { ThalwegError } from '../core/errors.ts';

export const PROVIDER_NAMES = ['anthropic', 'openai', 'gemini', 'groq', 'mistral', 'local'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

export const PROVIDERS: Record<ProviderName, { label: string; model: string; url: string }> = {
  anthropic: { label: 'Anthropic', model: 'claude-sonnet-4-5', url: 'https://api.anthropic.com/v1' },
  openai: { label: 'OpenAI', model: 'gpt-4o', url: 'https://api.openai.com/v1' },
  gemini: {
    label: 'Google Gemini',
    model: 'gemini-2.0-flash',
    url: 'https://generativelanguage.googleapis.com/v1beta',
  },
  groq: { label: 'Groq', model: 'llama-3.3-70b-versatile', url: 'https://api.groq.com/openai/v1' },
  mistral: { label: 'Mistral', model: 'mistral-large-latest', url: 'https://api.mistral.ai/v1' },
  local: {
    label: 'A local or OpenAI-compatible server',
    model: 'llama3.1',
    url: 'http://localhost:11434/v1',
  },
};

/** The companion's. A page has none. */
export type Environment = Readonly<Partial<Record<string, string>>>;

export interface Destination {
  provider: ProviderName;
  model: string;
  url: string;
  /** Empty for a local server that needs none. */
  key: string;
}

/** Where a request goes, and with which key. A key of the environment never goes to an address that a caller chose. */
export function destinationOf(
  {
    provider,
    model,
    api_key,
    base_url,
  }: { provider: ProviderName; model: string; api_key: string; base_url: string },
  environment: Environment,
): Destination {
  const { label, ...defaults } = PROVIDERS[provider];
  const prefix = provider === 'local' ? 'LOCAL_LLM' : provider.toUpperCase();
  const setting = (name: string): string => environment[`${prefix}_${name}`]?.trim() ?? '';
  if (base_url && provider !== 'local')
    throw new ThalwegError(
      'BAD_ARGUMENTS',
      `${label} has its own address, so it takes no base_url.`,
      'For another server, use the provider "local".',
    );
  const own = plainUrl(setting('BASE_URL') || defaults.url);
  const url = base_url ? plainUrl(base_url) : own;
  const key = api_key || (url === own ? setting('API_KEY') : '');
  if (!key && provider !== 'local')
    throw new ThalwegError(
      'MISSING_KEY',
      `There is no key for ${label}.`,
      `Give one (\`api_key\`), or set ${prefix}_API_KEY for the companion.`,
    );
  // A header that cannot be sent would come back in an error, key and all.
  if (/[^!-~]/.test(key))
    throw new ThalwegError(
      'MISSING_KEY',
      'The key has a space or a character that no key has.',
      'Copy it again.',
    );
  return { provider, model: model || setting('MODEL') || defaults.model, url, key };
}

/** An address is shown and logged, so it may hold no secret. */
function plainUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !(url.username + url.password + url.search + url.hash))
    return url.href.replace(/\/+$/, '');
  throw new ThalwegError(
    'BAD_ARGUMENTS',
    "The server's address must be plain http or https, with no password or query.",
    `Write it as ${PROVIDERS.local.url}.`,
  );
}
