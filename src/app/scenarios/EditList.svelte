<script lang="ts">
  import { certain } from '../../core/errors.ts';
  import { readNumber } from '../../core/numbers.ts';
  import { columnLabel } from '../../core/table.ts';
  import { counted, decodeText } from '../../core/text.ts';
  import { actions } from '../state/actions.svelte.ts';
  import { route } from '../state/route.svelte.ts';
  import FileButton from '../ui/FileButton.svelte';
  import IconButton from '../ui/IconButton.svelte';
  import { filledIn } from '../ui/forms.ts';
  import { use } from '../workbench.ts';
  import type { DroppedFile } from '../worker/page-roots.ts';
  import { scenarioResource } from './state.svelte.ts';

  interface Props {
    target: { session_id: string; scenario_id: string };
    applied: { kind: string; changes: string[]; count: number }[];
  }

  const { target, applied }: Props = $props();
  const forms = scenarioResource(() => (data) => data.forms(target.session_id));
  let type = $state('');
  let csv = $state('');
  const form = $derived(forms.value?.find((each) => each.type === type));

  const numberOf = (text: string): number | string => readNumber(text) ?? text;
  const READERS = {
    number: numberOf,
    numbers: (text: string) =>
      text
        .split(/[\s;]+|,\s/)
        .filter(Boolean)
        .map(numberOf),
    names: (text: string) =>
      text
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean),
    text: String,
    csv: String,
  };

  async function add(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const given = filledIn(event.currentTarget);
    const values = certain(form).fields.flatMap(({ key, kind }) =>
      given[key] === undefined ? [] : [[key, READERS[kind](given[key])] as const],
    );
    const add_edits = [{ ...Object.fromEntries(values), type }];
    if (await actions.attempt('Editing', () => use('update_scenario', { ...target, add_edits })))
      [type, csv] = ['', ''];
  }

  async function load([dropped]: DroppedFile[]): Promise<void> {
    if (dropped) csv = decodeText(new Uint8Array(await dropped.file.arrayBuffer()));
  }

  const remove = (place: number): Promise<unknown> =>
    actions.attempt('Editing', () => use('update_scenario', { ...target, remove_edits: [place] }));
</script>

<section class="card stack" aria-label="Edits">
  <h2>Edits</h2>
  <ul class="stack">
    {#each applied as { kind, changes, count }, at (at)}
      <li>
        <div>
          <strong>{columnLabel(kind)}</strong>
          {#if count > 3}
            <details>
              <summary>{counted(count, 'change')}</summary>
              {#each changes as change, line (line)}<p>{change}</p>{/each}
              {#if count > changes.length}<p class="muted">The rest are in the changed lines below.</p>{/if}
            </details>
          {:else}
            {#each changes as change, line (line)}<p>{change}</p>{:else}<p class="muted">
                It changes nothing.
              </p>{/each}
          {/if}
        </div>
        <IconButton icon="close" label="Remove edit {at + 1}" onclick={() => remove(at + 1)} />
      </li>
    {:else}
      <li class="muted">None yet, so it is the same as the base.</li>
    {/each}
  </ul>
  <form class="stack" onsubmit={add}>
    <label>
      Add an edit
      <select bind:value={type}>
        <option value="">Choose…</option>
        {#each forms.value ?? [] as each (each.type)}<option value={each.type}>
            {columnLabel(each.type)}
          </option>{/each}
      </select>
    </label>
    {#if form}
      {#key type}
        <div class="fields">
          {#each form.fields as { key, kind, choices, isOptional, hint, unit } (key)}
            <label class={['field', { whole: kind === 'csv' || kind === 'names' }]}>
              {key === 'csv' ? 'Series' : key.length === 1 ? key : columnLabel(key)}{unit && ` (${unit})`}
              {#if choices}
                <select name={key} required={!isOptional}>
                  <option value=""></option>
                  {#each choices as choice (choice)}<option>{choice}</option>{/each}
                </select>
              {:else if kind === 'csv'}
                <textarea name={key} rows="6" required placeholder={hint} bind:value={csv}></textarea>
              {:else}
                <input
                  name={key}
                  required={!isOptional}
                  placeholder={hint}
                  title={hint}
                  autocomplete="off"
                  defaultValue={key === 'elements' && !isOptional ? (route.selected?.id ?? '') : ''}
                />
              {/if}
            </label>
          {/each}
        </div>
      {/key}
      <div><button>Add</button></div>
    {/if}
  </form>
  {#if form?.fields.some(({ kind }) => kind === 'csv')}<div>
      <FileButton pick="file" onfiles={load}>Take the series from a CSV file</FileButton>
    </div>{/if}
</section>

<style>
  li {
    display: flex;
    align-items: start;
    justify-content: space-between;
  }
</style>
