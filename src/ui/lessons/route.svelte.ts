// Whether the lessons show in place of the workbench, as the address bar has it. This is in the first download.
import { presenter } from '../share/presenter.svelte';
import { addressOf, shareRoute } from '../share/route.svelte';

function parameter(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name)?.trim();
}

function addressWith(lesson: string | undefined, step?: number): URL {
  // Nothing that came beside a share link may follow the user into their own workbench.
  const url = new URL(shareRoute.shows ? addressOf(undefined, presenter.on ? '?present' : '') : location.href);
  for (const name of ['lesson', 'step']) url.searchParams.delete(name);
  if (lesson !== undefined) url.searchParams.set('lesson', lesson);
  if (step !== undefined) url.searchParams.set('step', String(step + 1));
  return url;
}

class LessonRoute {
  /** A built-in lesson's id, or a URL. Empty for the list of lessons, and undefined for the workbench. */
  lesson = $state(parameter('lesson'));
  /** A lesson file that the user gave, and that is yet to be read. */
  file = $state.raw<File>();

  constructor() {
    addEventListener('popstate', () => (this.lesson = parameter('lesson')));
  }

  /** The step that the address asks for, from 0. */
  get step(): number | undefined {
    const step = parameter('step') ?? '';
    return /^[1-9]\d*$/.test(step) ? Number(step) - 1 : undefined;
  }

  set step(index: number) {
    history.replaceState(null, '', addressWith(this.lesson, index));
  }

  go(lesson: string | undefined): void {
    shareRoute.leave(addressWith(lesson));
    this.lesson = lesson;
  }

  open(file: File): void {
    this.file = file;
    if (this.lesson !== '') this.go('');
  }
}

export const lessonRoute: LessonRoute = new LessonRoute();
