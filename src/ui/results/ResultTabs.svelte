<script lang="ts" module>
  const ALL_VIEWS = ['Dry run', 'Rows', 'Plan', 'Changes', 'Requests'] as const;
  export type ResultView = (typeof ALL_VIEWS)[number];
</script>

<script lang="ts">
  import { stepIndex } from '../common/keys';

  let { view = $bindable(), panelId, isDryRun }: { view: ResultView; panelId: string; isDryRun: boolean } = $props();
  const views = $derived(ALL_VIEWS.slice(isDryRun ? 0 : 1));
  let list: HTMLElement;

  function onkeydown(event: KeyboardEvent): void {
    const next = stepIndex(event.key, views.indexOf(view), views.length, 'x');
    if (next === undefined) return;
    event.preventDefault();
    view = views[next];
    list.querySelectorAll('button')[next].focus();
  }
</script>

<div bind:this={list} role="tablist" aria-label="Views of the result">
  {#each views as name (name)}
    <button
      role="tab"
      tabindex={name === view ? 0 : -1}
      aria-selected={name === view}
      aria-controls={panelId}
      onclick={() => (view = name)}
      {onkeydown}
    >
      {name}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    align-self: stretch;
  }

  button {
    padding: 0 0.875rem;
    color: var(--ink-soft);
    font-weight: 500;
  }

  button:hover,
  [aria-selected='true'] {
    color: var(--ink);
  }

  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
