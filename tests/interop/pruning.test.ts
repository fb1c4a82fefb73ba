// A reader skips files by the bounds and partition values that Bergy wrote. If one is wrong, a row goes missing.
import { expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, scanWithPyIceberg, unordered } from './support/engines';

const INSTANTS = [
  '1969-12-31 23:59:59.999999',
  '1970-01-01 00:00:00',
  '1901-02-03 04:05:06.000007',
  '2024-02-29 23:00:00',
  '9999-12-31 23:59:59.999999',
];

/** Five values of each type, as text to cast. */
const VALUES: Record<string, string[]> = {
  boolean: ['true', 'false', 'true', 'false', 'true'],
  int: ['-2147483000', '-1', '0', '34', '2147483647'],
  bigint: ['-9223372036854775000', '-1', '0', '9007199254740993', '9223372036854775807'],
  float: ['-Infinity', '-0.0', '0.1', '3.4e38', 'NaN'],
  double: ['NaN', '-1e-300', '0.0', '0.1', 'Infinity'],
  'decimal(9,2)': ['-9999990.99', '-0.01', '0', '1.28', '14.20'],
  'decimal(18,0)': ['-129', '-128', '127', '128', '999999999999999999'],
  'decimal(38,10)': ['-1234567890123456789012345678.0123456789', '-0.0000000001', '0', '1', '32768'],
  string: ['', 'x/y+z %', '\uffff', '😀'.repeat(17), `${'a'.repeat(15)}\u{10ffff} and more`],
  binary: ['a', 'ab', 'ÿÿÿ', 'longer than sixteen bytes', 'é'],
  date: ['0001-01-01', '1969-12-31', '1970-01-01', '2024-02-29', '9999-12-31'],
  timestamp: INSTANTS,
  timestamp_ntz: INSTANTS,
};

/** Each transform, with the types that it takes. Without one, the bounds alone decide. */
const TRANSFORMS: [string, RegExp][] = [
  ['no transform', /^$/],
  ['#', /./],
  ['bucket(1000, #)', /^(?!boolean|float|double)/],
  ['truncate(2, #)', /int|decimal|string|binary/],
  ['year(#)', /date|timestamp/],
  ['month(#)', /date|timestamp/],
  ['day(#)', /date|timestamp/],
  ['hour(#)', /timestamp/],
];

const TYPES = Object.keys(VALUES);
const ROWS = [0, 1, 2, 3, 4, 5].map((row) =>
  TYPES.map((type) => `CAST(${row < 5 ? `'${VALUES[type][row]}'` : 'NULL'} AS ${type})`),
);

function partitioning(terms: string[]) {
  return terms.length > 0 ? `PARTITIONED BY (${terms.join(', ')})` : '';
}

it.each(TRANSFORMS)('Spark finds every row by its values under %s (pitfall 37)', async (transform, takes) => {
  const namespace = freshNamespace();
  const [bergy, spark] = [await openBergy(namespace), await openSpark(namespace)];
  const terms = TYPES.flatMap((type, i) => (takes.test(type) ? transform.replace('#', `c${i}`) : []));
  await bergy.sql(`CREATE TABLE t (${TYPES.map((type, i) => `c${i} ${type}`)}) USING iceberg ${partitioning(terms)}`);
  // Each row goes in twice: in a commit of its own, where bounds are tight, and in one with all the others.
  for (const rows of [...ROWS.map((row) => [row]), ROWS]) {
    await bergy.sql(`INSERT INTO t VALUES ${rows.map((row) => `(${row})`)}`);
  }
  const matching = (row: string[]) =>
    `SELECT * FROM t WHERE ${row.map((value, i) => `c${i} <=> ${value}`).join(' AND ')}`;
  const found = await spark.sql(ROWS.map(matching).join(' UNION ALL '));
  expect(found).toHaveLength(2 * ROWS.length);
  expect(unordered(found)).toEqual(unordered(await bergy.sql('SELECT * FROM t')));
});

/** Tables of one column, under each transform that its type takes. They hold each value twice, as above. */
async function* tablesOf(type: string, literals: string[]) {
  const namespace = freshNamespace();
  const bergy = await openBergy(namespace);
  for (const [i, terms] of [[], ['c'], ['bucket(1000, c)']].entries()) {
    await bergy.sql(`CREATE TABLE t${i} (c ${type}) USING iceberg ${partitioning(terms)}`);
    for (const rows of [...literals.map((literal) => [literal]), literals]) {
      await bergy.sql(`INSERT INTO t${i} VALUES ${rows.map((literal) => `(${literal})`)}`);
    }
    yield { name: `${namespace}.t${i}`, folder: `${bergy.folder}/t${i}` };
  }
}

it('Spark finds every uuid by its value, though Java orders them as signed numbers', async () => {
  const values = [
    '00000000-0000-0000-0000-000000000001',
    '7fffffff-ffff-4fff-bfff-ffffffffffff',
    'f79c3e09-677c-4bbd-a479-3f349cb785e7',
  ];
  const spark = await openSpark(freshNamespace());
  const literals = values.map((value) => `'${value}'`);
  for await (const { name } of tablesOf('uuid', literals)) {
    const found = await spark.sql(
      literals.map((literal) => `SELECT c FROM ${name} WHERE c = ${literal}`).join(' UNION ALL '),
    );
    expect(found.flat().sort(), name).toEqual([...values, ...values].sort());
  }
});

// Spark has no `time`, and Java cannot read a manifest whose partition has a `fixed` value.
it.each([
  ['time', 'TIME ', ['00:00:00.000000', '12:34:56.000789', '23:59:59.999999']],
  ['fixed(3)', 'X', ['000102', '7f80ff', 'ff0000']],
])('PyIceberg finds every %s by its value', async (type, prefix, values) => {
  const literals = values.map((value) => `${prefix}'${value}'`);
  for await (const { name, folder } of tablesOf(type, literals)) {
    for (const c of values) expect(await scanWithPyIceberg(folder, { c }), name).toEqual([[c], [c]]);
  }
});
