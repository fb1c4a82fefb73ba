// Functions that are not kernels over values: they leave arguments unevaluated, or read the session.
import { Call } from '../../exec/functions/signature';
import { argumentOf, call, caseOf, coalesce, fold, isNull, letBind, literal, not, share } from '../../exec/plan/build';
import type { Scalar } from '../../exec/plan/scalar';
import * as types from '../../exec/types';
import { DAY_MS } from '../../spec/amounts';
import { analyseCall } from './call';
import type { Place } from './context';
import { explicitCast, type ExprOf } from './expression';
import { asOperand, compared, unify } from './typing';

type Form = (args: readonly Scalar[], place: Place, name: string) => Scalar;

const { DATE, INT, STRING, TIMESTAMP, TIMESTAMP_NTZ } = types;
const ZERO = literal(0, INT);

function choose(condition: Scalar, yes: Scalar, no: Scalar, name: string): Scalar {
  const [then, otherwise] = unify([yes, no], name);
  return caseOf([[condition, then]], otherwise);
}

function nullIf(value: Scalar, other: Scalar): Scalar {
  return share(value, (shared) => caseOf([[compared('=', shared, other), literal(null, value.type)]], shared));
}

/** Oracle's `decode(x, search, result, …, default)`. */
function decode([operand, ...rest]: readonly Scalar[]): Scalar {
  const searches = rest.filter((_, i) => i % 2 === 0 && i < rest.length - 1);
  const fallback = rest.length % 2 === 1 ? rest[rest.length - 1] : literal(null, STRING);
  const results = unify([...rest.filter((_, i) => i % 2 === 1), fallback], 'decode');
  return share(operand, (value) =>
    caseOf(
      searches.map((search, i) => [compared('<=>', value, search), results[i]]),
      results[searches.length],
    ),
  );
}

/** Only the operator's own failure gives null, and not one inside an operand. */
function tried(operator: string): Form {
  const operand = (value: Scalar, body: (bound: Scalar) => Scalar): Scalar =>
    value.args.length === 0 ? body(value) : letBind(value, body);
  return ([left, right]) =>
    operand(left, (a) =>
      operand(right, (b) => {
        const result = call(operator, [a, b]);
        return fold({ kind: 'try', type: result.type, args: [result] });
      }),
    );
}

const CASTS = {
  boolean: types.BOOLEAN,
  tinyint: types.BYTE,
  smallint: types.SHORT,
  int: INT,
  bigint: types.LONG,
  float: types.FLOAT,
  double: types.DOUBLE,
  decimal: types.decimal(10, 0),
  string: STRING,
  binary: types.BINARY,
  date: DATE,
  timestamp: TIMESTAMP,
};
const TRIED = { try_add: '+', try_subtract: '-', try_multiply: '*', try_divide: '/', try_mod: '%' };

const DEFINITIONS: (readonly [names: string, least: number, most: number, form: Form])[] = [
  ['if', 3, 3, ([condition, yes, no]) => choose(asOperand(condition, 'if'), yes, no, 'if')],
  ['coalesce', 1, Infinity, (args) => coalesce(unify(args, 'coalesce'))],
  ['nvl ifnull', 2, 2, (args, _, name) => coalesce(unify(args, name))],
  ['nvl2', 3, 3, ([value, yes, no]) => choose(not(isNull(value)), yes, no, 'nvl2')],
  ['nullif', 2, 2, ([value, other]) => nullIf(value, other)],
  ['nullifzero', 1, 1, ([value]) => nullIf(value, ZERO)],
  ['zeroifnull', 1, 1, ([value]) => coalesce(unify([value, ZERO], 'zeroifnull'))],
  ['isnull', 1, 1, ([value]) => isNull(value)],
  ['isnotnull', 1, 1, ([value]) => not(isNull(value))],
  ['equal_null', 2, 2, ([left, right]) => compared('<=>', left, right)],
  ['decode', 3, Infinity, decode],
  ['typeof', 1, 1, ([value]) => literal(types.typeName(value.type), STRING)],
  ['current_date curdate', 0, 0, (_, { env }) => literal(Math.floor(env.nowMs / DAY_MS), DATE)],
  ['current_timestamp now', 0, 0, (_, { env }) => literal(BigInt(env.nowMs) * 1000n, TIMESTAMP)],
  ['localtimestamp', 0, 0, (_, { env }) => literal(BigInt(env.nowMs) * 1000n, TIMESTAMP_NTZ)],
  ['unix_timestamp', 0, 0, (_, { env }) => literal(BigInt(Math.floor(env.nowMs / 1000)), types.LONG)],
  ['current_timezone', 0, 0, () => literal('UTC', STRING)],
  ['current_catalog', 0, 0, (_, { env }) => literal(env.state.catalog, STRING)],
  ['current_database current_schema', 0, 0, (_, { env }) => literal(env.state.namespace.join('.'), STRING)],
  ...Object.entries(CASTS).map(
    ([name, type]) => [name, 1, 1, ([value]: readonly Scalar[]) => explicitCast(value, type)] as const,
  ),
  ...Object.entries(TRIED).map(([name, operator]) => [name, 2, 2, tried(operator)] as const),
];

const FORMS = new Map(
  DEFINITIONS.flatMap(([names, least, most, form]) =>
    names.split(' ').map((name) => [name, { least, most, form }] as const),
  ),
);
/** With another number of arguments, these are ordinary functions. */
const SHARED_NAMES = ['decode', 'unix_timestamp'];

/** Whether the function is another way to write a cast, as `int(x)` is. */
export function isCastName(name: string): boolean {
  return Object.hasOwn(CASTS, name);
}

export function specialFormNames(): string[] {
  return [...FORMS.keys()];
}

export function findSpecialForm(name: string, count: number): Form | undefined {
  const found = FORMS.get(name);
  if (!found || (SHARED_NAMES.includes(name) && (count < found.least || count > found.most))) return undefined;
  return (args, place) => {
    new Call(name, args.map(argumentOf)).checkArity([found.least, found.most]);
    return found.form(args, place, name);
  };
}

/** The functions that may be written without parentheses. */
export function niladic({ parts, at }: ExprOf<'name'>, place: Place): Scalar | undefined {
  const written = parts.join('.').toLowerCase();
  if (!['current_date', 'current_timestamp', 'grouping__id'].includes(written)) return undefined;
  return analyseCall({ kind: 'call', at, name: [written.replace('__', '_')], args: [] }, place);
}
