<script lang="ts">
  import type { CheckedFigure } from '../../agent/evidence.ts';
  import { formatNumber } from '../../core/numbers.ts';
  import { shortened, counted } from '../../core/text.ts';
  import FailureNote from '../ui/FailureNote.svelte';
  import StatusBadge from '../ui/StatusBadge.svelte';
  import Answer from './Answer.svelte';
  import CallExhibit from './CallExhibit.svelte';
  import type { Turn } from './chat.svelte.ts';

  const { turn }: { turn: Turn } = $props();
  const { answered, failure, calls } = $derived(turn);
  let asked = $state.raw<CheckedFigure>();
  const source = $derived(asked?.source);
</script>

<article class="stack">
  <p class="question">{turn.question}</p>
  {#if calls.length > 0}
    <details open={typeof source?.trace_index === 'number'}>
      <summary class="muted">{counted(calls.length, 'tool call')}</summary>
      {#each calls as { entry, result }, at (at)}
        <details open={source?.trace_index === at}>
          <summary>
            <code>{entry.tool}</code> <span class="muted">{formatNumber(entry.elapsed_s)} s</span>
            {#if entry.outcome !== 'ok'}<StatusBadge status="failed" />{/if}
          </summary>
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (a scrolling region must take the keyboard) -->
          <pre tabindex="0">{`${JSON.stringify(entry.arguments)}\n\n`}{shortened(
              JSON.stringify(result, (key, value) => (key === 'png_base64' ? undefined : value), 1),
              20_000,
            )}</pre>
        </details>
      {/each}
    </details>
  {/if}
  {#each calls as call, at (at)}<CallExhibit {...call} />{/each}
  {#if answered}
    <Answer {answered} onfigure={(figure) => (asked = asked === figure ? undefined : figure)} />
    {#if asked && source}
      <p class="callout" role="status">
        <strong>{asked.text}</strong> is “{source.value}” in
        {#if source.trace_index === null}your question.{:else}<code>
            {calls[source.trace_index]?.entry.tool}
          </code>, at <code>{source.path}</code>.{/if}
      </p>
    {/if}
    {#if answered.unsupported_count > 0}
      <p class="callout bad">
        No tool result gives {counted(answered.unsupported_count, 'figure')} in this answer. Do not rely on what
        is marked.
      </p>
    {/if}
  {:else if failure?.code === 'CANCELLED'}
    <p class="muted">Stopped.</p>
  {:else if failure}
    <div class="callout bad stack" role="alert"><FailureNote {failure} /></div>
  {:else}
    <p class="muted draft">{turn.draft}</p>
    <p class="row muted">
      <progress aria-label="Answering"></progress>
      {turn.draft ? 'Numbers are not yet checked' : 'Working'}
    </p>
  {/if}
</article>

<style>
  .question {
    justify-self: end;
    max-width: 90%;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--accent-wash);
  }
  .question,
  .draft {
    white-space: pre-wrap;
  }
  details details {
    margin-left: 14px;
  }
  summary {
    cursor: pointer;
  }
  pre {
    max-height: 200px;
    margin: 4px 0;
    padding: 6px;
    overflow: auto;
    background: var(--raised);
    font: 11px var(--mono);
  }
</style>
