import { tableFromIPC } from 'apache-arrow';
import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

async function table(columns: string, format = 'parquet', rest = '') {
  const db = openSession();
  await db.sql(
    `CREATE TABLE t (${columns}) ${rest} TBLPROPERTIES ('format-version' = '3', 'write.format.default' = '${format}')`,
  );
  return db;
}

describe.each(['parquet', 'avro', 'orc'])('in %s', (format) => {
  it('keeps variants at any depth, and tells a JSON null from a null', async () => {
    const db = await table('id INT, v VARIANT, s STRUCT<all: ARRAY<VARIANT>>', format);
    await db.sql(`INSERT INTO t VALUES
      (1, parse_json('{"a": [1, 2.50], "__proto__": "x"}'), struct(array(CAST(X'0102' AS VARIANT), NULL))),
      (2, parse_json('null'), NULL), (3, NULL, struct(array(CAST(DATE '2024-03-01' AS VARIANT))))`);
    await db.sql('UPDATE t SET id = id + 10 WHERE v:a[1]::double = 2.5');
    expect(await db.rows('SELECT id, v, is_variant_null(v), s FROM t ORDER BY id')).toEqual([
      [2, null, true, null],
      [3, null, false, { all: ['2024-03-01'] }],
      [11, { a: [1, 2.5], ['__proto__']: 'x' }, false, { all: ['AQI=', null] }],
    ]);
    expect(await db.column('SELECT id FROM t WHERE v IS NULL')).toEqual([3]);
    expect(await db.column('SELECT id FROM t WHERE CAST(v AS STRING) IS NULL ORDER BY id')).toEqual([2, 3]);
    expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
  });

  it('filters and partitions by nanoseconds', async () => {
    const db = await table('n TIMESTAMP_NS, z TIMESTAMPTZ_NS', format, 'PARTITIONED BY (hours(n), bucket(4, z))');
    for (const text of ['1969-12-31 23:59:58.999999999', '2024-03-01 10:00:00.000000001', '2024-03-01 10:00:00'])
      await db.sql(`INSERT INTO t SELECT CAST('${text}' AS TIMESTAMP_NS), CAST('${text}' AS TIMESTAMPTZ_NS)`);
    const later = [['2024-03-01T10:00:00.000000001', '2024-03-01T10:00:00.000000001+00:00']];
    expect(await db.rows("SELECT * FROM t WHERE n > TIMESTAMP_NTZ '2024-03-01 10:00:00'")).toEqual(later);
    expect(await db.rows("SELECT * FROM t WHERE z = '2024-03-01 11:00:00.000000001+01:00'")).toEqual(later);
    expect(await db.value("SELECT count(*) FROM t WHERE CAST(n AS TIMESTAMP_NTZ) = '2024-03-01 10:00:00'")).toBe('2');
    expect(await db.value("SELECT count(*) FROM t WHERE n < TIMESTAMP_NTZ '9999-01-01 00:00:00'")).toBe('3');
    expect(await db.value("SELECT count(*) FROM t WHERE z = DATE '9999-01-01' OR n <= DATE '0001-01-01'")).toBe('0');
    expect(
      await db.rows("SELECT CAST(n AS DATE), year(z), CAST(n AS STRING) FROM t WHERE n < DATE '1970-01-01'"),
    ).toEqual([['1969-12-31', 1969, '1969-12-31 23:59:58.999999999']]);
    expect(await db.column('SELECT partition.n_hour FROM t.partitions ORDER BY 1 LIMIT 1')).toEqual([-1]);
    expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
  });

  it('reads unknown as null, also once it has become another type, and a date as a timestamp', async () => {
    const db = await table('id INT, u VOID, s STRUCT<a: UNKNOWN, b: INT>, d DATE', format);
    await db.sql("INSERT INTO t VALUES (1, NULL, struct(NULL, 2), DATE '2024-03-01')");
    await db.sql('ALTER TABLE t ALTER COLUMN u TYPE STRING; ALTER TABLE t ALTER COLUMN d TYPE TIMESTAMP_NS');
    await db.sql("INSERT INTO t VALUES (2, 'x', NULL, NULL)");
    expect(await db.rows('SELECT * FROM t ORDER BY id')).toEqual([
      [1, null, { a: null, b: 2 }, '2024-03-01T00:00:00.000000000'],
      [2, 'x', null, null],
    ]);
    expect(await db.column("SELECT id FROM t WHERE d = TIMESTAMP_NTZ '2024-03-01 00:00:00'")).toEqual([1]);
  });

  it('keeps geometries as WKB, with no bounds', async () => {
    const db = await table("g GEOMETRY(3857), h GEOGRAPHY('OGC:CRS84', 'vincenty')", format);
    await db.sql("INSERT INTO t VALUES ('POINT (1 2)', st_geogfromtext('linestring(0 0,1 1.5)')), (NULL, NULL)");
    const { columns, rows } = await db.sql('SELECT g, h, st_astext(h) FROM t WHERE g IS NOT NULL');
    expect(columns.map(({ type }) => type)).toEqual([
      'geometry(EPSG:3857)',
      'geography(OGC:CRS84, vincenty)',
      'string',
    ]);
    expect([rows[0][0], rows[0][2]]).toEqual(['0101000000000000000000f03f0000000000000040', 'LINESTRING (0 0, 1 1.5)']);
    expect(await db.value('SELECT count(*) FROM t.files WHERE size(lower_bounds) > 0')).toBe('0');
    expect(await db.value('SHOW CREATE TABLE t')).toContain(
      "g GEOMETRY('EPSG:3857'),\n  h GEOGRAPHY('OGC:CRS84', 'vincenty')",
    );
  });
});

