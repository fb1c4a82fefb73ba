import { hasShape, stored } from '../common/stored';

export interface Progress {
  /** The step that was last shown, from 0. */
  step: number;
  done: boolean;
}

type Entry = Progress & { lesson: string };

const SHAPE = { lesson: 'string', step: 'number', done: 'boolean' } as const;
const MOST_ENTRIES = 200;
const saved = stored(
  'lessons',
  1,
  (value): value is Entry[] => Array.isArray(value) && value.every((entry) => hasShape(entry, SHAPE)),
);

export function progressOf(lesson: string): Progress | undefined {
  return saved.read()?.find((entry) => entry.lesson === lesson);
}

export function saveProgress(lesson: string, change: Partial<Progress>): void {
  const others = (saved.read() ?? []).filter((entry) => entry.lesson !== lesson);
  saved.write([{ step: 0, done: false, ...progressOf(lesson), ...change, lesson }, ...others].slice(0, MOST_ENTRIES));
}
