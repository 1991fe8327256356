<script lang="ts">
  import { counted } from '../../core/text.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { getSession } from '../state/session.svelte.ts';
  import DataTable from '../ui/DataTable.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import StatusBadge from '../ui/StatusBadge.svelte';
  import { use } from '../workbench.ts';
  import { launcher, scenarioResource } from './state.svelte.ts';

  const { id }: { id: string } = $props();
  const session = getSession();
  const sweep = scenarioResource(() => {
    watchSession();
    return (data) => data.sweep(session.id, id);
  });

  const resume = (): Promise<void> =>
    launcher.attempt('Starting', (confirm) =>
      use('run_sweep', { session_id: session.id, sweep_id: id, confirm, wait_seconds: 0 }),
    );
  const cancel = (): Promise<unknown> =>
    actions.attempt('Cancelling', () => use('cancel_run', { session_id: session.id, scenario_id: id }));
</script>

<div class="pane">
  <Loaded resource={sweep}>
    {#snippet children({ table, done, run, unreviewed })}
      {#if unreviewed.length > 0}<p class="callout caution">
          Its scenarios have {counted(unreviewed.length, 'input')} that no person has reviewed.
        </p>{/if}
      {#if run?.status === 'failed'}<p class="callout bad" role="alert">{run.error?.message}</p>{/if}
      <DataTable {table}>
        <strong>{done} of {counted(table.rows.length, 'run')} done</strong>
        {#if run?.progress}
          <progress aria-label="Sweep progress" value={run.progress.fraction}></progress>
          <button onclick={cancel}>Cancel</button>
        {:else if done < table.rows.length}
          {#if run}<StatusBadge status={run.status === 'complete' ? 'out_of_date' : run.status} />{/if}
          <button class="primary" onclick={resume}>Resume</button>
        {/if}
      </DataTable>
    {/snippet}
  </Loaded>
</div>
