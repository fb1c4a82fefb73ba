import type { DataType } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { checkSqlSize } from '../../spec/limits';
import type { Expr } from '../ast/expression';
import type { Statement } from '../ast/statement';
import { type RewriteOrder, rewriteOrder } from './definitions';
import { expression } from './expressions';
import { entry, type Outcome, prepareGrammar } from './grammar';
import { dottedName } from './names';
import { statement } from './statements';
import { syntaxError } from './syntax-error';
import { type Token, tokenize } from './tokens';
import { dataType, fieldList } from './types';

type Entry<T> = (text: string, tokens: Token[]) => Outcome<T>;

const STATEMENT = entry('statement', statement);
const EXPRESSION = entry('expression', expression);
const TYPE = entry('type', dataType);
const FIELDS = entry('fields', fieldList);
const ORDER = entry('rewriteOrder', rewriteOrder);
const NAME = entry('name', dottedName);

function parseEach<T>(start: Entry<T>, text: string): T[] {
  checkSqlSize(text);
  prepareGrammar();
  return tokenize(text).map((tokens) => {
    const outcome = start(text, tokens);
    if ('value' in outcome) return outcome.value;
    throw syntaxError(tokens, outcome.failure, (repaired) => start(text, repaired));
  });
}

function parseOne<T>(start: Entry<T>, what: string, text: string): T {
  const all = parseEach(start, text);
  if (all.length === 1) return all[0];
  throw new BergyError('SYNTAX', `Expected one ${what} but found ${all.length}.`, { position: { line: 1, column: 1 } });
}

/** The statements between semicolons. If one of them does not parse, there are none to run. */
export function parseScript(text: string): Statement[] {
  return parseEach(STATEMENT, text);
}

export function parseExpression(text: string): Expr {
  return parseOne(EXPRESSION, 'expression', text);
}

/** A type, or the fields of a struct as in `a INT, b STRING`. */
export function parseType(text: string): DataType {
  try {
    return parseOne(TYPE, 'type', text);
  } catch (error) {
    if (!/^\s*(`[^`]*`|\w+)[\s:]+\w/.test(text)) throw error;
    return parseOne(FIELDS, 'type', text);
  }
}

export function parseRewriteOrder(text: string): RewriteOrder {
  return parseOne(ORDER, 'sort order', text);
}

/** The parts of a dotted name, such as a procedure's `table` argument. */
export function parseName(text: string): string[] {
  return parseOne(NAME, 'name', text);
}
