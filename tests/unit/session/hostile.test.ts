import { describe, expect, it } from 'vitest';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { quoteParts, quoteString } from '../../../src/spec/quote';
import { HOSTILE } from '../../support/hostile';
import { openSession } from '../../support/session';

describe.each(HOSTILE)('the text %s', (text) => {
  const [name, value] = [quoteParts([text]), quoteString(text)];

  it.each(['parquet', 'orc', 'avro'])(
    'stays text as a name, a value, a property and a partition, in %s',
    async (format) => {
      const files = new MemoryIO();
      const db = openSession({ warehouse: memoryWarehouse({ files }) });
      const table = `test.${name}.${name}`;
      await db.sql(`CREATE TABLE victim (n INT); CREATE NAMESPACE ${name};
      CREATE TABLE ${table} (${name} STRING COMMENT ${value}, s STRUCT<${name}: STRING>, m MAP<STRING, STRING>)
        PARTITIONED BY (${name}) TBLPROPERTIES (${value} = ${value}, 'write.format.default' = '${format}');
      INSERT INTO ${table} VALUES (${value}, named_struct(${value}, ${value}), map(${value}, ${value}));
      ALTER TABLE ${table} CREATE TAG ${name};
      CREATE VIEW shown AS SELECT upper(${name}) AS ${name} FROM ${table} WHERE s.${name} = ${value}`);

      const { columns, rows } = await db.sql(`SELECT * FROM ${table} VERSION AS OF ${value} WHERE ${name} = ${value}`);
      expect(columns[0].name).toBe(text);
      expect(JSON.stringify(rows)).toBe(JSON.stringify([[text, { [text]: text }, [[text, text]]]]));
      expect(await db.rows('SELECT * FROM shown')).toEqual([[text.toUpperCase()]]);
      expect(await db.rows(`SHOW TBLPROPERTIES ${table} (${value})`)).toEqual([[text, text]]);
      const json = `to_json(named_struct(${value}, 1))`;
      expect(JSON.stringify(await db.value(`SELECT parse_json(${json})`))).toBe(JSON.stringify({ [text]: 1 }));

      // The statement that Bergy generates makes the same table again.
      const created = await db.value(`SHOW CREATE TABLE ${table}`);
      const written = await db.column(`SELECT file_path FROM ${table}.files`);
      const other = openSession();
      await other.sql(`CREATE NAMESPACE ${name}; ${created}`);
      expect(await other.rows(`DESCRIBE ${table}`)).toEqual(await db.rows(`DESCRIBE ${table}`));

      expect(written).toEqual([expect.stringMatching(/^bergy:\/\/\w+\/[^/]+\/[^/]+\/data\/[^/]+\/[^/]+$/)]);
      for (const location of files.files.keys())
        expect(location.slice('bergy://'.length)).not.toMatch(/\/\.{0,2}\/|[\\?#]/);
      expect(await db.rows('SELECT * FROM victim')).toEqual([]);
      expect('ran' in globalThis).toBe(false);
      expect(Object.keys(Object.prototype)).toEqual([]);
    },
  );
});
