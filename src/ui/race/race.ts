// The commit race with no screen: two writers and a reader in a scratch warehouse. Make one call at a time.
import type { TableRef } from '../../inspect/api/common';
import type { Session } from '../../session/api';
import type { ScratchSession } from '../../session/scratch-api';
import { BergyError, toBergyError } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import { statementTexts } from '../../sql/split';
import type { RaceState, Rules, WriterLane, WriterName } from './model';
import { crashNote, follow, versionText } from './narrate';
import { Writer } from './writer';

export const MOST_ROWS = 100;
const COMMANDS = ['delete', 'update', 'merge'];
const QUERY = /^[\s(]*(select|with|from|table|values)\b/i;

function freshLane(): WriterLane {
  return { next: 'read', notes: [], pending: [], commits: 0 };
}

function nameOf({ namespace, name }: TableRef): string {
  return quoteParts([...namespace, name]);
}

/** The statement that sets these rules for `DELETE`, `UPDATE` and `MERGE`. Empty if there are none. */
export function rulesStatement(table: TableRef, { isolation, mode }: Partial<Rules>): string {
  const pairs = Object.entries({ 'isolation-level': isolation, mode }).flatMap(([key, value]) =>
    value ? COMMANDS.map((command) => `'write.${command}.${key}' = '${value}'`) : [],
  );
  return pairs.length > 0 ? `ALTER TABLE ${nameOf(table)} SET TBLPROPERTIES (${pairs.join(', ')})` : '';
}

export class CommitRace {
  readonly state: RaceState = {
    writers: { A: freshLane(), B: freshLane() },
    reader: {},
    versions: [],
    stored: new Set(),
    orphans: [],
  };

  private constructor(
    private readonly scratch: ScratchSession,
    private readonly table: TableRef,
    private readonly writers: Record<WriterName, Writer>,
    private readonly reader: Session,
  ) {}

  /** Runs `setup` first. None of a race is a move, so the warehouse's next replay erases it. */
  static async start(scratch: ScratchSession, table: TableRef, setup: string = ''): Promise<CommitRace> {
    if (setup) await (await scratch.join('setup')).sql(setup);
    const writers = { A: await Writer.join(scratch, 'A'), B: await Writer.join(scratch, 'B') };
    const race = new CommitRace(scratch, table, writers, await scratch.join('reader'));
    await race.#look();
    return race;
  }

  /** Lets a writer take its next step. The first one starts `sql`. */
  async step(name: WriterName, sql: string): Promise<void> {
    const lane = this.state.writers[name];
    if (!lane.next) return;
    const stride = await this.writers[name].advance(sql);
    await this.#look(name);
    follow(lane, stride, this.state.versions);
  }

  /** The writer stays paused for ever, so none of its clean-up runs. */
  async crash(name: WriterName): Promise<void> {
    const { writers, stored, orphans } = this.state;
    const lane = writers[name];
    if (!lane.next) return;
    await this.scratch.crash(name);
    const left = lane.pending.filter((path) => stored.has(path));
    orphans.push(...left);
    lane.notes.push(crashNote(left, lane));
    [lane.next, lane.ending] = [undefined, 'crashed'];
  }

  /** Replaces a writer that has ended by a new one, on the table as it is now. */
  async renew(name: WriterName): Promise<void> {
    if (this.state.writers[name].next) return;
    this.writers[name] = await Writer.join(this.scratch, name);
    this.state.writers[name] = freshLane();
  }

  /** The reader takes the newest version. Its transaction holds that one, as a long query would. */
  hold(): Promise<void> {
    return this.#asReader(async () => {
      const { state, reader } = this;
      if (state.reader.base !== undefined) await reader.sql('ROLLBACK');
      state.reader = { base: state.versions.at(-1)?.location ?? '' };
      await reader.sql(`BEGIN; SELECT * FROM ${nameOf(this.table)} LIMIT 0`);
      state.reader.note = { title: `Read ${versionText(state.reader.base, state.versions)}`, text: '' };
    });
  }

  /** The reader runs its query on the version that it holds. */
  read(sql: string): Promise<void> {
    return this.#asReader(async () => {
      const { reader: lane, versions } = this.state;
      if (!statementTexts(sql).every((statement) => QUERY.test(statement))) {
        throw new BergyError('READ_ONLY', 'The reader runs only queries.', { hint: 'Give this one to a writer.' });
      }
      const { columns, rows } = await this.reader.sql(sql);
      lane.result = { columns, rows: rows.slice(0, MOST_ROWS) };
      lane.note = { title: `Rows of ${versionText(lane.base, versions)}`, text: '' };
    });
  }

  async #asReader(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const { message, hint = '' } = toBergyError(error);
      const note = { title: 'Failed', text: `${message} ${hint}`, tone: 'bad' } as const;
      this.state.reader = { base: this.state.reader.base, note };
    }
  }

  /** Sees what storage and the table now hold. `by` is who may have changed them. */
  async #look(by?: WriterName): Promise<void> {
    const { state, scratch } = this;
    state.stored = new Set((await scratch.files()).map(({ path }) => path));
    state.orphans = state.orphans.filter((path) => state.stored.has(path));
    try {
      const { metadataFile, current, properties } = await scratch.inspect.overview(this.table);
      if (metadataFile.path === state.versions.at(-1)?.location) return;
      const snapshot = current && { id: current.snapshotId, label: current.label, operation: current.operation };
      state.versions.push({ location: metadataFile.path, snapshot, by });
      const has = (key: string, value: string): boolean =>
        properties.some((each) => each.key === `write.update.${key}` && each.value.toLowerCase() === value);
      state.rules = {
        isolation: has('isolation-level', 'snapshot') ? 'snapshot' : 'serializable',
        mode: has('mode', 'merge-on-read') ? 'merge-on-read' : 'copy-on-write',
      };
      await this.#readRows(by);
      state.error = undefined;
    } catch (error) {
      [state.table, state.error] = [undefined, toBergyError(error).toData()];
    }
  }

  /** Sorted, so that a row keeps its place when its file is rewritten. */
  async #readRows(by: WriterName | undefined): Promise<void> {
    const { table: before } = this.state;
    const { columns, rows } = await this.scratch.peek(`SELECT * FROM ${nameOf(this.table)} LIMIT ${MOST_ROWS}`);
    rows.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b), 'en', { numeric: true }));
    const known = new Map(before?.rows.map((row, index) => [JSON.stringify(row), before.by[index]]));
    const authors = rows.map((row) => JSON.stringify(row)).map((key) => (known.has(key) ? known.get(key) : by));
    this.state.table = { columns, rows, by: authors };
  }
}
