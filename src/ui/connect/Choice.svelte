<!-- One row of a form: what is chosen, its options, and a few words on the one that is. -->
<script lang="ts" generics="Name extends string">
  import Segments from '../common/Segments.svelte';

  interface Props {
    label: string;
    names: readonly Name[];
    chosen: Name;
    note?: string;
    onchoose: (name: Name) => void;
  }

  const { note, ...segments }: Props = $props();
</script>

<div>
  <strong aria-hidden="true">{segments.label}</strong>
  <Segments {...segments} />
  {#if note}<span class="soft">{note}</span>{/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.625rem;
  }

  strong {
    width: 3.25rem;
    font-weight: 600;
  }

  span {
    font-size: var(--text-small);
  }
</style>
