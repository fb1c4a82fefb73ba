// Runs each statement in Bergy and in Spark, each on its own copy of the table `t`, and compares all that results.
import { expect } from 'vitest';
import { freshNamespace, openBergy, openSpark, unordered, type Engine } from './engines';
import { readMetadata, shapeOf, snapshotIdsOf, type Shape } from './metadata';

/** `$3` in a statement stands for the id of the table's third snapshot. */
async function attempt(engine: Engine, statement: string) {
  const ids = snapshotIdsOf(readMetadata(`${engine.folder}/t`));
  try {
    return { rows: await engine.sql(statement.replace(/\$(\d+)/g, (_, number) => ids[number - 1])) };
  } catch (error: any) {
    if (error.code === 'INTERNAL') throw error;
    return { error: error.message.trim().split('\n', 2).join(' ') as string };
  }
}

function differences(ours: any, theirs: any, path: string): string[] {
  if (typeof ours !== 'object' || typeof theirs !== 'object') {
    return ours === theirs ? [] : [`${path}: Bergy has ${JSON.stringify(ours)}, Spark ${JSON.stringify(theirs)}`];
  }
  return Object.keys({ ...ours, ...theirs }).flatMap((key) => differences(ours[key], theirs[key], `${path}.${key}`));
}

export class Lockstep {
  /** Undefined while there is no table. */
  shape?: Shape;
  readonly script: string[] = [];
  /** A snapshot never changes, so Spark, which is slow, reads it once for each schema. */
  private readonly sparkRows = new Map<string, string[]>();

  private constructor(
    private readonly namespace: string,
    private readonly bergy: Engine,
    private readonly spark: Engine,
  ) {}

  static async open() {
    const namespace = freshNamespace();
    return new Lockstep(namespace, await openBergy(namespace, 'bergy'), await openSpark(namespace));
  }

  /** Resolves with whether the statement succeeded. `db.t` is the table's name in full. */
  run(statement: string) {
    this.script.push(statement);
    return this.withScript(async () => {
      const text = statement.replaceAll('db.t', `${this.namespace}.t`);
      const [ours, theirs] = await Promise.all([attempt(this.bergy, text), attempt(this.spark, text)]);
      if (!ours.rows !== !theirs.rows) {
        throw new Error(`Only ${ours.rows ? 'Spark' : 'Bergy'} failed: ${ours.error ?? theirs.error}`);
      }
      if (!ours.rows) this.script.push(`-- fails\n${this.script.pop()}`);
      else if (/^SELECT/i.test(statement)) expect(unordered(ours.rows)).toEqual(unordered(theirs.rows!));
      this.shape = shapeOf(readMetadata(`${this.spark.folder}/t`));
      this.compareMetadata();
      await this.compareRefs((ref) => this.bergy.sql(`SELECT * FROM t VERSION AS OF '${ref}'`));
      return ours.rows !== undefined;
    });
  }

  /** Has Spark read the files that Bergy wrote. */
  crossRead() {
    const table = `bergy.${this.namespace}.t`;
    return this.withScript(() =>
      this.compareRefs((ref) => this.spark.sql(`SELECT * FROM ${table} VERSION AS OF '${ref}'`)),
    );
  }

  private compareMetadata() {
    // When a write creates its branch, Java counts the totals from zero, and not from the parent's.
    const totalsAreSound = !this.script.some((statement) => statement.startsWith('SET spark.wap.branch'));
    const found = differences(shapeOf(readMetadata(`${this.bergy.folder}/t`)), this.shape, 'metadata').filter(
      (line) => totalsAreSound || !line.includes('.summary.total-'),
    );
    if (found.length > 0) throw new Error(found.join('\n'));
  }

  private async compareRefs(read: (ref: string) => Promise<any[][]>) {
    for (const [name, ref] of Object.entries<any>(this.shape?.refs ?? {})) {
      const { schemaId, snapshots } = this.shape!;
      const number = ref['snapshot-id'].slice(1);
      const key = `${number} ${ref.type === 'tag' ? snapshots[number - 1].schemaId : schemaId}`;
      if (!this.sparkRows.has(key)) {
        this.sparkRows.set(key, unordered(await this.spark.sql(`SELECT * FROM t VERSION AS OF '${name}'`)));
      }
      expect(unordered(await read(name)), `the rows of ${name}`).toEqual(this.sparkRows.get(key));
    }
  }

  private async withScript<T>(work: () => Promise<T>) {
    try {
      return await work();
    } catch (error: any) {
      const script = this.script.map((statement) => `${statement};\n`).join('');
      error.message += `\n\nThe table is ${this.bergy.folder}/t. To replay, save this in tests/interop/scripts/:\n\n${script}`;
      throw error;
    }
  }
}
