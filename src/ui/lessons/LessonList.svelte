<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import FileUp from '@lucide/svelte/icons/file-up';
  import Flag from '@lucide/svelte/icons/flag';
  import Presentation from '@lucide/svelte/icons/presentation';
  import { COURSE, type CourseEntry } from '../../lessons/course';
  import type { ErrorData } from '../../spec/errors';
  import Berg from '../common/Berg.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Masthead from './Masthead.svelte';
  import { progressOf } from './progress';
  import Prose from './Prose.svelte';
  import { lessonRoute } from './route.svelte';

  /** `error` is why the lesson that was asked for did not open. */
  const { error }: { error?: ErrorData } = $props();
  const course = COURSE.filter(({ number }) => number);
  const doneCount = course.filter(({ id }) => progressOf(id)?.done).length;
  const next = course.find(({ id }) => !progressOf(id)?.done);
  let link = $state('');
  let input: HTMLInputElement;

  function open(event: MouseEvent, id: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    lessonRoute.go(id);
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    lessonRoute.go(link.trim());
  }

  function onchange(): void {
    const [file] = input.files ?? [];
    if (file) lessonRoute.open(file);
    input.value = '';
  }
</script>

{#snippet card({ id, number, lesson }: CourseEntry)}
  {const progress = $derived(progressOf(id))}
  <a class={['panel card', { done: progress?.done }]} href="?lesson={id}" onclick={(event) => open(event, id)}>
    <span class="number">
      {#if progress?.done}<Check />{:else if number}{number}{:else if lesson.steps[0].race}<Flag />{:else}<Presentation
        />{/if}
    </span>
    <div>
      <h3>{lesson.title}</h3>
      <div class="soft"><Prose prose={lesson.summary} /></div>
      <p class="state">
        {#if progress?.done}
          Done
        {:else if progress?.step}
          At step {progress.step + 1} of {lesson.steps.length}
        {:else if lesson.minutes}
          {lesson.minutes} min
        {/if}
      </p>
    </div>
  </a>
{/snippet}

<div class="screen">
  <Masthead>
    <button class="button quiet" onclick={() => lessonRoute.go(undefined)}>Back to the workbench</button>
    <span class="push"></span>
  </Masthead>
  <main>
    {#if error}<ErrorNotice {error} />{/if}
    <div class="hero">
      <div>
        <h1>Learn Iceberg by running it</h1>
        <p>Real tables and real files, in a scratch warehouse that you cannot break. Take the lessons in any order.</p>
      </div>
      {#if next}
        <button class="button" onclick={() => lessonRoute.go(next.id)}>
          {doneCount > 0 ? `${doneCount} of ${course.length} done. Go on with` : 'Start with'} lesson {next.number}
        </button>
      {/if}
      <span class="berg"><Berg /></span>
    </div>
    <h2 class="visually-hidden">The course</h2>
    <ol>
      {#each course as entry (entry.id)}<li>{@render card(entry)}</li>{/each}
    </ol>
    <h2 class="caption">Beyond the course</h2>
    <div class="extras">
      {#each COURSE.filter(({ number }) => !number) as entry (entry.id)}{@render card(entry)}{/each}
      <form class="panel card" {onsubmit}>
        <span class="number"><FileUp /></span>
        <div>
          <h3>Your own lesson</h3>
          <p class="soft">A lesson is one Markdown file. Drop it on this page, or give its address.</p>
          <div class="own">
            <input
              bind:value={link}
              type="url"
              required
              aria-label="Address of a lesson"
              placeholder="https://…/lesson.md"
            />
            <button class="button">Open</button>
            <button type="button" class="button" onclick={() => input.click()}>Choose a file…</button>
          </div>
          <input bind:this={input} type="file" accept=".md,.markdown,.txt" hidden {onchange} />
        </div>
      </form>
    </div>
  </main>
</div>

<style>
  .screen {
    min-height: 100dvh;
    padding: 0 var(--gap) 1.5rem;
  }

  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.625rem;
    max-width: 76rem;
    margin: auto;
  }

  .hero {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.75rem 1.5rem;
    padding: 0.625rem 1.5rem;
    border-radius: var(--radius);
    background: linear-gradient(var(--sea), var(--sea-deep));
    color: var(--on-sea);
  }

  .hero div {
    flex: 1 1 20rem;
  }

  h1 {
    font-size: 1.625rem;
    letter-spacing: -0.025em;
  }

  .hero p {
    color: var(--on-sea-soft);
    font-size: 0.9375rem;
  }

  .hero .button {
    height: 2.25rem;
    color: var(--ink);
    font-size: 0.875rem;
    font-weight: 600;
  }

  .berg {
    display: grid;
    width: 4.5rem;
  }

  ol,
  .extras {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: 0.625rem;
  }

  .extras {
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
  }

  li {
    display: grid;
  }

  .card {
    flex-direction: row;
    gap: 0.75rem;
    padding: 0.75rem 0.875rem 0.625rem;
    color: inherit;
    text-decoration: none;
  }

  a.card:hover {
    border-color: var(--accent);
  }

  .card > div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.125rem;
    min-width: 0;
  }

  .number {
    display: grid;
    flex: none;
    place-items: center;
    width: 2rem;
    height: 2rem;
    border-radius: 50%;
    background: var(--selected);
    color: var(--accent);
    font-size: 0.9375rem;
    font-weight: 700;
  }

  .done .number {
    background: var(--good);
    color: var(--surface);
  }

  h3 {
    font-size: 0.9375rem;
    font-weight: 660;
    line-height: 1.3;
  }

  .state {
    margin-top: auto;
    color: var(--accent);
    font-size: var(--text-small);
    font-weight: 550;
  }

  .done .state {
    color: var(--good);
  }

  h2.caption {
    margin: 0.375rem 0.25rem 0;
  }

  .own {
    display: flex;
    flex-wrap: wrap;
    gap: 0.375rem;
    margin-top: 0.25rem;
  }

  .own input {
    flex: 1 1 10rem;
    height: 1.875rem;
  }
</style>
