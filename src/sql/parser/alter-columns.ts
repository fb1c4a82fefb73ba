import type { ColumnChange, ColumnPosition, NewColumn, SchemaChange } from '../ast/ddl';
import { columnDefinition, columnOptions } from './definitions';
import { expression } from './expressions';
import {
  accept,
  type Alternative,
  choice,
  expect,
  list,
  on,
  optional,
  otherwise,
  parenList,
  peek,
  rule,
} from './grammar';
import { isName } from './lookahead';
import { columnPath, identifier } from './names';
import { stringLiteral } from './strings';
import { declaredType } from './types';

function position(): ColumnPosition {
  return choice<ColumnPosition>([on('FIRST', () => 'first'), on('AFTER', () => ({ after: identifier() }))]);
}

function newColumn(): NewColumn {
  return { ...columnPath(), type: declaredType(), ...columnOptions(), position: optional(position) };
}

/** A list whose parentheses may be left out. */
function looseList<T>(item: () => T): T[] {
  return choice([otherwise(() => parenList(item)), otherwise(() => list(item))], 'a column');
}

type Request = Omit<ColumnChange, 'at' | 'parts'>;

/** Hive restates the whole column: `CHANGE COLUMN old new type`. */
function restated(): Request {
  const [name, type, options] = [identifier(), declaredType(), columnOptions()];
  return { name, type, ...options, required: options.required || undefined, position: optional(position) };
}

function columnChange(): ColumnChange {
  const path = columnPath();
  const request = choice<Request>(
    [
      on('TYPE', () => ({ type: declaredType(), comment: columnOptions().comment, position: optional(position) })),
      on(
        'COMMENT',
        () => ({ comment: stringLiteral() }),
        () => !isName(peek(2)),
      ),
      on(
        'FIRST',
        () => ({ position: 'first' }),
        () => !isName(peek(2)),
      ),
      on('AFTER', () => ({ position: { after: identifier() } })),
      on('SET DATA TYPE', () => ({ type: declaredType() })),
      on('SET NOT NULL', () => ({ required: true })),
      on('DROP NOT NULL', () => ({ required: false })),
      on('SET DEFAULT', () => ({ default: expression() })),
      on('DROP DEFAULT', () => ({ default: null })),
      otherwise(restated),
    ],
    'TYPE, COMMENT, FIRST, AFTER, SET or DROP',
  );
  return { ...path, ...request };
}

const addColumns = rule('addColumns', (): SchemaChange => {
  const ifNotExists = accept('IF NOT EXISTS');
  return { kind: 'add-columns', ifNotExists, columns: looseList(newColumn) };
});

const changeColumns = rule('changeColumns', (): SchemaChange => {
  accept('COLUMN');
  return { kind: 'change-columns', changes: list(columnChange) };
});

function dropColumns(): SchemaChange {
  return { kind: 'drop-columns', ifExists: accept('IF EXISTS'), columns: looseList(columnPath) };
}

function renameColumn(): SchemaChange {
  const path = columnPath();
  expect('TO');
  return { kind: 'change-columns', changes: [{ ...path, name: identifier() }] };
}

export function schemaChanges(): Alternative<SchemaChange>[] {
  return [
    on('ADD COLUMN', addColumns),
    on('ADD COLUMNS', addColumns),
    on('ADD IF NOT EXISTS COLUMNS', () => ({ ...addColumns(), ifNotExists: true })),
    on('ALTER', changeColumns),
    on('CHANGE', changeColumns),
    on('RENAME COLUMN', renameColumn),
    on('DROP COLUMN', dropColumns),
    on('DROP COLUMNS', dropColumns),
    on('REPLACE COLUMNS', () => ({ kind: 'replace-columns', columns: parenList(columnDefinition) })),
    on('SET IDENTIFIER FIELDS', () => ({ kind: 'set-identifier-fields', columns: looseList(columnPath) })),
    on('DROP IDENTIFIER FIELDS', () => ({ kind: 'drop-identifier-fields', columns: looseList(columnPath) })),
  ];
}
