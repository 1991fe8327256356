import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const SUB_PATH = '/tools/thalweg/';

export interface StaticHost {
  origin: string;
  /** Where the app is. Any other address gives a blank page. */
  url: string;
  close(): void;
}

/** The production build on a plain file server, under a sub-path, for browser tests and benchmarks. */
export async function hostBuiltApp(
  folder = fileURLToPath(new URL('../dist/app', import.meta.url)),
): Promise<StaticHost> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) {
      response
        .writeHead(200, { 'Content-Type': 'text/html' })
        .end('<!doctype html><title>Another page</title>');
      return;
    }
    request.url = request.url.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    url: origin + SUB_PATH,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
