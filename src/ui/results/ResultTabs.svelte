<script lang="ts" module>
  const ALL_VIEWS = ['Dry run', 'Rows', 'Chart', 'Plan', 'Changes', 'Requests'] as const;
  export type ResultView = (typeof ALL_VIEWS)[number];
</script>

<script lang="ts">
  import { stepIndex } from '../common/keys';

  interface Props {
    view: ResultView;
    panelId: string;
    isDryRun: boolean;
    hasRows: boolean;
  }

  let { view = $bindable(), panelId, isDryRun, hasRows }: Props = $props();
  const views = $derived(ALL_VIEWS.filter((name) => (name === 'Dry run' ? isDryRun : name !== 'Chart' || hasRows)));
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
    padding: 0 0.75rem;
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
