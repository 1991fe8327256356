<script lang="ts">
  import type { UnreviewedInput } from '../../core/failure.ts';
  import { listed } from '../../core/text.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import StatusBadge from '../ui/StatusBadge.svelte';
  import { fetchScenarios } from '../workbench.ts';

  const { id, inputs }: { id: string; inputs: UnreviewedInput[] } = $props();
  const session = getSession();
  const claims = $derived([...new Set(inputs.flatMap(({ authored_method }) => authored_method ?? []))]);

  function approve(): void {
    const versions = [...new Set(inputs.map(({ version }) => version))];
    void actions.attempt('Approving', () => fetchScenarios((data) => data.approve(session.id, id, versions)));
  }
</script>

<section class="callout caution stack" aria-label="Review">
  <h2>Written by {listed([...new Set(inputs.map(({ grant }) => grant))])}, and not yet reviewed</h2>
  <ul>
    {#each inputs as { title, reopened }, at (at)}
      <li>
        {title}
        {#if reopened}<StatusBadge status="reopened" />{/if}
      </li>
    {/each}
  </ul>
  {#each claims as claim (claim)}<p><span class="muted">The agent says:</span> “{claim}”</p>{/each}
  <div class="row">
    <button class="primary" onclick={approve}>Approve</button>
    <span>Check the changes below first. Any further change by an agent opens the review again.</span>
  </div>
</section>
