import { fileURLToPath } from 'node:url';
import { build } from 'vite';

let clientScript;

async function bundled() {
  const lib = {
    entry: fileURLToPath(new URL('mcp-client.ts', import.meta.url)),
    formats: ['iife'],
    name: 'client',
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { write: false, lib },
  });
  return output[0].code;
}

/** Puts a real MCP client in the page, and connects it. */
export async function connect(page, name, frameOrigin) {
  await page.evaluate(await (clientScript ??= bundled()));
  const tools = await page.evaluate((args) => window.connectClient(...args), [name, frameOrigin]);
  const call = async (tool, args = {}) => {
    const { content } = await page.evaluate((request) => window.client.callTool(request), {
      name: tool,
      arguments: args,
    });
    return JSON.parse(content[0].text);
  };
  return { tools, call };
}
