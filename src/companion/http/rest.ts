import { Hono, type HonoRequest } from 'hono';
import { z } from 'zod';
import { version } from '../../../package.json';
import { streamOf } from '../../core/bytes.ts';
import { ThalwegError } from '../../core/errors.ts';
import { failure } from '../../core/failure.ts';
import type { ToolEndpoint, ToolListing } from '../../tools/endpoint.ts';
import { jsonSchema } from '../../tools/json-schema.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { parseArguments } from '../json-arguments.ts';
import { failed } from './guard.ts';

/** The tools as plain HTTP, for clients without MCP. */
export function restRoutes(tools: ToolEndpoint, workspace: Workspace): Hono {
  const about = { server: 'thalweg', version };
  const call = async (name: string, req: HonoRequest): Promise<Response> =>
    Response.json(
      await tools.call(name, parseArguments((await req.text()) || '{}'), {
        caller: 'a client (REST)',
        signal: req.raw.signal,
      }),
    );
  const routes = new Hono();
  routes
    .on('GET', ['/', '/health'], async (context) =>
      context.json({
        status: 'ok',
        ...about,
        tools: (await tools.list()).length,
        sessions: (await workspace.store.sessionIds()).length,
        mcp_endpoint: '/mcp',
        openapi: '/openapi.json',
      }),
    )
    .get('/api/tools', async (context) =>
      context.json({
        ...about,
        tools: (await tools.list()).map((tool) => ({
          ...tool,
          parameters: parametersIn(tool),
          rest: `/api/tool/${tool.name}`,
        })),
      }),
    )
    .get('/openapi.json', async (context) =>
      context.json(openApi(await tools.list(), new URL(context.req.url).origin)),
    )
    .post('/api/tool/:name', ({ req }) => call(req.param('name'), req))
    .post('/api/agent', ({ req }) => call('agent_analyze', req))
    .get('/files/:session/:name', async ({ req }) => {
      const { session: id, name } = req.param();
      const { inputs, runs, attachments } = await workspace.session(id);
      const file = [...runs.flatMap(({ files }) => files), ...inputs, ...attachments].findLast(
        (each) => each.name === name,
      );
      if (!file)
        return failed(
          new ThalwegError(
            'NOT_FOUND',
            `The session has no file ${name.slice(0, 200)}.`,
            'See its files (get_session).',
          ),
          404,
        );
      const encoded = encodeURIComponent(name).replace(
        /['()*]/g,
        (mark) => `%${mark.charCodeAt(0).toString(16)}`,
      );
      return new Response(streamOf(await workspace.source(id, file)), {
        headers: {
          'Content-Type': 'application/octet-stream',
          'Content-Length': String(file.bytes),
          'Content-Disposition': `attachment; filename*=UTF-8''${encoded}`,
        },
      });
    });
  return routes;
}

function parametersIn({ inputSchema }: ToolListing): object {
  const { properties = {}, required = [] } = inputSchema as {
    properties?: Record<string, { default?: unknown }>;
    required?: string[];
  };
  return Object.fromEntries(
    Object.entries(properties).map(([name, schema]) => [
      name,
      { required: required.includes(name), default: schema.default ?? null },
    ]),
  );
}

function openApi(tools: readonly ToolListing[], origin: string): object {
  const json = (schema: object): object => ({ 'application/json': { schema } });
  const operationOf = ({ name, title, description, inputSchema, outputSchema }: ToolListing): object => ({
    operationId: name,
    summary: title,
    description,
    requestBody: { required: true, content: json(inputSchema) },
    responses: {
      200: { description: 'The result', content: json(outputSchema) },
      default: { description: 'A failure', content: json({ $ref: '#/components/schemas/Failure' }) },
    },
  });
  return {
    openapi: '3.1.0',
    info: { title: 'Thalweg', version },
    servers: [{ url: origin }],
    security: [{ token: [] }],
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Failure: jsonSchema(z.object({ error: failure, detail: z.string() }), 'output') },
    },
    paths: Object.fromEntries(
      tools.flatMap((tool) => [
        [`/api/tool/${tool.name}`, { post: operationOf(tool) }] as const,
        ...(tool.name === 'agent_analyze'
          ? [['/api/agent', { post: operationOf({ ...tool, name: 'agent' }) }] as const]
          : []),
      ]),
    ),
  };
}
