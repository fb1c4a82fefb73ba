// From SQL conditions to the predicates that Iceberg prunes with.
import type { CompareOp, Scalar } from '../../exec/plan/scalar';
import { and, FALSE, or, TRUE, type Expression, type LiteralOp, type Reference } from '../../expr/expression';
import { LAST_COLUMN_ID } from '../../scan/metadata-columns';
import { isUuid, MICROS_PER_DAY } from '../../spec/text';
import { isPrimitive, isUnordered, type NestedField } from '../../spec/types';
import type { Primitive, Value } from '../../spec/values';
import type { Source } from './source';

/** Holds for every row that passes the condition. If `exact`, it holds for no others. */
export interface ScanFilter {
  readonly filter: Expression;
  readonly exact: boolean;
}

const UNKNOWN: ScanFilter = { filter: TRUE, exact: false };
const OPS: Record<CompareOp, readonly [plain: LiteralOp, negated: LiteralOp]> = {
  '=': ['eq', 'not-eq'],
  '<=>': ['eq', 'not-eq'],
  '<': ['lt', 'gt-eq'],
  '<=': ['lt-eq', 'gt'],
  '>': ['gt', 'lt-eq'],
  '>=': ['gt-eq', 'lt'],
};
const DAY_FUNCTIONS = ['to_date', 'system.days'];
function exactly(filter: Expression): ScanFilter {
  return { filter, exact: true };
}

function fieldOf(scalar: Scalar, source: Source): { field: NestedField; name: string } | undefined {
  if (scalar.kind === 'column') {
    const field = source.fields.get(scalar.id);
    return field && field.id <= LAST_COLUMN_ID ? { field, name: field.name } : undefined;
  }
  const parent = scalar.kind === 'field' ? fieldOf(scalar.args[0], source) : undefined;
  const read = scalar.args[0]?.type;
  if (scalar.kind !== 'field' || parent?.field.type.kind !== 'struct' || read.kind !== 'struct') return undefined;
  // By name, as the struct that is read may have been narrowed.
  const field = parent.field.type.fields.find(({ name }) => name === read.fields[scalar.index].name)!;
  return { field, name: `${parent.name}.${field.name}` };
}

export function termOf(scalar: Scalar, source: Source): Reference | undefined {
  const found = fieldOf(scalar, source);
  if (!found || !isPrimitive(found.field.type) || isUnordered(found.field.type)) return undefined;
  return { fieldId: found.field.id, name: found.name, type: found.field.type };
}

/** Spark compares a uuid with any string and a fixed with any binary, but Iceberg only with its own kind. */
function fits({ type }: Reference, value: Value): value is Primitive {
  if (type.kind === 'uuid') return typeof value === 'string' && isUuid(value) && value === value.toLowerCase();
  return type.kind === 'fixed' ? value instanceof Uint8Array && value.length === type.length : value !== null;
}

/** `CAST(ts AS DATE) = day` is a range of `ts`. */
function dayFilter(op: LiteralOp, term: Reference, day: number): Expression {
  const [start, end] = [day, day + 1].map((each) => BigInt(each) * MICROS_PER_DAY);
  const from = (value: bigint): Expression => ({ op: 'gt-eq', term, value });
  const before = (value: bigint): Expression => ({ op: 'lt', term, value });
  if (op === 'eq') return and([from(start), before(end)]);
  if (op === 'not-eq') return or([before(start), from(end)]);
  return op === 'lt' ? before(start) : op === 'lt-eq' ? before(end) : from(op === 'gt' ? end : start);
}

function dayTerm(scalar: Scalar, source: Source): Reference | undefined {
  const isCall = scalar.kind === 'call' && DAY_FUNCTIONS.includes(scalar.signature.name) && scalar.args.length === 1;
  const term =
    scalar.type.kind === 'date' && (scalar.kind === 'cast' || isCall) ? termOf(scalar.args[0], source) : undefined;
  return term?.type.kind === 'timestamp' || term?.type.kind === 'timestamptz' ? term : undefined;
}

