<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Eraser from '@lucide/svelte/icons/eraser';
  import { untrack } from 'svelte';
  import { COURSE } from '../../lessons/course';
  import type { Lesson } from '../../lessons/lesson';
  import { isBareKey } from '../common/keys';
  import RaceScreen from '../race/RaceScreen.svelte';
  import ResultPane from '../results/ResultPane.svelte';
  import HostDialog from '../scratch/HostDialog.svelte';
  import { draftOfLesson } from '../share/compose-lesson';
  import { scriptOf, type SharedLesson } from '../share/link';
  import { presenter } from '../share/presenter.svelte';
  import { shareRoute } from '../share/route.svelte';
  import Script from '../share/Script.svelte';
  import ShareTools from '../share/ShareTools.svelte';
  import Overlays from '../workbench/Overlays.svelte';
  import Masthead from './Masthead.svelte';
  import { Drawing } from './picture/drawing.svelte';
  import PicturePane from './picture/PicturePane.svelte';
  import { Playing } from './playing.svelte';
  import { progressOf } from './progress';
  import { lessonRoute } from './route.svelte';
  import SandboxControls from './SandboxControls.svelte';
  import StepCard from './StepCard.svelte';
  import StepDots from './StepDots.svelte';
  import Transcript from './Transcript.svelte';

  const { id, lesson, shared }: { id: string; lesson: Lesson; shared?: SharedLesson } = $props();
  const playing = untrack(() => new Playing(id, lesson, !shared));
  const drawing = new Drawing(playing);
  const { scratch } = playing;
  const { bench } = scratch;
  const entry = COURSE.find((each) => each.id === playing.id);
  const following = COURSE.find(({ number }) => entry?.number && number === entry.number + 1);
  const ending = { label: following ? 'Next lesson' : 'All lessons', go: () => lessonRoute.go(following?.id ?? '') };
  const racing = $derived(!!playing.attempt?.step.race);
  let enlarged = $state(false);
  let card: StepCard;

  scratch.attach();
  const progress = progressOf(playing.id);
  const wasFinished = progress?.done && progress.step === playing.lesson.steps.length - 1;
  untrack(() => {
    const { resolve } = shareRoute.settle;
    if (shared) void playing.resume(shared).then(() => resolve(bench));
    else void playing.go(lessonRoute.step ?? (wasFinished ? 0 : (progress?.step ?? 0)));
  });

  $effect(() => {
    if (!playing.attempt) return;
    const { index } = playing.attempt;
    if (!shared) untrack(() => (lessonRoute.step = index));
    enlarged = false;
    scrollTo({ top: 0 });
  });

  /** A presenter's clicker sends Page Down and Page Up, which are left alone where the page needs them to scroll. */
  function onkeydown(event: KeyboardEvent): void {
    if (!isBareKey(event, 'input, select, textarea') || event.defaultPrevented || event.shiftKey) return;
    const fits = document.documentElement.scrollHeight <= innerHeight;
    if (event.key === 'ArrowRight' || (fits && event.key === 'PageDown')) card.advance();
    else if (event.key === 'ArrowLeft' || (fits && event.key === 'PageUp')) card.back();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<div class="screen">
  <Masthead>
    <div class="trail">
      <button class="button quiet" onclick={() => lessonRoute.go('')}>Lessons</button>
      <ChevronRight />
      <h1 class="clip">{entry?.number ? `${entry.number}. ` : ''}{lesson.title}</h1>
    </div>
    <StepDots {playing} />
    <SandboxControls {playing} />
    <ShareTools draft={async () => draftOfLesson(playing)} />
  </Masthead>
  <main class={{ enlarged, racing, presenting: presenter.on, inspecting: bench.inspection.view }}>
    <StepCard bind:this={card} {playing} {drawing} {ending} />
    {#if racing}
      <RaceScreen {playing} />
    {:else}
      <PicturePane {playing} {drawing} />
      <div class={['result', { wide: presenter.on }]}>
        <ResultPane {bench} tab={bench.tabs.active} bind:enlarged onlocate={(offset) => card.focusEditor(offset)}>
          {#snippet empty()}
            <p class="soft">Run the statement, or change it first. Nothing here touches your own tables.</p>
            <p class="soft for-keys">The <kbd>→</kbd> key runs it, and then goes on to the next step.</p>
            <p class="soft">Where SQL needs a snapshot's id, you can write <code>{'{{S1}}'}</code>.</p>
          {/snippet}
        </ResultPane>
      </div>
      {#if !presenter.on}<Transcript {playing} />{/if}
    {/if}
  </main>
  <div role="status">
    {#if playing.notice}<p class="notice"><Eraser />{playing.notice}</p>{/if}
  </div>
</div>

<HostDialog {scratch}>
  {#if shared}<Script script={scriptOf(shared)} />{/if}
</HostDialog>
<Overlays {bench} />

<style>
  .screen {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--banner, 0px));
    padding: 0 var(--gap) var(--gap);
  }

  .trail {
    display: flex;
    align-items: center;
    min-width: 0;
    max-width: calc(100% - 3rem);
    margin-right: 0.5rem;
  }

  h1 {
    margin-left: 0.375rem;
    font-size: 1rem;
    font-weight: 680;
    letter-spacing: -0.01em;
  }

  main {
    display: grid;
    flex: 1;
    grid-template:
      'step picture picture' minmax(0, 13fr)
      'step result log' minmax(0, 7fr) / minmax(0, 38fr) minmax(0, 43fr) minmax(0, 19fr);
    gap: var(--gap);
    min-height: 0;
  }

  .presenting {
    grid-template-rows: minmax(0, 15fr) minmax(0, 5fr);
  }

  .inspecting {
    grid-template-rows: minmax(0, 3fr) minmax(0, 1fr);
  }

  .enlarged {
    grid-template-rows: 2.625rem minmax(0, 1fr);
  }

  .racing {
    grid-template: 'step race' minmax(0, 1fr) / minmax(0, 23fr) minmax(0, 77fr);
  }

  .result {
    display: flex;
    grid-area: result;
    min-height: 0;
  }

  .wide {
    grid-column-end: log;
  }

  .notice {
    position: fixed;
    right: 1.25rem;
    bottom: 1.25rem;
    z-index: 5;
    display: flex;
    align-items: center;
    gap: 0.625rem;
    max-width: min(30rem, 100vw - 2.5rem);
    padding: 0.625rem 0.875rem;
    border: 1px dashed var(--amber);
    border-radius: 0.625rem;
    background: var(--warm-soft);
    box-shadow: 0 0.25rem 1rem var(--shade);
    color: var(--warm);
    font-size: 0.875rem;
    pointer-events: none;
    animation: leave 0s 9s forwards;
  }

  @keyframes leave {
    to {
      visibility: hidden;
    }
  }

  @media (max-width: 900px), (max-height: 480px) {
    .screen {
      height: auto;
    }

    main,
    .presenting,
    .inspecting,
    .enlarged {
      flex: none;
      grid-template: 'step' auto 'picture' auto 'result' 18rem 'log' fit-content(16rem) / minmax(0, 1fr);
    }

    .racing {
      grid-template: 'step' auto 'race' auto / minmax(0, 1fr);
    }
  }

  @media (max-width: 560px) {
    .trail {
      flex: 1 0 calc(100% - 3rem);
    }
  }
</style>
