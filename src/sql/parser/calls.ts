// Function calls, and the forms with keywords in their parentheses that stand for calls.
import { STRING } from '../../exec/types';
import type { Position } from '../../spec/errors';
import type { Call, Expr } from '../ast/expression';
import { expression, namedExpression, sortItems, valueExpression } from './expressions';
import {
  accept,
  action,
  after,
  type Alternative,
  choice,
  expect,
  here,
  list,
  meanings,
  on,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  parens,
  peek,
  rule,
  sees,
} from './grammar';
import { standsAlone, wordSet } from './lookahead';
import { inOrder } from './named-arguments';
import { identifier } from './names';
import { stringLiteral } from './strings';
import { dataType } from './types';
import { windowSpec } from './windows';

const NULL_TREATMENTS = meanings({ 'IGNORE NULLS': true, 'RESPECT NULLS': false });

/** Whether `DISTINCT` is there. `ALL` may stand in its place. */
export function distinctOrAll(): boolean {
  const all = accept('ALL', () => !standsAlone() || sees('*', 2));
  return accept('DISTINCT', () => !all);
}

export function parameterName(): string {
  const name = identifier();
  expect('=>');
  return name;
}

function argument(): Expr {
  const at = here();
  const name = optional(parameterName, () => sees('=>', 2));
  const operand = expression();
  return name ? { kind: 'alias', at, operand, names: [name] } : operand;
}

const callSuffix = rule('callSuffix', (): Omit<Call, 'kind' | 'at' | 'name'> => {
  expect('(');
  const distinct = distinctOrAll();
  const args =
    optional(
      () => list(argument),
      () => !sees(')'),
    ) ?? [];
  const inside = optionalChoice(NULL_TREATMENTS);
  expect(')');
  const withinGroup = after('WITHIN GROUP', () => parens(() => (expect('ORDER BY'), sortItems())));
  const filter = after(
    'FILTER',
    () => parens(() => (expect('WHERE'), expression())),
    () => sees('(', 2),
  );
  const outside = optionalChoice(NULL_TREATMENTS);
  const over = after('OVER', windowSpec, () => !standsAlone());
  return { args, distinct: distinct || undefined, withinGroup, filter, ignoreNulls: inside ?? outside, over };
});

/** The rest of a call, after its name. */
export function callOf(at: Position, name: readonly string[]): Call {
  const rest = callSuffix();
  return action(() => {
    const parts = name.map((part) => part.toLowerCase());
    return { kind: 'call', at, name: parts, ...rest, args: inOrder(parts.join('.'), rest.args) };
  });
}

export function stringAt(at: Position, value: string): Expr {
  return { kind: 'literal', at, type: STRING, value };
}

/** Closes the parenthesis of a special form. */
function finish(at: Position, name: string, ...args: (Expr | undefined)[]): Call {
  expect(')');
  return { kind: 'call', at, name: [name], args: args.filter((arg) => arg !== undefined) };
}

/** Whether the parentheses after the next word hold this keyword before any comma, at their own level. */
function holds(keyword: string): boolean {
  const end = 2 + (peek(2).span ?? 0);
  for (let at = 3; at < end; at += 1 + (peek(at).span ?? 0)) {
    if (sees(keyword, at)) return !sees('DISTINCT', at - 1);
    if (sees(',', at)) return false;
  }
  return false;
}

function cast(at: Position, safe: boolean): Expr {
  const operand = expression();
  expect('AS');
  const type = dataType();
  expect(')');
  return { kind: 'cast', at, operand, type, safe };
}

function then(keyword: string): Expr {
  expect(keyword);
  return valueExpression();
}

function substring(at: Position): Expr {
  return finish(at, 'substring', valueExpression(), then('FROM'), after('FOR', valueExpression));
}

const TRIM_SIDES = meanings({ BOTH: 'trim', LEADING: 'ltrim', TRAILING: 'rtrim' });

function trim(at: Position): Expr {
  const name = optionalChoice(TRIM_SIDES) ?? 'trim';
  return finish(
    at,
    name,
    optional(valueExpression, () => !sees('FROM')),
    then('FROM'),
  );
}

function unitName(): Expr {
  const at = here();
  return stringAt(at, choice([otherwise(identifier), otherwise(stringLiteral)], 'a unit such as DAY'));
}

const UNITS = wordSet('YEAR QUARTER MONTH WEEK DAY DAYOFYEAR HOUR MINUTE SECOND MILLISECOND MICROSECOND');

/** How many commas the parentheses after the next word hold, at their own level. */
function commas(): number {
  const end = 2 + (peek(2).span ?? 0);
  let count = 0;
  for (let at = 3; at < end; at += 1 + (peek(at).span ?? 0)) if (sees(',', at)) count++;
  return count;
}

/** `datediff(day, a, b)` has a unit, but in `datediff(day, b)` that is a column. */
function seesUnitAndTwo(): boolean {
  return UNITS.has(peek(3).spelling) && sees(',', 4) && commas() === 2;
}

/** Spark has `AND`, `OR` and `IN` as functions too. */
function operatorCall(kind: 'and' | 'or' | 'in'): Alternative<Expr> {
  const parse = (at: Position): Expr => {
    const operands = parenList(expression);
    return kind === 'in' ? { kind, at, operand: operands[0], list: operands.slice(1) } : { kind, at, operands };
  };
  return on(kind.toUpperCase(), parse, () => (kind === 'in' ? commas() > 0 : commas() === 1));
}

function withUnit(name: string, spellings: readonly string[]): Alternative<Expr>[] {
  const parse = (at: Position): Expr => {
    return finish(at, name, unitName(), then(','), then(','));
  };
  return spellings.map((spelling) => on(`${spelling} (`, parse, seesUnitAndTwo));
}

export function specialCalls(): Alternative<Expr>[] {
  const fields = (): Expr[] =>
    optional(
      () => list(namedExpression),
      () => !sees(')'),
    ) ?? [];
  return [
    on('CAST (', (at) => cast(at, false)),
    on('TRY_CAST (', (at) => cast(at, true)),
    on('STRUCT (', (at) => {
      const args = fields();
      return { ...finish(at, 'struct'), args };
    }),
    on(
      'EXTRACT (',
      (at) => finish(at, 'extract', unitName(), then('FROM')),
      () => sees('FROM', 4),
    ),
    on('SUBSTRING (', substring, () => holds('FROM')),
    on('SUBSTR (', substring, () => holds('FROM')),
    on('TRIM (', trim, () => holds('FROM')),
    on(
      'POSITION (',
      (at) => finish(at, 'locate', valueExpression(), then('IN')),
      () => holds('IN'),
    ),
    on(
      'OVERLAY (',
      (at) => finish(at, 'overlay', valueExpression(), then('PLACING'), then('FROM'), after('FOR', valueExpression)),
      () => holds('PLACING'),
    ),
    ...(['and', 'or', 'in'] as const).map(operatorCall),
    ...withUnit('timestampadd', ['TIMESTAMPADD', 'DATEADD', 'DATE_ADD']),
    ...withUnit('timestampdiff', ['TIMESTAMPDIFF', 'DATEDIFF', 'DATE_DIFF', 'TIMEDIFF']),
  ];
}
