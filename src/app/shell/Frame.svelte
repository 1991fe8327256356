<script lang="ts" module>
  /** It stays open from one session to the next. */
  const panels = $state({ showsChat: false });
</script>

<script lang="ts">
  import type { Component, Snippet } from 'svelte';
  import { certain } from '../../core/errors.ts';
  import { columnLabel } from '../../core/table.ts';
  import { counted } from '../../core/text.ts';
  import { BASE_MODEL } from '../../workspace/review-gate.ts';
  import type { Resource } from '../state/resource.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Icon, { type IconName } from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Activity from '../views/Activity.svelte';
  import Files from '../views/Files.svelte';
  import DropZone from './DropZone.svelte';
  import Header from './Header.svelte';

  interface Props {
    /** Each by the name of its icon. Every kind of model also has the files and the activity. */
    views: Partial<Record<IconName, Component>>;
    /** What must have loaded before a view is shown. */
    needs?: Resource<unknown>[];
    controls?: Snippet;
    /** Above every view. */
    notice?: Snippet;
    aside?: Snippet;
  }

  const { views, needs = [], controls, notice, aside }: Props = $props();
  const session = getSession();
  const owner = $derived(session.summary.value?.scenario_of);
  const unreviewed = $derived(session.summary.value?.unreviewed_inputs ?? []);
  const scenarioHref = $derived(
    `#/${owner?.session_id ?? session.id}/scenarios?scenario=${owner?.scenario_id ?? BASE_MODEL}`,
  );
  const name = $derived(session.summary.value?.filename ?? 'Session');
  const all = $derived(
    Object.entries({ ...views, files: Files, activity: Activity }) as [IconName, Component][],
  );
  const [current, Current] = $derived(all.find(([view]) => view === route.view) ?? certain(all[0]));
</script>

<svelte:head><title>{name} · {columnLabel(current)} · Thalweg</title></svelte:head>

<Header>
  <h1>{name}</h1>
  {#if owner}<a class="badge" href={scenarioHref}>Scenario</a>{/if}
  {@render controls?.()}
  <button
    class={['quiet', { push: session.summary.value?.kind !== 'swmm' }]}
    aria-pressed={panels.showsChat}
    onclick={() => (panels.showsChat = !panels.showsChat)}
  >
    <Icon name="messages" /> Ask
  </button>
</Header>
<div class="workbench">
  <nav aria-label="Views">
    {#each all as [view] (view)}
      <a
        href={owner && view === 'scenarios' ? scenarioHref : route.href({}, view)}
        aria-current={view === current ? 'page' : undefined}
      >
        <Icon name={view} size={20} />
        {columnLabel(view)}
      </a>
    {/each}
  </nav>
  <div class="beside">
    <main>
      {#if unreviewed.length > 0 && current !== 'scenarios'}
        <p class="callout caution">
          An agent wrote {counted(unreviewed.length, 'input')} of this model that no person has reviewed.
          <a href={scenarioHref}>Review</a>
        </p>
      {/if}
      {@render notice?.()}<Loaded
        resource={(current in views ? needs.find(({ value }) => value === undefined) : undefined) ??
          session.summary}
      >
        <Current />
      </Loaded>
    </main>
    {@render aside?.()}
    {#if panels.showsChat}
      {#await import('../chat/ChatPanel.svelte') then loaded}<loaded.default
          onclose={() => (panels.showsChat = false)}
        />{/await}
    {/if}
  </div>
</div>
<DropZone lacking={session.summary.value?.missing_files.length ? session.id : undefined} />

<style>
  h1 {
    flex: 1 1 80px;
    min-width: 0;
    overflow: hidden;
    font-size: 14px;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .workbench,
  main {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }

  main {
    flex-direction: column;
  }

  nav {
    display: grid;
    align-content: start;
    gap: 2px;
    padding: 8px 6px;
    overflow: auto;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }

  nav a {
    display: grid;
    justify-items: center;
    gap: 2px;
    width: 68px;
    padding: 9px 0 7px;
    border-radius: var(--radius);
    font-size: 12px;
    color: var(--muted);
    text-decoration: none;
  }

  nav a:hover {
    background: var(--raised);
  }

  nav a[aria-current] {
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 600;
  }
</style>
