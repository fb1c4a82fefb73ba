// From an expression's syntax to a typed expression.
import { canCast } from '../../exec/cast/cast';
import {
  and,
  call,
  caseOf,
  cast,
  compare,
  convert,
  FALSE,
  inSet,
  isNull,
  literal,
  not,
  or,
  share,
  TRUE,
} from '../../exec/plan/build';
import type { CompareOp, Scalar } from '../../exec/plan/scalar';
import { STRING, typeName, VOID, type DataType } from '../../exec/types';
import type { Expr } from '../ast/expression';
import { analyseCall, callFunction } from './call';
import type { Place } from './context';
import { analysisError, at } from './errors';
import { accessField, findName, unknownName } from './names';
import { niladic } from './special';
import { analyseSubquery } from './subquery';
import { asCondition, asOperand, checkOrderable, compared, unify } from './typing';

export type ExprOf<Kind extends Expr['kind']> = Expr & { readonly kind: Kind };

const COMPARISONS: readonly string[] = ['=', '<=>', '<', '<=', '>', '>='];
const UNARY = { '-': 'negative', '+': 'positive', '~': '~' };

export function analyseExpr(expr: Expr, place: Place): Scalar {
  return at(expr, () => analyse(expr, place));
}

export function analyseCondition(expr: Expr, place: Place): Scalar {
  return at(expr, () => asCondition(analyse(expr, place), place.clause));
}

export function explicitCast(operand: Scalar, type: DataType, safe = false): Scalar {
  if (!canCast(operand.type, type)) throw analysisError(`Cannot cast ${typeName(operand.type)} to ${typeName(type)}.`);
  // A cast literal is no longer a plain one, which would narrow a decimal result.
  return operand.kind === 'literal' || operand.type.kind !== type.kind
    ? convert(operand, type, safe)
    : cast(operand, type, safe);
}

function analyse(expr: Expr, place: Place): Scalar {
  const sub = (child: Expr): Scalar => analyseExpr(child, place);
  const noted = (child: Expr): Scalar => {
    const scalar = sub(child);
    place.env.types.set(child, scalar.type);
    return scalar;
  };
  switch (expr.kind) {
    case 'literal':
      return { kind: 'literal', type: expr.type, value: expr.value, written: true, args: [] };
    case 'name': {
      const found = findName(expr, place) ?? niladic(expr, place);
      if (!found) throw unknownName(expr.parts, place);
      return found;
    }
    case 'field':
      return accessField(noted(expr.base), expr.name);
    case 'index':
      return analyseIndex(noted(expr.base), sub(expr.index));
    case 'unary':
      return call(UNARY[expr.op], [sub(expr.operand)]);
    case 'binary': {
      const [left, right] = [expr.left, expr.right].map(expr.op === '+' || expr.op === '-' ? noted : sub);
      return COMPARISONS.includes(expr.op) ? compared(expr.op as CompareOp, left, right) : call(expr.op, [left, right]);
    }
    case 'and':
    case 'or': {
      const operands = expr.operands.map((each) => at(each, () => asOperand(sub(each), expr.kind.toUpperCase())));
      return expr.kind === 'and' ? and(operands) : or(operands);
    }
    case 'not':
      return not(asOperand(sub(expr.operand), 'NOT'));
    case 'is': {
      const operand = sub(expr.operand);
      if (expr.test === 'null') return isNull(operand);
      if (expr.test === 'not-null') return not(isNull(operand));
      return compare('<=>', asOperand(operand, `IS ${expr.test.toUpperCase()}`), expr.test === 'true' ? TRUE : FALSE);
    }
    case 'between':
      return share(sub(expr.operand), (value) =>
        and([compared('>=', value, sub(expr.low)), compared('<=', value, sub(expr.high))]),
      );
    case 'like': {
      const escape = expr.escape === undefined ? [] : [literal(expr.escape, STRING)];
      return call(expr.op, [sub(expr.operand), sub(expr.pattern), ...escape]);
    }
    case 'in':
      return analyseIn(sub(expr.operand), expr.list.map(sub));
    case 'in-query':
    case 'exists':
    case 'subquery':
      return analyseSubquery(expr, place);
    case 'case':
      return analyseCase(expr, place);
    case 'cast':
      return explicitCast(sub(expr.operand), expr.type, expr.safe);
    case 'call':
      return analyseCall(expr, place);
    case 'row':
      return callFunction('struct', expr.items, place);
    case 'alias':
      return sub(expr.operand);
    case 'lambda':
      throw analysisError('A lambda can only be an argument of a function such as transform or filter.');
    case 'star':
      throw analysisError(`* cannot be used here, in ${place.clause}.`);
  }
}

function analyseIndex(base: Scalar, index: Scalar): Scalar {
  const holder = base.type.kind === 'list' ? base.type.element : base.type;
  if (holder.kind === 'struct' && index.kind === 'literal' && typeof index.value === 'string')
    return accessField(base, index.value);
  return call('[]', [base, index]);
}

/** Rows in a list match the operand by position, whatever their fields are called. */
function likeStruct(item: Scalar, model: DataType): Scalar {
  const { type } = item;
  if (type.kind !== 'struct' || model.kind !== 'struct' || type.fields.length !== model.fields.length) return item;
  return cast(item, { ...type, fields: type.fields.map((field, i) => ({ ...field, name: model.fields[i].name })) });
}

function analyseIn(operand: Scalar, list: readonly Scalar[]): Scalar {
  const [value, ...items] = unify([operand, ...list.map((item) => likeStruct(item, operand.type))], 'IN');
  checkOrderable(value.type, 'IN');
  const constants = items.flatMap((item) => (item.kind === 'literal' ? [item.value] : []));
  const others = items.filter((item) => item.kind !== 'literal');
  if (others.length === 0) return inSet(value, constants);
  return share(value, (shared) => or([inSet(shared, constants), ...others.map((item) => compare('=', shared, item))]));
}

function analyseCase({ operand, whens, otherwise }: ExprOf<'case'>, place: Place): Scalar {
  const build = (conditionOf: (when: Scalar) => Scalar): Scalar => {
    const conditions = whens.map(({ when }) => at(when, () => conditionOf(analyseExpr(when, place))));
    const fallback = otherwise ? analyseExpr(otherwise, place) : literal(null, VOID);
    const results = unify([...whens.map(({ then }) => analyseExpr(then, place)), fallback], 'CASE');
    return caseOf(
      conditions.map((condition, i) => [condition, results[i]]),
      results[whens.length],
    );
  };
  if (!operand) return build((when) => asCondition(when, 'WHEN'));
  return share(analyseExpr(operand, place), (value) => build((when) => compared('=', value, when)));
}
