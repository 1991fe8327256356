import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { randomHex } from '../core/bytes.ts';
import { ThalwegError } from '../core/errors.ts';
import { TOKEN } from '../tools/link.ts';
import { type Host, Registry } from '../tools/registry.ts';
import { hasCode } from './disk-files.ts';
import { DiskRoots } from './disk-roots.ts';
import { DiskStore } from './disk-store.ts';
import { LocalRas } from './local-ras.ts';

export interface HostSettings extends Omit<Host, 'store' | 'roots' | 'rasHost' | 'cores'> {
  cores?: number;
  roots?: string[];
  workspace?: string;
  acceptHecRasTerms?: boolean;
}

export interface Companion {
  registry: Registry;
  roots: DiskRoots;
}

const workspaceFolder = (given?: string): string =>
  given ?? process.env.THALWEG_WORKSPACE ?? envPaths('thalweg', { suffix: '' }).data;

/** The registry on a disk workspace. */
export async function openCompanion({
  roots: folders = ['.'],
  workspace,
  acceptHecRasTerms = false,
  cores = availableParallelism(),
  ...rest
}: HostSettings): Promise<Companion> {
  const [store, roots] = [await DiskStore.open(workspaceFolder(workspace)), await DiskRoots.of(folders)];
  await store.sweep();
  return {
    roots,
    registry: new Registry({
      cores,
      environment: process.env,
      ...rest,
      store,
      roots,
      rasHost: new LocalRas(roots, acceptHecRasTerms),
    }),
  };
}

/** THALWEG_TOKEN, or one that is made once and kept with the workspace, so that clients need setting up only once. */
export async function companionToken(workspace?: string): Promise<string> {
  const [folder, given] = [workspaceFolder(workspace), process.env.THALWEG_TOKEN];
  const path = join(folder, '.token');
  if (given === undefined) {
    await mkdir(folder, { recursive: true });
    await writeFile(path, randomHex(32), { flag: 'wx', mode: 0o600 }).catch((error: unknown) => {
      if (!hasCode(error, 'EEXIST')) throw error;
    });
  }
  const token = given ?? (await readFile(path, 'utf8')).trim();
  if (TOKEN.test(token)) return token;
  throw new ThalwegError(
    'BAD_ARGUMENTS',
    'A token is 16 to 200 letters, digits, hyphens or underscores.',
    given === undefined ? `Delete ${path}.` : 'Change THALWEG_TOKEN.',
  );
}
