// What a FROM can hold.
import { argumentOf, call, cast, compare, constantOf, filter, literal } from '../../exec/plan/build';
import { limit, ONE_ROW } from '../../exec/plan/plan';
import { attribute } from '../../exec/plan/scalar';
import { Call as Arguments } from '../../exec/functions/signature';
import { DOUBLE, LONG } from '../../exec/types';
import type { Call } from '../ast/expression';
import type { LateralView, Relation } from '../ast/query';
import { isTableFunction } from '../table-functions/registry';
import { analyseArguments, functionName } from './call';
import type { Environment, Place } from './context';
import { analysisError, at } from './errors';
import { analyseGenerator } from './generators';
import { analyseJoin } from './join';
import { analysePivot, analyseUnpivot } from './pivot';
import { analyseBody, rowCount } from './query';
import { rename, unqualified, type Bound } from './scope';

function range(expr: Call, place: Place): Bound {
  const args = analyseArguments(expr.args, place);
  const checked = new Arguments('range', args.map(argumentOf));
  checked.checkArity([1, 4]);
  checked.expect([LONG]);
  const values = args.map((arg) => constantOf(cast(arg, LONG)));
  if (!values.every((value) => typeof value === 'bigint'))
    throw analysisError('The arguments of range must be constants, and not null.');
  const [start, end, step = 1n] = values.length === 1 ? [0n, values[0]] : values;
  if (step === 0n) throw analysisError('The step of range cannot be 0.');
  const id = attribute(LONG);
  return { plan: { kind: 'range', start, end, step, output: [id] }, columns: [unqualified('id', id)] };
}

function tableFunction(expr: Call, env: Environment): Bound {
  const place = { env, clause: 'FROM', columns: [] };
  if (functionName(expr) === 'range') return range(expr, place);
  if (isTableFunction(expr)) return env.scan(expr);
  const { columns, over } = analyseGenerator(expr, [], false, place);
  return { plan: over(ONE_ROW), columns };
}

function lateralView(view: LateralView, env: Environment): Bound {
  const { plan, columns } = view.input ? analyseRelation(view.input, env) : { plan: ONE_ROW, columns: [] };
  const generator = analyseGenerator(view.call, view.columns, view.outer, { env, clause: 'LATERAL VIEW', columns });
  const qualifier = view.alias === undefined ? [] : [view.alias];
  return {
    plan: generator.over(plan),
    columns: [...columns, ...generator.columns.map((each) => ({ ...each, qualifier }))],
  };
}

function sample({ input, size, seed }: Relation & { kind: 'sample' }, env: Environment): Bound {
  const { plan, columns } = analyseRelation(input, env);
  if ('rows' in size) return { plan: limit(plan, rowCount(size.rows, 'TABLESAMPLE', env)), columns };
  const draw = call('rand', seed === undefined ? [] : [literal(BigInt(seed), LONG)]);
  return { plan: filter(plan, [compare('<', draw, literal(size.fraction, DOUBLE))]), columns };
}

export function analyseRelation(relation: Relation, env: Environment): Bound {
  return at(relation, () => {
    switch (relation.kind) {
      case 'table': {
        const cte = relation.parts.length === 1 ? env.ctes.get(relation.parts[0].toLowerCase()) : undefined;
        if (cte && relation.asOf)
          throw analysisError(`${relation.parts[0]} is defined by WITH, so it has no versions.`);
        return cte ? cte() : env.scan(relation);
      }
      case 'query':
      case 'values':
        return analyseBody(relation, env);
      case 'aliased':
        return rename(analyseRelation(relation.input, env), relation.alias, relation.columns);
      case 'call':
        return tableFunction(relation, env);
      case 'join':
        return analyseJoin(relation, env);
      case 'lateral-view':
        return lateralView(relation, env);
      case 'pivot':
        return analysePivot(relation, env);
      case 'unpivot':
        return analyseUnpivot(relation, env);
      case 'sample':
        return sample(relation, env);
    }
  });
}
