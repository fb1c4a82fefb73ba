import { expect, it } from 'vitest';
import { seededRandom } from '../../support/random';
import { DAY, openStore, reachableFiles } from '../../support/retention';

const SEEDS = Array.from({ length: Number(process.env.RETENTION_SEEDS ?? 3) }, (_, i) => i + 1);
const STEPS = 45;
/** Random statements about refs and staged snapshots are often refused, and must then change nothing. */
const REFUSALS = ['ANALYSIS', 'NOT_FOUND', 'ALREADY_EXISTS', 'COMMIT_CONFLICT'];

it.each(SEEDS)(
  'keeps the rows of every retained snapshot, and in the end no other file (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    const version = 1 + (seed % 3);
    const mode = () => (version > 1 && random.chance(0.7) ? 'merge-on-read' : 'copy-on-write');
    const script = [
      `CREATE TABLE t (id INT NOT NULL, p INT NOT NULL, v INT) PARTITIONED BY (p) TBLPROPERTIES ('format-version' = '${version}',
      'write.delete.mode' = '${mode()}', 'write.update.mode' = '${mode()}', 'write.wap.enabled' = 'true',
      'write.metadata.previous-versions-max' = '3', 'commit.manifest.min-count-to-merge' = '3',
      'commit.retry.total-timeout-ms' = '${365 * DAY}');
    INSERT INTO t VALUES (0, 0, 0), (1, 1, 0)`,
    ];
    const db = await openStore(script[0]);
    const rowsOf = new Map<string, string[]>();
    let ids: string[] = [];
    let branches: string[] = [];

    const values = () =>
      `VALUES ${random.times(1, 4, () => `(${random.int(12)}, ${random.int(3)}, ${script.length})`)}`;
    const target = () => `db.t.branch_${random.pick(branches)}`;
    const age = () => `now() - INTERVAL ${random.pick([0, 0, 1, 3])} DAYS`;
    const writes = [
      () => `INSERT INTO ${target()} ${values()}`,
      () => `INSERT INTO ${target()} ${values()}`,
      () => `INSERT OVERWRITE ${target()} ${values()}`,
      () => `DELETE FROM ${target()} WHERE ${random.pick(['id % 4', 'id % 4', 'p'])} = ${random.int(3)}`,
      () => `UPDATE ${target()} SET v = v + 100 WHERE id % 3 = ${random.int(3)}`,
      () => `SET spark.wap.id = w${script.length}; INSERT INTO t ${values()}; RESET spark.wap.id`,
    ];
    const moves = [
      () =>
        `ALTER TABLE t CREATE OR REPLACE ${random.pick(['TAG a', 'TAG b', 'BRANCH c'])} AS OF VERSION ${random.pick(ids)}${random.pick(['', ' RETAIN 2 DAYS'])}`,
      () => `ALTER TABLE t CREATE OR REPLACE BRANCH d WITH SNAPSHOT RETENTION 2 SNAPSHOTS`,
      () => `ALTER TABLE t DROP ${random.pick(['TAG a', 'TAG b', 'BRANCH c', 'BRANCH d'])}`,
      () => `CALL system.${random.pick(['set_current_snapshot', 'cherrypick_snapshot'])}('t', ${random.pick(ids)})`,
    ];
    const maintenance = [
      () =>
        `CALL system.expire_snapshots('t', ${age()}, ${1 + random.int(3)}, clean_expired_metadata => ${random.chance(0.3)})`,
      () => `CALL system.expire_snapshots('t', ${age()})`,
      () => `CALL system.expire_snapshots('t', snapshot_ids => array(${random.pick(ids)}))`,
      () => `CALL system.remove_orphan_files('t')`,
      () => `CALL system.compute_${random.pick(['table', 'partition'])}_stats('t', ${random.pick(ids)})`,
      () => `CALL system.rewrite_data_files('t', options => map('min-input-files', '2', 'delete-file-threshold', '1'))`,
      () => `CALL system.rewrite_manifests('t')`,
      () => `CALL system.rewrite_position_delete_files('t', map('rewrite-all', 'true'))`,
    ];

    async function check() {
      // Another tab has no cached manifest to hide a deleted one.
      const reader = db.tab();
      ids = await db.ids();
      const all = await db.rows('SELECT name, type, snapshot_id FROM t.refs');
      branches = all.flatMap(([name, type]) => (type === 'BRANCH' ? name : []));
      expect(ids).toEqual(expect.arrayContaining(all.map((ref) => ref[2])));
      for (const id of ids) {
        const rows = (await reader.rows(`SELECT * FROM t VERSION AS OF ${id}`)).map(String).sort();
        expect(rows, `snapshot ${id}`).toEqual(rowsOf.get(id) ?? rows);
        rowsOf.set(id, rows);
      }
      return rowsOf.get(all.find(([name]) => name === 'main')![2]);
    }

    async function sweep() {
      db.clock.advance(4 * DAY);
      script.push(`-- 4 days later\nCALL system.expire_snapshots('t'); CALL system.remove_orphan_files('t')`);
      await db.sql(script.at(-1)!);
      expect(db.stored()).toEqual(await reachableFiles(db));
    }

    try {
      let main = await check();
      let paused: Awaited<ReturnType<typeof db.pausedAt>> | undefined;
      for (let step = 1; step <= STEPS; step++) {
        const kind = random.pick([writes, writes, moves, maintenance, maintenance]);
        const days = random.pick([0, 0, 1, 4]);
        script.push(`-- ${days} days later\n${random.pick(kind)()}`);
        db.clock.advance(days * DAY);
        await db
          .sql(script.at(-1)!)
          .catch((error) => expect(kind === writes ? [] : REFUSALS, error.message).toContain(error.code));
        const now = await check();
        if (kind === maintenance) expect(now, 'the rows of main').toEqual(main);
        if (step % 15 === 5) {
          script.push(`-- another tab pauses in\nINSERT INTO t VALUES (${100 + step}, 0, 0)`);
          paused = await db.pausedAt(random.pick(['write', 'prepare'] as const), script.at(-1)!);
        } else if (step % 15 === 0) {
          const crashes = random.chance(0.5);
          script.push(`-- that tab ${crashes ? 'crashes' : 'goes on'}`);
          await (crashes ? paused!.crash() : paused!.finish());
          await sweep();
          expect((await check())!.includes(`${90 + step},0,0`)).toBe(!crashes);
        }
        main = step % 15 === 0 ? await check() : now;
      }
      expect(rowsOf.size, 'some snapshots expired').toBeGreaterThan(ids.length);
    } catch (error: any) {
      error.message += `\n\n${script.join(';\n')}`;
      throw error;
    }
  },
  60_000,
);
