import { and, coalesce, filter, TRUE } from '../../exec/plan/build';
import { extend, itemOf, type JoinType, type Plan } from '../../exec/plan/plan';
import { column, type Scalar } from '../../exec/plan/scalar';
import type { Join } from '../ast/query';
import { inside, type Environment } from './context';
import { analysisError } from './errors';
import { analyseCondition } from './expression';
import { nameHint } from './names';
import { analyseRelation } from './relation';
import { type Bound, exactly, findColumn, type ScopeColumn, visible } from './scope';
import { compared, unify } from './typing';

/** Columns are known by id, so a right join is a left join with its sides swapped. */
export function joinPlans(type: JoinType, left: Plan, right: Plan, condition: Scalar): Plan {
  return type === 'right'
    ? { kind: 'join', type: 'left', left: right, right: left, condition }
    : { kind: 'join', type, left, right, condition };
}

function sharedColumn(shown: readonly ScopeColumn[], name: string, side: string): ScopeColumn {
  const match = findColumn(shown, [name]);
  if (match) return match.found;
  const names = shown.map((each) => each.name);
  throw analysisError(`The ${side} side of the join has no column named ${name}.`, nameHint(name, names));
}

function joinUsing(join: Join, left: Bound, right: Bound): Bound {
  const [leftShown, rightShown] = [visible(left.columns), visible(right.columns)];
  const inRight = new Set(rightShown.map(({ name }) => name.toLowerCase()));
  const names =
    join.using === 'natural'
      ? leftShown.map(({ name }) => name).filter((name) => inRight.has(name.toLowerCase()))
      : join.using!;
  const pairs = names.map((name) => [sharedColumn(leftShown, name, 'left'), sharedColumn(rightShown, name, 'right')]);
  const values = pairs.map((pair) => pair.map((each) => column(each.attribute)));
  const plan = joinPlans(join.type, left.plan, right.plan, and(values.map(([a, b]) => compared('=', a, b))));
  const items = values.map(([a, b]) =>
    itemOf(join.type === 'full' ? coalesce(unify([a, b], 'USING')) : join.type === 'right' ? b : a),
  );
  const merged = items.map(({ attribute }, i): ScopeColumn => ({ name: pairs[i][0].name, attribute, qualifier: [] }));
  const paired = new Set(pairs.flat());
  const sides = join.type === 'semi' || join.type === 'anti' ? left.columns : [...left.columns, ...right.columns];
  // The shared columns come first in `t.*` too.
  const hidden = [...paired]
    .filter((each) => sides.includes(each))
    .map((each): ScopeColumn => ({ ...each, hidden: 'merged' }));
  return { plan: extend(plan, items), columns: [...merged, ...hidden, ...sides.filter((each) => !paired.has(each))] };
}

export function analyseJoin(join: Join, env: Environment): Bound {
  const { type } = join;
  const left = analyseRelation(join.left, env);
  const right = analyseRelation(join.right, join.lateral ? inside(env, left.columns) : env);
  if (join.lateral && (join.using || (type !== 'inner' && type !== 'left'))) {
    throw analysisError('A LATERAL join must be an inner, left or cross join, without USING.');
  }
  if (join.using) return joinUsing(join, left, right);
  const both = [...left.columns, ...right.columns];
  const condition = join.on ? analyseCondition(join.on, { env, clause: 'ON', columns: both }) : TRUE;
  if (join.lateral) {
    const lateral = filter(exactly(right), [condition]);
    return {
      plan: { kind: 'lateral', type: type as 'inner' | 'left', left: left.plan, right: lateral },
      columns: [...left.columns, ...visible(right.columns)],
    };
  }
  return {
    plan: joinPlans(type, left.plan, right.plan, condition),
    columns: type === 'semi' || type === 'anti' ? left.columns : both,
  };
}
