<script lang="ts">
  import type { Snippet } from 'svelte';
  import { BASE_MODEL } from '../../workspace/review-gate.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { watchSession } from '../state/revisions.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import StatusBadge from '../ui/StatusBadge.svelte';
  import { filledIn } from '../ui/forms.ts';
  import { use } from '../workbench.ts';
  import ScenarioPage from './ScenarioPage.svelte';
  import SweepForm from './SweepForm.svelte';
  import SweepPage from './SweepPage.svelte';
  import { launcher, scenarioResource } from './state.svelte.ts';

  /** A HEC-RAS project brings its own map and the plan on show. */
  const { map, plan }: { map?: Snippet<[string | undefined]>; plan?: string } = $props();
  const session = getSession();
  const listing = scenarioResource(() => {
    watchSession();
    return (data) => data.list(session.id);
  });
  const shown = $derived(route.setting('scenario') ?? BASE_MODEL);
  let asked = $state<'scenario' | 'sweep'>();

  async function create(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const { name = '', description } = filledIn(event.currentTarget);
    asked = undefined;
    const made = await actions.attempt('Creating', () =>
      use('create_scenario', { session_id: session.id, name, description, plan }),
    );
    if (made) route.go({ scenario: made.scenario_id });
  }
</script>

<div class="split">
  <Loaded resource={listing}>
    {#snippet children({ scenarios, sweeps })}
      <nav class="stack" aria-label="Scenarios">
        <button class="primary" onclick={() => (asked = 'scenario')}>
          <Icon name="plus" /> New scenario
        </button>
        <ul>
          {#each scenarios as { scenario_id: id, name, computed_status, latest_run_id, latest_run_is_valid, needs_review } (id)}
            <li>
              <a href={route.href({ scenario: id })} aria-current={id === shown ? 'page' : undefined}>
                <span>{name}</span>
                <StatusBadge
                  status={needs_review
                    ? 'to_review'
                    : latest_run_id && !latest_run_is_valid && computed_status !== 'built'
                      ? 'out_of_date'
                      : computed_status}
                />
              </a>
            </li>
          {/each}
          {#each sweeps as { id, storms, alternatives }, at (id)}
            <li>
              <a href={route.href({ scenario: id })} aria-current={id === shown ? 'page' : undefined}>
                <span>Sweep {at + 1}</span> <span class="muted">{storms.length} × {alternatives.length}</span>
              </a>
            </li>
          {/each}
        </ul>
        {#if !map && scenarios.length > 1}<button onclick={() => (asked = 'sweep')}>New sweep</button>{/if}
      </nav>
      {#key shown}
        {#if shown.startsWith('swp_')}<SweepPage id={shown} />{:else}<ScenarioPage id={shown} {map} />{/if}
      {/key}
      {#if asked === 'sweep'}<SweepForm {scenarios} onclose={() => (asked = undefined)} />{/if}
    {/snippet}
  </Loaded>
</div>

{#if asked === 'scenario'}
  <Dialog title="New scenario" onclose={() => (asked = undefined)}>
    <form class="stack" onsubmit={create}>
      <!-- svelte-ignore a11y_autofocus (it is the dialog's first field) -->
      <label class="field">
        Name <input name="name" required maxlength="100" autocomplete="off" autofocus />
      </label>
      <label class="field">
        Description <textarea name="description" rows="2" maxlength="2000"></textarea>
      </label>
      <div><button class="primary">Create</button></div>
    </form>
  </Dialog>
{/if}
{#if launcher.question}
  {const { message, confirm } = $derived(launcher.question)}
  <Dialog title="Start a large run?" onclose={() => (launcher.question = null)}>
    <p>{message}</p>
    <div><button class="primary" onclick={confirm}>Start</button></div>
  </Dialog>
{/if}

<style>
  .split {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .split > :global(:not(nav, dialog)) {
    flex: 1;
    min-width: 0;
  }
  nav {
    flex: 0 0 250px;
    padding: 12px;
    overflow: auto;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }
  a {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 7px 8px;
    border-radius: 6px;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--raised);
  }
  a[aria-current] {
    background: var(--accent-wash);
    font-weight: 600;
  }
  @media (max-width: 900px) {
    .split {
      flex-direction: column;
    }
    .split > :global(:not(nav)) {
      min-height: 0;
    }
    nav {
      flex: 0 1 auto;
      max-height: 30%;
      border-bottom: 1px solid var(--line);
    }
  }
</style>
