<!-- What shows in place of the workbench for a share link, or in a frame. -->
<script lang="ts">
  import type { Lesson } from '../../lessons/lesson';
  import { STARTER_QUERIES } from '../../lessons/starter';
  import { toBergyError } from '../../spec/errors';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Lazy from '../common/Lazy.svelte';
  import { unpackLink, type Shared } from './link';
  import { shareRoute } from './route.svelte';
  import SharedScript from './SharedScript.svelte';
  import WayBack from './WayBack.svelte';

  async function read(link: string | undefined): Promise<{ shared: Shared; lesson?: Lesson }> {
    const { reject } = shareRoute.settle;
    try {
      const shared: Shared = link === undefined ? STARTER_QUERIES[0] : await unpackLink(link);
      if (!('lesson' in shared)) return { shared };
      const { sharedLesson } = await import('../lessons/sources');
      return { shared, lesson: sharedLesson(shared.lesson, shared.text) };
    } catch (error) {
      reject(error);
      throw error;
    }
  }
</script>

{#key shareRoute.link}
  {#await read(shareRoute.link) then { shared, lesson }}
    {#if !('lesson' in shared)}
      <SharedScript {shared} />
    {:else if lesson}
      <Lazy load={() => import('./SharedLesson.svelte')} props={{ shared, lesson }} />
    {/if}
  {:catch error}
    <main class="panel">
      <h1>This link did not open</h1>
      <ErrorNotice error={toBergyError(error)} />
      <WayBack />
    </main>
  {/await}
{/key}

<style>
  main {
    align-items: start;
    gap: 0.875rem;
    width: fit-content;
    max-width: min(38rem, 100vw - 2rem);
    margin: 20dvh auto 0;
    padding: 1.375rem;
  }

  h1 {
    font-size: 1.1875rem;
  }
</style>
