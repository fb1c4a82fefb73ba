<script lang="ts" generics="Name extends string">
  interface Props {
    label: string;
    names: readonly Name[];
    chosen: Name;
    onchoose: (name: Name) => void;
  }

  const { label, names, chosen, onchoose }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each names as name (name)}
    <button type="button" aria-pressed={name === chosen} onclick={() => onchoose(name)}>{name}</button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    flex-wrap: wrap;
    align-self: start;
    max-width: 100%;
    padding: 0.125rem;
    border: 1px solid var(--line);
    border-radius: 0.5625rem;
    background: var(--surface-soft);
  }

  button {
    height: 1.5rem;
    padding: 0 0.75rem;
    border-radius: var(--radius-small);
    color: var(--ink-soft);
    font-weight: 550;
    white-space: nowrap;
  }

  button:hover {
    color: var(--ink);
  }

  button[aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }

  button:focus-visible {
    outline-offset: 1px;
  }

  @media (pointer: coarse) {
    button {
      height: 1.875rem;
    }
  }
</style>
