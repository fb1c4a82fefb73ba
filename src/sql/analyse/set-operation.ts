import { namedLike } from '../../exec/coercion';
import { aggregate, and, call, cast, compare, filter, literal, not, signatureOf } from '../../exec/plan/build';
import { distinct, itemOf, outputOf, passThrough, project, type Plan } from '../../exec/plan/plan';
import { attribute, column, type Attribute } from '../../exec/plan/scalar';
import { BOOLEAN, INT, LONG } from '../../exec/types';
import type { QueryBody, SetOperation } from '../ast/query';
import type { Environment } from './context';
import { analysisError, at } from './errors';
import { analyseBody } from './query';
import { exactly, unqualified, type Bound } from './scope';
import { checkOrderable, commonTypeOf } from './typing';

/** A chain of unions is one operation, however long it is, unless an earlier one alone drops duplicates. */
function operandsOf(operation: SetOperation): QueryBody[] {
  const continues = (body: QueryBody): body is SetOperation =>
    operation.op === 'union' && body.kind === 'set' && body.op === 'union' && (body.all || !operation.all);
  const operands = [operation.right];
  let { left } = operation;
  for (; continues(left); left = left.left) operands.push(left.right);
  return [left, ...operands.reverse()];
}

/** Counts each distinct row on both sides, and keeps it as often as the operation says. */
function byCounting({ op, all }: SetOperation, inputs: readonly Plan[], output: readonly Attribute[]): Plan {
  const side = attribute(BOOLEAN);
  const marked = inputs.map((input, i) =>
    project(input, [...passThrough(outputOf(input)), itemOf(literal(i === 0, BOOLEAN))]),
  );
  const aggregates = [aggregate('count', [], column(side)), aggregate('count', [], not(column(side)))];
  const union: Plan = { kind: 'union', inputs: marked, output: [...output, side] };
  const counted: Plan = { kind: 'aggregate', input: union, keys: passThrough(output), aggregates };
  const [left, right] = aggregates.map((each) => column(each.attribute));
  const zero = literal(0n, LONG);
  if (!all)
    return filter(counted, [and([compare('>', left, zero), compare(op === 'intersect' ? '>' : '=', right, zero)])]);
  const copies = call('array_repeat', [
    literal(0, INT),
    cast(call(op === 'intersect' ? 'least' : '-', [left, right]), INT),
  ]);
  return {
    kind: 'generate',
    input: counted,
    signature: signatureOf('explode', [copies]),
    args: [copies],
    outer: false,
    generated: [attribute(INT)],
  };
}

export function analyseSetOperation(operation: SetOperation, env: Environment): Bound {
  const name = operation.op.toUpperCase();
  const operands = operandsOf(operation);
  const bounds = operands.map((operand) => analyseBody(operand, env));
  const plans = bounds.map(exactly);
  const width = outputOf(plans[0]).length;
  plans.forEach((plan, i) =>
    at(operands[i], () => {
      if (outputOf(plan).length !== width)
        throw analysisError(`One side of ${name} has ${width} columns, and the other ${outputOf(plan).length}.`);
    }),
  );
  const columns = bounds[0].columns.map((each, i) => {
    const type = commonTypeOf(
      plans.map((plan) => namedLike(outputOf(plan)[i].type, each.attribute.type)),
      `Column ${each.name} of ${name}`,
    );
    if (operation.op !== 'union' || !operation.all) checkOrderable(type, name);
    return unqualified(each.name, attribute(type));
  });
  const output = columns.map((each) => each.attribute);
  const inputs = plans.map((plan) =>
    project(
      plan,
      outputOf(plan).map((each, i) => itemOf(cast(column(each), output[i].type))),
    ),
  );
  if (operation.op !== 'union') return { plan: byCounting(operation, inputs, output), columns };
  const union: Plan = { kind: 'union', inputs, output };
  return { plan: operation.all ? union : distinct(union), columns };
}
