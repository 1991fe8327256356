<script lang="ts">
  import { formatNumber } from '../../core/numbers.ts';
  import { columnLabel } from '../../core/table.ts';
  import { DISCLAIMER } from '../../review/criteria.ts';
  import { VERDICTS } from '../../review/screening/verdict.ts';
  import { Resource } from '../state/resource.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import DataTable from '../ui/DataTable.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import NeedsResults from '../ui/NeedsResults.svelte';
  import { toneOf } from '../ui/StatusBadge.svelte';
  import { formatCell } from '../ui/format.ts';
  import { fetchReview } from '../workbench.ts';
  import CriteriaEditor from './review/CriteriaEditor.svelte';
  import SecondRun from './review/SecondRun.svelte';
  import Unassessed from './review/Unassessed.svelte';
  const session = getSession();
  const check = $derived(route.setting('check'));
  const OTHERS = {
    element_classes: 'Classes',
    reconciliation_differences: 'Reconciliation: peaks',
    reconciliation_continuity: 'Reconciliation: balances',
  };
  const screening = new Resource(() => {
    watchSession(session.id);
    return session.resultsRun ? () => fetchReview((data) => data.screening(session.id)) : null;
  });
  const table = new Resource(() => {
    const name = check;
    watchSession(session.id);
    return name && session.resultsRun ? () => fetchReview((data) => data.table(session.id, name)) : null;
  });
</script>

<NeedsResults>
  {#if check}
    <div class="pane">
      <Loaded resource={table}>
        {#snippet children(shown)}
          <DataTable table={shown}>
            <a href={route.href({ check: undefined })}>All checks</a>
            <label>
              <span class="unseen">Check</span>
              <select
                value={check}
                onchange={({ currentTarget }) => route.go({ check: currentTarget.value })}
              >
                {#each screening.value?.checks ?? [] as each (each.check)}<option
                    value="screening_{each.check}"
                  >
                    {each.title}
                  </option>{/each}
                {#each Object.entries( { ...OTHERS, ...(screening.value?.second && { reconciliation_second_run: 'Reconciliation: second run' }) } ) as [name, label] (name)}<option
                    value={name}
                  >
                    {label}
                  </option>{/each}
              </select>
            </label>
          </DataTable>
          <p class="toolbar muted">
            {shown.name.endsWith('second_run')
              ? screening.value?.second?.verdict
              : shown.name.startsWith('reconciliation')
                ? screening.value?.verdict
                : DISCLAIMER}
          </p>
        {/snippet}
      </Loaded>
    </div>
  {:else}
    <div class="sheet stack">
      <Loaded resource={screening}>
        {#snippet children({ status, checks, unassessed, verdict, second })}
          <section class="card stack">
            <h2>{status}</h2>
            <table class="plain">
              <thead>
                <tr>
                  <th>Check</th>
                  <th>Elements</th>
                  {#each VERDICTS as verdict (verdict)}<th>{columnLabel(verdict)}</th>{/each}
                </tr>
              </thead>
              <tbody>
                {#each checks as row (row.check)}
                  <tr>
                    <td><a href={route.href({ check: `screening_${row.check}` })}>{row.title}</a></td>
                    <td>{formatNumber(row.elements)}</td>
                    {#each VERDICTS as verdict (verdict)}
                      <td>
                        {#if row[verdict]}<span class="badge {toneOf(verdict)}">
                            {formatCell(row[verdict])}
                          </span>{:else}<span class="muted">–</span>{/if}
                      </td>
                    {/each}
                  </tr>
                {/each}
              </tbody>
            </table>
            <p>
              What counts as a pipe, an overland route, a trap low or a pond is inferred from geometry until
              you say otherwise. See <a href={route.href({ colour: 'link_class' }, 'map')}>link classes</a>
              and
              <a href={route.href({ colour: 'node_class' }, 'map')}>node classes</a> on the map, and select an element
              to change its class or give its entrance elevation or flow limit.
            </p>
          </section>
          <SecondRun {verdict} {second} />
          <Unassessed items={unassessed} />
          <CriteriaEditor />
        {/snippet}
      </Loaded>
    </div>
  {/if}
</NeedsResults>
