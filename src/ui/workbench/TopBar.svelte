<script lang="ts">
  import FileSearch from '@lucide/svelte/icons/file-search';
  import FileUp from '@lucide/svelte/icons/file-up';
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Link from '@lucide/svelte/icons/link';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import type { StarterQuery } from '../../lessons/starter';
  import Dialog from '../common/Dialog.svelte';
  import ExampleList from '../examples/ExampleList.svelte';
  import { importing } from '../import/importing.svelte';
  import { lessonRoute } from '../lessons/route.svelte';
  import OfflineStatus from '../offline/OfflineStatus.svelte';
  import { presenter } from '../share/presenter.svelte';
  import ShareTools from '../share/ShareTools.svelte';
  import ThemeToggle from '../theme/ThemeToggle.svelte';
  import StorageButton from '../warehouse/StorageButton.svelte';
  import { warehouse } from '../warehouse/warehouse.svelte';
  import ModeSwitch from './ModeSwitch.svelte';
  import ShortcutsDialog from './ShortcutsDialog.svelte';
  import type { Workbench } from './workbench.svelte';

  interface Props {
    bench: Workbench;
    tableShown: boolean;
    onchoosefile: () => void;
  }

  let { bench, tableShown = $bindable(), onchoosefile }: Props = $props();
  let dialog = $state<'examples' | 'shortcuts'>();

  function close(): void {
    dialog = undefined;
  }

  function runExample(example: StarterQuery): void {
    close();
    bench.runExample(example);
  }
</script>

<header>
  <svg class="horizon" viewBox="0 0 420 48" aria-hidden="true">
    <path d="m0 48 34-9 22 3 40-17 22 9 18-4 34 18zM230 48l38-14 20 4 36-20 28 14 14-3 54 19z" opacity="0.45" />
    <path d="m110 48 40-20 16 5 38-24 26 17 14-4 50 26z" />
    <path d="m204 9 26 17 8 22h-22l-16-18zM244 22l50 26h-34zM150 28l16 5-4 15h-14z" fill="var(--ice-shaded)" />
  </svg>
  <h1><img src="./logo.svg" alt="" />Bergy</h1>
  <div class="mode">
    <ModeSwitch inspection={bench.inspection} />
  </div>
  <button class="button" onclick={() => (bench.openRequest = { url: '' })}><Link />Open table…</button>
  <button class="button" onclick={() => (importing.request = {})}><FileUp />Import…</button>
  <button class="button" onclick={() => lessonRoute.go('')}><GraduationCap />Lessons</button>
  <button class="button quiet" onclick={() => (dialog = 'examples')}><Lightbulb />Examples</button>
  <div class="tools push">
    {#if !presenter.on}
      <OfflineStatus />
      {#if warehouse.bench === bench}<StorageButton />{/if}
      <button
        class="button icon"
        aria-label="View a file"
        title="View one Iceberg file, or drop it on the page"
        onclick={onchoosefile}
      >
        <FileSearch />
      </button>
      <button
        class="button icon for-keys"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
        onclick={() => (dialog = 'shortcuts')}
      >
        <Keyboard />
      </button>
    {/if}
    <ThemeToggle />
    <button
      class="button icon"
      aria-label="Table panel"
      aria-pressed={tableShown}
      title="{tableShown ? 'Hide' : 'Show'} the table panel"
      onclick={() => (tableShown = !tableShown)}
    >
      <PanelRight />
    </button>
    <ShareTools draft={async () => (await import('../share/compose')).draftOf(bench)} />
  </div>
</header>

{#if dialog === 'shortcuts'}
  <ShortcutsDialog onclose={close} />
{:else if dialog === 'examples'}
  <Dialog title="Examples" onclose={close}>
    <p class="soft">Each opens in a tab and runs.</p>
    <ExampleList onpick={runExample} />
  </Dialog>
{/if}

<style>
  header {
    position: relative;
    isolation: isolate;
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    height: 3.25rem;
    padding: 0 0.375rem;
  }

  h1 {
    display: flex;
    align-items: center;
    gap: 0.5625rem;
    margin-right: 1rem;
    font-size: 1.1875rem;
    font-weight: 700;
    letter-spacing: -0.025em;
  }

  img {
    width: 1.875rem;
    height: 1.875rem;
  }

  .horizon {
    position: absolute;
    bottom: 0;
    left: 62%;
    z-index: -1;
    height: 3rem;
    --ice-shaded: light-dark(#a9d7ec, #17506e);
    fill: light-dark(#f6fcfe, #2c7194);
    translate: -50%;
    pointer-events: none;
  }

  :global([data-presenting]) .horizon {
    display: none;
  }

  .mode {
    display: flex;
  }

  .tools {
    display: flex;
    align-items: center;
    gap: 0.125rem;
    font-size: 0.875rem;
  }

  @media (max-width: 1100px) {
    .horizon {
      display: none;
    }
  }

  @media (max-width: 1020px), (pointer: coarse) {
    header {
      flex-wrap: wrap;
      height: auto;
      padding-block: 0.5rem;
    }
  }
</style>
