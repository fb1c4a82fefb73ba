// WITH. Each use of a name gets a plan of its own, so filters reach its scans.
import { canStoreAssign } from '../../exec/coercion';
import { aggregate, cast, signatureOf, struct } from '../../exec/plan/build';
import { itemOf, ONE_ROW, outputOf, project, type Plan } from '../../exec/plan/plan';
import { attribute, column, nextId, some, type Scalar } from '../../exec/plan/scalar';
import { freeColumns, nodesOf, scalarsOf } from '../../exec/plan/walk';
import { structOf, typeName } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import type { Cte, Query } from '../ast/query';
import type { Environment } from './context';
import { analysisError, at } from './errors';
import { analyseBody, analyseQuery } from './query';
import { exactly, fieldsOf, rename, visible, type Bound, type ScopeColumn } from './scope';

/** Spark's default for `spark.sql.cteRecursionLevelLimit`. */
const RECURSION_LEVELS = 100;

function define(env: Environment, name: string, use: () => Bound): Environment {
  return { ...env, ctes: new Map(env.ctes).set(name.toLowerCase(), use) };
}

function renewed(columns: readonly ScopeColumn[]): ScopeColumn[] {
  return columns.map((each) => ({ ...each, attribute: attribute(each.attribute.type) }));
}

/** Undefined if the query does not name itself after a `UNION`. */
function analyseRecursive(
  { name, columns: names, levels = RECURSION_LEVELS, query }: Cte,
  outside: Environment,
): Bound | undefined {
  const { body } = query;
  if (body.kind !== 'set' || body.op !== 'union') return undefined;
  const env = withCtes(query, outside);
  const anchor = rename(analyseBody(body.left, env), name, names);
  const slot = nextId();
  let uses = 0;
  const previous = (): Bound => {
    if (++uses > 1) throw analysisError(`${name} may name itself only once.`);
    const columns = renewed(anchor.columns);
    return { plan: { kind: 'slot', slot, output: columns.map((each) => each.attribute) }, columns };
  };
  const step = exactly(analyseBody(body.right, define(env, name, previous)));
  if (uses === 0) return undefined;
  if (!body.all || query.limit || query.offset || query.orderBy.length > 0) {
    throw analysisError(
      `The recursive query ${name} must be a plain UNION ALL.`,
      'Put DISTINCT, ORDER BY and LIMIT in the query that reads it.',
    );
  }
  const columns = renewed(anchor.columns);
  const output = columns.map((each) => each.attribute);
  if (outputOf(step).length !== output.length)
    throw analysisError(`The two sides of ${name} differ in their number of columns.`);
  const items = outputOf(step).map((each, i) => {
    if (canStoreAssign(each.type, output[i].type)) return itemOf(cast(column(each), output[i].type));
    throw analysisError(`${name} starts with ${typeName(output[i].type)}, but goes on with ${typeName(each.type)}.`);
  });
  return {
    plan: { kind: 'recursive', levels, left: exactly(anchor), right: project(step, items), slot, output },
    columns,
  };
}

function hasVolatile(plan: Plan): boolean {
  const test = (node: Scalar): boolean =>
    node.kind === 'subquery' ? hasVolatile(node.plan) : node.kind === 'call' && node.nonce !== undefined;
  return nodesOf(plan).some((node) => scalarsOf(node).some((scalar) => some(scalar, test)));
}

/** Uses must agree on random values, so the rows are gathered by one subquery, which runs once. */
function computedOnce(bound: Bound, name: string): () => Bound {
  const input = exactly(bound);
  if (freeColumns(input).size > 0) {
    throw new BergyError(
      'UNSUPPORTED',
      `${name} has random values and names an outer query, so it can be used only once.`,
    );
  }
  const all = aggregate('collect_list', [struct(outputOf(input).map(column), structOf(fieldsOf(bound)))]);
  const plan: Plan = { kind: 'aggregate', input, keys: [], aggregates: [all] };
  const args: Scalar[] = [
    { kind: 'subquery', mode: 'scalar', nonce: nextId(), plan, type: all.attribute.type, args: [] },
  ];
  const signature = signatureOf('inline', args);
  return () => {
    const columns = renewed(visible(bound.columns));
    const generated = columns.map((each) => each.attribute);
    return { plan: { kind: 'generate', input: ONE_ROW, signature, args, outer: false, generated }, columns };
  };
}

export function withCtes({ ctes, recursive }: Pick<Query, 'ctes' | 'recursive'>, outside: Environment): Environment {
  return ctes.reduce((env, cte) => {
    const { name } = cte;
    const analyse = (): Bound =>
      at(
        cte,
        () => (recursive && analyseRecursive(cte, env)) || rename(analyseQuery(cte.query, env), name, cte.columns),
      );
    const first = analyse();
    if (hasVolatile(first.plan) && env.mentions(name) > 1)
      return define(
        env,
        name,
        at(cte, () => computedOnce(first, name)),
      );
    let uses = 0;
    return define(env, name, () => (++uses === 1 ? first : analyse()));
  }, outside);
}
