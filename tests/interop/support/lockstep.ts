// Runs each statement in Bergy and in Spark, each on its own copy of the table `t`, and compares all that results.
import { readdirSync, utimesSync } from 'node:fs';
import { expect } from 'vitest';
import { freshNamespace, openBergy, openSpark, unordered, type Engine, type Rows } from './engines';
import { LINEAGE, readMetadata, shapeOf, snapshotIdsOf, withBirths, type Shape } from './metadata';

const SIZE_COLUMNS = { rewrite_data_files: [2], rewrite_position_delete_files: [2, 3] };

/** An engine's copy of the table, with every snapshot that it has had. */
class Side {
  readonly snapshots: any[] = [];
  shape?: Shape;

  constructor(readonly engine: Engine) {}

  /** In a statement, `$3` stands for the id of the table's third snapshot, and `@3` for its time. */
  async attempt(statement: string) {
    const text = statement.replace(/([$@])(\d+)/g, (_, sign, number) => {
      const snapshot = this.snapshots[number - 1];
      return sign === '$'
        ? snapshot?.['snapshot-id']
        : `TIMESTAMP '${new Date(snapshot['timestamp-ms']).toISOString()}'`;
    });
    if (statement.includes('remove_orphan_files')) this.ageFiles();
    try {
      return { rows: await this.engine.sql(text) };
    } catch (error: any) {
      if (error.code === 'INTERNAL') throw error;
      return { error: error.message.trim().split('\n', 2).join(' ') as string };
    } finally {
      const metadata = readMetadata(`${this.engine.folder}/t`);
      const known = snapshotIdsOf(this);
      this.snapshots.push(...(metadata?.snapshots ?? []).filter((each: any) => !known.includes(each['snapshot-id'])));
      this.shape = shapeOf(metadata, snapshotIdsOf(this));
    }
  }

  /** Only files that are three days old can be orphans. */
  private ageFiles() {
    const [folder, then] = [`${this.engine.folder}/t`, new Date(Date.now() - 4 * 24 * 3_600_000)];
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
      utimesSync(`${folder}/${name}`, then, then);
  }

  /** A procedure's output, without what must differ: snapshot ids, the names of files, and sizes in bytes. */
  comparable(statement: string, rows: Rows) {
    const ids = snapshotIdsOf(this);
    const sizes = Object.entries(SIZE_COLUMNS).find(([name]) => statement.includes(name))?.[1] ?? [];
    const plain = (value: any, column: number) => {
      if (sizes.includes(column)) return value > 0;
      if (ids.includes(value)) return `$${ids.indexOf(value) + 1}`;
      return typeof value === 'string' ? value.replace(/^file:.*\/(data|metadata)\/.*\./, '$1/*.') : value;
    };
    return rows.map((row) => row.map(plain));
  }
}

function differences(ours: any, theirs: any, path: string): string[] {
  if (typeof ours !== 'object' || typeof theirs !== 'object') {
    return ours === theirs ? [] : [`${path}: Bergy has ${JSON.stringify(ours)}, Spark ${JSON.stringify(theirs)}`];
  }
  return Object.keys({ ...ours, ...theirs }).flatMap((key) => differences(ours[key], theirs[key], `${path}.${key}`));
}

export class Lockstep {
  readonly script: string[] = [];
  /** A snapshot never changes, so Spark, which is slow, reads it once for each schema. */
  private readonly sparkRows = new Map<string, string[]>();

  private constructor(
    private readonly namespace: string,
    private readonly bergy: Side,
    private readonly spark: Side,
  ) {}

  static async open() {
    const namespace = freshNamespace();
    return new Lockstep(namespace, new Side(await openBergy(namespace, 'bergy')), new Side(await openSpark(namespace)));
  }

  /** Undefined while there is no table. */
  get shape() {
    return this.spark.shape;
  }

  /** Resolves with whether the statement succeeded. `db.t` is the table's name in full. */
  run(statement: string) {
    this.script.push(statement);
    return this.withScript(async () => {
      const text = statement.replaceAll('db.t', `${this.namespace}.t`);
      const [ours, theirs] = await Promise.all([this.bergy.attempt(text), this.spark.attempt(text)]);
      if (!ours.rows !== !theirs.rows) {
        throw new Error(`Only ${ours.rows ? 'Spark' : 'Bergy'} failed: ${ours.error ?? theirs.error}`);
      }
      if (!ours.rows) this.script.push(`-- fails\n${this.script.pop()}`);
      else if (/^SELECT/i.test(statement)) expect(unordered(ours.rows)).toEqual(unordered(theirs.rows!));
      this.compareMetadata();
      if (ours.rows && /^CALL/i.test(statement)) {
        const output = unordered(this.bergy.comparable(statement, ours.rows));
        expect(output, 'the output').toEqual(unordered(this.spark.comparable(statement, theirs.rows!)));
      }
      await this.compareRefs();
      return ours.rows !== undefined;
    });
  }

  /** Has Spark read the files that Bergy wrote. In those, even the row ids must be the same to both. */
  crossRead() {
    return this.withScript(async () => {
      for (const ref of Object.keys(this.shape?.refs ?? {})) {
        const theirs = await this.spark.engine.sql(this.query(ref, `bergy.${this.namespace}.t`));
        expect(unordered(theirs), `the rows of ${ref}`).toEqual(
          unordered(await this.bergy.engine.sql(this.query(ref))),
        );
      }
    });
  }

  private query(ref: string, table = 't') {
    return `SELECT *${this.shape!.formatVersion > 2 ? `, ${LINEAGE}` : ''} FROM ${table} VERSION AS OF '${ref}'`;
  }

  private compareMetadata() {
    // When a write creates its branch, Java counts the totals from zero, and not from the parent's.
    const totalsAreSound = !this.script.some((statement) => statement.startsWith('SET spark.wap.branch'));
    const found = differences(this.bergy.shape, this.shape, 'metadata').filter(
      (line) => totalsAreSound || !line.includes('.summary.total-'),
    );
    if (found.length > 0) throw new Error(found.join('\n'));
  }

  private async compareRefs() {
    for (const [name, ref] of Object.entries<any>(this.shape?.refs ?? {})) {
      const { schemaId, snapshots, formatVersion } = this.shape!;
      const read = async (side: Side) => {
        const rows = await side.engine.sql(this.query(name));
        return unordered(formatVersion > 2 ? withBirths(rows, side.snapshots) : rows);
      };
      const snapshot = snapshots.find(({ id }: any) => id === ref['snapshot-id']);
      const key = `${snapshot.id} ${ref.type === 'tag' ? snapshot.schemaId : schemaId} ${formatVersion > 2}`;
      if (!this.sparkRows.has(key)) this.sparkRows.set(key, await read(this.spark));
      expect(await read(this.bergy), `the rows of ${name}`).toEqual(this.sparkRows.get(key));
    }
  }

  private async withScript<T>(work: () => Promise<T>) {
    try {
      return await work();
    } catch (error: any) {
      const script = this.script.map((statement) => `${statement};\n`).join('');
      error.message += `\n\nThe table is ${this.bergy.engine.folder}/t. To replay, save this in tests/interop/scripts/:\n\n${script}`;
      throw error;
    }
  }
}
