// The conditions on a scan in words, with what stops each from pruning.
import { some, type Scalar } from '../../exec/plan/scalar';
import { nullableCast } from '../../exec/cast/cast';
import { STRING, typeName, type DataType } from '../../exec/types';
import { wordList } from '../../expr/wording';
import type { PushedCondition } from '../../inspect/trace/scan';
import { LAST_COLUMN_ID } from '../../scan/metadata-columns';
import { quoteString } from '../../spec/quote';
import { toHex } from '../../spec/text';
import type { Value } from '../../spec/values';
import { scanFilter } from './scan-filter';
import type { Source } from './source';

function literalText(type: DataType, value: Value): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `X'${toHex(value)}'`;
  const text = nullableCast(type, STRING)(value) as string;
  return typeof value === 'string' || /^(date|time)/.test(type.kind) ? quoteString(text) : text;
}

/** As the optimiser left it, which may not be as it was written. */
function scalarText(scalar: Scalar, source: Source): string {
  const text = (each: Scalar): string => scalarText(each, source);
  const operand = (each: Scalar): string => (isInfix(each) ? `(${text(each)})` : text(each));
  const { args } = scalar;
  switch (scalar.kind) {
    case 'literal':
      return literalText(scalar.type, scalar.value);
    case 'column':
      return source.fields.get(scalar.id)?.name ?? '…';
    case 'variable':
      return scalar.name;
    case 'field':
      return `${text(args[0])}.${args[0].type.kind === 'struct' ? args[0].type.fields[scalar.index].name : scalar.index}`;
    case 'compare':
      return args.map(text).join(` ${scalar.op} `);
    case 'and':
    case 'or':
      return wordList(args, operand, ` ${scalar.kind.toUpperCase()} `);
    case 'not':
      return args[0].kind === 'is-null' ? `${operand(args[0].args[0])} IS NOT NULL` : `NOT (${text(args[0])})`;
    case 'is-null':
      return `${operand(args[0])} IS NULL`;
    case 'in-set':
      return `${operand(args[0])} IN (${wordList(scalar.values, (value) => literalText(args[0].type, value), ', ')})`;
    case 'cast':
      return `CAST(${text(args[0])} AS ${typeName(scalar.type)})`;
    case 'call':
      if (isInfix(scalar)) return args.map(operand).join(` ${scalar.signature.name.toUpperCase()} `);
      return `${scalar.signature.name}(${args.map(text).join(', ')})`;
    default:
      return `${scalar.kind}(${args.map(text).join(', ')})`;
  }
}

function isInfix(scalar: Scalar): boolean {
  if (scalar.kind === 'and' || scalar.kind === 'or') return true;
  return scalar.kind === 'call' && scalar.args.length === 2 && /^(\W+|[ir]?like)$/.test(scalar.signature.name);
}

function isColumn(scalar: Scalar): boolean {
  return scalar.kind === 'column' || (scalar.kind === 'field' && isColumn(scalar.args[0]));
}

function obstacleOf(scalar: Scalar, source: Source): string {
  const { kind, args } = scalar;
  if (kind === 'not' || kind === 'and' || kind === 'or') {
    const inner = obstacleOf(args.find((arg) => !scanFilter([arg], source).exact) ?? args[0], source);
    return kind === 'or' ? `An OR can skip only what every side of it rules out. ${inner}` : inner;
  }
  const reading = args.filter((arg) => some(arg, (node) => node.kind === 'column'));
  if (some(scalar, (node) => node.kind === 'column' && (source.fields.get(node.id)?.id ?? 0) > LAST_COLUMN_ID)) {
    return 'Manifests keep no bounds for a metadata column.';
  }
  if (reading.length === 0) return 'It tests no column of the table.';
  if (reading.length > 1) return 'It compares columns with each other, and bounds can only be compared with constants.';
  if (!isColumn(reading[0])) {
    return `It tests ${scalarText(reading[0], source)}, and bounds describe only the column itself. Compare the bare column with a constant.`;
  }
  if (kind === 'call' && scalar.signature.name === 'like')
    return 'Of a pattern, only the text before its first wildcard can be compared with bounds.';
  if (kind === 'call') return `Iceberg has no predicate for ${scalar.signature.name}, so bounds cannot answer it.`;
  return `Bounds cannot answer this test of a ${typeName(reading[0].type)} column.`;
}

/** `joined` are those that no text has: a join gave them, from the keys of its other side. */
export function describeConditions(
  conditions: readonly Scalar[],
  joined: readonly Scalar[],
  source: Source,
): PushedCondition[] {
  return [...conditions, ...joined].map((condition, i) => {
    const { filter, exact } = scanFilter([condition], source);
    const text = scalarText(condition, source) + (i < conditions.length ? '' : ' /* the keys of a join */');
    return { text, filter, obstacle: exact ? undefined : obstacleOf(condition, source) };
  });
}
