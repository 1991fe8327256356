<script lang="ts">
  import Frame from '../shell/Frame.svelte';
  import { actions } from '../state/actions.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Choice from '../ui/Choice.svelte';
  import FileButton from '../ui/FileButton.svelte';
  import { toneOf } from '../ui/StatusBadge.svelte';
  import CompareView from './CompareView.svelte';
  import CrossSectionView from './CrossSectionView.svelte';
  import EditView from './EditView.svelte';
  import HdfView from './HdfView.svelte';
  import MessagesView from './MessagesView.svelte';
  import PlanMapView from './PlanMapView.svelte';
  import ProjectView from './ProjectView.svelte';
  import RasTablesView from './RasTablesView.svelte';
  import ReachProfileView from './ReachProfileView.svelte';
  import RasScenarios from './RasScenarios.svelte';
  import SeriesView from './SeriesView.svelte';
  import { setRas } from './state.svelte.ts';
  import { OpenRas } from './state.svelte.ts';

  const VIEWS = {
    overview: ProjectView,
    map: PlanMapView,
    profile: ReachProfileView,
    section: CrossSectionView,
    series: SeriesView,
    compare: CompareView,
    tables: RasTablesView,
    messages: MessagesView,
    hdf: HdfView,
    scenarios: RasScenarios,
    edit: EditView,
  };

  const session = getSession();
  const ras = setRas(new OpenRas(session));
  const plans = $derived(ras.project.value?.plans ?? []);
  const missing = $derived(session.summary.value?.missing_files ?? []);
  const qa = $derived(ras.results?.qa);
  const isOverview = $derived(route.view === 'overview');
</script>

<Frame views={VIEWS} needs={[ras.project, ras.facts]}>
  {#snippet controls()}
    {#if ras.project.value?.copy_of && !session.summary.value?.scenario_of}<span class="badge">
        Working copy
      </span>{/if}
    {#if plans.length > 0}
      <Choice
        label="Plan"
        setting="plan"
        value={ras.plan}
        options={plans.map(({ plan, title, has_results }) => [
          plan,
          `${plan} ${title ?? ''}${has_results ? '' : ' (no results)'}`,
        ])}
      />
    {/if}
    {#if qa}<a class="badge {toneOf(qa.status)}" href={route.href({}, 'overview')}>QA: {qa.status}</a>{/if}
  {/snippet}
  {#snippet notice()}
    {#if missing.length > 0}
      <div class="callout caution row">
        <span>
          {missing.map(({ reference }) => reference).join(', ')}: too large to keep in the browser. Choose the
          same file again, or drop it here.
        </span>
        <FileButton onfiles={(files) => actions.addFiles(session.id, files)}>Choose the results</FileButton>
      </div>
    {/if}
    {#if qa?.status === 'fail' && !isOverview}<p class="callout bad">
        Draw no conclusion from plan {ras.plan}. {qa.reasons[0]}
      </p>{/if}
  {/snippet}
</Frame>

<style>
  .callout {
    border-radius: 0;
  }

  a {
    text-decoration: none;
  }
</style>
