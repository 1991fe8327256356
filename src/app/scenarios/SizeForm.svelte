<script lang="ts">
  import { columnLabel } from '../../core/table.ts';
  import { unitLabel } from '../../core/units.ts';
  import { WATCHED, WATCHED_NAMES } from '../../scenarios/swmm/quantities.ts';
  import { fold } from '../../swmm/inp/keywords.ts';
  import { actions, UNTIL_DONE_SECONDS } from '../state/actions.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { filledIn } from '../ui/forms.ts';
  import NamePicker from '../ui/NamePicker.svelte';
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
  const network = $derived(session.network.value);
  const ofTypes = ({ ids, types }: { ids: string[]; types: string[] }, ...wanted: string[]): string[] =>
    ids.filter((_, at) => wanted.includes(types[at] ?? ''));
  const orifices = $derived(network ? ofTypes(network.link, 'orifice') : []);
  const sizable = $derived(
    network ? [...orifices, ...ofTypes(network.node, 'storage'), ...ofTypes(network.link, 'conduit')] : [],
  );
  let element = $state(route.selected?.id ?? '');
  // An orifice is mostly sized to a release rate, which any smaller one meets too.
  let goal = $derived(orifices.some((name) => fold(name) === fold(element)) ? 'largest' : 'smallest');
  const criteria = $state<(typeof WATCHED_NAMES)[number][]>(['link_flow']);
  let fault = $state<string>();
  let note = $state<string>();
  let search = $state<string>();

  async function start(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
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
      criteria: criteria.map((quantity, at) => ({
        element: given[`at ${at}`],
        quantity,
        at_most: number(`most ${at}`),
      })),
    };
    note = fault = undefined;
    await launcher.attempt('Sizing', async (confirm) => {
      search = (await use('size_element', { ...request, confirm, wait_seconds: 0 })).sizing_id;
      const found = await use('size_element', {
        ...request,
        confirm,
        wait_seconds: UNTIL_DONE_SECONDS,
      }).finally(() => (search = undefined));
      note = found.note;
      if (found.scenario_id) route.go({ scenario: found.scenario_id });
    });
    // The page's own notice would lie behind this dialog.
    [fault, actions.failure] = [actions.failure?.message, null];
  }
</script>

<Dialog title="Size an orifice, pipe or pond" {onclose}>
  <form class="stack" onsubmit={start}>
    <div class="fields">
      <NamePicker
        label="Element"
        field="element"
        names={sizable}
        value={element}
        onpick={(name) => (element = name)}
      />
      <label class="field">
        Find the <select name="goal" bind:value={goal}>
          <option>smallest</option><option>largest</option>
        </select>
      </label>
      <label class="field">
        From <input name="min" type="number" step="any" placeholder="Diameter, or area factor" />
      </label>
      <label class="field">To <input name="max" type="number" step="any" /></label>
    </div>
    {#each criteria as quantity, at (at)}
      {const { kind } = $derived(WATCHED[quantity])}
      <fieldset class="fields">
        <legend>Criterion {at + 1}</legend>
        <label class="field whole">
          Peak of
          <select bind:value={criteria[at]}>
            {#each QUANTITIES as { name, label } (name)}<option value={name}>{label}</option>{/each}
          </select>
        </label>
        <NamePicker label="At {kind}" field="at {at}" names={network?.[kind].ids ?? []} />
        <label class="field">At most <input name="most {at}" type="number" step="any" required /></label>
      </fieldset>
    {/each}
    {#if note}<p class="callout caution" role="status">{note}</p>{/if}
    {#if fault}<p class="callout bad" role="alert">{fault}</p>{/if}
    <div class="row">
      {#if search}
        <progress aria-label="Sizing"></progress>
        <button type="button" onclick={() => use('cancel_run', { ...target, scenario_id: search })}>
          Cancel
        </button>
      {:else}
        <button class="primary">Find the size</button>
        <button type="button" onclick={() => criteria.push('node_depth')}>Add a criterion</button>
      {/if}
    </div>
  </form>
</Dialog>
