<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import type { Goal } from '../../lessons/lesson';
  import type { GoalCheck } from './play';
  import Prose from './Prose.svelte';

  const { goals, checks }: { goals: readonly Goal[]; checks: GoalCheck[] } = $props();
</script>

<ul aria-label="Goals">
  {#each goals as { says }, index (index)}
    {const { met = false, found = undefined } = $derived(checks[index] ?? {})}
    <li class={{ met }}>
      {#if met}<CircleCheck />{:else}<Circle />{/if}
      <span>
        <span class="visually-hidden">{met ? 'Met:' : 'Not met:'}</span>
        <Prose prose={says} />
        {#if found}<span class="soft">{found}</span>{/if}
      </span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.25rem;
    padding: 0.5rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  li {
    position: relative;
    display: flex;
    gap: 0.5rem;
  }

  li > :global(.lucide) {
    margin-top: 0.1875em;
    color: var(--ink-soft);
  }

  .met > :global(.lucide) {
    color: var(--good);
    fill: var(--good-soft);
    animation: pop 0.4s;
  }

  @keyframes pop {
    40% {
      scale: 1.4;
    }
  }
</style>
