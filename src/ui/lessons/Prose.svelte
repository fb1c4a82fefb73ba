<!-- Markdown's tokens as elements. Markup in the text stays text, and an image is never fetched. -->
<script lang="ts">
  import type { MarkedToken } from 'marked';
  import type { Prose } from '../../lessons/lesson';

  const { prose }: { prose: Prose } = $props();
  const SIGNS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };
  const TAGS = { paragraph: 'p', strong: 'strong', em: 'em', del: 'del', blockquote: 'blockquote', heading: 'h3' };

  function plain(text: string): string {
    return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name: string) => SIGNS[name]);
  }
</script>

{#snippet all(tokens: Prose)}
  {#each tokens as token, index (index)}{@render one(token as MarkedToken)}{/each}
{/snippet}

{#snippet one(token: MarkedToken)}
  {#if token.type === 'paragraph' || token.type === 'strong' || token.type === 'em' || token.type === 'del' || token.type === 'blockquote' || token.type === 'heading'}
    <svelte:element this={TAGS[token.type]} class={token.type}>{@render all(token.tokens)}</svelte:element>
  {:else if token.type === 'text' && token.tokens}
    {@render all(token.tokens)}
  {:else if token.type === 'codespan'}
    <code>{token.text}</code>
  {:else if token.type === 'code'}
    <pre>{token.text}</pre>
  {:else if token.type === 'list'}
    <svelte:element this={token.ordered ? 'ol' : 'ul'} class={['list', { ordered: token.ordered }]}>
      {#each token.items as item, index (index)}<li>{@render all(item.tokens)}</li>{/each}
    </svelte:element>
  {:else if token.type === 'table'}
    <table class="sheet">
      <thead>
        <tr>
          {#each token.header as cell, index (index)}<th>{@render all(cell.tokens)}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each token.rows as row, index (index)}
          <tr>
            {#each row as cell, index (index)}<td>{@render all(cell.tokens)}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if (token.type === 'link' || token.type === 'image') && /^https?:\/\//i.test(token.href)}
    <a href={token.href} target="_blank" rel="noreferrer">
      {#if token.type === 'link'}{@render all(token.tokens)}{:else}{token.text || 'Picture'}{/if}
    </a>
  {:else if token.type === 'br'}
    <br />
  {:else if token.type === 'hr'}
    <hr />
  {:else if 'text' in token}
    {plain(token.text)}
  {/if}
{/snippet}

{@render all(prose)}

<style>
  :is(.paragraph, .list, .blockquote, .heading, pre, table):not(:first-child) {
    margin-top: 0.625em;
  }

  .heading {
    font-size: 1em;
  }

  .strong {
    font-weight: 660;
  }

  .list {
    padding-left: 1.25em;
    list-style: disc;
  }

  .ordered {
    list-style: decimal;
  }

  .blockquote {
    margin-inline: 0;
    padding-left: 0.75em;
    border-left: 3px solid var(--line);
  }

  code,
  pre {
    padding: 0.0625em 0.25em;
    border-radius: 0.25rem;
    background: var(--hover);
    font-size: 0.86em;
    line-height: inherit;
    overflow-wrap: anywhere;
  }

  pre {
    padding: 0.5em;
    white-space: pre-wrap;
  }

  .sheet {
    font-size: 0.9em;
  }

  .sheet thead th {
    position: static;
    white-space: normal;
  }

  a {
    color: var(--accent);
  }
</style>
