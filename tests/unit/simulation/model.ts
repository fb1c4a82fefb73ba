// The statements of the simulation, each with what it does to a plain array.
import type { Random } from '../../support/random';

/** A statement signs each row that it writes, so no two are alike and a lost update shows. */
export type Row = readonly [id: number, note: string];
/** Undefined where there is no table. */
export type Rows = readonly Row[] | undefined;

export interface Statement {
  readonly role: 'writer' | 'reader' | 'maintainer';
  readonly sql: string;
  /** What a writer does. The others must leave the rows alone. */
  readonly apply?: (rows: readonly Row[]) => Rows;
  /** Whether the rows that it writes depend on rows that it reads. */
  readonly changesRows?: boolean;
}

export const QUERY = 'SELECT id, note FROM t';

export const textOf = (rows: Rows) => rows?.map(String).sort().join(' ') ?? 'no table';

const IDS = 6;
const partOf = (id: number) => id % 2;
const values = (rows: readonly Row[]) => `VALUES ${rows.map(([id, note]) => `(${id}, ${partOf(id)}, '${note}')`)}`;
const source = (rows: readonly Row[]) => `SELECT * FROM ${values(rows)} AS v(id, part, note)`;

/**
 * The rows that a statement may leave when it commits on top of `now`. Serializable, it acts as if it ran at that
 * moment. Under snapshot isolation it may act on what it read, but never writes a row again that has since changed.
 */
export function allowedAfter(statement: Statement, now: Rows, mayHaveRead: readonly Rows[], isolation: string): Rows[] {
  const { apply = (rows) => rows, changesRows } = statement;
  const serial = apply(now ?? []);
  if (isolation === 'serializable' || !changesRows) return [serial];
  const without = (rows: readonly Row[], others: readonly Row[]) =>
    rows.filter((row) => !others.some((other) => String(other) === String(row)));
  const onSnapshots = mayHaveRead.flatMap((read = []) => {
    const after = apply(read)!;
    const [gone, added] = [without(read, after), without(after, read)];
    const lost = without(gone, now!).some((row) => added.some(([, note]) => note.startsWith(`${row[1]}+`)));
    return lost ? [] : [[...without(now!, gone), ...added]];
  });
  return [serial, ...onSnapshots];
}

