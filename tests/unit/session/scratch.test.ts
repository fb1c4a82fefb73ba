import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { delegatingIO } from '../../../src/io/delegate';
import { MemoryIO } from '../../../src/io/memory';
import { manualClock } from '../../../src/runtime/clock';
import { seededIds } from '../../../src/runtime/ids';
import { createScratch } from '../../../src/session/scratch';
import { FOLDER_PATH } from '../../../src/cli/folder';
import { RELAY_PATH } from '../../../src/io/http/relay';
import { askingFetch } from '../../../src/session/scratch-host';
import { createSession } from '../../../src/session/session';
import { memoryWarehouse } from '../../../src/session/warehouse';

const DAY = 86_400_000;
const SCRIPT = [
  'CREATE TABLE t (id INT, kind STRING) PARTITIONED BY (kind)',
  "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
  "INSERT INTO t VALUES (3, 'a'), (4, uuid())",
  'UPDATE t SET id = id + 10 WHERE id IN (1, 3)',
];
const TABLE = { catalog: 'test', namespace: ['db'], name: 't' };

async function fingerprint(scratch) {
  const { rows } = await scratch.peek('SELECT snapshot_id, committed_at FROM t.snapshots');
  return { rows, files: await scratch.files(), nowMs: (await scratch.state()).nowMs };
}

async function played(options = {}, script = SCRIPT) {
  const scratch = createScratch(options);
  await scratch.sql(script.join(';\n'));
  return scratch;
}

describe('a scratch warehouse', () => {
  it('has the same ids, times and files whatever was read, set or refused in between', async () => {
    const curious = createScratch();
    for (const sql of SCRIPT) {
      await curious.sql(sql);
      await curious.sql('SELECT rand(), uuid(), current_timestamp() FROM t; USE db');
      await expect(curious.sql('INSERT INTO t SELECT 1 / 0, kind FROM VALUES ("c") v(kind)')).rejects.toThrow();
      await curious.inspect.health(TABLE);
    }
    const plain = await fingerprint(await played());
    expect(plain.rows).toHaveLength(3);
    expect(await fingerprint(curious)).toEqual(plain);
    expect((await fingerprint(await played({ seed: 2 }))).rows).not.toEqual(plain.rows);
  });

  it('undoes a statement to the byte, and reads what then takes the same file names', async () => {
    const scratch = await played({}, SCRIPT.slice(0, 3));
    await scratch.sql('SELECT * FROM t');
    await scratch.undo();
    expect(await fingerprint(scratch)).toEqual(await fingerprint(await played({}, SCRIPT.slice(0, 2))));
    const { rows } = await scratch.sql("INSERT INTO t VALUES (9, 'a'); SELECT id FROM t WHERE id > 2");
    expect(rows).toEqual([[9]]);
  });

  it('undoes what a statement did to the session', async () => {
    const scratch = await played();
    await scratch.sql('BEGIN; DELETE FROM t; ROLLBACK');
    await scratch.undo();
    expect((await scratch.sql('SELECT id FROM t')).rows).toEqual([]);
    expect((await scratch.peek('SELECT id FROM t')).rows).toHaveLength(4);
  });

  it('replays to any point, forwards or back, and resets', async () => {
    const scratch = createScratch();
    for (const count of [4, 2, 3]) {
      await scratch.replay([{ sql: `${SCRIPT.slice(0, count).join(';')}; SELECT 1` }]);
      expect(await fingerprint(scratch)).toEqual(await fingerprint(await played({}, SCRIPT.slice(0, count))));
      expect((await scratch.state()).moves).toEqual(SCRIPT.slice(0, count).map((sql) => ({ sql })));
    }
    await scratch.replay([]);
    expect(await scratch.files()).toEqual([]);
  });

  it('moves its clock forward, and back on an undo', async () => {
    const scratch = createScratch();
    const today = async () => (await scratch.sql('SELECT current_date()')).rows[0][0];
    await scratch.wait(7 * DAY);
    expect(await today()).toBe('2026-01-12');
    await scratch.undo();
    expect(await today()).toBe('2026-01-05');
    await expect(scratch.wait(-1)).rejects.toMatchObject({ code: 'ANALYSIS' });
  });

  it('lets a peek change nothing', async () => {
    await expect((await played()).peek('DROP TABLE t')).rejects.toMatchObject({ code: 'READ_ONLY' });
  });

  it('lets sessions race with the same outcome each time, and forgets them on a replay', async () => {
    const race = async () => {
      const scratch = await played();
      const fast = await scratch.join('fast');
      const steps = [];
      const slow = await scratch.join('slow', async ({ kind, attempt }) => {
        steps.push(kind);
        if (kind === 'prepare' && attempt === 1) await fast.sql("INSERT INTO t VALUES (5, 'a')");
      });
      await slow.sql("INSERT INTO t VALUES (6, 'a')");
      expect(steps).toContain('retry');
      return scratch;
    };
    const scratch = await race();
    expect((await fingerprint(scratch)).rows).toHaveLength(5);
    expect(await fingerprint(scratch)).toEqual(await fingerprint(await race()));
    await scratch.replay((await scratch.state()).moves);
    expect(await fingerprint(scratch)).toEqual(await fingerprint(await played()));
  });
});

