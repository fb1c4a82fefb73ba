import { expect, test } from './support/test';

test('the grid shows the types of version 3, which the workers wrote to Avro and read back', async ({ bench }) => {
  await bench.open();
  await bench.sql(`CREATE TABLE t (v variant, g geometry, n timestamp_ns) TBLPROPERTIES (
      'format-version' = '3', 'write.format.default' = 'avro', 'write.avro.compression-codec' = 'zstd');
    INSERT INTO t SELECT parse_json('{"a": [1, null]}'), 'POINT (1 2)', CAST('2024-03-01 10:00:00.000000001' AS timestamp_ns)`);
  await bench.run('SELECT * FROM t');
  await bench.expectRows([['{"a":[1,null]}', 'POINT (1 2)', '2024-03-01 10:00:00.000000001']]);
  expect(await bench.sql('SELECT file_format FROM t.files')).toEqual([['AVRO']]);
});
