import pLimit from 'p-limit';
import type { OnStep } from '../commit/steps';
import { checkpoint, interruptible, isRaised } from '../runtime/interrupt';
import { checkSqlSize } from '../spec/limits';
import { allFunctionNames } from '../sql/analyse/call';
import { claimsDuring } from '../runtime/claims';
import { unlessAborted } from '../runtime/abort';
import { ReadBudget, type Overrun } from '../runtime/budget';
import { Workload } from '../maintenance/advisor/workload';
import { systemClock } from '../runtime/clock';
import { randomIds } from '../runtime/ids';
import { createMeter, type Clock, type IdSource, type Job, type Meter } from '../runtime/job';
import { inlineRunner, type TaskRunner } from '../runtime/task';
import { BergyError, toBergyError } from '../spec/errors';
import type { Statement } from '../sql/ast/statement';
import type { StatementContext, StatementResult } from '../sql/context';
import { parseScript } from '../sql/parser/parse';
import { runStatement } from '../sql/run';
import { statementTexts } from '../sql/split';
import { createSessionState } from '../sql/state';
import { readBudget } from '../sql/statements/settings';
import type { Session } from './api';
import { currentOf, describeEntry } from './entries';
import { checkEncodable, HeldResults } from './held';
import { createInspector } from './inspector';
import { columnsOf, countRows, encodeRows, outputOf, type Output } from './output';
import { Recording, Recordings } from './traces';
import { CatalogTree } from './tree';
import { claimsOn, type Warehouse } from './warehouse';

export interface SessionOptions {
  readonly warehouse: Warehouse;
  readonly clock?: Clock;
  readonly ids?: IdSource;
  readonly onStep?: OnStep;
  /** Aborting it is what closing a tab is to other sessions: the files of its unfinished writes become orphans. */
  readonly lifetime?: AbortSignal;
  /** Without runners, tasks run on this thread. */
  readonly codecs?: TaskRunner;
  readonly queries?: TaskRunner;
  /** Takes the place of `runStatement`, and is given each statement's text too. */
  readonly runStatement?: (statement: Statement, context: StatementContext, sql: string) => Promise<StatementResult>;
}

/** One call's statements. */
class Run {
  readonly cancel: AbortController = new AbortController();
  /** That of the statement which is running, or ran last. */
  meter: Meter = createMeter();
  readonly recording: Recording = new Recording();
  started: boolean = false;
  released: boolean = false;
  /** Whether a user watches it, who can be asked. */
  attended: boolean = false;
  allow?: () => void;
  /** Tells of a cancel whose message cannot arrive, because this thread is busy. */
  isCancelled?: () => boolean;

  watched<T>(work: () => Promise<T>): Promise<T> {
    const { isCancelled, cancel } = this;
    if (!isCancelled) return work();
    return interruptible(() => {
      if (isCancelled()) cancel.abort();
      cancel.signal.throwIfAborted();
    }, work);
  }

  /** Resolves once the user allows the statement to go on. */
  async ask(overrun: Overrun): Promise<void> {
    const { meter, cancel } = this;
    meter.overrun = overrun;
    await unlessAborted(new Promise<void>((resolve) => (this.allow = resolve)), cancel.signal);
    delete meter.overrun;
  }
}

interface Finished extends Pick<StatementResult, 'message' | 'preview'> {
  readonly output: Output;
  readonly meter: Meter;
  readonly elapsedMs: number;
}

