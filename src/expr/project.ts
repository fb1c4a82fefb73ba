// Filters on rows as filters on partition values.
import type { PartitionField, PartitionSpec, Transform } from '../spec/model';
import { floorDiv, isUuid } from '../spec/text';
import { bindTransform, canTransform, resultType } from '../spec/transforms';
import type { Primitive } from '../spec/values';
import { and, type Expression, or, type Predicate, type Reference, TRUE } from './expression';
import { compilePredicate } from './range';
import { complement, mapPredicates, mergeLists } from './rewrite';

/** A field of a partition spec, as the term of a projected predicate. */
export interface PartitionReference extends Reference {
  /** Its place in the partition tuple. */
  readonly position: number;
  readonly transform: Transform;
}

export function isPartitionReference(term: Reference): term is PartitionReference {
  return 'position' in term;
}

/** Holds for the partition of every row that matches the filter. */
export function projectInclusive(filter: Expression, spec: PartitionSpec): Expression {
  return mapPredicates(mergeLists(filter), (predicate) => projectPredicate(predicate, spec));
}

/** Holds for a partition only if every row that it can hold matches the filter. */
export function projectStrict(filter: Expression, spec: PartitionSpec): Expression {
  const mayFail = mapPredicates(complement(mergeLists(filter)), (predicate) => projectPredicate(predicate, spec));
  return complement(mayFail);
}

/** The inclusive projection of one predicate, through every field that has its column as the source. */
export function projectPredicate(predicate: Predicate, spec: PartitionSpec): Expression {
  return and(
    spec.fields.map((field, position) =>
      field.sourceId === predicate.term.fieldId ? projectThrough(predicate, field, position) : TRUE,
    ),
  );
}

function projectThrough(predicate: Predicate, field: PartitionField, position: number): Expression {
  const { fieldId, name, transform } = field;
  const source = predicate.term.type;
  if (transform.kind === 'void' || !canTransform(transform, source)) return TRUE;
  const term: PartitionReference = { fieldId, name, type: resultType(transform, source), position, transform };
  if (transform.kind === 'identity') return { ...predicate, term };
  if (predicate.op === 'is-null') return { op: 'is-null', term };
  if (predicate.op === 'not-nan') return TRUE;
  const apply = bindTransform(transform, source) as Apply;
  if (transform.kind === 'bucket') return projectEquality(predicate, term, apply);
  if (transform.kind !== 'truncate') return projectTemporal(predicate, term, apply);
  if (source.kind === 'string' || source.kind === 'binary') return projectPrefix(predicate, term, apply);
  return source.kind === 'decimal'
    ? projectSteps(predicate, term, apply)
    : projectTruncatedInteger(predicate, term, transform.width);
}

type Apply = (value: Primitive) => Primitive;

/** What any transform allows: equal values share a partition, and only null gives null. */
function projectEquality(predicate: Predicate, term: Reference, apply: Apply): Predicate {
  if (predicate.op !== 'eq' && predicate.op !== 'in') return { op: 'not-null', term };
  const literals = 'values' in predicate ? predicate.values : [predicate.value];
  // SQL compares a uuid with any string, and one that is no uuid equals none.
  const values = literals.filter((each) => predicate.term.type.kind !== 'uuid' || isUuid(each as string)).map(apply);
  return values.length === 1 ? { op: 'eq', term, value: values[0] } : { op: 'in', term, values };
}

/** For a transform that keeps the order of a type whose values are whole steps apart. */
function projectSteps(predicate: Predicate, term: Reference, apply: Apply): Predicate {
  const step = (value: Primitive, by: number): Primitive =>
    apply(typeof value === 'bigint' ? value + BigInt(by) : (value as number) + by);
  switch (predicate.op) {
    case 'lt':
    case 'lt-eq':
      return { op: 'lt-eq', term, value: step(predicate.value, predicate.op === 'lt' ? -1 : 0) };
    case 'gt':
    case 'gt-eq':
      return { op: 'gt-eq', term, value: step(predicate.value, predicate.op === 'gt' ? 1 : 0) };
    default:
      return projectEquality(predicate, term, apply);
  }
}

/** Microseconds from 1970 beyond which an hour's number does not fit an int. */
const LAST_HOUR = (2n ** 31n - 1n) * 3_600_000_000n;

function projectTemporal(predicate: Predicate, term: PartitionReference, apply: Apply): Predicate {
  const unit = term.transform.kind;
  const literal = 'value' in predicate ? predicate.value : undefined;
  if (unit === 'hour' && typeof literal === 'bigint' && (literal > LAST_HOUR || literal < -LAST_HOUR)) {
    return { op: 'not-null', term };
  }
  const projected = projectSteps(predicate, term, apply);
  return unit === 'day' && predicate.term.type.kind === 'date' ? projected : admitRoundingUp(projected);
}

/** Up to version 0.10, Java rounded times before 1970 up, so such a row may lie one partition late. */
function admitRoundingUp(projected: Predicate): Predicate {
  const { term } = projected;
  const withNext = (value: Primitive): Primitive[] =>
    (value as number) < 0 ? [value, (value as number) + 1] : [value];
  if (projected.op === 'in') return { op: 'in', term, values: projected.values.flatMap(withNext) };
  if (!('value' in projected) || (projected.value as number) >= 0) return projected;
  if (projected.op === 'eq') return { op: 'in', term, values: withNext(projected.value) };
  return projected.op === 'lt-eq' ? { op: 'lt-eq', term, value: (projected.value as number) + 1 } : projected;
}

/**
 * Truncating the very lowest integers overflows into a high partition, which is kept whenever one of them
 * might match. A long column may have been an int, so it has both such partitions.
 */
function projectTruncatedInteger(predicate: Predicate, term: Reference, width: number): Expression {
  const isLong = term.type.kind === 'long';
  const step = BigInt(width);
  const typed = (value: bigint): Primitive => (isLong ? value : Number(value));
  const floor = (value: bigint): bigint => floorDiv(value, step) * step;
  const mightMatch = compilePredicate(predicate);
  const projected = projectSteps(predicate, term, (value) => typed(floor(BigInt(value as number | bigint))));
  if (projected.op === 'not-null') return projected;
  const overflows = (isLong ? [32, 64] : [32]).flatMap((bits): Predicate[] => {
    const lowest = -(2n ** BigInt(bits - 1));
    const start = floor(lowest);
    const range = { nulls: false, nans: false, values: true, lower: typed(lowest), upper: typed(start + step - 1n) };
    return start < lowest && mightMatch(range) ? [{ op: 'eq', term, value: typed(BigInt.asIntN(bits, start)) }] : [];
  });
  return or([projected, ...overflows]);
}

function projectPrefix(predicate: Predicate, term: Reference, apply: Apply): Predicate {
  if (!('value' in predicate)) return projectEquality(predicate, term, apply);
  const value = apply(predicate.value);
  const isWhole = (value as string | Uint8Array).length === (predicate.value as string | Uint8Array).length;
  switch (predicate.op) {
    case 'lt':
      return { op: isWhole ? 'lt' : 'lt-eq', term, value };
    case 'lt-eq':
      return { op: 'lt-eq', term, value };
    case 'gt':
    case 'gt-eq':
      return { op: 'gt-eq', term, value };
    case 'starts-with':
      return { op: isWhole ? 'starts-with' : 'eq', term, value };
    case 'not-starts-with':
      return isWhole ? { op: 'not-starts-with', term, value } : { op: 'not-null', term };
    default:
      return projectEquality(predicate, term, apply);
  }
}
