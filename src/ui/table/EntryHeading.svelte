<script lang="ts">
  import type { Component, Snippet } from 'svelte';
  import type { TableEntry } from '../../session/api';

  interface Props {
    table: TableEntry;
    icon: Component;
    /** A CSS colour. */
    colour: string;
    /** Chips. */
    children: Snippet;
  }

  const { table, icon: Icon, colour, children }: Props = $props();
</script>

<header style:--tint={colour}>
  <div class="name">
    <p class="clip soft">{[table.catalog, ...table.namespace].join('.')}</p>
    <h2 class="clip" title={table.name}>{table.name}</h2>
  </div>
  <span class="icon"><Icon /></span>
  <div class="facts">{@render children()}</div>
</header>

<style>
  header {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.5rem;
    padding: 0.5rem 0.875rem;
    border-bottom: 1px solid var(--line-soft);
    background: linear-gradient(color-mix(in srgb, var(--tint) 12%, var(--surface)), var(--surface));
    font-size: var(--text-small);
  }

  h2 {
    font-size: 1.25rem;
    font-weight: 680;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }

  .icon {
    align-self: center;
    color: var(--tint);
    font-size: 1.75rem;
    line-height: 0;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    gap: 0.25rem;
    font-size: 0.6875rem;
  }
</style>
