import { toFailure } from '../../core/errors.ts';
import type { Failure } from '../../core/failure.ts';
import { withoutExtension } from '../../core/paths.ts';
import { SECONDS_PER_WEEK } from '../../core/time.ts';
import type { ConfigurationChange } from '../../review/configuration.ts';
import type { SessionSummary } from '../../tools/describe-session.ts';
import type { StoredFile } from '../../workspace/session.ts';
import { download } from '../download.ts';
import { fetchView, use } from '../workbench.ts';
import type { DroppedFile } from '../worker/page-roots.ts';

export const UNTIL_DONE_SECONDS = SECONDS_PER_WEEK;
/** A run's own record shows these; a message on top of it would say the same twice. */
const RECORDED_BY_THE_RUN = [
  'ENGINE_ERROR',
  'ENGINE_CRASHED',
  'MISSING_FILE',
  'TIME_LIMIT',
  'CANCELLED',
  'SESSION_NOT_FOUND',
];

/** What the person can do to sessions. Each is a call of a tool. */
class Actions {
  /** What is being waited for. */
  busy = $state<string | null>(null);
  failure = $state.raw<Failure | null>(null);
  /** Set while the person is asked which of several models to open. */
  question = $state.raw<{ choices: string[]; answer(model: string): void } | null>(null);

  async open(path: string, dropped?: DroppedFile[], model?: string): Promise<void> {
    this.question = null;
    // Without this a browser may clear stored sessions when its disk runs low.
    void navigator.storage.persist();
    const session = await this.attempt(`Opening ${path}`, () => use('open_path', { path, model }, dropped));
    if (this.failure?.code === 'MODEL_AMBIGUOUS') {
      this.question = {
        choices: this.failure.choices ?? [],
        answer: (choice) => void this.open(path, dropped, choice),
      };
      this.failure = null;
    }
    if (!session) return;
    location.hash = `#/${session.session_id}/overview`;
    if (session.is_package && session.results_run_id === null) await this.verify(session.session_id);
    else this.runIfNeeded(session);
  }

  async verify(session_id: string): Promise<void> {
    await this.attempt('Verifying the package', () =>
      use('verify_package', { session_id, wait_seconds: UNTIL_DONE_SECONDS }),
    );
  }

  /** False where it was refused. */
  async configure(session_id: string, configuration: ConfigurationChange): Promise<boolean> {
    return (
      (await this.attempt('Saving', () => use('set_report_configuration', { session_id, configuration }))) !==
      undefined
    );
  }

  async download(session_id: string, { name, sha256 }: Pick<StoredFile, 'name' | 'sha256'>): Promise<void> {
    const content = await this.attempt(`Preparing ${name}`, () =>
      fetchView((views) => views.content(session_id, sha256)),
    );
    if (content) download(name, content);
  }

  async addFiles(session_id: string, dropped: DroppedFile[], reference?: string): Promise<void> {
    const path = nameOf(dropped);
    const session = await this.attempt(`Adding ${path}`, () =>
      use('add_files', { session_id, path, reference }, dropped),
    );
    if (session?.missing_files.length === 0) this.runIfNeeded(session);
  }

  async run(session_id: string): Promise<void> {
    this.failure = null;
    try {
      await use('run_simulation', { session_id, rerun: true, wait_seconds: UNTIL_DONE_SECONDS });
    } catch (error) {
      const failure = toFailure(error);
      if (!RECORDED_BY_THE_RUN.includes(failure.code)) this.failure = failure;
    }
  }

  async runAgainOnEpa(session_id: string): Promise<void> {
    this.failure = null;
    await use('run_simulation', { session_id, second_run: true, wait_seconds: UNTIL_DONE_SECONDS }).catch(
      (error: unknown) => (this.failure = toFailure(error)),
    );
  }

  async cancel(session_id: string): Promise<void> {
    await this.attempt('Cancelling', () => use('cancel_run', { session_id }));
  }

  async export(session_id: string, name: string): Promise<void> {
    const path = `${withoutExtension(name)}-session.zip`;
    await this.attempt('Exporting', () => use('export_session', { session_id, path }));
  }

  async delete(session_id: string): Promise<void> {
    await this.attempt('Deleting', () => use('close_session', { session_id }));
  }

  /** Undefined where it failed, and the failure is then on show. */
  async attempt<T>(doing: string, action: () => Promise<T>): Promise<T | undefined> {
    [this.busy, this.failure] = [doing, null];
    try {
      return await action();
    } catch (error) {
      this.failure = toFailure(error);
      return undefined;
    } finally {
      this.busy = null;
    }
  }

  private runIfNeeded({ session_id, kind, results_run_id }: SessionSummary): void {
    if (kind === 'swmm' && results_run_id === null) void this.run(session_id);
  }
}

export const actions = new Actions();

export function nameOf(dropped: readonly DroppedFile[]): string {
  const tops = dropped.map(({ path }) => path.split('/')[0] ?? '');
  return tops.every((top) => top === tops[0]) && tops[0] ? tops[0] : `${dropped.length} files`;
}
