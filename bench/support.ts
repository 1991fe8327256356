import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { chromiumPath } from '../build/chromium.ts';
import { hostBuiltApp } from '../build/static-host.ts';

export interface Settings {
  /** A folder of real SWMM models. */
  models: string;
  /** Only these interfaces, and only these of the sizes 1, 2 and 3. */
  through?: string[];
  sizes?: string[];
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T> | T): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'thalweg-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The built app in a new profile on disk. An incognito one would keep its storage in memory. */
export function inBrowser<T>(work: (page: Page, url: string, profile: string) => Promise<T>): Promise<T> {
  return inScratchFolder(async (profile) => {
    const site = await hostBuiltApp();
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: chromiumPath(),
      viewport: { width: 1360, height: 860 },
    });
    context.setDefaultTimeout(600_000);
    // tsx wraps named functions in this helper, and functions sent to the page go without it.
    await context.addInitScript('globalThis.__name = (value) => value');
    try {
      const page = context.pages()[0] ?? (await context.newPage());
      // As on any visit but the first, the app is in the cache and the page is isolated.
      await page.goto(site.url);
      await page.evaluate(() => navigator.serviceWorker.ready);
      await page.goto('about:blank');
      return await work(page, site.url, profile);
    } finally {
      await context.close();
      site.close();
    }
  });
}

export function modelsIn(folder: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  if (paths.length === 0) console.log(`No models in ${folder}; name a folder with --models.`);
  return paths.filter((path) => path.endsWith('.inp')).sort();
}

export async function seconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started) / 1000;
}

export function choose(page: Page, files: string[]): Promise<void> {
  return page.locator('input[type=file]').first().setInputFiles(files);
}

/** MB that the processes which name a folder hold, without the file cache. Linux only. */
function megabytes(profile: string): number {
  const read = (pid: string, name: string): string => {
    try {
      return readFileSync(`/proc/${pid}/${name}`, 'utf8');
    } catch {
      return '';
    }
  };
  const pids = readdirSync('/proc').filter(
    (pid) => /^\d+$/.test(pid) && read(pid, 'cmdline').includes(profile),
  );
  const kilobytes = pids.flatMap((pid) => [...read(pid, 'status').matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)]);
  return Math.round(kilobytes.reduce((sum, [, size]) => sum + Number(size), 0) / 1000);
}

/** One `thalweg call`, as a process of its own, on a workspace in `scratch`. */
export function callCommandLine(tool: string, args: object, root: string, scratch: string): object {
  const words = [
    'call',
    tool,
    JSON.stringify(args),
    '--root',
    root,
    '--workspace',
    join(scratch, 'workspace'),
  ];
  return JSON.parse(
    execFileSync(process.execPath, ['dist/cli/thalweg.js', ...words], { encoding: 'utf8' }),
  ) as object;
}

/** In MB. `stop` gives the peak since the watch began. */
export function watchMemory(profile: string): { idle: number; stop(): number } {
  const idle = megabytes(profile);
  let peak = idle;
  const timer = setInterval(() => (peak = Math.max(peak, megabytes(profile))), 200).unref();
  return {
    idle,
    stop() {
      clearInterval(timer);
      return Math.max(peak, megabytes(profile));
    },
  };
}
