// Operators, from the loosest to the tightest.
import type { Position } from '../../spec/errors';
import type { Arithmetic, Comparison, Expr, SortItem } from '../ast/expression';
import {
  accept,
  acceptAny,
  action,
  after,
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
  peek,
  refuse,
  repeat,
  rule,
  sees,
  take,
  when,
} from './grammar';
import { standsAlone, startsColumnAlias, startsSubquery, wordSet } from './lookahead';
import { identifier, identifierList } from './names';
import { operand } from './operands';
import { query } from './queries';
import { stringLiteral } from './strings';
import { Bare, checkNesting } from './tokens';

const PRECEDENCE = new Map(
  ['= == <=> <> != < <= > >= !< !>', '|', '^', '&', '<< >> >>>', '+ - ||', '* / % DIV'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level] as const),
  ),
);
const SYNONYMS: Record<string, string> = { '==': '=', '!<': '>=', '!>': '<=', DIV: 'div' };

export function not(operand: Expr): Expr {
  return { kind: 'not', at: operand.at, operand };
}

export function junction(kind: 'and' | 'or', operands: readonly Expr[]): Expr {
  return operands.length === 1 ? operands[0] : { kind, at: operands[0].at, operands };
}

export function binary(operator: string, left: Expr, right: Expr): Expr {
  const { at } = left;
  if (operator === '||') return { kind: 'call', at, name: ['concat'], args: [left, right] };
  if (operator === '<>' || operator === '!=') return not(binary('=', left, right));
  return { kind: 'binary', at, op: (SYNONYMS[operator] ?? operator) as Comparison | Arithmetic, left, right };
}

/** Builds the tree of `a op b op c …` without recursion, so that a long chain needs no stack. */
function byPrecedence(first: Expr, rest: readonly (readonly [string, Expr])[]): Expr {
  const operands = [first];
  const operators: string[] = [];
  const reduceTo = (level: number): void => {
    while (operators.length > 0 && PRECEDENCE.get(operators[operators.length - 1])! >= level) {
      const right = operands.pop()!;
      operands.push(binary(operators.pop()!, operands.pop()!, right));
    }
  };
  for (const [operator, next] of rest) {
    reduceTo(PRECEDENCE.get(operator)!);
    operators.push(operator);
    operands.push(next);
  }
  reduceTo(0);
  return operands[0];
}

const operatorAndOperand = (): readonly [string, Expr] => [take(Bare).spelling!, operand()];
const seesOperator = (): boolean => PRECEDENCE.has(peek().spelling!) && !(sees('DIV') && standsAlone());

/** Arithmetic and comparisons, but no `AND`, `IN` or `IS`. */
export function valueExpression(): Expr {
  const first = operand();
  const rest = repeat(() => optional(operatorAndOperand, seesOperator));
  return rest.length === 0 ? first : action(() => byPrecedence(first, rest));
}

const QUANTIFIERS = wordSet('ANY SOME ALL');

function like(op: 'like' | 'ilike', subject: Expr, negate: (test: Expr) => Expr): Expr {
  const test = (pattern: Expr, escape?: string): Expr =>
    negate({ kind: 'like', at: subject.at, op, operand: subject, pattern, escape });
  return choice(
    [
      when(
        () => QUANTIFIERS.has(peek().spelling) && sees('(', 2),
        () => {
          const kind = take(Bare).spelling === 'ALL' ? 'and' : 'or';
          return junction(
            kind,
            parenList(expression).map((pattern) => test(pattern)),
          );
        },
      ),
      otherwise(() => test(valueExpression(), after('ESCAPE', escapeCharacter))),
    ],
    'a pattern',
  );
}

function escapeCharacter(): string {
  const [at, text] = [here(), stringLiteral()];
  return action(() => (text.length === 1 ? text : refuse('SYNTAX', 'ESCAPE takes exactly one character.', at)));
}

