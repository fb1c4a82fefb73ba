// WITH. Each use of a name gets a plan of its own, so filters reach its scans.
import { canStoreAssign } from '../../exec/coercion';
import { cast } from '../../exec/plan/build';
import { itemOf, outputOf, project, type Plan } from '../../exec/plan/plan';
import { attribute, column, isVolatile, nextId } from '../../exec/plan/scalar';
import { nodesOf, scalarsOf } from '../../exec/plan/walk';
import { typeName } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import type { Cte, Query } from '../ast/query';
import type { Environment } from './context';
import { analysisError, at } from './errors';
import { analyseBody, analyseQuery } from './query';
import { exactly, rename, type Bound } from './scope';

function define(env: Environment, name: string, use: () => Bound): Environment {
  return { ...env, ctes: new Map(env.ctes).set(name.toLowerCase(), use) };
}

/** Undefined if the query does not name itself after a `UNION`. */
function analyseRecursive({ name, columns: names, query }: Cte, outside: Environment): Bound | undefined {
  const { body } = query;
  if (body.kind !== 'set' || body.op !== 'union') return undefined;
  const env = withCtes(query, outside);
  const anchor = rename(analyseBody(body.left, env), name, names);
  const fresh = (): Bound['columns'] =>
    anchor.columns.map((each) => ({ ...each, attribute: attribute(each.attribute.type) }));
  const slot = nextId();
  let uses = 0;
  const previous = (): Bound => {
    if (++uses > 1) throw analysisError(`${name} may name itself only once.`);
    const columns = fresh();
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
  const columns = fresh();
  const output = columns.map((each) => each.attribute);
  if (outputOf(step).length !== output.length)
    throw analysisError(`The two sides of ${name} differ in their number of columns.`);
  const items = outputOf(step).map((each, i) => {
    if (canStoreAssign(each.type, output[i].type)) return itemOf(cast(column(each), output[i].type));
    throw analysisError(`${name} starts with ${typeName(output[i].type)}, but goes on with ${typeName(each.type)}.`);
  });
  return { plan: { kind: 'recursive', left: exactly(anchor), right: project(step, items), slot, output }, columns };
}

function hasVolatile(plan: Plan): boolean {
  return nodesOf(plan).flatMap(scalarsOf).some(isVolatile);
}

export function withCtes({ ctes, recursive }: Pick<Query, 'ctes' | 'recursive'>, outside: Environment): Environment {
  const defined = new Set<string>();
  return ctes.reduce((env, cte) => {
    const analyse = (): Bound =>
      at(
        cte,
        () => (recursive && analyseRecursive(cte, env)) || rename(analyseQuery(cte.query, env), cte.name, cte.columns),
      );
    const first = at(cte, () => {
      if (defined.has(cte.name.toLowerCase())) throw analysisError(`WITH defines ${cte.name} twice.`);
      defined.add(cte.name.toLowerCase());
      return analyse();
    });
    let uses = 0;
    return define(env, cte.name, () => {
      if (++uses === 1) return first;
      if (!hasVolatile(first.plan)) return analyse();
      throw new BergyError(
        'UNSUPPORTED',
        `${cte.name} has random values and is used twice, so its uses would disagree.`,
        {
          hint: 'Store it in a table first.',
        },
      );
    });
  }, outside);
}
