// A scan's short cuts, against the same rows where none applies: in `VALUES`, or under a `FILTER`.
import { describe, expect, it } from 'vitest';
import { type Random, seededRandom } from '../../../support/random';
import { openSession } from '../../../support/session';

const COLUMNS = 'id, n, big, price, huge, word, day';

function rowsFor({ int, pick, chance, times }: Random, count: number) {
  const orNull = (text: string | number) => (chance(0.1) ? 'NULL' : text);
  const span = pick([1n, 2n ** 32n, 2n ** 45n, 2n ** 53n]);
  const row = (id: number) => [
    id,
    orNull(int(400) - 50),
    orNull(`${BigInt(int(40) - 20) * span + BigInt(int(2))}L`),
    orNull(`${(int(20_000) - 5000) / 100}::decimal(12, 2)`),
    orNull(`'${(BigInt(int(1000)) * span).toString()}.5'::decimal(22, 1)`),
    orNull(`'${pick(['', '7', '12', 'é', 'oak', 'okay'])}'`),
    orNull(`DATE '2024-01-0${1 + int(9)}'`),
  ];
  return `SELECT * FROM VALUES ${times(count, count, (id) => `(${row(id)})`)} v(${COLUMNS})`;
}

async function setUp(seed: number) {
  const [random, db] = [seededRandom(seed), openSession()];
  await db.sql(`CREATE TEMPORARY VIEW plain AS ${rowsFor(random, 700)};
    CREATE TEMPORARY VIEW few AS ${rowsFor(random, random.pick([20, 300]))};
    CREATE TABLE stored PARTITIONED BY (truncate(200, id)) TBLPROPERTIES ('write.parquet.page-size-bytes' = '200')
    AS SELECT * FROM plain`);
  async function expectAlike(query: string) {
    const [quick, plain] = [await db.rows(query.replace('#', 'stored')), await db.rows(query.replace('#', 'plain'))];
    expect(quick.map(String).sort(), query).toEqual(plain.map(String).sort());
    return quick.length;
  }
  return { random, db, expectAlike };
}

describe.each([1, 2, 3, 4])('seed %i', (seed) => {
  it('a filter by stages and by dictionary keeps the same rows', async () => {
    const { random, expectAlike } = await setUp(seed);
    const conditions = [
      ...["word LIKE 'o%'", 'word IS NULL', "coalesce(word, '') = ''", "word IN ('7', 'é')", "word <> 'oak'"],
      ...['n % 3 = 0', 'n IS NULL OR n > 100', 'price > n', 'big <= 0', "day BETWEEN '2024-01-02' AND '2024-01-07'"],
      // The second part fails on values that the first keeps from it.
      ...["word RLIKE '^[0-9]+$' AND id >= n AND int(word) > 8", 'n <> 0 AND id > 3 AND 100 div n > 0'],
    ];
    let rows = 0;
    for (let i = 0; i < 12; i++) {
      const where = random.some(conditions, 1 + random.int(3)).map((each) => `(${each})`);
      rows += await expectAlike(`SELECT * FROM # WHERE ${where.join(' AND ')}`);
      await expectAlike(`SELECT word, day, count(*) FROM # WHERE ${where[0]} GROUP BY word, day`);
    }
    expect(rows).toBeGreaterThan(100);
  });

  it("a join's keys take from a scan only rows that have no match", async () => {
    const { random, expectAlike } = await setUp(seed);
    const keys = ['t.n = f.n', 't.n = f.big', 't.big = f.big', 't.word = f.word', 't.day = f.day', 't.n <=> f.n'];
    let rows = 0;
    for (let i = 0; i < 12; i++) {
      const [type, on] = [
        random.pick(['INNER', 'INNER', 'SEMI', 'ANTI', 'LEFT', 'RIGHT']),
        random.some(keys, 1 + random.int(2)),
      ];
      const from = random.pick(['#', '(SELECT DISTINCT * FROM #)', '(SELECT * FROM # ORDER BY id LIMIT 300)']);
      rows += await expectAlike(
        `SELECT t.id, count(*) FROM ${from} t ${type} JOIN few f ON ${on.join(' AND ')} GROUP BY t.id`,
      );
    }
    expect(rows).toBeGreaterThan(100);
  });

  it('sums in doubles equal those in bigints, and fail where those do', async () => {
    const { random, db } = await setUp(seed);
    const term = (depth: number): string =>
      depth === 0
        ? random.pick([
            'n',
            'big',
            'price',
            'huge',
            '1',
            '0.05',
            'price::decimal(20, 4)',
            'price::decimal(9, 1)',
            'n::bigint',
          ])
        : `(${term(depth - 1)} ${random.pick(['+', '-', '*'])} ${term(random.int(depth))})`;
    const outcome = (query: string) => db.rows(query).catch(({ code }) => code);
    for (let i = 0; i < 30; i++) {
      const call = `${random.pick(['sum', 'sum', 'avg'])}(${term(random.int(3))})`;
      const rest = 'FROM stored GROUP BY word ORDER BY word';
      const plain = await outcome(`SELECT ${call} FILTER (WHERE id >= 0) ${rest}`);
      expect(plain === 'EXECUTION' || plain.length === 7, call).toBe(true);
      expect(await outcome(`SELECT ${call} ${rest}`), call).toEqual(plain);
    }
  });

  it.each(['n', 'big', 'word', 'price', 'n, word'])(
    'equality deletes on %s remove the rows with those keys',
    async (key) => {
      const { db } = await setUp(seed);
      const present = key
        .split(', ')
        .map((name) => `${name} IS NOT NULL`)
        .join(' AND ');
      await db.sql(`CREATE TABLE keyed (n INT NOT NULL, big BIGINT NOT NULL, word STRING NOT NULL, price DECIMAL(12, 2) NOT NULL, id INT);
      ALTER TABLE keyed SET IDENTIFIER FIELDS ${key};
      CREATE TEMPORARY VIEW old AS SELECT nvl(n, 0) n, nvl(big, 0) big, nvl(word, '') word, nvl(price, 0) price, id FROM plain WHERE ${present};
      CREATE TEMPORARY VIEW new AS SELECT n, big, word, price, -1 id
        FROM (SELECT *, row_number() OVER (PARTITION BY ${key} ORDER BY id) r FROM old) WHERE r = 1 AND id % 2 = 0;
      INSERT INTO keyed SELECT * FROM old; CALL system.upsert('keyed', 'new')`);
      const expected = await db.column(
        `SELECT id FROM old ANTI JOIN new USING (${key}) UNION ALL SELECT id FROM new ORDER BY 1`,
      );
      expect(await db.column('SELECT id FROM keyed ORDER BY 1')).toEqual(expected);
    },
  );
});
