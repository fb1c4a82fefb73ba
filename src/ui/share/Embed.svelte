<!-- The compact workbench of a frame in a blog or a slide. -->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import Lazy from '../common/Lazy.svelte';
  import EditorPane from '../editor/EditorPane.svelte';
  import { sessionKnowledge } from '../editor/knowledge';
  import ResultPane from '../results/ResultPane.svelte';
  import ModeSwitch from '../workbench/ModeSwitch.svelte';
  import Overlays from '../workbench/Overlays.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { addressOf, shareRoute } from './route.svelte';

  const { bench, notice }: { bench: Workbench; notice?: string } = $props();
  const { inspection, selected } = $derived(bench);
  const knowledge = $derived(sessionKnowledge(bench.session, bench.catalog));
  let enlarged = $state(false);
  let editor: EditorPane;
</script>

<div class="embed">
  <header>
    <h1><img src="./logo.svg" alt="" />Bergy</h1>
    <ModeSwitch {inspection} />
    <p class="soft clip" role="status">{notice ?? 'A scratch copy. Change anything.'}</p>
    <a class="button quiet push" href={addressOf(shareRoute.link)} target="_blank" rel="noopener">
      Open the full page<ExternalLink />
    </a>
  </header>
  <main>
    {#if inspection.view}<Lazy load={() => import('../inspect/Explorer.svelte')} props={{ bench }} />{/if}
    <div class={['query', { enlarged }]} hidden={!!inspection.view}>
      <div>
        <EditorPane bind:this={editor} tabs={bench.tabs} {knowledge} onrun={(tab, range) => bench.run(tab, range)} />
      </div>
      <div>
        <ResultPane {bench} tab={bench.tabs.active} bind:enlarged onlocate={(offset) => editor.focus(offset)}>
          {#snippet empty()}<p class="soft">Run a statement.</p>{/snippet}
        </ResultPane>
      </div>
    </div>
    {#if selected && inspection.overview && !inspection.view}
      <aside class="panel" aria-label="Table">
        <h2 class="panel-bar caption"><span class="clip">Inside {selected.name}</span></h2>
        <Lazy load={() => import('../layers/LayerGraph.svelte')} props={{ bench, compact: true }} />
      </aside>
    {/if}
  </main>
</div>

<Overlays {bench} />

<style>
  .embed {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    padding: 0 var(--gap) var(--gap);
  }

  header,
  h1 {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
  }

  header {
    padding: 0.3125rem 0.25rem;
  }

  h1 {
    font-size: 0.9375rem;
  }

  img {
    width: 1.375rem;
    height: 1.375rem;
  }

  a {
    text-decoration: none;
  }

  main {
    display: flex;
    flex: 1;
    gap: var(--gap);
    min-height: 0;
  }

  .query:not([hidden]) {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
    gap: var(--gap);
  }

  .query.enlarged {
    grid-template-rows: 5rem minmax(0, 1fr);
  }

  .query > div {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  aside {
    flex: 0 0 max(17rem, 34%);
    overflow-y: auto;
  }

  @media (max-width: 680px) {
    .embed {
      height: auto;
    }

    main {
      flex-direction: column;
    }

    .query:not([hidden]) {
      flex: 0 0 max(24rem, 80dvh);
    }

    aside {
      flex: none;
    }
  }
</style>
