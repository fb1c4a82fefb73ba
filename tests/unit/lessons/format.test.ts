import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseLesson } from '../../../src/lessons/format';
import { createScratch } from '../../../src/session/scratch';
import { checkGoal, LessonPlay } from '../../../src/ui/lessons/play';

const block = (kind, text) => `~~~${kind}\n${text}\n~~~\n`;
/** What follows it starts on line 5. */
const HEAD = '# Title\n\n## Step\n\n';

describe('a lesson file', () => {
  it('reads the same with a byte order mark and Windows line ends', () => {
    const text = `${HEAD}Before.\n\n${block('sql', 'SELECT 1')}\nAfter.\n\n${block('yaml', 'wait: 2 hours\nlight: data')}`;
    const lesson = parseLesson(text);
    expect(lesson.steps).toMatchObject([
      {
        sql: 'SELECT 1',
        waitMs: 7_200_000,
        light: ['data'],
        before: [{ text: 'Before.' }],
        after: [{ text: 'After.' }],
      },
    ]);
    expect(parseLesson(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(lesson);
  });

  it.each([
    ['', 1, 'empty'],
    ['\n\nHello', 3, 'starts with its title'],
    ['# Title\n\nText', 1, 'no steps'],
    [`# Title\n\n${block('sql', 'SELECT 1')}`, 3, 'in no step'],
    [HEAD + block('sql', 'SELECT 1') + block('sql', 'SELECT 2'), 8, 'second sql block'],
    [HEAD + block('sql answer', 'SELECT 1'), 5, 'no kind of block'],
    [HEAD + block('sql', 'SELECT 1,\n{{first}}'), 7, 'placeholder'],
    [HEAD + block('yaml', 'table: t\nlite: data'), 7, 'no setting lite'],
    [HEAD + block('yaml', 'table: t\nlight:\n  - data\n  - sky'), 9, 'light cannot be sky'],
    [HEAD + block('yaml', 'table: t\nhints: a: b'), 7, 'not valid YAML'],
    [HEAD + block('yaml', 'wait: soon'), 6, 'span of time'],
    [HEAD + block('yaml', 'just words'), 6, 'name: value'],
    [HEAD + block('yaml', 'predict:\n  question: Why?') + block('sql', 'SELECT 1'), 7, 'lacks measure'],
    [HEAD + block('yaml', 'goals:\n  - says: A\n    sql: SELECT true'), 7, 'need a solution'],
    [HEAD + block('yaml', 'race: { writers: [a, b], reader: c }'), 6, 'needs a table'],
    [HEAD + block('yaml', 'table: t\nrace: { writers: [a, b], reader: c }') + block('sql', 'SELECT 1'), 7, 'its own'],
    [HEAD + block('sql solution', 'SELECT 1'), 3, 'needs goals'],
    [`${HEAD}[a]: x\n\n[a]: y\n\n${block('yaml', 'show: all')}`, 10, 'show cannot be all'],
  ])('names the line of a fault in %j', (text, line, words) => {
    expect(() => parseLesson(text)).toThrow(
      expect.objectContaining({
        code: 'SYNTAX',
        position: { line, column: 1 },
        message: expect.stringContaining(words),
      }),
    );
  });

  it('can be the example of the manual', async () => {
    const lesson = parseLesson(/^````markdown\n(.*?)^````/ms.exec(readFileSync('docs/teaching.md', 'utf8'))[1]);
    const session = createScratch();
    const { challenge } = await new LessonPlay(lesson, session).enter(1);
    expect(await checkGoal(challenge.goals[0], session)).toEqual({ met: false });
    await session.sql(challenge.solutions[0]);
    expect(await checkGoal(challenge.goals[0], session)).toEqual({ met: true });
  });

  it('fills in a time and a location', async () => {
    const setup = block('sql setup', 'CREATE TABLE t AS SELECT 1 AS id');
    const lesson = parseLesson(HEAD + setup + block('yaml', 'table: db.t') + block('sql', '{{S1.time}} {{location}}'));
    const { sql } = await new LessonPlay(lesson, createScratch()).enter(0);
    expect(sql).toMatch(/^2026-01-05 09:00:00 bergy:\/\/local\/db\/t-\w+$/);
  });

  it('knows which earlier step an undo goes back to', async () => {
    const steps = [
      block('sql setup', 'CREATE TABLE t (id INT)') + block('sql', 'SELECT 1'),
      block('sql', 'INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)'),
      block('sql setup', 'INSERT INTO t VALUES (3)') + block('sql', 'SELECT 2'),
      '',
    ];
    const play = new LessonPlay(parseLesson(HEAD + steps.join('## Next\n')), createScratch());
    await play.enter(3);
    const change = { index: 1, moves: 3 };
    expect([0, 1, 2, 3].map((index) => play.lastChangeBefore(index))).toEqual([undefined, undefined, change, change]);
  });

  it('names the step that its own statements cannot reach', async () => {
    const lesson = parseLesson(`${HEAD}## Second\n${block('sql setup', 'INSERT INTO absent VALUES (1)')}`);
    await expect(new LessonPlay(lesson, createScratch()).enter(1)).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringMatching(/^Line 5: .*"Second".*absent/),
    });
  });
});
