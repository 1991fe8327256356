import '../../core/no-eval.ts';
import { expose, proxy } from 'comlink';
import epaUrl from '../../../.generated/epa-swmm.wasm?url';
import solverUrl from '../../../.generated/solver.wasm?url';
import { certain } from '../../core/errors.ts';
import { carryErrorsAcrossWorkers, type WorkerHandle } from '../../core/workers.ts';
import { EPA_ENGINE } from '../../swmm/engines/epa/identity.ts';
import { engineInWorker } from '../../swmm/engines/in-worker.ts';
import { THALWEG_ENGINE } from '../../swmm/engines/thalweg/identity.ts';
import {
  cancelledByCaller,
  type CallOptions,
  type ToolListing,
  type ToolResult,
} from '../../tools/endpoint.ts';
import { Registry } from '../../tools/registry.ts';
import { type Access, PERSON } from '../../workspace/access.ts';
import { CHANGES_CHANNEL } from '../changes.ts';
import { CompanionLink } from './companion-link.ts';
import type { HmsData } from './hms-data.ts';
import { IdbStore } from './idb-store.ts';
import { pageRoots, type DroppedFile, type PageLink } from './page-roots.ts';
import type { RasData } from './ras-data.ts';
import type { ScenarioData } from './scenario-data.ts';
import type { ReviewData } from './review-data.ts';
import { ViewData } from './view-data.ts';
import { handleOf } from './worker-handle.ts';

// Not compileStreaming, which fails on a static host that does not know the MIME type of .wasm.
const bytesAt = (url: string) => async (): Promise<ArrayBuffer> => (await fetch(url)).arrayBuffer();
const engine = engineInWorker(
  THALWEG_ENGINE,
  () => handleOf(new Worker(new URL('./solver.worker.ts', import.meta.url), { type: 'module' })),
  bytesAt(solverUrl),
);
const epaEngine = engineInWorker(
  EPA_ENGINE,
  () => handleOf(new Worker(new URL('./epa.worker.ts', import.meta.url), { type: 'module' })),
  bytesAt(epaUrl),
);
const startPressWorker = (): WorkerHandle =>
  handleOf(new Worker(new URL('./press.worker.ts', import.meta.url), { type: 'module' }));
const startSqlWorker = (): WorkerHandle =>
  handleOf(new Worker(new URL('./sql.worker.ts', import.meta.url), { type: 'module' }));

export interface ToolCall {
  /** By which the page can end the call, since a signal cannot cross to a worker. */
  id: number;
  name: string;
  args: unknown;
  caller: string;
  access?: Access;
  dropped?: DroppedFile[];
}

/** Storage, reading and every tool run here, which leaves the page's own thread to draw. */
class Workbench {
  private readonly calls = new Map<number, AbortController>();
  private readonly companion = new CompanionLink();
  private opened: { registry: Registry; page: PageLink } | undefined;

  async open(base: string, download: PageLink['download']): Promise<ViewData> {
    const changes = new BroadcastChannel(CHANGES_CHANNEL);
    const store = await IdbStore.open((sessionId) => changes.postMessage(sessionId));
    // Litter that cannot be cleared today is no reason not to start.
    await store.sweep().catch(() => undefined);
    const page = { base, download };
    this.opened = {
      registry: new Registry({
        store,
        engine,
        epaEngine,
        startSqlWorker,
        startPressWorker,
        roots: pageRoots(page, this.companion),
        rasHost: this.companion,
        cores: navigator.hardwareConcurrency,
        appUrl: base.split('#')[0],
      }),
      page,
    };
    return proxy(new ViewData(this.opened.registry.services));
  }

  async review(): Promise<ReviewData> {
    const { ReviewData } = await import('./review-data.ts');
    return proxy(new ReviewData(certain(this.opened).registry.services));
  }

  async ras(): Promise<RasData> {
    const { RasData } = await import('./ras-data.ts');
    return proxy(new RasData(certain(this.opened).registry.services));
  }

  async hms(): Promise<HmsData> {
    const { HmsData } = await import('./hms-data.ts');
    return proxy(new HmsData(certain(this.opened).registry.services));
  }

  async scenarios(): Promise<ScenarioData> {
    const { ScenarioData } = await import('./scenario-data.ts');
    return proxy(new ScenarioData({ ...certain(this.opened).registry.services, ...PERSON }));
  }

  setCompanion(paired: CompanionLink['paired']): void {
    this.companion.paired = paired;
  }

  list(): Promise<ToolListing[]> {
    return certain(this.opened).registry.list();
  }

  async call(
    { id, name, args, caller, access, dropped }: ToolCall,
    onProgress?: CallOptions['onProgress'],
    onEvent?: CallOptions['onEvent'],
  ): Promise<ToolResult> {
    const { registry, page } = certain(this.opened);
    const stop = new AbortController();
    this.calls.set(id, stop);
    try {
      return await registry.call(name, args, {
        caller,
        access,
        signal: stop.signal,
        onProgress,
        onEvent,
        roots: dropped && pageRoots(page, this.companion, dropped),
      });
    } finally {
      this.calls.delete(id);
    }
  }

  endCall(id: number, isCancelled: boolean): void {
    this.calls.get(id)?.abort(isCancelled ? cancelledByCaller() : undefined);
  }
}

export type { Workbench };

carryErrorsAcrossWorkers();
expose(new Workbench());