function membership(subject: Expr): Expr {
  const { at } = subject;
  return choice<Expr>([
    // With a second pair of parentheses, Spark reads a list of one scalar subquery.
    on(
      '(',
      () => closing({ kind: 'in-query', at, operand: subject, query: query() }),
      () => startsSubquery() && !isWrapped(),
    ),
    on('(', () => closing({ kind: 'in', at, operand: subject, list: list(expression) })),
  ]);
}

function isWrapped(): boolean {
  return sees('(', 2) && peek(2).span === peek().span! - 2;
}

function closing(result: Expr): Expr {
  expect(')');
  return result;
}

function isTest(subject: Expr): Expr {
  const negated = accept('NOT');
  const is = (test: 'null' | 'not-null' | 'true' | 'false'): Expr => ({
    kind: 'is',
    at: subject.at,
    operand: subject,
    test,
  });
  const nullTest = (): Expr => is(negated ? 'not-null' : 'null');
  return choice([
    on('NULL', nullTest),
    on('UNKNOWN', nullTest),
    on('TRUE', () => (negated ? not(is('true')) : is('true'))),
    on('FALSE', () => (negated ? not(is('false')) : is('false'))),
    on('DISTINCT FROM', () => {
      const same = binary('<=>', subject, valueExpression());
      return negated ? same : not(same);
    }),
  ]);
}

const PREDICATES = wordSet('BETWEEN IN LIKE ILIKE RLIKE REGEXP IS NOT !');
const NEGATIONS = wordSet('NOT !');

function predicate(subject: Expr): Expr {
  const { at } = subject;
  const negated = acceptAny(NEGATIONS) !== undefined;
  const negate = (test: Expr): Expr => (negated ? not(test) : test);
  const rlike = (): Expr => negate({ kind: 'like', at, op: 'rlike', operand: subject, pattern: valueExpression() });
  return choice([
    on('BETWEEN', () => {
      const low = valueExpression();
      expect('AND');
      return negate({ kind: 'between', at, operand: subject, low, high: valueExpression() });
    }),
    on('IN', () => negate(membership(subject))),
    on('LIKE', () => like('like', subject, negate)),
    on('ILIKE', () => like('ilike', subject, negate)),
    on('RLIKE', rlike),
    on('REGEXP', rlike),
    on(
      'IS',
      () => isTest(subject),
      () => !negated,
    ),
  ]);
}

/** `NOT NULL` ends a column's default, and `regexp,` is an alias. */
function seesPredicate(): boolean {
  return PREDICATES.has(peek().spelling) && !sees('NOT NULL') && !sees(',', 2) && !sees('FROM', 2);
}

const positionOfNot = (): Position => {
  const at = here();
  take(Bare);
  return at;
};
const seesNot = (): boolean => NEGATIONS.has(peek().spelling);

function negation(): Expr {
  const nots = repeat(() => optional(positionOfNot, seesNot));
  checkNesting(nots.length, peek());
  const subject = valueExpression();
  const test = optional(() => predicate(subject), seesPredicate) ?? subject;
  return nots.reduceRight((operand: Expr, at): Expr => ({ kind: 'not', at, operand }), test);
}

function conjunction(): Expr {
  return junction('and', list(negation, 'AND'));
}

export const expression = rule('expression', (): Expr => junction('or', list(conjunction, 'OR')));

function alias(): string[] {
  accept('AS');
  return choice([otherwise(() => [identifier()]), otherwise(identifierList)], 'a name');
}

/** An expression with an optional alias. */
export function namedExpression(): Expr {
  const named = expression();
  const names = optional(alias, () => sees('AS') || (named.kind !== 'star' && startsColumnAlias()));
  return names ? { kind: 'alias', at: named.at, operand: named, names } : named;
}

const DIRECTIONS = meanings({ ASC: false, DESC: true });
const NULL_ORDERS = meanings({ 'NULLS FIRST': true, 'NULLS LAST': false });

export function ordering(): Omit<SortItem, 'expr'> {
  return { descending: optionalChoice(DIRECTIONS) === true, nullsFirst: optionalChoice(NULL_ORDERS) };
}

export const sortItems = rule('sortItems', (): SortItem[] => list(() => ({ expr: expression(), ...ordering() })));
