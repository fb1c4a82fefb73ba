<script lang="ts">
  import type { Lesson } from '../../lessons/lesson';
  import LessonScreen from '../lessons/LessonScreen.svelte';
  import { scriptOf, type SharedLesson } from './link';
  import ScratchFrame from './ScratchFrame.svelte';

  const { shared, lesson }: { shared: SharedLesson; lesson: Lesson } = $props();
</script>

<ScratchFrame script={scriptOf(shared)}><LessonScreen id={shared.lesson} {lesson} {shared} /></ScratchFrame>
