<script lang="ts">
  import { ORIGINAL } from '../ras/original.ts';
  import type { Snippet } from 'svelte';
  import { formatBytes } from '../../core/limits.ts';
  import { counted } from '../../core/text.ts';
  import { formatDuration } from '../../core/time.ts';
  import { BASE_MODEL } from '../../workspace/review-gate.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import DataTable from '../ui/DataTable.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import OverviewPage from '../ui/OverviewPage.svelte';
  import StatusBadge from '../ui/StatusBadge.svelte';
  import { use } from '../workbench.ts';
  import ChangeCards from './ChangeCards.svelte';
  import Comparison from './Comparison.svelte';
  import EditList from './EditList.svelte';
  import HydrologyCard from './HydrologyCard.svelte';
  import Review from './Review.svelte';
  import SizeForm from './SizeForm.svelte';
  import { launcher, scenarioResource } from './state.svelte.ts';

  const { id, map }: { id: string; map?: Snippet<[string | undefined]> } = $props();
  const session = getSession();
  const target = $derived({ session_id: session.id, scenario_id: id });
  const isBase = $derived(id === BASE_MODEL);
  const detail = scenarioResource(() => {
    watchSession();
    return (data) => data.detail(session.id, id);
  });
  // A run's progress reloads the detail, and these follow only what matters to them.
  const revision = $derived(
    detail.value && JSON.stringify([detail.value.version, detail.value.unreviewed_inputs]),
  );
  const changes = scenarioResource(() => (revision ? (data) => data.changes(session.id, id) : null));
  const table = scenarioResource(() => {
    watchSession();
    return isBase ? (data) => data.table(session.id) : null;
  });
  let asked = $state<'delete' | 'size'>();

  const run = (): Promise<void> =>
    launcher.attempt('Starting', (confirm) => use('run_scenario', { ...target, confirm, wait_seconds: 0 }));

  async function clone(): Promise<void> {
    const made = await actions.attempt('Copying', () => use('clone_scenario', target));
    if (made) route.go({ scenario: made.scenario_id });
  }

  async function remove(): Promise<void> {
    const doomed = target;
    route.go({ scenario: undefined });
    await actions.attempt('Deleting', () => use('delete_scenario', doomed));
  }
</script>

<Loaded resource={detail}>
  {#snippet children(scenario)}
    {const {
      name,
      description,
      plan,
      computed_status: status,
      estimate,
      results_session_id: results,
    } = $derived(scenario)}
    {const isComplete = $derived(status === 'complete' && scenario.latest_run_is_valid)}
    {const isLive = $derived(['building', 'queued', 'computing', 'processing'].includes(status))}
    <OverviewPage
      title={name}
      facts={[
        description,
        plan && `Plan ${plan}`,
        `${counted(estimate.elements, 'element')} by ${counted(estimate.steps, 'step')}`,
        `about ${formatDuration(Math.max(1, estimate.cpu_seconds))} and ${formatBytes(estimate.result_bytes)}, ${estimate.basis === 'no run yet' ? 'at a guess' : `from ${estimate.basis}`}`,
      ].filter(Boolean)}
    >
      <div class="row" role="group" aria-label="Scenario">
        {#if isLive}
          <progress aria-label="Running"></progress>
          <button onclick={() => actions.attempt('Cancelling', () => use('cancel_run', target))}>
            Cancel
          </button>
        {:else if !isBase && !(isComplete && (map || session.resultsRun))}
          <button class="primary" disabled={scenario.needs_review} onclick={run}>
            <Icon name="play" /> Run and compare
          </button>
        {/if}
        {#if !isBase && results && scenario.latest_run_is_valid && !isLive}
          <a class="button" href="#/{results}/overview">Open its results</a>
          {#if map && isComplete}<a class="button" href="#/{results}/compare?versus={ORIGINAL}">
              Compare with the base
            </a>{/if}
        {/if}
        {#if !map}<button disabled={scenario.needs_review} onclick={() => (asked = 'size')}>
            Size an element
          </button>{/if}
        {#if !isBase}
          <button onclick={clone}>Clone</button>
          <IconButton icon="trash" label="Delete {name}" onclick={() => (asked = 'delete')} />
        {/if}
        <span role="status">
          {#if scenario.latest_run_is_valid}<StatusBadge {status} />{/if}
          {scenario.status_detail}
        </span>
      </div>
      {#if changes.value?.unreviewed.length}<Review {id} inputs={changes.value.unreviewed} />{/if}
      {#if table.value && table.value.rows.length > 1}
        <section
          class="card pane framed"
          style:height="{Math.min(420, 125 + 30 * table.value.rows.length)}px"
        >
          <DataTable table={table.value}><h2>{table.value.title}</h2></DataTable>
        </section>
      {:else if isBase && !scenario.needs_review}
        <p class="callout">
          A scenario is this model with a list of edits, such as a larger pipe or another storm. The model
          itself never changes.
        </p>
      {/if}
      {#snippet cards()}
        {#if isComplete && !isBase && !map && session.resultsRun}<Comparison
            {id}
            run={scenario.latest_run_id}
          />{/if}
        {#if !isBase}<EditList {target} applied={scenario.applied} />{/if}
        <HydrologyCard {scenario} />
        {#if changes.value}<ChangeCards changes={changes.value} {map} />{/if}
      {/snippet}
    </OverviewPage>
    {#if asked === 'size'}<SizeForm {target} onclose={() => (asked = undefined)} />{/if}
    {#if asked === 'delete'}
      <Dialog title="Delete {name}?" onclose={() => (asked = undefined)}>
        <p>Its edits and its results go for good. The base model is not touched.</p>
        <div><button class="primary" onclick={remove}>Delete</button></div>
      </Dialog>
    {/if}
  {/snippet}
</Loaded>
