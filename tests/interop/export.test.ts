import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { systemClock } from '../../src/runtime/clock';
import { openSession } from '../support/session';
import { freshNamespace, openSpark, ROOT, scanWithPyIceberg, unordered } from './support/engines';

it.each([
  ['t', 2, `${ROOT}/test`],
  ['fork', 2, `file://${ROOT}/test`],
  ['t', 3, `${ROOT}/test`],
])(
  'Spark and PyIceberg open the zip of %s, in format version %d, at the location that it was made for',
  async (name, version, warehouse) => {
    const bergy = openSession({ clock: systemClock as any });
    await bergy.sql(`
    CREATE TABLE t (id int, p string) PARTITIONED BY (p)
      TBLPROPERTIES ('format-version' = '${version}', 'write.delete.mode' = 'merge-on-read');
    INSERT INTO t VALUES (1, 'a b'), (2, 'a b'), (3, 'я/%'), (4, 'я/%'), (5, null);
    ALTER TABLE t CREATE TAG first;
    DELETE FROM t WHERE id = 2;
    CALL system.snapshot('db.t', 'db.fork');
    DELETE FROM fork WHERE id = 3; INSERT INTO fork VALUES (6, 'a b')`);
    const namespace = freshNamespace();
    const { zip } = await bergy.inspect.exportTable(
      { catalog: 'test', namespace: ['db'], name },
      `${warehouse}/${namespace}/copy`,
    );
    const folder = `${ROOT}/test/${namespace}`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}.zip`, new Uint8Array(await zip.arrayBuffer()));
    execFileSync('jar', ['xf', `${folder}.zip`], { cwd: folder });

    const spark = await openSpark(namespace);
    const rows = unordered(await bergy.rows(`SELECT * FROM ${name}`));
    expect(rows).toHaveLength(4);
    expect(unordered(await spark.sql('SELECT * FROM copy'))).toEqual(rows);
    expect(unordered(await scanWithPyIceberg(`${folder}/copy`))).toEqual(rows);
    expect(
      await spark
        .sql("INSERT INTO copy VALUES (9, 'z')")
        .then(() => spark.sql("SELECT int(count(*)) FROM copy VERSION AS OF 'first'")),
    ).toEqual([[5]]);
  },
);
