import type { Position } from '../../spec/errors';
import type { Explain, Statement } from '../ast/statement';
import { alterTable, partitionTests } from './alter-table';
import { tableDefinition } from './create-table';
import { queryOrDml } from './dml';
import {
  accept,
  acceptAny,
  action,
  after,
  type Alternative,
  choice,
  expect,
  here,
  lacking,
  meanings,
  on,
  optionalChoice,
  otherwise,
  peek,
  refuse,
  repeat,
  rule,
  sourceText,
  take,
  unsupported,
} from './grammar';
import { wordSet } from './lookahead';
import { optionalTableWord, tableName, unticked } from './names';
import { namespaceStatements } from './namespaces';
import { call, optimizeTable, rollbackTable } from './procedures';
import { describe, show } from './show';
import { stringLiteral } from './strings';
import { Bare, Numeral, QuotedName, Text } from './tokens';
import { alterView, dropView, viewDefinition } from './views';

/** The rest of the statement, as it was typed. */
function remainder(): string {
  const start = peek().startOffset;
  repeat(() => optionalChoice([Bare, Text, Numeral, QuotedName].map((type) => otherwise(() => take(type)))));
  return sourceText(start, Math.max(start, peek().startOffset));
}

/** As in Spark, a value is the text after `=`, with any quotes that it has. */
function set(at: Position): Statement {
  const text = remainder();
  return action(() => {
    if (text === '' || text === '-v') return { kind: 'set', at };
    const [, key, value] = /^(`(?:[^`]|``)+`|[\w.:-]+)\s*(?:=\s*(.*))?$/s.exec(text) ?? [];
    if (key === undefined)
      refuse('SYNTAX', 'Expected SET key, or SET key = value.', at, 'Put an unusual key in backticks.');
    return { kind: 'set', at, key: unticked(key), value: value && unticked(value) };
  });
}

function setTimeZone(at: Position): Statement {
  const value = choice([otherwise(stringLiteral), on('LOCAL', () => 'LOCAL')], 'a time zone in quotes');
  return { kind: 'set', at, key: 'spark.sql.session.timeZone', value };
}

function reset(at: Position): Statement {
  const text = remainder();
  return { kind: 'reset', at, key: unticked(text) || undefined };
}

const EXPLAIN_MODES = meanings<Explain['mode']>({
  EXTENDED: 'extended',
  FORMATTED: 'formatted',
  COST: 'cost',
  CODEGEN: 'codegen',
  LOGICAL: 'logical',
  ANALYZE: 'analyze',
});

function dropTable(at: Position): Statement {
  return { kind: 'drop-table', at, ifExists: accept('IF EXISTS'), table: tableName(), purge: accept('PURGE') };
}

function truncate(at: Position): Statement {
  optionalTableWord();
  const [table, tests] = [tableName(), after('PARTITION', partitionTests)];
  return { kind: 'truncate', at, table, partitions: tests ? [tests] : [] };
}

function commentText(): string {
  expect('IS');
  return choice([on('NULL', () => ''), otherwise(stringLiteral)], 'a string in quotes');
}

function commentOnTable(at: Position): Statement {
  const table = tableName();
  const comment = commentText();
  return {
    kind: 'alter-table',
    at,
    table,
    change: { kind: 'set-properties', properties: new Map([['comment', comment]]) },
  };
}

/** Impala's. The last part of the name is the column. */
function commentOnColumn(at: Position): Statement {
  const name = tableName();
  const comment = commentText();
  return action(() => {
    if (name.parts.length < 2) refuse('SYNTAX', 'Name the column with its table, as in t.c.', name.at);
    const changes = [{ at: name.at, parts: name.parts.slice(-1), comment }];
    const table = { ...name, parts: name.parts.slice(0, -1) };
    return { kind: 'alter-table', at, table, change: { kind: 'change-columns', changes } };
  });
}

const TRANSACTION = wordSet('TRANSACTION WORK');

function transaction(phrase: string, kind: 'begin' | 'commit' | 'rollback'): Alternative<Statement> {
  return on(phrase, (at) => {
    acceptAny(TRANSACTION);
    return { kind, at };
  });
}

/** `CREATE`, `REPLACE` and their variants. */
function create(): Statement {
  const at = here();
  const verb = choice(meanings({ 'CREATE OR REPLACE': 'create-or-replace', CREATE: 'create', REPLACE: 'replace' }));
  const scope = accept('GLOBAL') ? 'global' : 'local';
  const temporary = acceptAny(wordSet('TEMPORARY TEMP'));
  accept('EXTERNAL');
  return choice<Statement>(
    [
      on('TABLE', () => {
        if (temporary !== undefined) unsupported('temporary tables', at, 'Write CREATE TEMPORARY VIEW.');
        return tableDefinition(at, verb);
      }),
      on('VIEW', () => viewDefinition(at, verb, temporary === undefined ? undefined : scope)),
      ...['MATERIALIZED VIEW', 'FUNCTION', 'INDEX'].map((object) =>
        on(object, () => unsupported(`CREATE ${object}`, at)),
      ),
    ],
    'TABLE, VIEW or NAMESPACE',
  );
}

const LACKING = [
  'ANALYZE TABLE',
  'ANALYZE TABLES',
  'CACHE',
  'UNCACHE',
  'CLEAR CACHE',
  'LOAD DATA',
  'DROP FUNCTION',
  'DROP INDEX',
  'DECLARE',
  'EXECUTE IMMEDIATE',
  'ADD JAR',
  'ADD FILE',
  'GRANT',
  'REVOKE',
  'SAVEPOINT',
  'SET VAR',
  'SET VARIABLE',
];

let statements: Alternative<Statement>[] | undefined;

export const statement = rule('statement', (): Statement => {
  statements ??= [
    otherwise(queryOrDml),
    ...namespaceStatements(),
    otherwise(create),
    on('ALTER TABLE', alterTable),
    on('DROP TABLE', dropTable),
    on('TRUNCATE', truncate),
    on('COMMENT ON TABLE', commentOnTable),
    on('COMMENT ON COLUMN', commentOnColumn),
    on('REFRESH', (at) => {
      optionalTableWord();
      return { kind: 'refresh-table', at, table: tableName() };
    }),
    ...['MSCK REPAIR TABLE', 'REPAIR TABLE'].map((phrase) =>
      on<Statement>(phrase, (at) => ({ kind: 'refresh-table', at, table: tableName() })),
    ),
    on('CALL', call),
    on('SHOW', show),
    on('DESCRIBE', describe),
    on('DESC', describe),
    on('EXPLAIN', (at) => ({ kind: 'explain', at, mode: optionalChoice(EXPLAIN_MODES), statement: statement() })),
    ...LACKING.map((phrase) => lacking(phrase)),
    on('ALTER VIEW', alterView),
    on('DROP VIEW', dropView),
    on('OPTIMIZE TABLE', optimizeTable),
    on('SET TIME ZONE', setTimeZone),
    on('SET', set),
    on('RESET', reset),
    on('ROLLBACK TABLE', rollbackTable),
    transaction('BEGIN', 'begin'),
    transaction('START TRANSACTION', 'begin'),
    transaction('COMMIT', 'commit'),
    transaction('ROLLBACK', 'rollback'),
  ];
  return choice(statements, 'a statement such as SELECT, INSERT or CREATE');
});
