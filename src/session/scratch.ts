// Undo is a replay into a new warehouse. Ids repeat, so no cache of the old one could be trusted.
import pLimit from 'p-limit';
import type { OnStep } from '../commit/steps';
import { MemoryPointerStore } from '../catalog/local/store';
import { MemoryIO } from '../io/memory';
import { manualClock, type ManualClock } from '../runtime/clock';
import { seededIds } from '../runtime/ids';
import type { IdSource } from '../runtime/job';
import { BergyError } from '../spec/errors';
import type { Statement } from '../sql/ast/statement';
import type { StatementContext, StatementResult } from '../sql/context';
import { parseScript } from '../sql/parser/parse';
import { runStatement } from '../sql/run';
import { statementTexts } from '../sql/split';
import type { Session } from './api';
import { forwarding } from './forward';
import { withSamples } from './samples';
import type { Move, ScratchSession, ScratchState } from './scratch-api';
import { createSession } from './session';
import { memoryWarehouse, type Warehouse } from './warehouse';

export interface ScratchOptions {
  readonly seed?: number;
  /** Gives the bundle of sample tables, if they are wanted. */
  readonly samples?: () => Promise<Uint8Array>;
  /** Told of each move, and of the end of each replay. */
  readonly onState?: (state: ScratchState) => void;
}

const START_MS = Date.UTC(2026, 0, 5, 9);
const WRITE_MS = 60_000;
const JOINED_STEP_MS = 1000;
/** Far beyond any retention, and well within what a timestamp holds. */
const LAST_MS = Date.UTC(9000, 0, 1);

function onlyReads({ kind }: Statement): boolean {
  return /^(query$|explain$|show-|describe-)/.test(kind);
}

/** FNV-1a, to make one seed of several parts. */
function idsFor(...parts: (string | number)[]): IdSource {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(parts.join(' '))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return seededIds(hash);
}

function isQuery(sql: string): boolean {
  try {
    return parseScript(sql).every(onlyReads);
  } catch {
    // Running it reports the fault.
    return false;
  }
}

/** Moves as a warehouse records them: one statement each, and no queries. */
function singleMoves(moves: readonly Move[]): Move[] {
  return moves.flatMap((move): Move[] => {
    if ('waitMs' in move) return [move];
    const statements = statementTexts(move.sql);
    return statements.filter((sql) => !isQuery(sql)).map((sql) => ({ ...move, sql }));
  });
}

function sameMove(a: Move, b: Move | undefined): boolean {
  return b !== undefined && ('sql' in a ? 'sql' in b && a.sql === b.sql : 'waitMs' in b && a.waitMs === b.waitMs);
}

/** One life of a scratch warehouse. Its tasks run on this thread, so that nothing depends on timing or on cores. */
class World {
  readonly moves: Move[] = [];
  /** Reading it does not move it, so the views may read it as they like. */
  readonly clock: ManualClock = manualClock(START_MS, 0);
  readonly storage: MemoryIO = new MemoryIO();
  readonly warehouse: Warehouse;
  readonly session: Session;
  /** Another session has it too, so the moves no longer tell its whole story. */
  shared: boolean = false;
  readonly lifetimes: Map<string, AbortController> = new Map();
  readonly #pointers = new MemoryPointerStore();
  readonly #seed: number;
  #writes = 0;

