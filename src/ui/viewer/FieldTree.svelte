<script lang="ts">
  import type { DecodedField } from '../../inspect/api/files';
  import FileLink from '../inspect/FileLink.svelte';
  import ShowMore from '../inspect/ShowMore.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Disclosure from './Disclosure.svelte';
  import FieldTree from './FieldTree.svelte';

  /** A group starts open if it has few children and lies near the top. */
  const OPEN_UP_TO = 24;
  const LONG_VALUE = 400;

  const { bench, fields, depth = 0 }: { bench: Workbench; fields: DecodedField[]; depth?: number } = $props();
  let limit = $state(100);
</script>

{#snippet line({ name, value, explanation, inherited, link, children }: DecodedField)}
  <span class="line" style:--depth={depth}>
    <code>{name}</code>
    <span class="value">
      {#if link && !children?.length}
        <FileLink {bench} file={link} />
      {:else if value === null}
        <em class="soft">null</em>
      {:else if value && value.length > LONG_VALUE && !children?.length}
        <Disclosure>
          {#snippet summary()}<span class="clip">{value.slice(0, 60)}…</span>{/snippet}
          <code>{value}</code>
        </Disclosure>
      {:else}
        {value}
      {/if}
      {#if inherited}<span class="chip" title="The file holds null. The value comes from the manifest list.">
          inherited
        </span>{/if}
    </span>
    <span class="soft">{explanation}</span>
  </span>
{/snippet}

<ul>
  {#each fields.slice(0, limit) as field, index (index)}
    {const children = $derived(field.children ?? [])}
    <li class={{ leaf: children.length === 0 }}>
      {#if children.length > 0}
        <Disclosure open={depth < 2 && children.length <= OPEN_UP_TO && fields.length <= OPEN_UP_TO}>
          {#snippet summary()}{@render line(field)}{/snippet}
          <FieldTree {bench} fields={children} depth={depth + 1} />
        </Disclosure>
      {:else}
        {@render line(field)}
      {/if}
    </li>
  {/each}
</ul>
<ShowMore bind:limit total={fields.length} noun="field" />

<style>
  ul {
    font-size: var(--text-small);
  }

  li {
    border-top: 1px solid var(--line-soft);
  }

  .leaf {
    padding-left: 1.125rem;
  }

  .line {
    display: grid;
    flex: 1;
    grid-template-columns: max(5rem, 14rem - var(--depth) * 1.125rem) minmax(0, 1fr) min(30rem, 44cqw);
    align-items: baseline;
    gap: 0.75rem;
    padding: 0.1875rem 0;
    overflow-wrap: anywhere;
  }

  .value {
    font-weight: 500;
    white-space: pre-line;
  }

  .chip {
    background: var(--warm-soft);
    color: var(--warm);
  }
</style>
