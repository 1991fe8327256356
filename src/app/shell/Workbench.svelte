<script lang="ts">
  import '../../core/no-eval.ts';
  import { route } from '../state/route.svelte.ts';
  import { OpenSession, setSession } from '../state/session.svelte.ts';
  import Findings from '../views/Findings.svelte';
  import Inspector from '../views/Inspector.svelte';
  import MapView from '../views/MapView.svelte';
  import Overview from '../views/Overview.svelte';
  import Profile from '../views/Profile.svelte';
  import Query from '../views/Query.svelte';
  import Scenarios from '../scenarios/Scenarios.svelte';
  import Report from '../views/Report.svelte';
  import ScreeningView from '../views/ScreeningView.svelte';
  import Tables from '../views/Tables.svelte';
  import Frame from './Frame.svelte';
  import Header from './Header.svelte';
  import RunControl from './RunControl.svelte';

  const SWMM_VIEWS = {
    overview: Overview,
    map: MapView,
    profile: Profile,
    tables: Tables,
    findings: Findings,
    screening: ScreeningView,
    scenarios: Scenarios,
    report: Report,
    query: Query,
  };

  const { id }: { id: string } = $props();
  // svelte-ignore state_referenced_locally (another session gets another workbench)
  const session = setSession(new OpenSession(id));
  const kind = $derived(session.summary.value?.kind);
</script>

{#if kind === 'ras' || kind === 'hms'}
  {#await kind === 'ras' ? import('../ras/RasWorkbench.svelte') : import('../hms/HmsWorkbench.svelte')}<Header
    />{:then loaded}<loaded.default />{/await}
{:else if kind === 'swmm' || session.summary.error}
  <Frame views={SWMM_VIEWS}>
    {#snippet controls()}<RunControl />{/snippet}
    {#snippet aside()}{#if route.selected && session.summary.value}<Inspector
          element={route.selected}
        />{/if}{/snippet}
  </Frame>
{:else}
  <Header />
{/if}
