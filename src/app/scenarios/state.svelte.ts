import { actions } from '../state/actions.svelte.ts';
import { resourceOf } from '../state/resource.svelte.ts';
import { fetchScenarios } from '../workbench.ts';

export const scenarioResource = resourceOf(fetchScenarios);

/** A question that a large run asks before it starts. */
class Launcher {
  question = $state.raw<{ message: string; confirm(): void } | null>(null);

  /** `start` is called again, confirmed, if the person agrees. */
  async attempt(
    doing: string,
    start: (confirm: boolean) => Promise<unknown>,
    isConfirmed = false,
  ): Promise<void> {
    this.question = null;
    await actions.attempt(doing, () => start(isConfirmed));
    if (actions.failure?.code === 'CONFIRMATION_REQUIRED')
      this.question = {
        message: actions.failure.message,
        confirm: () => void this.attempt(doing, start, true),
      };
    if (this.question || actions.failure?.code === 'CANCELLED') actions.failure = null;
  }
}

export const launcher = new Launcher();
