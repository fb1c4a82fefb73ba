<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: readonly { name: string; value: T }[];
    value: T;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.name)}
    <button aria-pressed={option.value === value} onclick={() => (value = option.value)}>{option.name}</button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    padding: 1px;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--surface-soft);
  }

  button {
    height: 1.5rem;
    padding: 0 0.5rem;
    border-radius: 0.3125rem;
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  [aria-pressed='true'] {
    background: var(--selected);
    color: var(--ink);
    font-weight: 600;
  }
</style>
