<script lang="ts">
  import FileKind from '../inspect/FileKind.svelte';

  const { compact }: { compact: boolean } = $props();
</script>

<ul class="soft" aria-label="Legend">
  <li><span class="sample added">+</span>added</li>
  <li><span class="sample"></span>reused</li>
  <li><span class="sample dropped">−</span>dropped</li>
  <li><span class="sample earlier"></span>earlier</li>
  {#if !compact}
    {#each ['data', 'position-deletes', 'equality-deletes'] as const as kind (kind)}
      <li><FileKind {kind} named /></li>
    {/each}
    <li><span class="applies">⇢</span>applies to</li>
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 0.75rem;
    font-size: 0.6875rem;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  .sample {
    width: 0.8125rem;
    height: 0.8125rem;
    border: 1px solid var(--line-strong);
    border-radius: 0.25rem;
    line-height: 0.6875rem;
    text-align: center;
  }

  .added,
  .dropped {
    border-color: transparent;
    border-radius: 50%;
    background: var(--good);
    color: var(--surface);
    font-weight: 700;
  }

  .dropped {
    background: var(--bad);
  }

  .earlier {
    border-style: dotted;
  }

  .applies {
    color: var(--kind-position-deletes);
  }
</style>
