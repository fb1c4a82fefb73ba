// The LIKE of a SHOW statement.
import type { Job } from '../../runtime/job';
import type { Task } from '../../runtime/task';
import { compareStrings } from '../../spec/values';

/** Spark's patterns are regular expressions, in which `*` is any text. One that is not valid matches nothing. */
function match({ names, pattern }: { names: readonly string[]; pattern: string }): string[] {
  const tests = pattern
    .trim()
    .split('|')
    .flatMap((each) => {
      try {
        return new RegExp(`^(?:${each.replace(/\*+/g, '.*')})$`, 'is');
      } catch {
        return [];
      }
    });
  return names.filter((name) => tests.some((test) => test.test(name)));
}

/** A pattern may backtrack for ever, so it runs in a worker that a cancel can end. */
export const matchNamesTask: Task<Parameters<typeof match>[0], string[]> = { name: 'match-names', run: match };

export async function matching(all: Iterable<string>, pattern: string | undefined, job: Job): Promise<string[]> {
  const names = [...all].sort(compareStrings);
  return pattern === undefined ? names : job.codecs.run(matchNamesTask, { names, pattern }, { signal: job.signal });
}
