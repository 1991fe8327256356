<script lang="ts">
  import { columnLabel } from '../../core/table.ts';
  import { unitLabel } from '../../core/units.ts';
  import { WATCHED, WATCHED_NAMES } from '../../scenarios/swmm/quantities.ts';
  import { actions, UNTIL_DONE_SECONDS } from '../state/actions.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { filledIn } from '../ui/forms.ts';
  import { use } from '../workbench.ts';
  import { launcher } from './state.svelte.ts';

  const { target, onclose }: { target: { session_id: string; scenario_id: string }; onclose: () => void } =
    $props();
  const session = getSession();
  const QUANTITIES = WATCHED_NAMES.map((name) => {
    const [{ quantity }, units] = [WATCHED[name], session.summary.value?.flow_units];
    return {
      name,
      label: `${columnLabel(name)}${quantity && units ? ` (${unitLabel(quantity, units)})` : ''}`,
    };
  });
  let criteria = $state(1);
  let note = $state<string>();
  let search = $state<string>();

  function start(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const given = filledIn(event.currentTarget);
    const number = (key: string): number | undefined =>
      given[key] === undefined ? undefined : Number(given[key]);
    const request = {
      ...target,
      element: given.element ?? '',
      goal: given.goal === 'largest' ? ('largest' as const) : ('smallest' as const),
      min: number('min'),
      max: number('max'),
      criteria: Array.from({ length: criteria }, (_, at) => ({
        element: given[`at ${at}`],
        quantity: given[`quantity ${at}`],
        at_most: number(`most ${at}`),
      })),
    };
    note = undefined;
    void launcher.attempt('Sizing', async (confirm) => {
      search = (await use('size_element', { ...request, confirm, wait_seconds: 0 })).sizing_id;
      const found = await use('size_element', {
        ...request,
        confirm,
        wait_seconds: UNTIL_DONE_SECONDS,
      }).finally(() => (search = undefined));
      note = found.note;
      if (found.scenario_id) route.go({ scenario: found.scenario_id });
    });
  }
</script>

<Dialog title="Size an orifice, pipe or pond" {onclose}>
  <form class="stack" onsubmit={start}>
    <div class="fields">
      <label class="field">
        Element <input name="element" required autocomplete="off" defaultValue={route.selected?.id ?? ''} />
      </label>
      <label class="field">
        Find the <select name="goal"><option>smallest</option><option>largest</option></select>
      </label>
      <label class="field">
        From <input name="min" type="number" step="any" placeholder="Diameter, or area factor" />
      </label>
      <label class="field">To <input name="max" type="number" step="any" /></label>
    </div>
    {#each { length: criteria }, at (at)}
      <fieldset class="fields">
        <legend>Criterion {at + 1}</legend>
        <label class="field whole">
          Peak of
          <select name="quantity {at}">
            {#each QUANTITIES as { name, label } (name)}<option value={name}>{label}</option>{/each}
          </select>
        </label>
        <label class="field">At node or link <input name="at {at}" required autocomplete="off" /></label>
        <label class="field">At most <input name="most {at}" type="number" step="any" required /></label>
      </fieldset>
    {/each}
    {#if note}<p class="callout caution" role="status">{note}</p>{/if}
    {#if actions.failure}<p class="callout bad">{actions.failure.message}</p>{/if}
    <div class="row">
      {#if search}
        <progress aria-label="Sizing"></progress>
        <button type="button" onclick={() => use('cancel_run', { ...target, scenario_id: search })}>
          Cancel
        </button>
      {:else}
        <button class="primary">Find the size</button>
        <button type="button" onclick={() => criteria++}>Add a criterion</button>
      {/if}
    </div>
  </form>
</Dialog>
