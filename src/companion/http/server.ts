import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { createAdaptorServer } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { WebSocketServer } from 'ws';
import { ThalwegError } from '../../core/errors.ts';
import { formatBytes } from '../../core/limits.ts';
import { ISOLATION_HEADERS, SECURITY_POLICY, TOOLS_WORKER_POLICY } from '../../core/security-policy.ts';
import { mcpOverHttp } from '../../mcp/http.ts';
import type { ToolEndpoint } from '../../tools/endpoint.ts';
import type { ToolChoice } from '../../tools/groups.ts';
import { type Pairing, pairingCode } from '../../tools/link.ts';
import { hasCode } from '../disk-files.ts';
import type { Companion } from '../host.ts';
import { failed, Guard } from './guard.ts';
import { linkRoutes } from './link-routes.ts';
import { restRoutes } from './rest.ts';
import type { TabBridge } from './tab-bridge.ts';

const CALL_BYTES = 100 * 2 ** 20;
const UPLOAD_BYTES = 2 ** 30;

export interface Serving extends ToolChoice {
  port: number;
  token: string;
  bridge?: TabBridge;
}

/** The app, MCP, REST and the page's link, on loopback only. */
export async function listen(
  { registry, roots }: Companion,
  tools: ToolEndpoint,
  { port, token, bridge, ...choice }: Serving,
): Promise<Pairing> {
  const guard = new Guard(token);
  const limit = (maxSize: number): ReturnType<typeof bodyLimit> =>
    bodyLimit({
      maxSize,
      onError: () =>
        failed(
          new ThalwegError(
            'TOO_LARGE',
            `A request may be ${formatBytes(maxSize)}.`,
            'Open the file by its path.',
          ),
        ),
    });
  const mcp = mcpOverHttp(tools);
  const appFiles = serveStatic({
    root: fileURLToPath(new URL('../app', import.meta.url)),
    rewriteRequestPath: (path) => path.slice(guard.appPath.length - 1),
  });
  const app = new Hono()
    .use(guard.middleware)
    .use('/link/*', limit(UPLOAD_BYTES))
    .route('/link', linkRoutes(roots, registry.services.rasHost, choice, bridge !== undefined))
    .get(
      `${guard.appPath}*`,
      (context, next) => {
        context.header(
          'Content-Security-Policy',
          `${context.req.path.includes('/workbench.worker-') ? TOOLS_WORKER_POLICY : SECURITY_POLICY}; frame-ancestors 'none'`,
        );
        for (const [name, value] of Object.entries(ISOLATION_HEADERS)) context.header(name, value);
        return next();
      },
      appFiles,
    )
    .use(limit(CALL_BYTES))
    .all('/mcp', ({ req }) => mcp(req.raw))
    .route('/', restRoutes(tools, registry.services.workspace))
    .notFound(() =>
      failed(new ThalwegError('NOT_FOUND', 'There is no such route.', 'See /openapi.json.'), 404),
    )
    .onError((error) => failed(error));
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  const sockets = new WebSocketServer({ noServer: true, maxPayload: CALL_BYTES });
  server.on('upgrade', (request, socket, head) => {
    const { host, origin, 'sec-websocket-protocol': protocols } = request.headers;
    socket.on('error', () => socket.destroy());
    // A page cannot set a header on a socket, so the token comes as its second subprotocol.
    const status = guard.refusal('/link/tab', host, origin, protocols?.split(/, */)[1]);
    if (status === undefined && bridge && request.url === '/link/tab')
      sockets.handleUpgrade(request, socket, head, (tab) => bridge.attach(tab));
    else socket.end(`HTTP/1.1 ${status ?? 404} Refused\r\nConnection: close\r\n\r\n`);
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error) =>
      reject(
        hasCode(error, 'EADDRINUSE')
          ? new ThalwegError('BUSY', `Port ${port} is in use.`, 'Choose another with --port.')
          : error,
      ),
    );
    server.listen(port, '127.0.0.1', resolve);
  });
  guard.port = (server.address() as AddressInfo).port;
  return { port: guard.port, token };
}

export function describePairing(pairing: Pairing): string {
  const origin = `http://127.0.0.1:${pairing.port}`;
  return [
    `App:          ${origin}${new Guard(pairing.token).appPath}#pair=${pairingCode(pairing)}`,
    `Pairing code: ${pairingCode(pairing)}`,
    `MCP:          ${origin}/mcp`,
    `REST:         ${origin}/openapi.json`,
    `Token:        ${pairing.token}`,
  ].join('\n');
}
