<script lang="ts">
  import { getRas } from './state.svelte.ts';
  import TimeSlider from '../ui/TimeSlider.svelte';

  const ras = getRas();
  const steps = $derived(ras.results?.steps ?? []);
</script>

{#if ras.results?.kind === 'steady'}
  <div class="row">
    <label>
      Profile
      <select
        value={steps.indexOf(ras.at ?? '')}
        onchange={({ currentTarget }) => (ras.step = currentTarget.selectedIndex)}
      >
        {#each steps as name, step (step)}<option value={step}>{name}</option>{/each}
      </select>
    </label>
  </div>
{:else}
  <TimeSlider periods={steps.length} bind:period={ras.step} stamp={ras.at} />
{/if}

<style>
  div {
    padding: 8px 14px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
</style>