it('gives a variant to Arrow as its metadata and value', async () => {
  const arrow = tableFromIPC(await openSession().arrow("SELECT parse_json('true') AS v"));
  expect(arrow.schema.fields[0].metadata.get('ARROW:extension:name')).toBe('arrow.parquet.variant');
  expect(arrow.getChild('v')!.get(0).toJSON()).toEqual({ metadata: Uint8Array.of(1, 0, 0), value: Uint8Array.of(4) });
});

it('names a path into a variant after its last member', async () => {
  const { columns } = await openSession().sql(
    "SELECT v:a.b[0], v:c::int, variant_get(v, '$.a', 'int') FROM (SELECT parse_json('{}') v)",
  );
  expect(columns.map(({ name }) => name)).toEqual(['b', 'c', 'variant_get(v, $.a)']);
});

describe('defaults', () => {
  it('fill what INSERT, UPDATE and MERGE leave out or call DEFAULT', async () => {
    const db = await table("id INT, n BIGINT NOT NULL DEFAULT 1 + 1, s STRING DEFAULT 'it\\'s'");
    await db.sql(`INSERT INTO t (id) VALUES (1);
      INSERT INTO t VALUES (2, DEFAULT, NULL), (3, 7, DEFAULT);
      INSERT INTO t (s, id) SELECT DEFAULT, 4;
      INSERT INTO t VALUES (5, 9, 'x'), (6, 9, 'x');
      UPDATE t SET s = DEFAULT WHERE id = 5;
      MERGE INTO t USING (VALUES (6), (7), (8)) u(id) ON t.id = u.id WHEN MATCHED THEN UPDATE SET n = DEFAULT
        WHEN NOT MATCHED AND u.id = 7 THEN INSERT (id, n) VALUES (u.id, DEFAULT) WHEN NOT MATCHED THEN INSERT (id) VALUES (u.id)`);
    expect(await db.column("SELECT concat_ws(' ', id, n, s) FROM t ORDER BY id")).toEqual([
      "1 2 it's",
      '2 2',
      "3 7 it's",
      "4 2 it's",
      "5 9 it's",
      '6 2 x',
      "7 2 it's",
      "8 2 it's",
    ]);
  });

  it('keep the first one for older rows when the one for writes changes (pitfall 28)', async () => {
    const db = await table('id INT, p STRUCT<x: INT>');
    await db.sql(`INSERT INTO t VALUES (1, struct(1)), (2, NULL);
      ALTER TABLE t ADD COLUMNS (c STRING DEFAULT 'US', r INT NOT NULL DEFAULT 0, p.y DATE DEFAULT '2024-03-01');
      ALTER TABLE t ALTER COLUMN c SET DEFAULT 'FR';
      INSERT INTO t BY NAME SELECT 3 AS id, named_struct('x', 3) AS p;
      ALTER TABLE t ALTER COLUMN c DROP DEFAULT;
      INSERT INTO t (id) VALUES (4)`);
    expect(await db.rows('SELECT id, c, r, p.y FROM t ORDER BY id')).toEqual([
      [1, 'US', 0, '2024-03-01'],
      [2, 'US', 0, null],
      [3, 'FR', 0, '2024-03-01'],
      [4, null, 0, null],
    ]);
    expect(await db.column("SELECT id FROM t WHERE c = 'US' ORDER BY id")).toEqual([1, 2]);
    expect(await db.column('SELECT id FROM t WHERE c IS NULL')).toEqual([4]);
  });

  it('come back from SHOW CREATE TABLE', async () => {
    const db = await table(`id INT, a DECIMAL(5,2) DEFAULT -1.5, b BINARY DEFAULT X'ff', f FLOAT DEFAULT 0.1,
      n TIMESTAMP_NS DEFAULT '2024-03-01 10:00:00.000000001', s STRUCT<x: STRING DEFAULT 'a\\\\b'>`);
    const text = await db.value('SHOW CREATE TABLE t');
    const other = openSession();
    await other.sql(text.replace(/^LOCATION .*$/m, ''));
    await other.sql('INSERT INTO t (id) VALUES (1)');
    expect(await other.rows('SELECT a, b, f, n FROM t')).toEqual([
      ['-1.50', 'ff', Math.fround(0.1), '2024-03-01T10:00:00.000000001'],
    ]);
    expect(await other.value('SHOW CREATE TABLE t')).toContain("STRUCT<x: STRING DEFAULT 'a\\\\b'>");
  });
});

