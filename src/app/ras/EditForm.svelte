<script lang="ts">
  import { columnLabel } from '../../core/table.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { filledIn } from '../ui/forms.ts';

  interface Props {
    title: string;
    /** Each with its hint or present value, or with its choices. One that is left empty is not changed. */
    fields: Record<string, string | null | string[]>;
    onsave: (given: Partial<Record<string, string>>) => Promise<void>;
  }

  const { title, fields, onsave }: Props = $props();

  async function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    await onsave(filledIn(form));
    if (!actions.failure) form.reset();
  }
</script>

<form class="card stack" aria-label={title} onsubmit={submit}>
  <h2>{title}</h2>
  <div class="fields">
    {#each Object.entries(fields) as [name, hint] (name)}
      <label class="field">
        {columnLabel(name)}
        {#if Array.isArray(hint)}
          <select {name}>
            {#each hint as choice, at (at)}<option value={choice}>{choice}</option>{/each}
          </select>
        {:else}
          <input {name} placeholder={hint} autocomplete="off" />
        {/if}
      </label>
    {/each}
  </div>
  <div><button>Apply</button></div>
</form>
