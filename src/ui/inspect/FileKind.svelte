<script lang="ts">
  import { FILE_KINDS, type ShownKind } from './file-kinds';

  /** `named` spells the kind out beside its icon. */
  const { kind, named = false }: { kind: ShownKind; named?: boolean } = $props();
  const { label, icon: Icon, colour } = $derived(FILE_KINDS[kind]);
</script>

<span class="kind" style:color={colour}><Icon /><span class={{ 'visually-hidden': !named }}>{label}</span></span>

<style>
  .kind {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 0.3125rem;
    font-weight: 550;
    white-space: nowrap;
  }
</style>
