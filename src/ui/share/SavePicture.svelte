<script lang="ts">
  import ImageDown from '@lucide/svelte/icons/image-down';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';

  /** `name` is the file's, and `target` the element whose content is the picture. */
  const { name, target }: { name: string; target: () => Element | null | undefined } = $props();
  let error = $state.raw<ErrorData>();

  async function save(format: 'svg' | 'png'): Promise<void> {
    try {
      const { savePicture } = await import('./save-picture');
      await savePicture(target(), name, format);
    } catch (thrown) {
      error = toBergyError(thrown);
    }
  }
</script>

<div class="soft" role="group" aria-label="Save the picture">
  <ImageDown />
  {#each ['svg', 'png'] as const as format (format)}
    {const label = $derived(`Save as ${format.toUpperCase()}`)}
    <button class="button quiet" aria-label={label} title={label} onclick={() => save(format)}>
      {format.toUpperCase()}
    </button>
  {/each}
</div>
{#if error}
  <Dialog title="The picture was not saved" onclose={() => (error = undefined)}><ErrorNotice {error} /></Dialog>
{/if}

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    margin-left: auto;
    font-size: var(--text-small);
  }

  .button.quiet {
    height: 1.5rem;
    padding: 0 0.3125rem;
    font-size: 0.6875rem;
  }
</style>
