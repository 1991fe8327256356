<script lang="ts">
  import type { Terms } from '../../tools/grant.ts';
  import { type Level, LEVELS } from '../../workspace/access.ts';
  import { companion } from '../state/companion.svelte.ts';
  import { Resource } from '../state/resource.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { formatMoment } from '../ui/format.ts';
  import { use } from '../workbench.ts';

  const POWERS: Record<Level, string> = {
    read: 'Read only',
    draft: 'Read, open, edit and export',
    launch: 'Read, open, edit, export, run and delete',
  };

  const { terms, onchange }: { terms: Terms; onchange: (terms: Terms) => void } = $props();
  const listing = new Resource(() => {
    watchSession();
    return () => use('list_sessions', {});
  });
  const chosen = $derived(terms.sessions);

  function choose(id: string, isChosen: boolean): void {
    const others = chosen?.filter((each) => each !== id) ?? [];
    onchange({ ...terms, sessions: isChosen ? [...others, id] : others });
  }
</script>

<label>
  It may
  <select
    value={terms.level}
    onchange={({ currentTarget }) => onchange({ ...terms, level: currentTarget.value as Level })}
  >
    {#each LEVELS as level (level)}<option value={level}>{POWERS[level]}</option>{/each}
  </select>
</label>
<fieldset class="stack">
  <legend>
    In the sessions that it opens{companion.folders && terms.level !== 'read'
      ? ", the companion's folders"
      : ''}, and in
  </legend>
  <label>
    <input
      type="checkbox"
      checked={chosen === null}
      onchange={({ currentTarget }) => onchange({ ...terms, sessions: currentTarget.checked ? null : [] })}
    />
    Every session stored here
  </label>
  {#each chosen ? (listing.value?.sessions ?? []) : [] as { session_id: id, model, created_at } (id)}
    <label>
      <input
        type="checkbox"
        checked={chosen?.includes(id)}
        onchange={({ currentTarget }) => choose(id, currentTarget.checked)}
      />
      {model} <span class="muted">{formatMoment(created_at)}</span>
    </label>
  {/each}
</fieldset>
{#if terms.level === 'launch'}
  <label>
    <input
      type="checkbox"
      checked={terms.runsFirst}
      onchange={({ currentTarget }) => onchange({ ...terms, runsFirst: currentTarget.checked })}
    />
    Run its edits first; I will review them afterwards
  </label>
{/if}

<style>
  fieldset {
    max-height: 170px;
    gap: 4px;
    overflow: auto;
  }
</style>
