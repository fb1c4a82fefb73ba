// Filters and verdicts in words.
import { formatFloating, toHex } from '../spec/text';
import { humanString } from '../spec/transforms';
import type { Primitive } from '../spec/values';
import type { Expression, Predicate, Reference } from './expression';
import { isPartitionReference } from './project';
import { isSingleValue, type Range, sqlComparator } from './range';

/** How many items of a list are spelled out. */
const SHOWN = 5;

const OPERATORS = {
  'is-null': 'IS NULL',
  'not-null': 'IS NOT NULL',
  'is-nan': 'IS NaN',
  'not-nan': 'IS NOT NaN',
  lt: '<',
  'lt-eq': '<=',
  gt: '>',
  'gt-eq': '>=',
  eq: '=',
  'not-eq': '<>',
  'starts-with': 'STARTS WITH',
  'not-starts-with': 'NOT STARTS WITH',
  in: 'IN',
  'not-in': 'NOT IN',
} as const;

export function wordList<T>(items: readonly T[], word: (item: T) => string, separator: string): string {
  const rest = items.length > SHOWN ? [`${items.length - SHOWN} more`] : [];
  return [...items.slice(0, SHOWN).map(word), ...rest].join(separator);
}

function wordValue(term: Reference, value: Primitive): string {
  if (typeof value === 'string') return `'${value.replaceAll("'", "''")}'`;
  if (value instanceof Uint8Array) return `X'${toHex(value)}'`;
  const { type } = term;
  if (type.kind === 'float' || type.kind === 'double')
    return formatFloating(value as number, type.kind).replace(/\.0$/, '');
  return humanString(isPartitionReference(term) ? term.transform : { kind: 'identity' }, type, value);
}

/** A predicate without its column: `> 100`. */
function wordCondition(predicate: Predicate): string {
  const word = (value: Primitive): string => wordValue(predicate.term, value);
  const operator = OPERATORS[predicate.op];
  if ('values' in predicate) return `${operator} (${wordList(predicate.values, word, ', ')})`;
  return 'value' in predicate ? `${operator} ${word(predicate.value)}` : operator;
}

/** `fare > 100 AND (city = 'Oslo' OR city IS NULL)`. Long lists are cut short. */
export function describeFilter(filter: Expression): string {
  if ('term' in filter) return `${filter.term.name} ${wordCondition(filter)}`;
  if (!('operands' in filter)) return filter.op;
  const word = (each: Expression): string => ('operands' in each ? `(${describeFilter(each)})` : describeFilter(each));
  return wordList(filter.operands, word, ` ${filter.op.toUpperCase()} `);
}

function wordRange({ op, term }: Predicate, range: Range, matches: boolean): string {
  const { name } = term;
  if (!range.values) {
    const held = [...(range.nulls ? ['null'] : []), ...(range.nans ? ['NaN'] : [])];
    return held.length > 0 ? `${name} is always ${held.join(' or ')}` : `${name} has no values`;
  }
  if (op === 'is-null') return `${name} ${range.nulls ? 'may have' : 'has no'} nulls`;
  if (op === 'is-nan') return `${name} ${range.nans ? 'may have' : 'has no'} NaN`;
  const [lower, upper] = [range.lower, range.upper].map((bound) =>
    bound === undefined ? bound : wordValue(term, bound),
  );
  const orNan = matches && range.nans ? ' and may be NaN' : '';
  if (isSingleValue(range, sqlComparator(term.type))) return `${name} is ${lower}${orNan}`;
  const decidedByMax = !matches && (op === 'gt' || op === 'gt-eq');
  const decidedByMin = !matches && (op === 'lt' || op === 'lt-eq');
  if (upper !== undefined && (decidedByMax || lower === undefined)) return `max of ${name} is ${upper}`;
  if (lower !== undefined && (decidedByMin || upper === undefined)) return `min of ${name} is ${lower}`;
  return lower === undefined ? `${name} has no usable bounds` : `${name} is between ${lower} and ${upper}${orNan}`;
}

/** `max of fare is 48.5, the filter needs > 100`. */
export function wordVerdict(predicate: Predicate, range: Range, matches: boolean): string {
  const link = matches ? 'so a row may have' : 'the filter needs';
  const subject = matches ? `${predicate.term.name} ` : '';
  return `${wordRange(predicate, range, matches)}, ${link} ${subject}${wordCondition(predicate)}`;
}
