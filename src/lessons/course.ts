// The built-in lessons: every file of `course/`. Those whose names start with a number are the course, in that order.
import { parseLesson } from './format';
import type { Lesson } from './lesson';

export interface CourseEntry {
  /** What `?lesson=` takes. */
  readonly id: string;
  readonly number?: number;
  readonly lesson: Lesson;
}

const FILES = import.meta.glob<string>('./course/*.md', { query: '?raw', import: 'default', eager: true });

export const COURSE: readonly CourseEntry[] = Object.keys(FILES)
  .sort()
  .map((path) => {
    const [, number, id] = /\/(?:(\d+)-)?([^/]+)\.md$/.exec(path)!;
    return { id, number: number ? Number(number) : undefined, lesson: parseLesson(FILES[path]) };
  });
