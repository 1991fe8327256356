import { proxy, wrap, type Remote } from 'comlink';
import { lazy } from '../core/memo.ts';
import { carryErrorsAcrossWorkers } from '../core/workers.ts';
import { wasCancelled, type CallOptions, type ToolEndpoint, type ToolResult } from '../tools/endpoint.ts';
import type { ToolInput, ToolName, ToolOutput } from '../tools/registry.ts';
import { PERSON } from '../workspace/access.ts';
import { download } from './download.ts';
import type { CompanionLink } from './worker/companion-link.ts';
import type { HmsData } from './worker/hms-data.ts';
import type { DroppedFile } from './worker/page-roots.ts';
import type { RasData } from './worker/ras-data.ts';
import type { ReviewData } from './worker/review-data.ts';
import type { ScenarioData } from './worker/scenario-data.ts';
import type { ViewData } from './worker/view-data.ts';
import type { Workbench } from './worker/workbench.worker.ts';

const connection = lazy(async () => {
  carryErrorsAcrossWorkers();
  const worker = new Worker(new URL('./worker/workbench.worker.ts', import.meta.url), { type: 'module' });
  const workbench = wrap<Workbench>(worker);
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("the page's worker could not start. Reload the page"));
  });
  const opened = workbench.open(document.baseURI, proxy(download));
  return { workbench, views: await Promise.race([opened, failed]) };
});

let lastCall = 0;

async function call(
  name: string,
  args: unknown,
  { caller, access, signal, onProgress, onEvent }: CallOptions,
  dropped?: DroppedFile[],
): Promise<ToolResult> {
  const { workbench } = await connection();
  const id = ++lastCall;
  const end = (): void => void workbench.endCall(id, wasCancelled(signal));
  const result = workbench.call(
    { id, name, args, caller, access, dropped },
    onProgress && proxy(onProgress),
    onEvent && proxy(onEvent),
  );
  if (signal?.aborted) end();
  signal?.addEventListener('abort', end);
  return result.finally(() => signal?.removeEventListener('abort', end));
}

/** The registry, for clients. They never get a person's dropped files or the views' data. */
export const tools: ToolEndpoint = {
  list: async () => (await connection()).workbench.list(),
  call: (name, args, options) => call(name, args, options),
};

/** A button's call: the same tool that a client would call. */
export async function use<N extends ToolName>(
  name: N,
  args: ToolInput<N>,
  dropped?: DroppedFile[],
): Promise<ToolOutput<N>> {
  return (await call(name, args, PERSON, dropped)) as ToolOutput<N>;
}

export async function fetchView<T>(read: (views: ViewData) => Promise<T>): Promise<T> {
  return read((await connection()).views);
}

/** Its script is fetched when a view first needs it. */
function laterData<D>(
  open: (workbench: Remote<Workbench>) => Promise<D>,
): <T>(read: (data: D) => Promise<T>) => Promise<T> {
  const opened = lazy(async () => ({ data: await open((await connection()).workbench) }));
  return async (read) => read((await opened()).data);
}

export const fetchReview = laterData<ReviewData>((workbench) => workbench.review());
export const fetchRas = laterData<RasData>((workbench) => workbench.ras());
export const fetchScenarios = laterData<ScenarioData>((workbench) => workbench.scenarios());
export const fetchHms = laterData<HmsData>((workbench) => workbench.hms());

export async function setCompanion(paired: CompanionLink['paired']): Promise<void> {
  await (await connection()).workbench.setCompanion(paired);
}
