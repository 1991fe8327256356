<script lang="ts">
  import Choice from '../ui/Choice.svelte';
  import { toneOf } from '../ui/StatusBadge.svelte';
  import { ORIGINAL } from './original.ts';
  import { getRas } from './state.svelte.ts';
  import { rasResource } from './state.svelte.ts';

  const ras = getRas();
  const qa = rasResource(() => {
    const { choice } = ras;
    return choice.versus === null ? null : (data) => data.otherQa(choice);
  });
</script>

{#if ras.results && (ras.otherPlans.length > 0 || ras.project.value?.copy_of)}
  <Choice
    label="Against"
    setting="versus"
    value={ras.versus ?? ''}
    options={[
      ['', 'No other plan'],
      ...(ras.project.value?.copy_of ? [[ORIGINAL, 'The original'] as const] : []),
      ...ras.otherPlans.map(({ plan, title }) => [plan, `${plan} ${title ?? ''}`] as const),
    ]}
  />
  {#if ras.otherProfiles.length > 1}
    <select
      aria-label="Its profile"
      value={ras.versusProfile}
      onchange={({ currentTarget }) => (ras.chosenVersusProfile = currentTarget.value)}
    >
      {#each ras.otherProfiles as name, at (at)}<option value={name}>{name}</option>{/each}
    </select>
  {/if}
  {#if qa.value && qa.value.status !== 'pass'}
    <span class="badge {toneOf(qa.value.status)}" title={qa.value.reasons.join(' ')}>
      QA of {ras.versus}: {qa.value.status}
    </span>
  {/if}
{/if}
