import { describe, expect, it } from 'vitest';
import { COURSE } from '../../../src/lessons/course';
import { createScratch } from '../../../src/session/scratch';
import { checkGoal, LessonPlay, measured } from '../../../src/ui/lessons/play';
import { storageChange } from '../../../src/ui/lessons/stored-files';

/** What the lessons' prose takes for granted, in the order of their predictions. */
const ANSWERS = {
  hive: ['3', 'NULL', '1'],
  layers: ['4', '0', '2'],
  query: ['4', '1', '1', '4', '0'],
  'time-travel': ['0', '14', '1'],
  schema: ['0', 'pilot', 'NULL', 'It is refused'],
  partitions: ['3', '1', '0', '2'],
  'row-changes': ['1', '0'],
  branches: ['0', '2', '0'],
  acid: ['It is refused'],
  incremental: ['1', '0'],
  maintenance: ['5', '0', '0', '5'],
  mystery: ['5'],
  class: ['4', '2', '0', '1', '1', '2', '0', '1', '2'],
};

async function observe(session, sql) {
  const before = await session.files();
  const outcome = await session.run(1, sql).then(
    async (result) => ({ result, firstValue: (await session.rows(1, 0, 1))[0]?.[0] }),
    (error) => ({ error }),
  );
  return { ...outcome, ...storageChange(before, await session.files()) };
}

async function isSolved({ goals }, session) {
  const checks = await Promise.all(goals.map((goal) => checkGoal(goal, session)));
  return checks.every(({ met }) => met);
}

describe.each(COURSE)('the lesson $id', ({ id, lesson }) => {
  it('runs from start to end, with the answers that its text gives', async () => {
    const session = createScratch({ seed: lesson.seed });
    const play = new LessonPlay(lesson, session);
    const answers = [];
    for (const index of lesson.steps.keys()) {
      const { title, sql, fails, prediction, challenge, race } = await play.enter(index);
      for (const racer of race ? [...race.writers, race.reader] : []) {
        await (await session.join('alone')).sql(racer);
        await play.enter(index);
      }
      if (!sql || challenge) continue;
      const observed = await observe(session, sql);
      expect(observed.error?.message, title).toEqual(fails ? expect.any(String) : undefined);
      if (prediction) {
        answers.push(measured(prediction.measure, observed));
        expect(prediction.choices, title).toContain(answers.at(-1));
      }
    }
    if (id in ANSWERS) expect(answers).toEqual(ANSWERS[id]);

    // Whoever jumps to the end has the same files as whoever ran and looked at everything.
    const jumper = createScratch({ seed: lesson.seed });
    await Promise.all([new LessonPlay(lesson, jumper), play].map((each) => each.enter(lesson.steps.length - 1)));
    expect(await jumper.files()).toEqual(await session.files());
  });

  // Free play has nothing to solve.
  if (lesson.steps.every(({ race }) => race)) return;

  it('has a challenge that two answers pass, and that a mistake or doing nothing fails', async () => {
    const session = createScratch({ seed: lesson.seed });
    const play = new LessonPlay(lesson, session);
    const indexes = [...lesson.steps.keys()].filter((index) => lesson.steps[index].challenge);
    expect(indexes).not.toEqual([]);
    for (const index of indexes) {
      const { challenge } = await play.enter(index);
      expect(await isSolved(challenge, session)).toBe(false);
      expect(new Set(challenge.solutions).size).toBeGreaterThan(1);
      expect(challenge.mistakes).not.toEqual([]);
      for (const sql of [...challenge.solutions, ...challenge.mistakes]) {
        await play.enter(index);
        await session.sql(sql);
        expect(await isSolved(challenge, session), sql).toBe(challenge.solutions.includes(sql));
      }
    }
  });
});
