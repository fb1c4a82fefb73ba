import { expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const SIZE = 1500;
const valueOf = (id: number) => (id % 7 === 0 ? null : (id * 37) % 101);

it.each([
  ['200 PRECEDING AND 30 FOLLOWING', -200, 30],
  ['CURRENT ROW AND UNBOUNDED FOLLOWING', 0, SIZE],
  ['300 PRECEDING AND 150 PRECEDING', -300, -150],
  ['2 FOLLOWING AND 5 FOLLOWING', 2, 5],
])('aggregates over the rows between %s', async (frame, from, to) => {
  const rows = await openSession().rows(`
    SELECT int(sum(v) OVER w), int(count(v) OVER w), min(v) OVER w, int(max_by(id, v) OVER w)
    FROM (SELECT id, if(id % 7 = 0, NULL, int(id * 37 % 101)) AS v FROM range(${SIZE}))
    WINDOW w AS (PARTITION BY id DIV 800 ORDER BY id ROWS BETWEEN ${frame}) ORDER BY id`);
  const ids = [...Array(SIZE).keys()];
  const expected = ids.map((id) => {
    const inFrame = ids.slice(Math.max(0, id + from), Math.max(0, id + to + 1));
    const kept = inFrame.filter((other) => other < 800 === id < 800 && valueOf(other) !== null);
    const values = kept.map((other) => valueOf(other)!);
    if (kept.length === 0) return [null, 0, null, null];
    return [
      values.reduce((a, b) => a + b),
      kept.length,
      Math.min(...values),
      kept[values.lastIndexOf(Math.max(...values))],
    ];
  });
  expect(rows).toEqual(expected);
});
