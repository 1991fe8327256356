<script lang="ts">
  import { Resource } from '../state/resource.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { getSession } from '../state/session.svelte.ts';
  import DataTable from '../ui/DataTable.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { fetchView } from '../workbench.ts';

  const COLUMNS = [
    { key: 'at', unit: 'UTC' },
    { key: 'caller' },
    { key: 'tool' },
    { key: 'outcome' },
    { key: 'elapsed', unit: 'ms' },
    { key: 'arguments' },
  ];

  const { id } = getSession();
  const log = new Resource(() => {
    watchSession(id);
    return () => fetchView((views) => views.auditLog(id));
  });
</script>

<div class="pane">
  <Loaded resource={log}>
    {#snippet children(entries)}
      {const rows = $derived(
        entries.toReversed().map((entry) => ({
          ...entry,
          sessions: undefined,
          at: entry.at.slice(0, 19),
          elapsed: entry.elapsed_ms,
        })),
      )}
      <DataTable table={{ name: 'audit_log', title: 'Audit log', columns: COLUMNS, rows }}>
        <h2>Audit log</h2>
      </DataTable>
    {/snippet}
  </Loaded>
</div>
