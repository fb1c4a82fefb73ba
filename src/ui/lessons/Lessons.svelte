<!-- What shows in place of the workbench: a lesson, or the list of them. -->
<script lang="ts">
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import LessonList from './LessonList.svelte';
  import LessonScreen from './LessonScreen.svelte';
  import { lessonRoute } from './route.svelte';
  import { loadLesson, OWN_FILE, takeLessonFile } from './sources';

  const id = $derived(lessonRoute.lesson ?? '');
  let fileError = $state.raw<ErrorData>();

  $effect(() => {
    const { file } = lessonRoute;
    if (id) fileError = undefined;
    if (!file) return;
    lessonRoute.file = undefined;
    takeLessonFile(file).then(
      () => lessonRoute.go(OWN_FILE),
      (error) => (fileError = toBergyError(error)),
    );
  });

  function ondragover(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }

  function ondropcapture(event: DragEvent): void {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    lessonRoute.open(file);
  }
</script>

<svelte:window {ondragover} {ondropcapture} />

<div>
  {#if id === ''}
    <LessonList error={fileError} />
  {:else}
    {#key id}
      {#await loadLesson(id)}
        <p class="soft" role="status">Opening the lesson…</p>
      {:then lesson}
        <LessonScreen {id} {lesson} />
      {:catch error}
        <LessonList error={toBergyError(error)} />
      {/await}
    {/key}
  {/if}
</div>

<style>
  div {
    background:
      radial-gradient(34rem 6rem at 62% -1rem, var(--aurora), transparent),
      linear-gradient(var(--sky-high), var(--ground) 16rem);
  }

  p {
    display: grid;
    place-items: center;
    height: 100dvh;
  }
</style>