function comparison(op: CompareOp, [left, right]: readonly Scalar[], negated: boolean, source: Source): ScanFilter {
  const day = dayTerm(left, source);
  const term = day ?? termOf(left, source);
  if (right.kind !== 'literal' || !term) return UNKNOWN;
  const { value } = right;
  if (value === null) return exactly(op === '<=>' ? { op: negated ? 'not-null' : 'is-null', term } : FALSE);
  if (!fits(term, value)) return UNKNOWN;
  const predicate = OPS[op][Number(negated)];
  const filter = day ? dayFilter(predicate, day, value as number) : { op: predicate, term, value };
  return exactly(op === '<=>' && negated ? or([filter, { op: 'is-null', term }]) : filter);
}

function callFilter(
  name: string,
  [operand, argument, escape]: readonly Scalar[],
  negated: boolean,
  source: Source,
): ScanFilter {
  const term = operand && termOf(operand.kind === 'cast' && name === 'isnan' ? operand.args[0] : operand, source);
  if (
    name === 'isnan' &&
    (term?.type.kind === 'float' || term?.type.kind === 'double') &&
    operand.type.kind === 'double'
  ) {
    return exactly({ op: negated ? 'not-nan' : 'is-nan', term });
  }
  if (term?.type.kind !== 'string' || argument?.kind !== 'literal' || typeof argument.value !== 'string' || escape)
    return UNKNOWN;
  const prefixed = (value: string): Expression => ({ op: negated ? 'not-starts-with' : 'starts-with', term, value });
  if (name === 'startswith') return exactly(prefixed(argument.value));
  if (name !== 'like') return UNKNOWN;
  const [, prefix, rest] = /^([^%_\\]*)(.*)$/s.exec(argument.value)!;
  if (rest === '') return exactly({ op: negated ? 'not-eq' : 'eq', term, value: prefix });
  if (/^%+$/.test(rest))
    return exactly(prefix === '' ? (negated ? FALSE : { op: 'not-null', term }) : prefixed(prefix));
  return negated || prefix === '' ? UNKNOWN : { filter: prefixed(prefix), exact: false };
}

function combine(conjunction: boolean, parts: readonly ScanFilter[]): ScanFilter {
  return {
    filter: (conjunction ? and : or)(parts.map((part) => part.filter)),
    exact: parts.every((part) => part.exact),
  };
}

/** The rows for which the condition is true or, if `negated`, false. Null is neither. */
function translate(scalar: Scalar, negated: boolean, source: Source): ScanFilter {
  const { args } = scalar;
  switch (scalar.kind) {
    case 'literal':
      return exactly(scalar.value === !negated ? TRUE : FALSE);
    case 'not':
      return translate(args[0], !negated, source);
    case 'and':
    case 'or':
      return combine(
        (scalar.kind === 'and') !== negated,
        args.map((arg) => translate(arg, negated, source)),
      );
    case 'compare':
      return comparison(scalar.op, args, negated, source);
    case 'call':
      return callFilter(scalar.signature.name, args, negated, source);
    case 'is-null': {
      if (args[0].kind === 'column' && fieldOf(args[0], source)?.field.required) return exactly(negated ? TRUE : FALSE);
      const term = termOf(args[0], source);
      return term ? exactly({ op: negated ? 'not-null' : 'is-null', term }) : UNKNOWN;
    }
    case 'in-set': {
      const term = termOf(args[0], source);
      if (!term) return UNKNOWN;
      if (negated && scalar.values.includes(null)) return exactly(FALSE);
      const values = scalar.values.filter((value) => fits(term, value));
      if (values.length === 0) return exactly(negated ? { op: 'not-null', term } : FALSE);
      return exactly({ op: negated ? 'not-in' : 'in', term, values });
    }
    default: {
      const term = termOf(scalar, source);
      return term?.type.kind === 'boolean' ? exactly({ op: 'eq', term, value: !negated }) : UNKNOWN;
    }
  }
}

/** The conditions have been simplified. */
export function scanFilter(conditions: readonly Scalar[], source: Source): ScanFilter {
  return combine(
    true,
    conditions.map((condition) => translate(condition, false, source)),
  );
}
