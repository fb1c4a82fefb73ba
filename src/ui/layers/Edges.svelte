<script lang="ts">
  import type { Wire } from './wiring';

  const { wires }: { wires: Wire[] } = $props();
  const id = $props.id();
</script>

<svg aria-hidden="true">
  <marker {id} viewBox="0 0 6 6" refX="5" refY="3" markerWidth="5" markerHeight="5" orient="auto">
    <polygon points="0,0 6,3 0,6" />
  </marker>
  {#each wires as { key, d, look } (key)}
    <path class={look} {d} marker-end={look === 'applies' ? `url(#${id})` : undefined} />
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
    pointer-events: none;
  }

  path {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.25;
    animation: appear 0.5s;
  }

  .added {
    stroke: var(--accent);
    stroke-width: 1.75;
  }

  .earlier,
  .dropped {
    stroke-dasharray: 2 3;
    stroke-width: 1;
  }

  .applies {
    stroke: var(--kind-position-deletes);
    stroke-dasharray: 5 2;
  }

  polygon {
    fill: var(--kind-position-deletes);
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
