<script lang="ts">
  import { toneOf } from '../ui/StatusBadge.svelte';
  import { getRas } from './state.svelte.ts';
  import { certain } from '../../core/errors.ts';
  import { formatNumber, formatQuantity } from '../../core/numbers.ts';
  import { readableStamp } from '../../core/time.ts';
  import { rasUnit } from '../../ras/units.ts';
  import { route } from '../state/route.svelte.ts';
  import FailureNote from '../ui/FailureNote.svelte';
  import KeyFigures from '../ui/KeyFigures.svelte';
  import OverviewPage from '../ui/OverviewPage.svelte';
  import PlanMap from './PlanMap.svelte';
  import ProblemList from '../ui/ProblemList.svelte';
  import ProjectTree from './ProjectTree.svelte';
  import { placing, rasResource } from './state.svelte.ts';

  const HEADINGS = {
    pass: 'passes run QA',
    review: 'needs review before it is relied on',
    fail: 'fails run QA: draw no conclusion from it',
  };

  const ras = getRas();
  const project = $derived(certain(ras.project.value));
  const row = $derived(project.plans.find(({ plan }) => plan === ras.plan));
  const checks = rasResource(() => {
    const { alone } = ras;
    return (data) => data.checks(alone);
  });
  const facts = $derived(
    [
      project.units_system && `${project.units_system} units`,
      ras.results?.version,
      row?.start && row.end && `${readableStamp(row.start)} to ${readableStamp(row.end)}`,
      row?.computation_interval && `computed every ${row.computation_interval}`,
      row?.output_interval && `output every ${row.output_interval}`,
    ].filter(Boolean),
  );
</script>

<OverviewPage title={project.title ?? row?.title ?? ras.session.summary.value?.filename} {facts}>
  {#if project.description}<p class="description">{project.description}</p>{/if}
  {#if ras.results}
    {const { qa, kind, steps } = $derived(ras.results)}
    <section class="callout {toneOf(qa.status)}">
      <h2>Plan {ras.plan} {HEADINGS[qa.status]}</h2>
      {#each qa.reasons as reason, index (index)}<p>{reason}</p>{:else}<p>{qa.solution}</p>{/each}
      {#each qa.errors as error, index (index)}<p><code>{error}</code></p>{/each}
    </section>
    <KeyFigures
      figures={{
        ...(kind !== 'steady' && {
          'Volume error': qa.volume_error_pct === null ? '–' : formatQuantity(qa.volume_error_pct, '%'),
          'Largest water-surface error':
            qa.max_water_surface_error === null
              ? '–'
              : formatQuantity(qa.max_water_surface_error, rasUnit('depth', project.units_system)),
        }),
        'Errors, warnings': `${qa.error_count}, ${qa.warning_count}`,
        [kind === 'steady' ? 'Profiles' : 'Output steps']: formatNumber(steps.length),
        'Against its inputs': qa.stale === null ? 'Unknown' : qa.stale ? 'Stale' : 'Current',
      }}
    />
  {:else if ras.facts.value?.failure}
    <div class="callout caution stack"><FailureNote failure={ras.facts.value.failure} /></div>
  {/if}
  {#snippet cards()}
    <section class="card drawn map" aria-label="Plan view">
      <PlanMap
        choice={ras.alone}
        zoomsByWheel={false}
        onpick={(place) => place && route.go(placing(place), 'map')}
      />
    </section>
    <ProjectTree />
    {#if checks.value}<ProblemList
        title="Check of plan {ras.plan}"
        problems={checks.value}
        none="Nothing was found that would stop it or change what it computes."
      />{/if}
    {#if project.problems.length > 0}<ProblemList
        title="What could not be read as it stands"
        problems={project.problems}
      />{/if}
  {/snippet}
</OverviewPage>

<style>
  .description {
    max-height: 7.5em;
    overflow: auto;
    white-space: pre-line;
  }
</style>