  constructor(
    { seed = 1, samples }: ScratchOptions,
    private readonly onChange: () => void,
  ) {
    const local = memoryWarehouse({ files: this.storage, pointers: this.#pointers });
    this.warehouse = samples ? withSamples(local, samples) : local;
    this.#seed = seed;
    this.session = createSession({
      warehouse: this.warehouse,
      clock: this.clock,
      runStatement: (statement, context, sql) => this.#run(statement, context, sql),
    });
    void this.session.watch(onChange);
  }

  wait(waitMs: number): void {
    if (!Number.isSafeInteger(waitMs) || waitMs < 0 || this.clock.now() + waitMs > LAST_MS) {
      throw new BergyError('ANALYSIS', `The clock cannot move forward by ${waitMs} ms.`);
    }
    this.clock.advance(waitMs);
    this.#record({ waitMs });
  }

  /** Runs a statement that may fail. It is a move even if it leaves nothing, so that a later replay can go on from it. */
  async attempt(move: Move & { sql: string }): Promise<void> {
    const count = this.moves.length;
    await this.session.sql(move.sql).catch(() => this.moves.length > count || this.#record(move));
  }

  peek(sql: string): ReturnType<Session['sql']> {
    const refuse = (): never => {
      throw new BergyError('READ_ONLY', 'Only a query can run here.');
    };
    return createSession({
      warehouse: this.warehouse,
      clock: this.clock,
      ids: idsFor(this.#seed, 'peek'),
      runStatement: (statement, context) => (onlyReads(statement) ? runStatement(statement, context) : refuse()),
    }).sql(sql);
  }

  join(name: string, onStep: OnStep | undefined): Session {
    this.shared = true;
    const ids = idsFor(this.#seed, this.#writes, name, this.clock.now());
    const lifetime = new AbortController();
    this.lifetimes.set(name, lifetime);
    return createSession({
      lifetime: lifetime.signal,
      warehouse: this.warehouse,
      clock: this.clock,
      runStatement: (statement, context) => runStatement(statement, { ...context, job: { ...context.job, ids } }),
      onStep: async (step) => {
        await onStep?.(step);
        this.clock.advance(JOINED_STEP_MS);
      },
    });
  }

  async #run(statement: Statement, context: StatementContext, sql: string): Promise<StatementResult> {
    // Waits for the samples, which would otherwise pass for this statement's work.
    await this.warehouse.catalog.listNamespaces();
    const job = { ...context.job, ids: idsFor(this.#seed, this.#writes) };
    if (onlyReads(statement)) return runStatement(statement, { ...context, job });
    const [stored, { transaction }] = [this.#stored(), context.state];
    let failed = true;
    try {
      const result = await runStatement(statement, { ...context, job });
      failed = false;
      return result;
    } finally {
      const now = this.#stored();
      const wrote = now.size !== stored.size || [...now].some(([key, value]) => stored.get(key) !== value);
      if (wrote) {
        this.#writes++;
        this.clock.advance(WRITE_MS);
      }
      if (!failed) this.#record({ sql });
      else if (wrote || transaction !== context.state.transaction) this.#record({ sql, failed });
    }
  }

  #stored(): Map<string, unknown> {
    return new Map<string, unknown>([...this.storage.files, ...this.#pointers.values]);
  }

  #record(move: Move): void {
    this.moves.push(move);
    this.onChange();
  }
}

export function createScratch(options: ScratchOptions = {}): ScratchSession {
  const watchers: (() => void)[] = [];
  const inOrder = pLimit(1);
  let replaying = false;
  let world: World = new World(options, changed);

  function state(): ScratchState {
    return { moves: [...world.moves], nowMs: world.clock.now() };
  }

  function changed(): void {
    if (replaying) return;
    options.onState?.(state());
    for (const watcher of watchers) watcher();
  }

  /** The views go on seeing the old warehouse until a new one is whole. */
  async function replay(moves: readonly Move[]): Promise<void> {
    const goesOn = !world.shared && world.moves.every((move, index) => sameMove(move, moves[index]));
    const next = goesOn ? world : new World(options, changed);
    replaying = true;
    try {
      for (const move of moves.slice(next.moves.length)) {
        if ('waitMs' in move) next.wait(move.waitMs);
        else if (move.failed) await next.attempt(move);
        else await next.session.sql(move.sql);
      }
    } finally {
      [world, replaying] = [next, false];
      changed();
    }
  }

  return forwarding<ScratchSession>((use) => use(world.session), {
    sql: (text) => inOrder(() => world.session.sql(text)),
    arrow: (text) => inOrder(() => world.session.arrow(text)),
    run: (...args) => inOrder(() => world.session.run(...args)),
    watch: async (watcher) => void watchers.push(watcher),
    state: async () => state(),
    wait: (ms) => inOrder(() => world.wait(ms)),
    replay: (moves) => inOrder(() => replay(singleMoves(moves))),
    undo: () => inOrder(() => replay(world.moves.slice(0, -1))),
    peek: (sql) => world.peek(sql),
    files: async () =>
      [...world.storage.files.keys()].sort().map((path) => ({ path, bytes: world.storage.files.get(path)!.length })),
    join: (name, onStep) => inOrder(() => world.join(name, onStep)),
    crash: async (name) => world.lifetimes.get(name)?.abort(),
  });
}
