import type { Position } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import type { TableDefinition } from '../ast/ddl';
import type { AlterView, CreateView, DropView, ViewQuery } from '../ast/views';
import { GLOBAL_TEMP } from '../views/view';
import { setProperties, unsetProperties } from './alter-table';
import { propertyList } from './definitions';
import {
  accept,
  action,
  after,
  choice,
  expect,
  lacking,
  on,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  peek,
  refuse,
  repeat,
  sourceText,
} from './grammar';
import { identifier, tableName } from './names';
import { query } from './queries';
import { stringLiteral } from './strings';

function viewQuery(): ViewQuery {
  const start = peek().startOffset;
  const parsed = query();
  const { startOffset, image } = peek(0);
  return action(() => ({ query: parsed, sql: sourceText(start, startOffset + image.length) }));
}

/** What follows the word `VIEW`. */
export function viewDefinition(at: Position, verb: TableDefinition['mode'], scope?: 'local' | 'global'): CreateView {
  const ifNotExists = accept('IF NOT EXISTS');
  const name = tableName();
  const columns = optional(() => parenList(() => ({ name: identifier(), comment: after('COMMENT', stringLiteral) })));
  const clauses = repeat(() =>
    optionalChoice<Properties>([
      on('COMMENT', () => new Map([['comment', stringLiteral()]])),
      on('TBLPROPERTIES', propertyList),
      lacking('WITH SCHEMA', 'WITH SCHEMA on a view'),
      lacking('USING', 'a view of a data source', 'Write CREATE TEMPORARY VIEW … AS SELECT.'),
    ]),
  );
  expect('AS');
  const body = viewQuery();
  return action(() => {
    const properties = new Map(clauses.flatMap((each) => [...each]));
    if (verb === 'replace') refuse('SYNTAX', 'Write CREATE OR REPLACE VIEW.', at);
    if (ifNotExists && verb !== 'create') refuse('SYNTAX', 'Write OR REPLACE or IF NOT EXISTS, not both.', at);
    if (scope && ifNotExists) refuse('SYNTAX', 'A temporary view cannot be defined with IF NOT EXISTS.', at);
    if (scope && name.parts.length > 1) refuse('SYNTAX', "A temporary view's name has one part.", name.at);
    if (scope && [...properties.keys()].some((key) => key !== 'comment'))
      refuse('SYNTAX', 'A temporary view has no TBLPROPERTIES.', at);
    const view = scope === 'global' ? { ...name, parts: [GLOBAL_TEMP, ...name.parts] } : name;
    const mode = ifNotExists ? 'create-if-not-exists' : verb;
    return { kind: 'create-view', at, view, temporary: scope !== undefined, mode, columns, properties, ...body };
  });
}

export function alterView(at: Position): AlterView {
  const view = tableName();
  const redefinition = (): AlterView['change'] => {
    accept('AS');
    return { kind: 'query', ...viewQuery() };
  };
  const change = choice<AlterView['change']>(
    [
      on('RENAME TO', () => ({ kind: 'rename', to: tableName() })),
      on('SET TBLPROPERTIES', setProperties),
      on('UNSET TBLPROPERTIES IF EXISTS', unsetProperties),
      on('UNSET TBLPROPERTIES', () => ({ ...unsetProperties(), strict: true })),
      otherwise(redefinition),
    ],
    'RENAME TO, SET TBLPROPERTIES or UNSET TBLPROPERTIES',
  );
  return { kind: 'alter-view', at, view, change };
}

export function dropView(at: Position): DropView {
  return { kind: 'drop-view', at, ifExists: accept('IF EXISTS'), view: tableName() };
}
