// Columns' default values, from SQL and as SQL.
import { textKernel } from '../../exec/cast/to-text';
import { isIntegral } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { quoteString } from '../../spec/quote';
import { toHex } from '../../spec/text';
import { isPrimitive, type NestedField, type Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Expr } from '../ast/expression';
import type { StatementContext } from '../context';
import { evaluateConstant } from '../query/constant';

const ALWAYS_NULL = ['unknown', 'variant', 'geometry', 'geography'];
const OF_THE_MOMENT = /^(current_\w+|now|curdate|localtimestamp|(session_)?user)$/i;

function changesOverTime(node: unknown): boolean {
  if (typeof node !== 'object' || node === null || node instanceof Uint8Array) return false;
  const expr = node as Expr;
  const name = expr.kind === 'call' ? expr.name.at(-1) : expr.kind === 'name' ? expr.parts[0] : undefined;
  const isNow = expr.kind === 'call' && name === 'unix_timestamp' && expr.args.length === 0;
  return isNow || OF_THE_MOMENT.test(name ?? '') || Object.values(node).some(changesOverTime);
}

/** Undefined for null, which is what a column without a default has. */
export function defaultValue(expr: Expr, type: Type, column: string, context: StatementContext): Value | undefined {
  function refuse(message: string, hint?: string): never {
    throw new BergyError('ANALYSIS', message, { hint, position: expr.at });
  }
  if (changesOverTime(expr))
    refuse(`The default of ${column} must be a fixed value: Iceberg stores the value, and not the expression.`);
  if (evaluateConstant(expr, context).value === null) return undefined;
  if (ALWAYS_NULL.includes(type.kind))
    refuse(`Column ${column} is of type ${type.kind}, whose default can only be null.`);
  if (!isPrimitive(type)) {
    const hint =
      type.kind === 'struct' ? 'Give its fields defaults instead, as in STRUCT<x: INT DEFAULT 0>.' : undefined;
    refuse(`Column ${column} is a ${type.kind}, and Spark cannot load a table that has a default for one.`, hint);
  }
  return evaluateConstant(expr, context, type).value;
}

/** The clause that declares a field's default, with a space before it, or nothing. */
export function defaultClause({ type, writeDefault: value }: NestedField): string {
  if (value === undefined || value === null || !isPrimitive(type)) return '';
  if (value instanceof Uint8Array) return ` DEFAULT X'${toHex(value).toUpperCase()}'`;
  const text = textKernel(type)(value);
  return ` DEFAULT ${isIntegral(type) || type.kind === 'boolean' || type.kind === 'decimal' ? text : quoteString(text)}`;
}
