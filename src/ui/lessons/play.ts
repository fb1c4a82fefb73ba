// A lesson against a scratch warehouse, with no screen: entering a step, checking goals and measuring a run.
import type { TableRef } from '../../inspect/api/common';
import { OUTCOMES, PLACEHOLDER } from '../../lessons/format';
import type { Goal, Lesson, Measure, Step } from '../../lessons/lesson';
import type { HeldResult, Json } from '../../session/api';
import type { Move, ScratchFile, ScratchSession } from '../../session/scratch-api';
import { BergyError, toBergyError } from '../../spec/errors';
import { kindOfPath, type StorageChange } from './stored-files';

/** `t` or `namespace.t`. */
export function tableNamed(name: string): TableRef {
  const parts = name.split('.');
  return { catalog: 'test', namespace: parts.length > 1 ? parts.slice(0, -1) : ['db'], name: parts.at(-1)! };
}

/** The statements that take the lesson past a step. */
export function scriptOf({ sql, challenge }: Step): string {
  return challenge?.solutions[0] ?? sql;
}

/** Every step starts from the state that the lesson's own statements lead to, so that all screens agree. */
export class LessonPlay {
  /** The steps that have been reached, with their placeholders filled. */
  readonly steps: Step[] = [];
  /** For each of those, how many moves there were before its setup, and after. */
  readonly #counts: { before: number; after: number }[] = [];

  constructor(
    private readonly lesson: Lesson,
    private readonly session: ScratchSession,
  ) {}

  async enter(index: number): Promise<Step> {
    // A placeholder can be filled only in the state that its step starts from.
    while (this.steps.length <= index) {
      const step = this.lesson.steps[this.steps.length];
      try {
        const earlier = this.#movesBefore(this.steps.length);
        await this.session.replay(earlier);
        const before = await this.#moveCount();
        const setup = await this.fill(step.setup, step);
        await this.session.replay([...earlier, ...openingOf({ ...step, setup })]);
        this.#counts[this.steps.length] = { before, after: await this.#moveCount() };
        this.steps.push(await this.#filled({ ...step, setup }));
      } catch (thrown) {
        const { code, message, hint } = toBergyError(thrown);
        throw new BergyError(code, `Line ${step.line}: the lesson cannot reach "${step.title}". ${message}`, {
          hint,
          position: { line: step.line, column: 1 },
        });
      }
    }
    await this.session.replay([...this.#movesBefore(index), ...openingOf(this.steps[index])]);
    return this.steps[index];
  }

  /** The last step before this one whose statement changed something, and how many moves there were at its end. */
  lastChangeBefore(index: number): { index: number; moves: number } | undefined {
    const counts = this.#counts;
    const next = counts.findLastIndex(({ before }, at) => at > 0 && at <= index && before > counts[at - 1].after);
    return next < 0 ? undefined : { index: next - 1, moves: counts[next].before };
  }

  async #moveCount(): Promise<number> {
    return (await this.session.state()).moves.length;
  }

  #movesBefore(index: number): Move[] {
    return this.steps
      .slice(0, index)
      .flatMap((step) => [...openingOf(step), { sql: scriptOf(step), failed: step.fails }]);
  }

  async #filled(step: Step): Promise<Step> {
    const { challenge, race } = step;
    const fill = (sql: string): Promise<string> => this.fill(sql, step);
    return {
      ...step,
      sql: await fill(step.sql),
      challenge: challenge && {
        ...challenge,
        goals: await Promise.all(challenge.goals.map(async (goal) => ({ ...goal, sql: await fill(goal.sql) }))),
        solutions: await Promise.all(challenge.solutions.map(fill)),
        mistakes: await Promise.all(challenge.mistakes.map(fill)),
      },
      race: race && {
        writers: [await fill(race.writers[0]), await fill(race.writers[1])],
        reader: await fill(race.reader),
      },
    };
  }

  /** Replaces placeholders by what the step's table has now. */
  async fill(sql: string, { tables: [name] }: Step): Promise<string> {
    if (sql.search(PLACEHOLDER) < 0) return sql;
    if (!name)
      throw new BergyError('ANALYSIS', 'A placeholder needs a table.', { hint: 'Name one in the yaml block.' });
    const { table, location, snapshotCount } = await this.session.inspect.overview(tableNamed(name));
    const { items } = await this.session.inspect.history(table, { offset: 0, limit: snapshotCount });
    return sql.replace(PLACEHOLDER, (_, label?: string, time?: string) => {
      if (!label) return location;
      const snapshot = items.find((each) => each.label === label);
      if (!snapshot) throw new BergyError('NOT_FOUND', `${name} has no snapshot ${label}.`);
      if (!time) return `${snapshot.snapshotId} /* ${label} */`;
      return new Date(snapshot.timestampMs)
        .toISOString()
        .replace('T', ' ')
        .replace(/(\.000)?Z/, '');
    });
  }
}

function openingOf({ setup, waitMs }: Step): Move[] {
  return waitMs > 0 ? [{ sql: setup }, { waitMs }] : [{ sql: setup }];
}

export interface GoalCheck {
  met: boolean;
  /** What was found instead, where there is more to say than no. */
  found?: string;
}

/** Looks at what is committed, and never at what was typed. */
export async function checkGoal({ sql, mostFiles }: Goal, session: ScratchSession): Promise<GoalCheck> {
  try {
    const { rows, stats } = await session.peek(sql);
    if (mostFiles === undefined) return { met: rows.length === 1 && rows[0][0] === true };
    const met = stats.filesRead <= mostFiles;
    return { met, found: `It reads ${stats.filesRead} of ${stats.filesTotal} now.` };
  } catch (error) {
    const { code, message } = toBergyError(error);
    // What the student has yet to create is simply not there. Anything else is worth knowing.
    return { met: false, found: code === 'NOT_FOUND' || code === 'ANALYSIS' ? undefined : message };
  }
}

/** What the engine did in one run. */
export interface Observed extends StorageChange {
  /** Absent if it failed. */
  result?: HeldResult;
  firstValue?: Json;
}

/** The right answer to a prediction, as its choices would spell it. Undefined if the run gives none. */
export function measured(measure: Measure, { result, firstValue, written, deleted }: Observed): string | undefined {
  if (measure === 'outcome') return result ? OUTCOMES.works : OUTCOMES.fails;
  if (!result) return undefined;
  const data = (files: ScratchFile[]): number => files.filter(({ path }) => kindOfPath(path) === 'data').length;
  const values = {
    rows: result.rowCount,
    value: firstValue === null ? 'NULL' : firstValue,
    'files-read': result.meter.filesRead,
    'manifests-read': result.meter.manifestsRead,
    'files-written': written.length,
    'data-files-written': data(written),
    'files-deleted': deleted.length,
    'data-files-deleted': data(deleted),
  };
  const value = values[measure];
  return typeof value === 'object' ? JSON.stringify(value) : value?.toString();
}