/** Calls run one after another, in the order that they were made. */
export function createSession(options: SessionOptions): Session {
  const { warehouse, onStep, clock = systemClock, ids = randomIds } = options;
  const { codecs = inlineRunner, queries = inlineRunner } = options;
  const shared = warehouse.claims ?? claimsOn(warehouse.catalog);
  const claims = options.lifetime ? claimsDuring(options.lifetime, shared) : shared;
  const state = createSessionState([warehouse.catalog]);
  const tree = new CatalogTree();
  const inOrder = pLimit(1);
  const running = new Map<number, Run>();
  const held = new HeldResults();

  const recordings = new Recordings();
  const workload = new Workload();

  const jobOf = ({ cancel, meter }: Run): Job => ({
    signal: cancel.signal,
    meter,
    clock,
    ids,
    claims,
    codecs,
    queries,
  });

  function contextOf(run: Run): StatementContext {
    const { scans, steps, log } = run.recording;
    const budget = run.attended ? new ReadBudget(readBudget(state), (overrun) => run.ask(overrun)) : undefined;
    return {
      state,
      job: { ...jobOf(run), log, budget },
      workload,
      onScan(scan) {
        scans.push(scan);
        if (scan.log) workload.note(scan.plan);
      },
      onStep(step) {
        steps.push(step);
        return onStep?.(step);
      },
    };
  }

  /** Runs an inspector's call at once, outside the queue of statements. */
  async function withJob<T>(runId: number | undefined, work: (job: Job) => Promise<T>): Promise<T> {
    const run = new Run();
    if (runId !== undefined) running.set(runId, run);
    try {
      return await work(jobOf(run));
    } catch (error) {
      run.cancel.abort();
      throw toBergyError(error);
    } finally {
      if (runId !== undefined && running.get(runId) === run) running.delete(runId);
    }
  }

  async function runScript(text: string, run: Run): Promise<Finished> {
    run.started = true;
    const start = performance.now();
    if (typeof text !== 'string') throw new BergyError('SYNTAX', `SQL must be a string, not ${typeof text}.`);
    checkSqlSize(text);
    let last: StatementResult | undefined;
    const texts = options.runStatement ? statementTexts(text) : [];
    for (const [index, statement] of parseScript(text).entries()) {
      checkpoint();
      run.meter = createMeter();
      run.recording.startStatement();
      last = await (options.runStatement ?? runStatement)(statement, contextOf(run), texts[index]);
    }
    if (!last) throw new BergyError('SYNTAX', 'There is no statement to run.', { position: { line: 1, column: 1 } });
    const { message, preview } = last;
    return { output: outputOf(last), meter: { ...run.meter }, elapsedMs: performance.now() - start, message, preview };
  }

  function execute<T>(text: string, run: Run, present: (finished: Finished) => T | Promise<T>): Promise<T> {
    const { signal } = run.cancel;
    const finished = new Promise<Finished>((resolve, reject) => {
      // A run that has started decides its own outcome, because its commit may land despite the cancel.
      signal.addEventListener('abort', () => run.started || reject(signal.reason));
      inOrder(() => run.watched(() => runScript(text, run))).then(resolve, reject);
    });
    return finished.then(present).catch((error: unknown) => {
      // Stops the reads that a failed statement left in flight.
      run.cancel.abort();
      throw toBergyError(error);
    });
  }

  return {
    inspect: createInspector(state, recordings, withJob),

    sql: (text) =>
      execute(text, new Run(), ({ output, meter: { manifestsTotal, manifestsRead, filesTotal, filesRead } }) => {
        checkEncodable(output);
        const stats = { manifestsTotal, manifestsRead, filesTotal, filesRead };
        return { columns: columnsOf(output), rows: encodeRows(output), stats };
      }),

    arrow: (text) =>
      execute(text, new Run(), async ({ output }) => {
        const { toArrowStream } = await import('../formats/arrow/ipc');
        return toArrowStream(output.fields, output.batches);
      }),

    run(runId, text, flag) {
      const run = new Run();
      if (flag) run.isCancelled = () => isRaised(flag);
      run.attended = true;
      running.set(runId, run);
      recordings.keep(runId, run.recording);
      return execute(text, run, ({ output, ...rest }) => {
        if (!run.released) held.keep(runId, output);
        return { columns: columnsOf(output), rowCount: countRows(output), ...rest };
      }).finally(() => running.delete(runId));
    },

    progress: async (runId) => structuredClone(running.get(runId)?.meter),

    cancel: async (runId) => running.get(runId)?.cancel.abort(),

    allow: async (runId) => running.get(runId)?.allow?.(),

    rows: async (runId, start, end) => encodeRows(held.get(runId), start, end),

    export: (runId, format) =>
      withJob(undefined, async (job) => (await import('./export/export')).exportOutput(held.get(runId), format, job)),

    async release(runId) {
      held.release(runId);
      const run = running.get(runId);
      if (run) run.released = true;
    },

    catalogs: () => tree.list(state.catalogs.values()),

    describe: (entry) => describeEntry(entry, state, jobOf(new Run())),

    current: async () => currentOf(state),

    functionNames: async () => allFunctionNames(),

    recall: async (history) => workload.restart(history),

    async watch(onChange) {
      warehouse.watch?.(() => onChange());
      tree.watch(() => onChange());
    },
  };
}
