// `SHOW` and `DESCRIBE`.
import type { Position } from '../../spec/errors';
import type { NamespaceName, Statement } from '../ast/statement';
import { propertyKey } from './definitions';
import { expression, valueExpression } from './expressions';
import {
  accept,
  acceptAny,
  action,
  type Alternative,
  choice,
  expect,
  lacking,
  on,
  optional,
  optionalChoice,
  otherwise,
  parens,
  peek,
  sees,
  when,
} from './grammar';
import { isEnd, isName, startsQuery, wordSet } from './lookahead';
import { dottedName, identifier, optionalTableWord, tableName } from './names';
import { NAMESPACE_WORDS, namespaceName } from './namespaces';
import { query } from './queries';
import { stringLiteral } from './strings';

function within(): NamespaceName | undefined {
  return optionalChoice([on('IN', namespaceName), on('FROM', namespaceName)]);
}

function pattern(): string | undefined {
  return optional(() => {
    accept('LIKE');
    return stringLiteral();
  });
}

function functions(at: Position, userOnly: boolean): Statement {
  within();
  accept('LIKE');
  return {
    kind: 'show-functions',
    at,
    userOnly,
    pattern: optionalChoice([otherwise(stringLiteral), otherwise(identifier)]),
  };
}

function columns(at: Position): Statement {
  choice([on('IN', () => true), on('FROM', () => true)]);
  const [table, namespace] = [tableName(), within()];
  return action(() => {
    const parts = namespace && table.parts.length === 1 ? [...namespace.parts, ...table.parts] : table.parts;
    return { kind: 'show-columns', at, table: { ...table, parts } };
  });
}

export function show(at: Position): Statement {
  const namespaces = (): Statement => ({ kind: 'show-namespaces', at, namespace: within(), pattern: pattern() });
  return choice<Statement>(
    [
      on('TABLES', () => ({ kind: 'show-tables', at, namespace: within(), pattern: pattern() })),
      ...NAMESPACE_WORDS.map((word) => on(`${word}S`, namespaces)),
      ...NAMESPACE_WORDS.map((word) =>
        on(`CURRENT ${word}`, (): Statement => ({ kind: 'show-current-namespace', at })),
      ),
      on('CATALOGS', () => ({ kind: 'show-catalogs', at, pattern: pattern() })),
      on('COLUMNS', () => columns(at)),
      on('TBLPROPERTIES', () => ({
        kind: 'show-properties',
        at,
        table: tableName(),
        key: optional(() => parens(propertyKey)),
      })),
      on('CREATE TABLE', () => ({ kind: 'show-create-table', at, table: tableName() })),
      on('PARTITIONS', () => ({ kind: 'show-partitions', at, table: tableName() })),
      ...['', 'ALL ', 'SYSTEM '].map((scope) => on(`${scope}FUNCTIONS`, () => functions(at, false))),
      on('USER FUNCTIONS', () => functions(at, true)),
      on('VIEWS', () => ({ kind: 'show-views', at, namespace: within(), pattern: pattern() })),
      lacking('TABLE EXTENDED', 'SHOW TABLE EXTENDED', 'Use DESCRIBE EXTENDED.'),
      lacking('PROCEDURES', 'SHOW PROCEDURES'),
    ],
    'TABLES, NAMESPACES, CATALOGS, COLUMNS, TBLPROPERTIES, CREATE TABLE, PARTITIONS or FUNCTIONS',
  );
}

const EXTENDED = wordSet('EXTENDED FORMATTED');

function extended(): boolean {
  const hasName = isName(peek(2));
  return acceptAny({ has: (word) => hasName && EXTENDED.has(word) }) !== undefined;
}

/** Impala's, with its bounds on the time. */
function history(at: Position): Statement {
  const table = tableName();
  const between = (): object => {
    const from = valueExpression();
    expect('AND');
    return { from, to: valueExpression() };
  };
  const bounds = optionalChoice([on('FROM', () => ({ from: expression() })), on('BETWEEN', between)]);
  return { kind: 'describe-history', at, table, ...bounds };
}

function tableOrColumn(at: Position): Statement {
  optionalTableWord();
  const [isExtended, table] = [extended(), tableName()];
  optionalChoice([lacking('AS JSON', 'DESCRIBE … AS JSON'), lacking('PARTITION (', 'DESCRIBE … PARTITION')]);
  const column = optional(dottedName);
  return column
    ? { kind: 'describe-column', at, table, column }
    : { kind: 'describe-table', at, table, extended: isExtended };
}

export function describe(at: Position): Statement {
  const hasName = (): boolean => isName(peek(2));
  const output = (): Statement => ({ kind: 'describe-query', at, query: query() });
  const namespace = (word: string): Alternative<Statement> =>
    on(word, () => ({ kind: 'describe-namespace', at, extended: extended(), namespace: namespaceName() }), hasName);
  return choice<Statement>(
    [
      ...NAMESPACE_WORDS.map(namespace),
      on('HISTORY', () => history(at), hasName),
      on('QUERY', output, () => !isEnd(peek(2)) && !sees('.', 2)),
      { ...lacking('FUNCTION', 'DESCRIBE FUNCTION'), gate: hasName },
      when(() => sees('(') || (startsQuery() && !sees('TABLE')), output),
      otherwise(() => tableOrColumn(at)),
    ],
    'a table',
  );
}
