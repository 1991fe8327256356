import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
const argumentsOf = ({ args }) => (typeof args === 'string' ? args : JSON.stringify(args));
const bearer = ({ authorization }) => authorization?.replace('Bearer ', '');

const chatCompletions = {
  path: /\/chat\/completions$/,
  key: bearer,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function.name),
  results: ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
  events(reply, id) {
    const chunk = (delta, finish_reason = null) => ({
      id,
      object: 'chat.completion.chunk',
      created: 1,
      model: 'm',
      choices: [{ index: 0, delta, finish_reason }],
    });
    const call = {
      index: 0,
      id,
      type: 'function',
      function: { name: reply.tool, arguments: reply.tool && argumentsOf(reply) },
    };
    return [
      ...(reply.tool
        ? [chunk({ role: 'assistant', tool_calls: [call] })]
        : halves(reply.text).map((content) => chunk({ content }))),
      chunk({}, reply.tool ? 'tool_calls' : 'stop'),
      '[DONE]',
    ];
  },
};

/** Each provider's streaming API: where it is, how it carries the key, the tools and their results, and its events. */
export const WIRES = {
  anthropic: {
    path: /\/v1\/messages$/,
    key: (headers) => headers['x-api-key'],
    tools: ({ tools = [] }) => tools.map(({ name }) => name),
    results: ({ messages }) =>
      messages
        .flatMap(({ content }) => content)
        .filter(({ type }) => type === 'tool_result')
        .map(({ content }) => content),
    events: (reply, id) => [
      {
        type: 'message_start',
        message: {
          id,
          type: 'message',
          role: 'assistant',
          model: 'm',
          content: [],
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: reply.tool
          ? { type: 'tool_use', id, name: reply.tool, input: {} }
          : { type: 'text', text: '' },
      },
      ...halves(reply.tool ? argumentsOf(reply) : reply.text).map((part) => ({
        type: 'content_block_delta',
        index: 0,
        delta: reply.tool
          ? { type: 'input_json_delta', partial_json: part }
          : { type: 'text_delta', text: part },
      })),
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 1 },
      },
      { type: 'message_stop' },
    ],
  },
  openai: {
    path: /\/v1\/responses$/,
    key: bearer,
    tools: ({ tools = [] }) => tools.map(({ name }) => name),
    results: ({ input }) =>
      input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    events(reply, id) {
      const item = reply.tool
        ? { type: 'function_call', id, call_id: id, name: reply.tool, arguments: argumentsOf(reply) }
        : { type: 'message', id };
      return [
        { type: 'response.created', response: { id, created_at: 1, model: 'm' } },
        { type: 'response.output_item.added', output_index: 0, item },
        ...halves(item.arguments ?? reply.text).map((delta) => ({
          type: reply.tool ? 'response.function_call_arguments.delta' : 'response.output_text.delta',
          item_id: id,
          output_index: 0,
          delta,
        })),
        { type: 'response.output_item.done', output_index: 0, item: { ...item, status: 'completed' } },
        { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
      ];
    },
  },
  gemini: {
    path: /\/models\/[^/]+:streamGenerateContent\?alt=sse$/,
    key: (headers) => headers['x-goog-api-key'],
    tools: ({ tools = [] }) =>
      tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name)),
    results: ({ contents }) =>
      contents
        .flatMap(({ parts }) => parts)
        .flatMap(({ functionResponse }) => functionResponse?.response.content ?? []),
    events: (reply) =>
      (reply.tool
        ? [{ functionCall: { name: reply.tool, args: reply.args } }]
        : halves(reply.text).map((text) => ({ text }))
      ).map((part, at, all) => ({
        candidates: [
          {
            content: { role: 'model', parts: [part] },
            ...(at === all.length - 1 && { finishReason: 'STOP' }),
          },
        ],
      })),
  },
  groq: chatCompletions,
  mistral: chatCompletions,
  local: chatCompletions,
};

/**
 * A language model on loopback that follows a script, a reply to each request: `{ tool, args }`, `{ text }`,
 * `{ status, message }`, `{ hang: true }`, or a function from the tool results so far to one of those.
 */
export async function mockProvider(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const cors = {
      'access-control-allow-origin': '*',
      'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '',
    };
    if (request.method === 'OPTIONS') return response.writeHead(204, cors).end();
    const wire = Object.values(WIRES).find(({ path }) => path.test(request.url));
    if (!wire) return response.writeHead(404, cors).end();
    const body = await json(request);
    const results = wire.results(body).map((text) => JSON.parse(text));
    const next = script[Math.min(requests.length, script.length - 1)];
    requests.push({
      path: request.url,
      headers: request.headers,
      key: wire.key(request.headers),
      tools: wire.tools(body),
      results,
      body,
    });
    const reply = typeof next === 'function' ? next(results) : next;
    if (reply.status)
      return response
        .writeHead(reply.status, { ...cors, 'retry-after-ms': '1', ...reply.headers })
        .end(JSON.stringify({ error: { type: 'error', message: reply.message } }));
    response.writeHead(200, { ...cors, 'content-type': 'text/event-stream' });
    const events = wire.events(reply, `call${String(requests.length).padStart(5, '0')}`);
    for (const event of reply.hang ? events.slice(0, 1) : events)
      response.write(
        `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`,
      );
    if (!reply.hang) response.end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    url: `${origin}/v1`,
    requests,
    play: (next) => void ((script = next), (requests.length = 0)),
    close: () => void server.close().closeAllConnections(),
  };
}

/** Runs the paved hectare, reads it and answers from what it read. */
export const studyScript = (session_id) => [
  { tool: 'run_simulation', args: { session_id } },
  { tool: 'get_link_results', args: { session_id, sort_by: 'peak_flow' } },
  { tool: 'get_timeseries', args: { session_id, object_type: 'link', object_id: 'P1', variable: 'flow' } },
  ([run, links]) => ({
    text: `The run is ${run.execution_integrity.status}.\n\n- **P1** peaks at ${1000 * links.rows.find((row) => row.link_id === 'P1').peak_flow} L/s.`,
  }),
];
