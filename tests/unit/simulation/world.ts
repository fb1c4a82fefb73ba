// Runs tabs on one storage a call at a time, and checks the table against the model after each call.
import assert from 'node:assert/strict';
import { setImmediate as settled } from 'node:timers/promises';
import { manualClock } from '../../../src/runtime/clock';
import { seededIds } from '../../../src/runtime/ids';
import type { Session } from '../../../src/session/api';
import { createSession } from '../../../src/session/session';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { BergyError } from '../../../src/spec/errors';
import { auditorOf, NO_TABLE, type Version } from './audit';
import { allowedAfter, type Rows, type Statement, textOf } from './model';
import { type Call, changesStorage, Storage } from './storage';

export interface Fault {
  /** A failed call rejects. After a crash no call of that tab is ever answered, and its claims lapse. */
  readonly kind: 'fail' | 'crash';
  readonly effect: 'none' | 'torn' | 'full';
}

/** One statement on its way. */
export class Run {
  /** Those that have been answered. */
  readonly calls: Call[] = [];
  commits = 0;
  faults = 0;
  /** `acknowledged`, `crashed`, or an error's code. */
  ending?: string;
  answer?: { rows?: Rows; error?: BergyError };

  constructor(
    readonly statement: Statement,
    /** Each version that the table has had since the statement started. */
    readonly versions: Version[],
  ) {}
}

export class Tab {
  readonly waiting: Call[] = [];
  readonly lifetime = new AbortController();
  readonly session: Session;
  run?: Run;
  wake = () => {};

  constructor(
    readonly number: number,
    storage: Storage,
  ) {
    const warehouse = memoryWarehouse(storage.behind((call) => (this.waiting.push(call), this.wake())));
    // The tabs' clocks disagree by a little.
    const clock = manualClock(Date.UTC(2025, 0, 1) + number);
    this.session = createSession({ warehouse, clock, ids: seededIds(number), lifetime: this.lifetime.signal });
  }
}

export class World {
  private readonly auditor: ReturnType<typeof auditorOf>;
  private readonly running = new Set<Run>();
  private tabsOpened = 0;

  constructor(
    private readonly isolation: string,
    /** Gets a line for each thing that happens. */
    private readonly log: string[],
    readonly storage = new Storage(),
    public version = NO_TABLE,
  ) {
    this.auditor = auditorOf(storage);
  }

  /** The world after a power cut. Copies of one world behave alike. */
  copy() {
    const copy = new World(this.isolation, this.log, this.storage.copy(), this.version);
    copy.tabsOpened = this.tabsOpened;
    return copy;
  }

  openTab() {
    return new Tab(++this.tabsOpened, this.storage);
  }

  start(tab: Tab, statement: Statement) {
    const run = (tab.run = new Run(statement, [this.version]));
    this.running.add(run);
    this.log.push(`tab ${tab.number}: ${statement.sql}`);
    const answer = async () => {
      try {
        return { rows: (await tab.session.sql(statement.sql)).rows as unknown as Rows };
      } catch (error) {
        return { error: error as BergyError };
      } finally {
        if (statement.sql.startsWith('BEGIN')) await tab.session.sql('ROLLBACK').catch(() => {});
      }
    };
    void answer().then((given) => ((run.answer = given), tab.wake()));
    return run;
  }

