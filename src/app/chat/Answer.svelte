<script lang="ts">
  import { Lexer, type MarkedToken, type Token } from 'marked';
  import type { CheckedFigure } from '../../agent/evidence.ts';
  import { spliced } from '../../core/text.ts';
  import type { ElementRef } from '../../swmm/elements.ts';
  import type { ToolOutput } from '../../tools/registry.ts';
  import { route, selecting } from '../state/route.svelte.ts';
  import { getSession } from '../state/session.svelte.ts';

  /** Figures and names cross the Markdown reader as characters of the private-use area, one for each. */
  const FIRST_MARK = 0xe000;
  const MARKS = /([\ue000-\uf8ff])/;

  const {
    answered,
    onfigure,
  }: { answered: ToolOutput<'agent_analyze'>; onfigure: (figure: CheckedFigure) => void } = $props();
  const session = getSession();
  const marks = $derived(
    [...answered.figures, ...answered.elements]
      .sort((a, b) => a.start - b.start)
      .filter(({ start }, at, all) => start >= (all[at - 1]?.end ?? 0)),
  );
  const tokens = $derived(
    Lexer.lex(
      spliced(
        answered.answer.replace(new RegExp(MARKS, 'g'), '?'),
        marks.map(({ start, end }, at) => ({ start, end, text: String.fromCharCode(FIRST_MARK + at) })),
      ),
    ),
  );

  function mapHref(element: ElementRef & { session_id?: string }): string {
    return route.href(selecting(element), 'map').replace(session.id, element.session_id ?? session.id);
  }
</script>

{#snippet words(text: string)}
  {#each text.split(MARKS) as part, at (at)}
    {const mark = $derived(at % 2 === 1 ? marks[part.charCodeAt(0) - FIRST_MARK] : undefined)}
    {#if !mark}{part}{:else if 'kind' in mark}<a href={mapHref(mark)}>
        {mark.id}
      </a>{:else if mark.supported}<button title="Show where it comes from" onclick={() => onfigure(mark)}>
        {mark.text}
      </button>{:else}<mark class="bad">{mark.text}</mark>{/if}
  {/each}
{/snippet}

<!-- Only text is drawn. A link or an image that a model writes could carry data away. -->
{#snippet all(list: Token[])}
  {#each list as MarkedToken[] as token, at (at)}
    {#if token.type === 'paragraph'}<p>{@render all(token.tokens)}</p>
    {:else if token.type === 'heading'}<h3>{@render all(token.tokens)}</h3>
    {:else if token.type === 'strong'}<strong>{@render all(token.tokens)}</strong>
    {:else if token.type === 'em'}<em>{@render all(token.tokens)}</em>
    {:else if token.type === 'codespan' || token.type === 'code'}<code>{@render words(token.text)}</code>
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'}>
        {#each token.items as item, index (index)}<li>{@render all(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === 'table'}
      <table class="plain">
        <thead>
          <tr>
            {#each token.header as cell, index (index)}<th>{@render all(cell.tokens)}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each token.rows as row, line (line)}<tr>
              {#each row as cell, index (index)}<td>{@render all(cell.tokens)}</td>{/each}
            </tr>{/each}
        </tbody>
      </table>
    {:else if token.type === 'br'}<br />
    {:else if 'tokens' in token && token.tokens}{@render all(token.tokens)}
    {:else if 'text' in token}{@render words(token.text)}{/if}
  {/each}
{/snippet}

<div class="stack" role="group" aria-label="Answer">{@render all(tokens)}</div>

<style>
  div :global(:is(ul, ol)) {
    margin: 0;
    padding-left: 20px;
    list-style: revert;
  }
  button {
    display: inline;
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    text-decoration: underline dotted var(--good) 2px;
    text-underline-offset: 3px;
  }
  mark {
    color: var(--tone);
    background: var(--wash);
    text-decoration: line-through;
  }
  code {
    white-space: pre-wrap;
  }
</style>
