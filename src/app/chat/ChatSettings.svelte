<script lang="ts">
  import { PROVIDER_NAMES, PROVIDERS } from '../../agent/providers.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { agentSettings } from './settings.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();
  let provider = $state(agentSettings.provider);
  let account = $state({ ...agentSettings.account });

  function save(event: SubmitEvent): void {
    event.preventDefault();
    agentSettings.save(provider, { ...account, key: account.key.trim() });
    onclose();
  }
</script>

<Dialog title="Language model" {onclose}>
  <form class="stack" onsubmit={save}>
    <label class="field">
      Provider
      <select bind:value={provider} onchange={() => (account = { ...agentSettings.accountAt(provider) })}>
        {#each PROVIDER_NAMES as name (name)}<option value={name}>{PROVIDERS[name].label}</option>{/each}
      </select>
    </label>
    {#if provider === 'local'}
      <!-- A key belongs to the server that it was entered for. -->
      <label class="field">
        Address <input type="url" required bind:value={account.url} oninput={() => (account.key = '')} />
      </label>
    {/if}
    <label class="field">
      Model <input required maxlength="200" autocomplete="off" bind:value={account.model} />
    </label>
    <label class="field">
      API key <input
        type="password"
        autocomplete="off"
        placeholder={provider === 'local' ? 'If the server needs one' : ''}
        bind:value={account.key}
      />
    </label>
    <label><input type="checkbox" bind:checked={account.keepsKey} /> Keep the key in this browser</label>
    <p class="muted">
      Otherwise it is forgotten when the page closes. A kept key is not encrypted, and other pages of this
      site can read it.
    </p>
    <div><button class="primary">Save</button></div>
  </form>
</Dialog>
