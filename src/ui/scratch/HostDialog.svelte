<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dialog from '../common/Dialog.svelte';
  import type { Scratch } from './scratch.svelte';

  /** `children` shows what is asking. */
  const { scratch, children }: { scratch: Scratch; children?: Snippet } = $props();
</script>

{#each scratch.questions.slice(0, 1) as { origin, answer } (origin)}
  <Dialog title="Contact another host?" width={30} onclose={() => answer(false)}>
    <p>A statement wants to send requests to <strong>{origin}</strong>.</p>
    <p class="soft">That host would learn your network address. Your own tables and secrets are out of reach here.</p>
    {@render children?.()}
    <div>
      <button class="button" data-first-focus onclick={() => answer(false)}>Do not allow</button>
      <button class="button primary" onclick={() => answer(true)}>Allow</button>
    </div>
  </Dialog>
{/each}

<style>
  strong {
    overflow-wrap: anywhere;
  }

  p + p {
    margin-top: 0.5rem;
  }

  div {
    display: flex;
    justify-content: end;
    gap: 0.5rem;
    margin-top: 1rem;
  }
</style>
