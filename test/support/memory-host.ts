import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { memorySource } from '../../src/core/bytes.ts';
import { serveSqlite } from '../../src/sql/sqlite.ts';
import { Registry } from '../../src/tools/registry.ts';
import { unpacked } from '../../src/workspace/incoming.ts';

const SQLITE = new Uint8Array(
  readFileSync(new URL('../../node_modules/sql.js/dist/sql-wasm.wasm', import.meta.url)),
).buffer;

function memoryStore() {
  const [sessions, audits, files] = [new Map(), new Map(), new Map()];
  const store = {
    sessionIds: () => [...sessions.keys()],
    readSession: (id) => sessions.get(id),
    updateSession: (id, change) =>
      sessions.set(id, JSON.parse(JSON.stringify(change(sessions.get(id))))).get(id),
    deleteSession: (id) => sessions.delete(id),
    appendAudit: (id, entries) => audits.set(id, [...(audits.get(id) ?? []), ...entries]),
    readAudit: (id) => audits.get(id) ?? [],
    createFile(id) {
      const chunks = [];
      return promising({
        write: (chunk) => chunks.push(chunk),
        commit: (hash) => files.set(id + hash, new Uint8Array(Buffer.concat(chunks))),
        discard: () => undefined,
      });
    },
    openFile: (id, hash) => (files.has(id + hash) ? memorySource(files.get(id + hash)) : undefined),
    lease: () => async () => undefined,
    isLeased: () => false,
  };
  return promising(store);
}

const promising = (methods) =>
  Object.fromEntries(
    Object.entries(methods).map(([name, method]) => [name, async (...args) => method(...args)]),
  );

function startSqlWorker() {
  const { port1, port2 } = new MessageChannel();
  serveSqlite(Promise.resolve(SQLITE), port2);
  return { endpoint: port1, onCrash: () => undefined, terminate: () => port1.close() };
}

let validators;

/** The tools on `files`, with no disk and no thread, for thousands of cases. A call gives its result or `{ error }`. */
export function memoryHost(files) {
  const offer = async () => ({
    files: (
      await Promise.all(
        Object.entries(files).map(([path, content]) =>
          unpacked(path, memorySource(new Uint8Array(Buffer.from(content)))),
        ),
      )
    ).flat(),
  });
  const registry = new Registry({
    store: memoryStore(),
    roots: { folders: [], offer },
    rasHost: {},
    startSqlWorker,
    cores: 1,
  });
  return async (name, args) => {
    validators ??= new Map((await registry.list()).map((tool) => [tool.name, tool.outputSchema]));
    const result = await registry
      .call(name, args, { caller: 'test' })
      .catch(({ failure }) => ({ error: failure }));
    if (result.error) return result;
    if (typeof validators.get(name) !== 'function')
      validators.set(name, new Ajv().compile(validators.get(name)));
    const [validate, plain] = [validators.get(name), JSON.parse(JSON.stringify(result))];
    return validate(plain)
      ? plain
      : {
          error: {
            code: 'INTERNAL',
            message: `Off its schema: ${validate.errors[0].instancePath.replace(/\d+/g, '0')} ${validate.errors[0].message}`,
          },
        };
  };
}
