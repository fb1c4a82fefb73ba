<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Change, ErrorData } from '../../inspect/api/common';
  import type { KindStyle } from '../inspect/file-kinds';
  import type { Graph } from './graph';
  import type { Edge } from './wiring';

  interface Props {
    graph: Graph;
    id: string;
    edges?: Edge[];
    kind: KindStyle;
    name: string;
    /** What a compact node shows for a name. Empty leaves only the icon. */
    short?: string;
    detail?: string;
    mark?: Change | 'earlier';
    error?: ErrorData;
    /** Its turn in a commit, which writes data files first and moves the pointer last. */
    turn: number;
    expanded?: boolean;
    onclick: () => void;
  }

  const { graph, id, edges, kind, name, short = name, detail, mark, error, turn, expanded, onclick }: Props = $props();
  const { compact, scene, wiring } = $derived(graph);
  const Icon = $derived(error ? TriangleAlert : kind.icon);
  const label = $derived(
    [`${kind.label} ${name}`, detail, mark, error && `broken: ${error.message}`].filter(Boolean).join(', '),
  );
</script>

<button
  class={['node', mark, { compact, broken: error, tile: compact && !short }]}
  style:--kind={error ? 'var(--bad)' : kind.colour}
  style:--delay="{turn * 110}ms"
  aria-label={label}
  aria-expanded={expanded}
  title={label}
  {onclick}
  {@attach wiring.node(id, edges)}
>
  <Icon />
  {#if !compact}
    <span class="text"><span class="name clip">{name}</span><span class="detail clip">{detail}</span></span>
  {:else if short}
    <span class="name clip">{short}</span>
  {/if}
  {#if mark === 'added' || mark === 'dropped'}<span class="badge">{mark === 'added' ? '+' : '−'}</span>{/if}
  {#if scene.fresh}{#key scene.overview}<span class="halo"></span>{/key}{/if}
</button>

<style>
  .node {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.4375rem;
    min-width: 0;
    max-width: 100%;
    min-height: var(--tile);
    padding: 0.25rem 0.5rem;
    border: 1px solid color-mix(in srgb, var(--kind) 45%, var(--surface));
    border-radius: var(--radius-small);
    background: var(--surface);
    font-size: var(--text-small);
    line-height: 1.3;
  }

  .node:hover {
    border-color: var(--kind);
    background: var(--hover);
  }

  .node:focus-visible {
    outline-offset: 1px;
  }

  .node > :global(.lucide) {
    color: var(--kind);
    font-size: calc(var(--tile) / 2);
  }

  .compact {
    gap: 0.25rem;
    padding: 0 0.375rem;
  }

  .tile {
    justify-content: center;
    width: var(--tile);
    padding: 0;
  }

  .text {
    display: grid;
    flex: 1;
    min-width: 0;
  }

  .name {
    font-weight: 560;
  }

  .detail {
    color: var(--ink-soft);
    font-size: 0.6875rem;
  }

  .added {
    border-color: var(--kind);
    background: color-mix(in srgb, var(--kind) 11%, var(--surface));
    animation: arrive 0.35s var(--delay) backwards;
  }

  .earlier,
  .dropped {
    border-color: var(--line-strong);
    border-style: dashed;
    color: var(--ink-soft);
  }

  .earlier {
    border-style: dotted;
  }

  .earlier .name {
    font-weight: 450;
  }

  .dropped {
    animation: leave 0.6s;
  }

  .dropped .name {
    text-decoration: line-through;
  }

  .broken {
    border-color: var(--bad);
    background: var(--bad-soft);
  }

  .badge {
    position: absolute;
    top: -0.3125rem;
    right: -0.3125rem;
    width: 0.8125rem;
    border-radius: 50%;
    background: var(--good);
    color: var(--surface);
    font-size: 0.6875rem;
    font-weight: 700;
    line-height: 0.8125rem;
    text-align: center;
  }

  .dropped .badge {
    background: var(--bad);
  }

  .halo {
    position: absolute;
    inset: -1px;
    border-radius: inherit;
    pointer-events: none;
  }

  .added .halo {
    animation: ripple 1.1s var(--delay);
  }

  .reused .halo {
    animation: glint 0.9s var(--delay);
  }

  @keyframes arrive {
    from {
      opacity: 0;
      scale: 0.6;
    }
  }

  @keyframes leave {
    30% {
      background: var(--bad-soft);
      translate: 0 0.25rem;
    }
  }

  @keyframes ripple {
    from {
      box-shadow: 0 0 0 0 var(--kind);
    }

    to {
      box-shadow: 0 0 0 0.625rem transparent;
    }
  }

  @keyframes glint {
    40% {
      box-shadow: 0 0 0 1px var(--kind);
    }
  }
</style>
