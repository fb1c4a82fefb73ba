import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

describe('pipe syntax', () => {
  it.each([
    ['WHERE t.x > 1 |> WHERE t.x < 3 |> EXTEND x + 1 AS z |> DROP y', [[2, 3]]],
    ['AGGREGATE sum(x) AS s GROUP BY upper(y) AS k |> ORDER BY k DESC |> LIMIT 1', [['B', '5']]],
    ['AS u |> JOIN VALUES (1) v(k) ON u.x = v.k |> SELECT u.y, v.k', [['a', 1]]],
    ['WHERE x > 1 |> RIGHT JOIN VALUES (1) v(k) ON x = k', [[null, null, 1]]],
    ['ORDER BY x DESC |> LIMIT 2 |> OFFSET 1 |> SELECT x', [[2]]],
    ['ORDER BY x |> LIMIT 1 |> WHERE x > 1', []],
    [`SELECT DISTINCT y |> EXCEPT SELECT 'a' |> WHERE y = 'b'`, [['b']]],
    [`PIVOT (sum(x) FOR y IN ('a', 'b'))`, [['1', '5']]],
  ])('runs |> %s', async (steps, rows) => {
    const text = `WITH t(x, y) AS (VALUES (1, 'a'), (2, 'b'), (3, 'b')) FROM t |> ${steps}`;
    expect(await openSession().rows(text)).toEqual(rows);
  });
});
