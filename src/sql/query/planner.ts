// Takes one statement's queries from syntax to rows.
import { bounded } from '../../exec/memory';
import { collect, type Scan } from '../../exec/operators/stream';
import { splitFragments } from '../../exec/optimize/fragments';
import { optimize } from '../../exec/optimize/optimize';
import { precomputeSubqueries } from '../../exec/optimize/precompute';
import { itemOf, ONE_ROW, project, type Plan } from '../../exec/plan/plan';
import { runPlan } from '../../exec/query-task';
import { TIMESTAMP } from '../../exec/types';
import { valueAt, type Batch } from '../../formats/columns/batch';
import { checkpoint } from '../../runtime/interrupt';
import { quoteParts, sameName } from '../../spec/quote';
import { floorDiv } from '../../spec/text';
import { constantIn } from '../analyse/constant';
import type { Environment } from '../analyse/context';
import { analysisError, at } from '../analyse/errors';
import { analyseExpr, explicitCast } from '../analyse/expression';
import { analyseQuery } from '../analyse/query';
import type { Bound } from '../analyse/scope';
import type { Call, Expr } from '../ast/expression';
import type { Query, TableName } from '../ast/query';
import type { StatementContext } from '../context';
import { resolveAnyRead } from '../hive/resolve';
import type { FileRows } from '../import/read-file';
import { tableKey } from '../names';
import { isTableFunction, openTableFunction } from '../table-functions/registry';
import { located, type ReadTarget } from '../tables';
import { expandView } from '../views/expand';
import { viewInstead, viewOf } from '../views/stored';
import { findTemporaryView, type View } from '../views/view';
import { scanFragment, type FragmentRunner } from './scan';
import { Source } from './source';

/** Spark's default for `spark.sql.view.maxNestedViewDepth`. */
const MAX_VIEW_DEPTH = 100;

/** Every table name in a syntax tree, and every call of a function that reads a table. One that another's `TIMESTAMP AS OF` reads comes before it. */
function tableUses(node: unknown): (TableName | Call)[] {
  const found: (TableName | Call)[] = [];
  // A chain of thousands of `UNION` is a deep tree, so this keeps its own stack.
  for (const pending = [node]; pending.length > 0;) {
    checkpoint();
    const next = pending.pop() as { kind?: string } | null;
    if (typeof next !== 'object' || next === null || next.kind === 'literal') continue;
    if (next.kind === 'table') found.push(next as TableName);
    if (next.kind === 'call' && Array.isArray((next as Call).name) && isTableFunction(next as Call))
      found.push(next as Call);
    for (const [key, child] of Object.entries(next)) if (key !== 'at') pending.push(child);
  }
  return found.reverse();
}

export class Planner {
  readonly env: Environment;
  readonly sources: Source[] = [];
  /** The views that analysis has expanded, at any depth. */
  readonly viewsUsed = new Set<View>();
  /** Each call of a value makes a new scan, or expands a view afresh. */
  private readonly targets = new Map<TableName | Call, PromiseSettledResult<() => Bound>>();
  /** By their names in full. */
  private readonly views = new Map<string, View>();
  /** The views that analysis is inside, outermost first. */
  private readonly expanding: View[] = [];
  private readonly subqueryRows = new Map<number, Batch>();

  constructor(private readonly context: StatementContext) {
    const scan = (name: TableName | Call): Bound => {
      const loaded = this.targets.get(name);
      if (!loaded) throw analysisError('This value must be a constant, so it cannot read a table.');
      if (loaded.status === 'rejected') throw loaded.reason;
      return loaded.value();
    };
    this.env = {
      state: context.state,
      nowMs: context.job.clock.now(),
      scan,
      mentions: (name) =>
        [...this.targets.keys()].filter((use) => use.kind === 'table' && sameName(use.parts.join('.'), name)).length,
      spellings: new WeakMap(),
      types: new WeakMap(),
      windows: new WeakMap(),
      ctes: new Map(),
      outer: [],
    };
  }

  /**
   * Loads the tables that the syntax names, so that analysis need not wait. A failure is kept until its
   * name is used, as the name may turn out to be one that `WITH` defines. `known` is a version of a table
   * that the statement has read already.
   */
  static async over(syntax: unknown, context: StatementContext, known?: ReadTarget): Promise<Planner> {
    const planner = new Planner(context);
    // Each table is read at one version however often it is named, as it is in a transaction.
    const reads = new Map(known ? [[tableKey(known.catalog, known.table.identifier), known.table]] : []);
    const pinned = { ...context, state: { ...context.state, transaction: context.state.transaction ?? { reads } } };
    await planner.load(syntax, pinned);
    return planner;
  }