/** Draws a table's settings, and gives ways to draw statements on it. */
export function drawTable(random: Random) {
  const version = random.pick([1, 2, 2, 2, 3, 3]);
  const isolation = random.pick(['serializable', 'snapshot']);
  const partitioned = random.chance(0.4);
  const keyed = version > 1 && random.chance(0.3);
  const properties = {
    'format-version': version,
    'write.format.default': random.pick(['parquet', 'avro', 'avro', 'orc']),
    'write.metadata.delete-after-commit.enabled': random.chance(0.5),
    'write.metadata.previous-versions-max': random.pick([1, 2, 100]),
    'commit.manifest.min-count-to-merge': random.pick([2, 100]),
    ...(random.chance(0.15) && { 'commit.retry.num-retries': 0 }),
    ...Object.fromEntries(
      ['delete', 'update', 'merge'].flatMap((command) => [
        [`write.${command}.mode`, version > 1 && random.chance(0.6) ? 'merge-on-read' : 'copy-on-write'],
        [`write.${command}.isolation-level`, isolation],
      ]),
    ),
  };
  const layout = `${partitioned ? 'PARTITIONED BY (part) ' : ''}TBLPROPERTIES (${Object.entries(properties).map(
    ([key, value]) => `'${key}' = '${value}'`,
  )})`;

  let signatures = 0;
  const sign = () => `s${++signatures}`;
  const someIds = (count: number) => random.some([...Array(IDS).keys()], count);
  const newRows = (ids: readonly number[]) => ids.map((id): Row => [id, sign()]);
  const writer = (sql: string, apply: Statement['apply'], changesRows = false): Statement => ({
    role: 'writer',
    sql,
    apply,
    changesRows,
  });
  const maintainer = (sql: string): Statement => ({ role: 'maintainer', sql });

  function condition(): [sql: string, matches: (row: Row) => boolean] {
    const at = random.int(IDS);
    return random.pick<ReturnType<typeof condition>>([
      [`id = ${at}`, ([id]) => id === at],
      [`id >= ${at}`, ([id]) => id >= at],
      [`part = ${partOf(at)}`, ([id]) => partOf(id) === partOf(at)],
      [`id % 3 = ${at % 3}`, ([id]) => id % 3 === at % 3],
    ]);
  }

  function insert(count = 1 + random.int(2)) {
    const added = newRows(someIds(count));
    return writer(`INSERT INTO t ${values(added)}`, (rows) => [...rows, ...added]);
  }

  function remove() {
    const [where, matches] = condition();
    return writer(`DELETE FROM t WHERE ${where}`, (rows) => rows.filter((row) => !matches(row)), true);
  }

  function update() {
    const [[where, matches], by] = [condition(), sign()];
    const apply = (rows: readonly Row[]) => rows.map((row): Row => (matches(row) ? [row[0], `${row[1]}+${by}`] : row));
    return writer(`UPDATE t SET note = concat(note, '+${by}') WHERE ${where}`, apply, true);
  }

  function merge() {
    const given = newRows(someIds(2));
    const sql = `MERGE INTO t USING (${source(given)}) s ON t.id = s.id
      WHEN MATCHED THEN UPDATE SET note = concat(t.note, '+', s.note) WHEN NOT MATCHED THEN INSERT *`;
    const notes = new Map(given);
    const apply = (rows: readonly Row[]) => [
      ...rows.map(([id, note]): Row => [id, notes.has(id) ? `${note}+${notes.get(id)}` : note]),
      ...given.filter(([id]) => !rows.some((row) => row[0] === id)),
    ];
    return writer(sql, apply, true);
  }

  function overwrite() {
    const added = newRows(someIds(3));
    return writer(`INSERT OVERWRITE t ${values(added)}`, () => added);
  }

  function upsert() {
    const added = newRows(someIds(2));
    const sql = `CREATE OR REPLACE TEMPORARY VIEW s AS ${source(added)}; CALL system.upsert('t', 's')`;
    return writer(sql, (rows) => [...rows.filter(([id]) => !new Map(added).has(id)), ...added]);
  }

  function transaction() {
    const [first, second] = random.some([insert(), random.pick([remove, update])()], 2);
    const apply = (rows: readonly Row[]) => second.apply!(first.apply!(rows)!);
    return writer(`BEGIN; ${first.sql}; ${second.sql}; COMMIT`, apply, true);
  }

  /** No file is too new for these, so only claims and references protect one. */
  const everything = "older_than => TIMESTAMP '2100-01-01 00:00:00'";
  const removeOrphans = () =>
    maintainer(`SET spark.testing = true; CALL system.remove_orphan_files('t', ${everything})`);
  const expire = () =>
    maintainer(`CALL system.expire_snapshots('t', ${everything}, retain_last => ${1 + random.int(2)})`);
  const compact = () =>
    maintainer(`CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true',
      'partial-progress.enabled', '${random.chance(0.3)}', 'remove-dangling-deletes', '${random.chance(0.3)}'))`);
  const rewriteManifests = () => maintainer("CALL system.rewrite_manifests('t')");
  const rewriteDeletes = () =>
    maintainer("CALL system.rewrite_position_delete_files('t', options => map('rewrite-all', 'true'))");
  const tag = () => maintainer('ALTER TABLE t CREATE OR REPLACE TAG kept');
  const repartition = () => maintainer(`ALTER TABLE t ADD PARTITION FIELD truncate(${2 + ++signatures}, id)`);

  const writers = [insert, insert, remove, remove, update, update, merge, transaction, keyed ? upsert : overwrite];
  const maintainers = [
    ...[compact, compact, expire, expire, removeOrphans, removeOrphans, rewriteManifests, keyed ? tag : repartition],
    version > 1 ? rewriteDeletes : tag,
  ];
  const drawn = {
    writer: () => random.pick(writers)(),
    maintainer: () => random.pick(maintainers)(),
    reader: (): Statement => ({ role: 'reader', sql: random.pick([QUERY, `BEGIN; ${QUERY}`]) }),
  };
  const columns = '(id INT NOT NULL, part INT NOT NULL, note STRING)';
  return {
    isolation,
    setUp: [
      writer(`CREATE TABLE t ${columns} ${layout}`, () => []),
      ...(keyed ? [maintainer('ALTER TABLE t SET IDENTIFIER FIELDS id, part')] : []),
      insert(4),
    ],
    ...drawn,
    insert,
    removeOrphans,
    /** One that makes, replaces or drops the table. */
    lifeCycle(exists: boolean) {
      const rows = newRows(someIds(3));
      if (exists && random.chance(0.5)) return writer('DROP TABLE t PURGE', () => undefined);
      return writer(`CREATE ${exists ? 'OR REPLACE ' : ''}TABLE t ${layout} AS ${source(rows)}`, () => rows);
    },
  };
}