  /** Answers one of a tab's calls, or judges its statement if that is over. `choose` picks among so many calls. */
  async step(tab: Tab, faultOf: (call: Call, run: Run) => Fault | undefined, choose = (_count: number) => 0) {
    const run = tab.run!;
    while (tab.waiting.length === 0 && !run.answer) await new Promise<void>((wake) => (tab.wake = wake));
    await settled();
    if (tab.waiting.length === 0) return this.end(tab, run.answer!.error?.code ?? 'acknowledged');

    const [call] = tab.waiting.splice(choose(tab.waiting.length), 1);
    const fault = faultOf(call, run);
    run.calls.push(call);
    const target = call.target.split('/').at(-1)!.slice(-60);
    this.log.push(`  tab ${tab.number} ${call.name} ${target}${fault ? ` ← ${fault.kind}, ${fault.effect}` : ''}`);
    if (call.name === 'write') assert(!this.storage.io.files.has(call.target), 'A file was written twice.');
    if (fault?.effect === 'torn') await call.tear!();
    const outcome = !fault || fault.effect === 'full' ? call.perform() : undefined;
    const result = await outcome?.catch(() => undefined);
    if (call.name === 'swap' && result) await this.judgeCommit(run);
    if (changesStorage(call)) {
      for (const file of this.version.files) assert(this.storage.io.files.has(file), `The table has lost ${file}.`);
    }

    if (fault) run.faults++;
    if (!fault) call.resolve(outcome);
    else if (fault.kind === 'fail') call.reject(new BergyError('STORAGE', 'The storage failed on purpose.'));
    else {
      tab.lifetime.abort();
      this.end(tab, 'crashed');
    }
    await settled();
  }

  /** Runs a statement while no other tab moves. */
  async alone(tab: Tab, statement: Statement, faultOf: Parameters<World['step']>[1] = () => undefined) {
    const run = this.start(tab, statement);
    while (!run.ending) await this.step(tab, faultOf);
    return run;
  }

  /** Reads every file afresh, and has the table checked against the spec. */
  async verify() {
    const auditor = auditorOf(this.storage);
    assert.equal(textOf((await auditor.version()).rows), textOf(this.version.rows));
    assert.deepEqual((await auditor.sql("CALL system.verify_table('t')")).rows, []);
  }

  private async judgeCommit(run: Run) {
    const [before, after] = [this.version, await this.auditor.version()];
    const read = run.versions.map(({ rows }) => rows);
    const allowed = allowedAfter(run.statement, before.rows, read, this.isolation).map(textOf);
    const found = textOf(after.rows);
    this.log.push(`  → ${found}`);
    assert(allowed.includes(found), `The commit left [${found}], and the model [${allowed.join('] or [')}].`);
    assert(++run.commits === 1 || run.statement.role === 'maintainer', 'A statement committed twice.');
    this.version = after;
    for (const { versions } of this.running) versions.push(after);
  }

  private end(tab: Tab, ending: string) {
    const run = tab.run!;
    const { statement, versions, commits, faults, answer } = run;
    run.ending = ending;
    tab.run = undefined;
    this.running.delete(run);
    this.log.push(`tab ${tab.number}: ${ending} ${answer?.error?.message ?? ''}`);
    if (ending === 'crashed') return;
    if (ending === 'acknowledged') {
      if (statement.role === 'reader') {
        const found = textOf(answer!.rows);
        assert(
          versions.some(({ rows }) => textOf(rows) === found),
          `No version had the rows [${found}].`,
        );
      } else if (statement.apply && commits === 0) {
        const hadNothingToDo = versions.some(({ rows }) => textOf(statement.apply!(rows ?? [])) === textOf(rows));
        assert(hadNothingToDo, 'A statement was acknowledged and not committed.');
      }
      return;
    }
    const raced = versions.length > 1 + commits;
    // Only a transaction and a commit claim what they read, so an expiry can overtake any other reading.
    const overtaken = versions.some(({ files }) => files.has(answer!.error!.location!));
    const isClaimed = statement.sql.startsWith('BEGIN');
    const excuses: Record<string, boolean> = {
      STORAGE: faults > 0,
      COMMIT_UNKNOWN: faults > 0,
      COMMIT_CONFLICT: raced && statement.role !== 'reader',
      NOT_FOUND: raced && overtaken && !isClaimed,
    };
    if (!excuses[ending]) throw new Error(`Nothing explains ${ending}.`, { cause: answer!.error });
    if (statement.role === 'writer' && ending !== 'COMMIT_UNKNOWN')
      assert.equal(commits, 0, 'A statement was committed and reported as failed.');
  }
}