  private async load(syntax: unknown, context: StatementContext): Promise<void> {
    for (const name of tableUses(syntax))
      this.targets.set(name, (await Promise.allSettled([this.open(name, context)]))[0]);
  }

  private async open(name: TableName | Call, context: StatementContext): Promise<() => Bound> {
    if (name.kind === 'call') {
      const target = await openTableFunction(name, (expr) => constantIn(this.env, expr), context);
      return () => this.addSource(target).bound;
    }
    const temporary = findTemporaryView(name.parts, context.state);
    if (temporary) return this.openView(temporary, name, context);
    const instant = name.asOf?.kind === 'timestamp' ? await this.instant(name.asOf.expr) : undefined;
    return resolveAnyRead(name, instant, context).then(
      (target) => () => this.addSource(target).bound,
      async (error: unknown) => this.openView(viewOf(await viewInstead(error, name.parts, context)), name, context),
    );
  }

  private async openView(found: View, name: TableName, context: StatementContext): Promise<() => Bound> {
    const key = quoteParts(found.parts);
    if (name.asOf) throw analysisError(`${key} is a view, so AS OF does not apply to it.`);
    const { query } = found;
    if (typeof query === 'function') {
      const target = await query(context);
      return () => this.expand(found, () => this.addSource(target).bound);
    }
    const view = this.views.get(key) ?? found;
    if (!this.views.has(key)) {
      this.views.set(key, view);
      const { catalog, namespace, temporaries } = view;
      const views = new Map([...this.context.state.views].filter(([each]) => temporaries.has(each)));
      await this.load(query, { ...context, state: { ...context.state, catalog, namespace, views } });
    }
    return () => this.expand(view, () => analyseQuery(view.query as Query, this.env));
  }

  /** A view sees neither the `WITH` nor the columns around its name. */
  private expand(view: View, analyse: () => Bound): Bound {
    const { expanding } = this;
    if (expanding.includes(view)) {
      const cycle = [...expanding.slice(expanding.indexOf(view)), view].map(({ parts }) => quoteParts(parts));
      throw analysisError(`The views form a cycle: ${cycle.join(' reads ')}.`, 'Replace or drop one of them.');
    }
    if (expanding.length >= MAX_VIEW_DEPTH) throw analysisError(`Views are nested more than ${MAX_VIEW_DEPTH} deep.`);
    this.viewsUsed.add(view);
    expanding.push(view);
    try {
      return expandView(view, analyse);
    } finally {
      expanding.pop();
    }
  }

  addSource(target: ReadTarget | FileRows): Source {
    this.sources.push(new Source(target, this.sources.length));
    return this.sources[this.sources.length - 1];
  }

  /** `through` runs the fragment of a plan that has nothing left to do above it. Any other plan gives batches. */
  async *stream<T = never>(logical: Plan, through?: FragmentRunner<T>): AsyncIterable<Batch | NoInfer<T>> {
    const { job } = this.context;
    const { plan, fragments } = splitFragments(
      optimize(await precomputeSubqueries(logical, this.subqueryRows, (each) => this.collect(each))),
    );
    const sourceOf = (index: number): Source => this.sources[fragments[index].scan.source];
    const scan: Scan = (index, keyFilters) =>
      scanFragment(fragments[index], sourceOf(index), this.context, { keyFilters });
    if (through && plan.kind === 'scan')
      yield* scanFragment(fragments[plan.source], sourceOf(plan.source), this.context, { through });
    else yield* runPlan(plan, scan, job);
  }

  collect(plan: Plan): Promise<Batch> {
    return collect(bounded(this.stream(plan), 'A subquery'), plan);
  }

  /** In milliseconds. A number counts seconds, as in Spark. */
  private instant(expr: Expr): Promise<number> {
    const value = at(expr, () =>
      explicitCast(analyseExpr(expr, { env: this.env, clause: 'TIMESTAMP AS OF', columns: [] }), TIMESTAMP, true),
    );
    return located(expr.at, async () => {
      const micros = valueAt((await this.collect(project(ONE_ROW, [itemOf(value)]))).columns[0], 0);
      if (micros === null)
        throw analysisError('TIMESTAMP AS OF needs a timestamp.', "Write it as '2024-03-01 10:00:00'.");
      return Number(floorDiv(micros as bigint, 1000n));
    });
  }
}
