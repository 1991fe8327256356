<script lang="ts">
  import Scenarios from '../scenarios/Scenarios.svelte';
  import PlanMap from './PlanMap.svelte';
  import { getRas } from './state.svelte.ts';

  const ras = getRas();
</script>

<Scenarios plan={ras.plan ?? undefined}>
  {#snippet map(boundary)}
    <PlanMap choice={ras.alone} variable="ground" {boundary} zoomsByWheel={false} onpick={() => undefined} />
  {/snippet}
</Scenarios>
