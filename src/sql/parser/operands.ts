// What operators apply to: literals, names, calls and things in parentheses, with their prefixes and suffixes.
import { STRING } from '../../exec/types';
import type { Position } from '../../spec/errors';
import type { Expr, Star } from '../ast/expression';
import { callOf, specialCalls } from './calls';
import { expression, namedExpression } from './expressions';
import {
  action,
  after,
  type Alternative,
  choice,
  expect,
  here,
  list,
  on,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  parens,
  peek,
  refuse,
  repeat,
  rule,
  sees,
  take,
  unsupported,
  when,
} from './grammar';
import { literals } from './literals';
import { canBeName, isName, standsAlone, startsSubquery, wordSet } from './lookahead';
import { dottedName, identifier, identifierList } from './names';
import { intLiteral } from './numbers';
import { query } from './queries';
import { stringLiteral } from './strings';
import { Bare, checkNesting, Numeral } from './tokens';
import { collation, dataType } from './types';

function star(at: Position, qualifier: readonly string[]): Star {
  const except = after(
    'EXCEPT',
    () => parenList(dottedName),
    () => sees('(', 2) && !startsSubquery(2),
  );
  return { kind: 'star', at, qualifier, except: except ?? [] };
}

function caseExpression(at: Position): Expr {
  const subject = optional(expression, () => !sees('WHEN'));
  const branch = (): { when: Expr; then: Expr } => {
    expect('WHEN');
    const test = expression();
    expect('THEN');
    return { when: test, then: expression() };
  };
  const whens = [branch(), ...repeat(() => optional(branch))];
  const fallback = after('ELSE', expression);
  expect('END');
  return { kind: 'case', at, operand: subject, whens, otherwise: fallback };
}

function seesLambda(): boolean {
  return sees('->', 2 + (peek().span ?? 0));
}

function lambda(): Expr {
  const at = here();
  const parameters = choice([otherwise(() => [identifier()]), otherwise(identifierList)]);
  expect('->');
  return { kind: 'lambda', at, parameters, body: expression() };
}

function group(at: Position): Expr {
  const items = list(namedExpression);
  expect(')');
  return action(() => {
    const [first] = items;
    if (items.length > 1) return { kind: 'row', at, items };
    if (first.kind === 'alias') refuse('SYNTAX', `The alias ${first.names[0]} belongs outside the parentheses.`, at);
    return first;
  });
}

function nameOrCall(): Expr {
  const [at, parts] = [here(), dottedName()];
  return (
    optionalChoice<Expr>([otherwise(() => callOf(at, parts)), on('. *', () => star(at, parts))]) ?? {
      kind: 'name',
      at,
      parts,
    }
  );
}

let primaries: Alternative<Expr>[] | undefined;

function primary(): Expr {
  primaries ??= [
    ...literals(),
    when(seesLambda, lambda),
    when(startsSubquery, () => ({ kind: 'subquery', at: here(), query: parens(query) })),
    on('(', group),
    on('*', (at) => star(at, [])),
    on('CASE', caseExpression, () => !standsAlone()),
    on(
      'EXISTS',
      (at) => ({ kind: 'exists', at, query: parens(query) }),
      () => startsSubquery(2),
    ),
    ...specialCalls(),
    when(canBeName, nameOrCall),
    on('?', (at) => unsupported('parameters', at, 'Write the value in the statement.')),
  ];
  return choice(primaries, 'an expression');
}

function bracketStep(): string | number {
  const step = choice<string | number>([
    when(() => peek().tokenType === Numeral, intLiteral),
    otherwise(stringLiteral),
  ]);
  expect(']');
  return step;
}

function variantPath(base: Expr): Expr {
  const first = choice([on('[', bracketStep), otherwise(identifier)]);
  const rest = repeat(() => optionalChoice([on('[', bracketStep), on('.', identifier)]));
  return action(() => {
    const steps = [first, ...rest];
    const spelled = steps.map((step) =>
      typeof step === 'number' ? `[${step}]` : step.includes("'") ? `["${step}"]` : `['${step}']`,
    );
    const path: Expr = { kind: 'literal', at: base.at, type: STRING, value: `$${spelled.join('')}` };
    const label = steps.findLast((step) => typeof step === 'string');
    return { kind: 'call', at: base.at, name: ['variant_get'], args: [base, path], label };
  });
}

const SUFFIXES = wordSet('[ . :: : COLLATE');

function suffix(base: Expr): Expr {
  const { at } = base;
  return choice<Expr>([
    on('[', () => {
      const index = expression();
      expect(']');
      return { kind: 'index', at, base, index };
    }),
    on('.', () => ({ kind: 'field', at, base, name: identifier() })),
    on('::', () => ({ kind: 'cast', at, operand: base, type: dataType(), safe: false })),
    on(
      ':',
      () => variantPath(base),
      () => isName(peek(2)) || sees('[', 2),
    ),
    on('COLLATE', (collate) => {
      collation(collate);
      return base;
    }),
  ]);
}

const PREFIXES = wordSet('- + ~');
const seesPrefix = (): boolean => PREFIXES.has(peek().spelling) && !(sees('-') && peek(2).tokenType === Numeral);
const prefix = (): { at: Position; op: '-' | '+' | '~' } => ({ at: here(), op: take(Bare).image as '-' | '+' | '~' });
const seesSuffix = (): boolean => SUFFIXES.has(peek().spelling);

export const operand = rule('operand', (): Expr => {
  const prefixes = repeat(() => optional(prefix, seesPrefix));
  checkNesting(prefixes.length, peek());
  let result = primary();
  const suffixes = repeat(() => optional(() => (result = suffix(result)), seesSuffix));
  checkNesting(suffixes.length, peek());
  return action(() =>
    prefixes.reduceRight((inner, { at, op }): Expr => ({ kind: 'unary', at, op, operand: inner }), result),
  );
});
