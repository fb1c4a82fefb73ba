<!-- One node of the picture. It sheds its text as its layer fills up. -->
<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { KindStyle } from '../../inspect/file-kinds';
  import RefChip from '../../table/RefChip.svelte';

  interface Props {
    kind: KindStyle;
    name: string;
    /** Follows the name on its line. */
    note?: string;
    refs?: { name: string; type: 'branch' | 'tag' }[];
    details?: string[];
    /** This step wrote it. */
    isNew?: boolean;
    /** The snapshot that shows does not use it. */
    aside?: boolean;
    verdict?: { kept: boolean; opened: boolean; reason: string };
    /** Its turn in a commit, which writes data files first and moves the pointer last. */
    turn: number;
    wire: Attachment<HTMLElement>;
    onclick: () => void;
  }

  const { kind, name, note, refs = [], details = [], isNew, aside, verdict, turn, wire, onclick }: Props = $props();
  const outcome = $derived(verdict && (verdict.opened ? 'read' : verdict.kept ? 'not opened' : 'skipped'));
  const why = $derived(outcome === 'skipped' && verdict?.reason);
  const label = $derived(
    [
      `${kind.label} ${name}`,
      note,
      ...refs.map((ref) => `${ref.type} ${ref.name}`),
      ...details,
      isNew && 'new',
      aside && 'not in use',
      outcome,
      why,
    ]
      .filter(Boolean)
      .join(', '),
  );
</script>

<button
  class={{ new: isNew, aside: (aside && !isNew) || why, read: outcome === 'read' }}
  style:--kind={kind.colour}
  style:--delay="{turn * 160}ms"
  aria-label={label}
  title={label}
  {onclick}
  {@attach wire}
>
  <span class={['name', { named: refs.length > 0 }]}>
    {#if refs.length === 0}<kind.icon />{/if}
    <span class="clip">{name}</span>
    {#if note}<span class="detail clip">{note}</span>{/if}
    {#each refs as ref (ref.name)}<RefChip {...ref} />{/each}
  </span>
  {#each details as detail, index (index)}<span class="detail clip">{detail}</span>{/each}
  {#if isNew || outcome}<span class="badge">{outcome ?? 'new'}</span>{/if}
</button>

<style>
  button {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    min-height: 1.625rem;
    padding: 0.1875rem 0.375rem;
    border: 1.5px solid var(--kind);
    border-radius: var(--radius-small);
    background: var(--surface);
    line-height: 1.25;
    outline-offset: 2px;
  }

  button:hover {
    background: var(--hover);
  }

  .name {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    font-weight: 620;
  }

  .named {
    flex-wrap: wrap;
    row-gap: 1px;
  }

  .name > :global(.lucide) {
    color: var(--kind);
  }

  .detail {
    color: var(--ink-soft);
    font-size: var(--text-small);
    font-weight: 400;
  }

  /* The note gives way before the name does. */
  .name > .detail {
    flex: 1 1 0;
  }

  .new,
  .read {
    background: color-mix(in srgb, var(--kind) 10%, var(--surface));
  }

  .new {
    animation:
      arrive 0.4s var(--delay) backwards,
      ripple 1.1s var(--delay);
  }

  .aside {
    border: 1.5px dashed var(--line-strong);
    background: var(--surface-soft);
    color: var(--ink-soft);
  }

  .aside .name {
    font-weight: 450;
  }

  .aside .name > :global(.lucide) {
    color: var(--line-strong);
  }

  .badge {
    position: absolute;
    top: -0.75rem;
    right: -0.25rem;
    padding: 0 0.3125rem;
    border-radius: 1rem;
    background: var(--ink-soft);
    color: var(--surface);
    font-size: 0.625rem;
    font-weight: 700;
    line-height: 0.875rem;
    white-space: nowrap;
  }

  .new .badge {
    background: var(--good);
  }

  .read .badge {
    background: var(--accent);
  }

  @container (max-width: 4rem) {
    button {
      padding-inline: 0.125rem;
    }

    .name {
      flex-direction: column;
      gap: 0;
      font-size: 0.6875rem;
    }

    .name :global(.chip) {
      padding-inline: 0.125rem;
    }

    .name span {
      max-width: 100%;
    }

    .detail,
    .name :global(.chip .lucide) {
      display: none;
    }
  }

  @keyframes arrive {
    from {
      scale: 0;
    }
  }

  @keyframes ripple {
    from {
      box-shadow: 0 0 0 0 var(--kind);
    }

    to {
      box-shadow: 0 0 0 0.75rem transparent;
    }
  }
</style>
