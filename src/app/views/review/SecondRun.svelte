<script lang="ts">
  import type { SecondRun } from '../../../review/reconciliation/second-run.ts';
  import { actions } from '../../state/actions.svelte.ts';
  import { route } from '../../state/route.svelte.ts';
  import { getSession } from '../../state/session.svelte.ts';

  const { verdict, second }: { verdict: string; second?: SecondRun['summary'] & { count: number } } =
    $props();
  const session = getSession();
  const isRunning = $derived(session.summary.value?.runs.some(({ status }) => status === 'running'));
</script>

<section class="card stack">
  <h2>Reconciliation</h2>
  <p>
    {verdict} <a href={route.href({ check: 'reconciliation_differences' })}>Peaks</a> ·
    <a href={route.href({ check: 'reconciliation_continuity' })}>Balances</a>
  </p>
  {#if second}
    <p>
      {second.verdict}
      {#if second.count > 0}<a href={route.href({ check: 'reconciliation_second_run' })}>Differences</a>{/if}
    </p>
    {#each second.known_causes as cause (cause)}<p class="muted">{cause}</p>{/each}
  {:else}
    <p class="muted">
      Thalweg's solver is independent of EPA's. A second run on EPA's engine shows where the two differ, here
      and in the report.
    </p>
    <p>
      <button disabled={isRunning} onclick={() => actions.runAgainOnEpa(session.id)}>
        Run on EPA's engine
      </button>
    </p>
  {/if}
</section>
