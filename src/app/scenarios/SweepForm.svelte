<script lang="ts">
  import { columnLabel } from '../../core/table.ts';
  import { counted } from '../../core/text.ts';
  import { BASE_MODEL } from '../../workspace/review-gate.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { use } from '../workbench.ts';
  import { launcher } from './state.svelte.ts';

  const { scenarios, onclose }: { scenarios: { scenario_id: string; name: string }[]; onclose: () => void } =
    $props();
  const session = getSession();
  const chosen = $state<Record<'storms' | 'alternatives', string[]>>({
    storms: [],
    alternatives: [BASE_MODEL],
  });
  const count = $derived(chosen.storms.length * chosen.alternatives.length);

  function start(event: SubmitEvent): void {
    event.preventDefault();
    const [storms, alternatives] = [chosen.storms, chosen.alternatives].map((ids) =>
      ids.map((scenario_id) => ({ scenario_id })),
    );
    onclose();
    void launcher.attempt('Starting', async (confirm) => {
      const { sweep_id } = await use('run_sweep', {
        session_id: session.id,
        storms,
        alternatives,
        confirm,
        wait_seconds: 0,
      });
      route.go({ scenario: sweep_id });
    });
  }
</script>

<Dialog title="New sweep" {onclose}>
  <form class="stack" onsubmit={start}>
    <p class="muted">
      Every storm is run with every alternative: the storm's edits, then the alternative's. One row of each
      run is kept.
    </p>
    <div class="fields">
      {#each ['storms', 'alternatives'] as const as side (side)}
        <fieldset class="stack">
          <legend>{columnLabel(side)}</legend>
          {#each scenarios as { scenario_id, name } (scenario_id)}
            <label><input type="checkbox" value={scenario_id} bind:group={chosen[side]} /> {name}</label>
          {/each}
        </fieldset>
      {/each}
    </div>
    <div><button class="primary" disabled={count === 0}>Start {counted(count, 'run')}</button></div>
  </form>
</Dialog>

<style>
  label {
    white-space: normal;
  }
</style>