it('names the manifests of a commit alike, whichever was read first', async () => {
  const listed = async (slowOne) => {
    const files = new MemoryIO();
    const sessionOn = (io) =>
      createSession({ warehouse: memoryWarehouse({ files: io, pointers }), ids, clock: manualClock(0, 0) });
    const [pointers, ids] = [new MemoryPointerStore(), seededIds()];
    await sessionOn(files).sql('CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)');
    const slow = [...files.files.keys()].filter((path) => path.endsWith('-m0.avro'))[slowOne];
    const late = delegatingIO(async (location) => {
      if (location === slow) await setTimeout(20);
      return [files, location];
    });
    const sql = 'TRUNCATE TABLE t; SELECT path, deleted_data_files_count FROM t.manifests';
    return (await sessionOn(late).sql(sql)).rows;
  };
  const first = await listed(0);
  expect(first).toHaveLength(2);
  expect(await listed(1)).toEqual(first);
});

it('asks once about each origin, and sends nothing that was refused', async () => {
  const [asked, sent] = [[], []];
  const ask = async (origin) => asked.push(origin) && origin.endsWith(':2');
  const gated = askingFetch(ask, 'http://127.0.0.1:1/assets/', async (url) => sent.push(url) && new Response());
  const allowed = ['http://127.0.0.1:1/assets/codec.wasm', 'http://127.0.0.1:2/a', 'http://127.0.0.1:2/b'];
  for (const url of allowed) await gated(url);
  for (const url of ['http://127.0.0.1:3/a', 'http://127.0.0.1:1/assets/../table']) {
    await expect(gated(url)).rejects.toMatchObject({ code: 'ACCESS_DENIED' });
  }
  expect(sent).toEqual(allowed);
  expect(asked).toEqual(['http://127.0.0.1:2', 'http://127.0.0.1:3', 'http://127.0.0.1:1']);
});

it("keeps from the bergy command's folder and relay, whatever the user allows", async () => {
  const sent = [];
  const gated = askingFetch(
    async () => true,
    'http://127.0.0.1:1/assets/',
    async (url) => sent.push(url) && new Response(),
  );
  for (const path of [`${FOLDER_PATH}/t`, RELAY_PATH, `/assets/..${FOLDER_PATH}`]) {
    await expect(gated(`http://127.0.0.1:1${path}`)).rejects.toMatchObject({ code: 'ACCESS_DENIED' });
  }
  await gated('http://127.0.0.1:1/demo/trips');
  expect(sent).toEqual(['http://127.0.0.1:1/demo/trips']);
});