it.each([
  ['ADD COLUMN a TIMESTAMP DEFAULT current_timestamp()', /fixed value/],
  ['ADD COLUMN a DOUBLE DEFAULT rand()', /constant/],
  ['ADD COLUMN a INT DEFAULT id', /id/],
  ["ADD COLUMN a INT DEFAULT DATE '2024-03-01'", /type int/],
  ["ADD COLUMN a VARIANT DEFAULT parse_json('1')", /only be null/],
  ['ADD COLUMN a ARRAY<INT> DEFAULT array(1)', /Spark cannot load/],
  ['ADD COLUMN a INT NOT NULL DEFAULT NULL', /NOT NULL/],
  ['ALTER COLUMN d TYPE TIMESTAMP_NTZ', /partition field d/],
  ['ADD PARTITION FIELD v', /Cannot partition/],
])('refuses %s', async (change, message) => {
  const db = await table('id INT, d DATE, v VARIANT', 'parquet', 'PARTITIONED BY (d)');
  expect(await db.error(`ALTER TABLE t ${change}`)).toMatchObject({
    code: 'ANALYSIS',
    message: expect.stringMatching(message),
  });
});

it.each([
  ...[
    'VARIANT',
    'VOID',
    'TIMESTAMP_NS',
    'ARRAY<GEOMETRY>',
    'GEOGRAPHY',
    'INT DEFAULT 1',
    'STRUCT<x: INT DEFAULT 1>',
  ].flatMap((type) => [`CREATE TABLE u (a ${type})`, `ALTER TABLE t ADD COLUMN a ${type}`]),
  'CREATE TABLE u AS SELECT NULL AS a',
  'REPLACE TABLE t (a INT DEFAULT 1)',
  'ALTER TABLE t ALTER COLUMN id SET DEFAULT 1',
])('refuses %s below format version 3', async (statement) => {
  const db = openSession();
  await db.sql('CREATE TABLE t (id INT)');
  expect(await db.error(statement)).toMatchObject({
    code: 'ANALYSIS',
    message: expect.stringContaining('format version 3'),
  });
});
