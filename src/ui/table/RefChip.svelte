<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Tag from '@lucide/svelte/icons/tag';

  const { name, type }: { name: string; type: 'branch' | 'tag' } = $props();
</script>

<span class="chip {type}">
  {#if type === 'branch'}<GitBranch />{:else}<Tag />{/if}
  <span class="visually-hidden">{type}</span>
  <span class="clip">{name}</span>
</span>

<style>
  .chip {
    position: relative;
    min-width: 0;
  }

  .branch {
    background: var(--good-soft);
    color: var(--good);
  }

  .tag {
    background: var(--warm-soft);
    color: var(--warm);
  }
</style>
