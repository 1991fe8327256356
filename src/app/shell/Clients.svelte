<script lang="ts">
  import { clients } from '../state/clients.svelte.ts';
  import GrantTerms from './GrantTerms.svelte';

  const { show }: { show: 'requests' | 'all' } = $props();
</script>

{#each clients.all.filter(({ state }) => show === 'all' || state === 'asked') as { grant, state, terms } (grant)}
  <div class="card stack" role="group" aria-label="Agent {grant.name}">
    <p><strong>{grant.name}</strong> <span class="muted">({grant.route})</span></p>
    {#if state === 'asked'}<p>It asks to work here. What it reads may leave this machine.</p>{/if}
    <GrantTerms {terms} onchange={(changed) => grant.setTerms(changed)} />
    <div class="row">
      {#if state === 'asked'}
        <button class="primary" onclick={() => grant.allow()}>Allow</button>
        <button onclick={() => grant.revoke()}>Refuse</button>
      {:else}
        <span class="badge good">Allowed until this page closes</span>
        <button class="push" onclick={() => grant.revoke()}>Disconnect</button>
      {/if}
    </div>
  </div>
{/each}
