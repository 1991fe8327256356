import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FieldType, Layouts } from '../src/swmm/engines/thalweg/heap.ts';
import { SOLVER_PAGES } from '../src/swmm/engines/thalweg/instance.ts';

// What is used of the compiler. Importing its types would bring in its globals (see wasm/model/types.d.ts).
interface Type {
  isFloatValue: boolean;
  size: number;
  getClass(): Class | null;
}
interface Class {
  name: string;
  internalName: string;
  nextMemoryOffset: number;
  typeArguments: Type[] | null;
  members: Map<
    string,
    { instance?: { isField?: boolean; name: string; memoryOffset: number; type: Type } | null }
  > | null;
}
interface Program {
  instancesByName: Map<string, unknown>;
  elementsByName: Map<string, unknown>;
  resolver: { resolveClass(prototype: unknown, typeArguments: null): Class };
}
interface Compiler {
  main: (
    flags: string[],
    hooks: { readFile(name: string, folder: string): string | null; transforms: unknown[] },
  ) => Promise<{ error: Error | null; stderr: { toString(): string } }>;
}

const SOURCES = fileURLToPath(new URL('../wasm', import.meta.url));
const GENERATED = fileURLToPath(new URL('../.generated', import.meta.url));
/**
 * These records are stored by field, in blocks: each 8 bytes of a record lie in an array beside the same 8 bytes of
 * the next. A pass then reads only the fields that it uses, and two threads exchange few lines of cache. The arrays are
 * an odd number of lines long, so that the fields of one record do not compete for one place in the cache.
 */
const LANES = 264;
const BY_FIELD = [
  'model/network/Node',
  'model/network/Link',
  'model/statistics/NodeStats',
  'model/statistics/LinkStats',
];
const FLAGS = [
  '-O3',
  '--runtime',
  'stub',
  '--noAssert',
  '--uncheckedBehavior',
  'always',
  '--enable',
  'simd,threads',
  '--importMemory',
  '--sharedMemory',
  '--initialMemory',
  String(SOLVER_PAGES.initial),
  '--maximumMemory',
  String(SOLVER_PAGES.maximum),
  '--use',
  'abort=',
  '--debug',
];

/** The solver's module, compiled again only when its sources have changed. */
export async function compileSolver(): Promise<Buffer> {
  const hash = createHash('sha256').update(readFileSync(fileURLToPath(import.meta.url)));
  for (const name of readdirSync(SOURCES, { recursive: true, encoding: 'utf8' }).sort())
    if (name.endsWith('.ts')) hash.update(name).update(readFileSync(join(SOURCES, name)));
  const [digest, module, stamp] = [
    hash.digest('hex'),
    join(GENERATED, 'solver.wasm'),
    join(GENERATED, 'solver.sha256'),
  ];
  if (!existsSync(module) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) {
    mkdirSync(GENERATED, { recursive: true });
    await compileTo(module);
    writeFileSync(stamp, digest);
  }
  return readFileSync(module);
}

async function compileTo(path: string): Promise<void> {
  const { main } = (await import(import.meta.resolve('assemblyscript/asc'))) as Compiler;
  // The host reads where each field of each record lies from a section of the module itself.
  class LayoutSection {
    declare program: Program;
    afterInitialize(program: Program): void {
      for (const name of BY_FIELD) {
        const record = program.resolver.resolveClass(program.elementsByName.get(name), null);
        for (const { instance: field } of record.members?.values() ?? [])
          if (field?.isField) field.memoryOffset += 8 * Math.floor(field.memoryOffset / 8) * (LANES - 1);
      }
    }
    afterCompile(module: { addCustomSection(name: string, contents: Uint8Array): void }): void {
      module.addCustomSection('layouts', Buffer.from(JSON.stringify(layoutsIn(this.program))));
    }
  }
  const { error, stderr } = await main(['solver.ts', '--baseDir', SOURCES, '--outFile', path, ...FLAGS], {
    // TypeScript allows no decorator on a function, so the sources keep it in a comment that linters can parse.
    readFile: (name, folder) =>
      existsSync(join(folder, name))
        ? readFileSync(join(folder, name), 'utf8').replaceAll('// @inline', '@inline')
        : null,
    transforms: [LayoutSection],
  });
  if (error) throw new Error(`The solver does not compile.\n${stderr.toString()}`);
}

function layoutsIn(program: Program): Layouts {
  const layouts: Layouts = {};
  const typeOf = (type: Type): FieldType => {
    const record = type.getClass();
    if (!record) return type.isFloatValue ? 'f64' : type.size === 1 ? 'bool' : 'i32';
    const [element] = record.typeArguments ?? [];
    if (element) return [typeOf(element)];
    describe(record);
    return record.name;
  };
  const describe = (record: Class): void => {
    if (record.name in layouts) return;
    const layout: Layouts[string] = (layouts[record.name] = {
      bytes: record.nextMemoryOffset,
      lanes: BY_FIELD.includes(record.internalName) ? LANES : 1,
      fields: [],
    });
    for (const { instance: field } of record.members?.values() ?? []) {
      if (field?.isField) layout.fields.push([field.name, field.memoryOffset, typeOf(field.type)]);
    }
  };
  describe(program.instancesByName.get('model/project/Project') as Class);
  return layouts;
}
