import { tableFromIPC } from 'apache-arrow';
import { expect, it } from 'vitest';
import { openSession } from '../../support/session';

async function exported(sql: string, format: any) {
  const db = openSession();
  await db.run(1, sql);
  return { db, bytes: new Uint8Array(await (await db.export(1, format)).arrayBuffer()) };
}
const textOf = async (sql: string, format: string) => Buffer.from((await exported(sql, format)).bytes).toString();

const MIXED = `SELECT 9007199254740993L AS id, -1.50 AS id, NULL AS nothing, DATE '2024-03-01' AS day,
  named_struct('__proto__', array(1L), 'by', map('k', 2.5), 'pairs', map(1, 'a')) AS nested,
  parse_json('{"n":9007199254740993}') AS v`;

it('keeps text that a spreadsheet would run as text, and numbers as numbers', async () => {
  const sql =
    String.raw`SELECT * FROM VALUES ('=1+1', -1), ('@SUM(A1)', 2), (' -x', 3), ('a;=2', 4), ('\tb', 5),
    ('say "hi"\nthen', 6), ('', 7), (NULL, NULL) AS t(` + '`+name`, n)';
  expect(await textOf(sql, 'csv')).toBe(
    `'+name,n\r\n'=1+1,-1\r\n'@SUM(A1),2\r\n' -x,3\r\n"a;=2",4\r\n"'\tb",5\r\n"say ""hi""\nthen",6\r\n"",7\r\n,\r\n`,
  );
});

it('marks a CSV as UTF-8 where that matters', async () => {
  expect(await textOf("SELECT 'я' AS a", 'csv')).toBe('\ufeffa\r\nя\r\n');
});

it('writes JSON with every digit and every column', async () => {
  expect(await textOf(MIXED, 'json')).toBe(
    '[\n{"id":9007199254740993,"id_2":-1.50,"nothing":null,"day":"2024-03-01",' +
      '"nested":{"__proto__":[1],"by":{"k":2.5},"pairs":[[1,"a"]]},"v":{"n":9007199254740993}}\n]\n',
  );
  expect(JSON.parse(await textOf('SELECT id FROM range(25000)', 'json'))).toHaveLength(25_000);
  expect(JSON.parse(await textOf('SELECT 1 WHERE false', 'json'))).toEqual([]);
});

it('writes an Arrow file', async () => {
  const { bytes } = await exported('SELECT id FROM range(3)', 'arrow');
  expect(Buffer.from(bytes.subarray(0, 6)).toString()).toBe('ARROW1');
  expect([...tableFromIPC(bytes).getChild('id')!]).toEqual([0n, 1n, 2n]);
});

it('writes Parquet that another reader opens', async () => {
  const [{ parquetReadObjects }, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const read = async (sql: string) =>
    parquetReadObjects({ file: (await exported(sql, 'parquet')).bytes.buffer, compressors });
  expect(await read(MIXED)).toMatchObject([
    { id: 9007199254740993n, id_2: -1.5, nothing: null, day: new Date('2024-03-01') },
  ]);
  expect(await read('SELECT 1 AS n WHERE false')).toEqual([]);
});
