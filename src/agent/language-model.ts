import { APICallError, type LanguageModel, RetryError } from 'ai';
import { shortened } from '../core/text.ts';
import { messageOf, ThalwegError } from '../core/errors.ts';
import type { Destination } from './providers.ts';

// The SDK prints its notices on standard output, which may be an MCP client's channel.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Only the chosen provider's script is fetched. */
export async function languageModel({
  provider,
  model,
  url: baseURL,
  key: apiKey,
}: Destination): Promise<LanguageModel> {
  const settings = { baseURL, apiKey, fetch: plainFetch };
  switch (provider) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic({
        ...settings,
        headers: { 'anthropic-dangerous-direct-browser-access': 'true' },
      })(model);
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(settings)(model);
    case 'gemini':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(model);
    case 'groq':
      return (await import('@ai-sdk/groq')).createGroq(settings)(model);
    case 'mistral':
      return (await import('@ai-sdk/mistral')).createMistral(settings)(model);
    case 'local':
      return (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({
        ...settings,
        name: 'local',
      })(model);
  }
}

/** The SDK's user agent fails the preflight in Safari and Firefox, and a redirect would carry the key elsewhere. */
const plainFetch: typeof fetch = (input, init) => {
  const headers = new Headers(init?.headers);
  headers.delete('user-agent');
  return fetch(input, { ...init, headers, redirect: 'error', credentials: 'omit' });
};

export function providerFailure(thrown: unknown, { provider, model, url }: Destination): ThalwegError {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const [{ host }, said] = [
    new URL(url),
    shortened(
      error instanceof Error || typeof error === 'string' ? messageOf(error) : JSON.stringify(error),
      300,
    ),
  ];
  const failure = (message: string, nextStep: string): ThalwegError =>
    new ThalwegError('PROVIDER_ERROR', message, nextStep);
  // Gemini answers a wrong key with 400. What a server says of a key may quote part of it.
  if (status === 401 || status === 403 || (status === 400 && /api.?key/i.test(said)))
    return failure(`${host} refused the key.`, 'Check the key, and that it may use this model.');
  if (status === 429)
    return failure(
      `${host} is limiting this key's rate, or its quota is spent. It said: ${said}`,
      'Wait a minute and ask again, or check the account.',
    );
  if (status === 404)
    return failure(
      `${host} does not have the model ${model}, or is not at that address.`,
      'Check the name of the model.',
    );
  if (status === undefined && /fetch|connect|network|load failed/i.test(said)) {
    const hint =
      provider === 'local'
        ? "Check that it is running. From a page, it must allow the page's origin; Ollama takes that in OLLAMA_ORIGINS."
        : 'Check the connection.';
    return failure(`${host} could not be reached.`, hint);
  }
  return failure(
    `${host} answered with an error${status ? ` (${status})` : ''}: ${said}`,
    'Ask again, or try another model.',
  );
}
