<script lang="ts">
  import { PROVIDERS } from '../../agent/providers.ts';
  import { certain } from '../../core/errors.ts';
  import { getSession } from '../state/session.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import ChatSettings from './ChatSettings.svelte';
  import ChatTurn from './ChatTurn.svelte';
  import { chatAbout } from './chat.svelte.ts';
  import { agentSettings } from './settings.svelte.ts';

  const EXAMPLES = {
    swmm: [
      'Where does it flood, and how much?',
      'What should I look at first in this model?',
      'What happens with a fifth more rain?',
    ],
    ras: ['Can these results be relied on?', 'Plot the flow at the last cross section.'],
    hms: ['What should I look at first in this project?', 'Which elements have the highest peaks?'],
  };

  const { onclose }: { onclose: () => void } = $props();
  const session = getSession();
  const chat = chatAbout(session.id);
  let question = $state('');
  let showsSettings = $state(false);
  const { account, provider, isReady } = $derived(agentSettings);
  const isAgreed = $derived(chat.agreedUrl === account.url);

  function send(event: Event): void {
    event.preventDefault();
    if (question.trim() === '' || chat.isBusy) return;
    void chat.ask(question.trim());
    question = '';
  }

  /** Keeps the newest text in view, unless the person has scrolled back. */
  function follow(log: HTMLElement): () => void {
    let isAtEnd = true;
    log.onscroll = () => (isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40);
    const observer = new ResizeObserver(() => isAtEnd && log.scrollTo(0, log.scrollHeight));
    observer.observe(certain(log.firstElementChild));
    return () => observer.disconnect();
  }
</script>

<aside aria-label="Chat">
  <div class="row">
    <h2>Ask about this model</h2>
    <button class="quiet push" onclick={() => (showsSettings = true)}>Settings</button>
    <IconButton icon="close" label="Close the chat" onclick={onclose} />
  </div>
  <div class="log" role="log" {@attach follow}>
    <div class="stack">
      {#each chat.turns as turn (turn)}
        <ChatTurn {turn} />
      {:else}
        <p class="muted">
          A language model of your choice answers with Thalweg's tools. Each number in its answer is checked
          against their results, and its edits wait for your review.
        </p>
        {#each isAgreed ? EXAMPLES[session.summary.value?.kind ?? 'swmm'] : [] as example (example)}
          <button class="example" onclick={() => chat.ask(example)}>{example}</button>
        {/each}
      {/each}
    </div>
  </div>
  {#if !isReady}
    <button class="primary" onclick={() => (showsSettings = true)}>Choose a provider</button>
  {:else if !isAgreed}
    <div class="callout stack" role="group" aria-label="What is sent">
      <p>
        Your questions, and whatever the agent reads of {session.summary.value?.filename} (names, inputs, results
        and findings), will be sent to
        <strong>{account.url}</strong>, for the model {account.model}{provider === 'local'
          ? ''
          : ` of ${PROVIDERS[provider].label}`}. Your key goes there and nowhere else.
      </p>
      <div><button class="primary" onclick={() => (chat.agreedUrl = account.url)}>Agree</button></div>
    </div>
  {:else}
    <form class="stack" onsubmit={send}>
      <textarea
        aria-label="Question"
        rows="3"
        maxlength="20000"
        placeholder="Ask in plain words"
        bind:value={question}
        onkeydown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
      ></textarea>
      <div class="row">
        <label><input type="checkbox" bind:checked={chat.allowsReports} /> May write reports</label>
        {#if chat.isBusy}<button type="button" class="push" onclick={() => chat.stop()}>
            Stop
          </button>{:else}<button class="primary push">Send</button>{/if}
      </div>
    </form>
  {/if}
</aside>
{#if showsSettings}<ChatSettings onclose={() => (showsSettings = false)} />{/if}

<style>
  aside[aria-label] {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding-bottom: 12px;
  }
  .log {
    flex: 1;
    min-height: 80px;
    overflow: auto;
  }
  .example {
    justify-content: start;
    text-align: left;
    white-space: normal;
  }
</style>
