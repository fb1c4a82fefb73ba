import type { Position } from '../../spec/errors';
import type { LayoutChange, PropertyChange, TableChange } from '../ast/ddl';
import type { TableName } from '../ast/query';
import type { Statement, Truncate } from '../ast/statement';
import { schemaChanges } from './alter-columns';
import { refChanges } from './alter-refs';
import { propertyKey, propertyList, sortOrder, term } from './definitions';
import { binary, valueExpression } from './expressions';
import {
  accept,
  action,
  after,
  choice,
  expect,
  here,
  lacking,
  list,
  meanings,
  on,
  optionalChoice,
  otherwise,
  parenList,
  refuse,
  repeat,
  rule,
  sees,
} from './grammar';
import { identifier, tableName } from './names';
import { compact, execute } from './procedures';
import { stringLiteral } from './strings';

export function setProperties(): PropertyChange {
  return { kind: 'set-properties', properties: propertyList() };
}

/** Removing a property that is not there does nothing in Spark, with or without `IF EXISTS`. */
export function unsetProperties(): PropertyChange {
  accept('IF EXISTS');
  return { kind: 'unset-properties', keys: parenList(propertyKey) };
}

function addedField(): Pick<Extract<LayoutChange, { kind: 'partition-field' }>, 'add' | 'name'> {
  return { add: term(), name: after('AS', identifier) };
}

function replaceField(): LayoutChange {
  const drop = term();
  expect('WITH');
  return { kind: 'partition-field', drop, ...addedField() };
}

function writeOrder(at: Position): LayoutChange {
  const parts = repeat(() =>
    optionalChoice<Omit<Extract<LayoutChange, { kind: 'write-order' }>, 'kind'> | 'hash'>([
      on('DISTRIBUTED BY PARTITION', () => 'hash'),
      on('ORDERED BY', () => ({ order: sortOrder(), distribution: 'range' })),
      on('LOCALLY ORDERED BY', () => ({ order: sortOrder() })),
      on('UNORDERED', () => ({ order: [], distribution: 'none' })),
    ]),
  );
  return action(() => {
    const orders = parts.filter((part) => part !== 'hash');
    if (parts.length === 0 || orders.length > 1) {
      refuse('SYNTAX', 'WRITE takes ORDERED BY, LOCALLY ORDERED BY, UNORDERED or DISTRIBUTED BY PARTITION.', at);
    }
    const [{ order, distribution } = { order: [] }] = orders;
    return { kind: 'write-order', order, distribution: parts.includes('hash') ? 'hash' : distribution };
  });
}

const COMPARISONS = meanings({
  '=': '<=>',
  '==': '<=>',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '<>': '<>',
  '!=': '<>',
});

/** `(a = 1, b > 2)`. A partition's value may be null, so `=` here matches null too. */
export const partitionTests = rule('partitionTests', (): Truncate['partitions'][number] =>
  parenList(() => {
    const [at, column, operator, value] = [here(), identifier(), choice(COMPARISONS, '='), valueExpression()];
    const strict = operator === '<=>' && value.kind === 'literal' && value.value !== null;
    return { column, test: binary(strict ? '=' : operator, { kind: 'name', at, parts: [column] }, value) };
  }),
);

function dropPartitions(at: Position, table: TableName): Statement {
  const partitions = list(() => {
    accept('PARTITION');
    return partitionTests();
  });
  accept('PURGE');
  return { kind: 'truncate', at, table, partitions, drop: true };
}

const tableChange = rule('tableChange', (): TableChange =>
  choice<TableChange>([
    on('ADD PARTITION FIELD', () => ({ kind: 'partition-field', ...addedField() })),
    on('DROP PARTITION FIELD', () => ({ kind: 'partition-field', drop: term() })),
    on('REPLACE PARTITION FIELD', replaceField),
    on('SET PARTITION SPEC ( )', () => ({ kind: 'partition-spec', terms: [] })),
    on('SET PARTITION SPEC', () => ({ kind: 'partition-spec', terms: parenList(term) })),
    on('WRITE', writeOrder),
    on('SET WRITE', writeOrder),
    on('SET TBLPROPERTIES', setProperties),
    on('UNSET TBLPROPERTIES', unsetProperties),
    on('SET LOCATION', () => ({ kind: 'set-location', location: stringLiteral() })),
    lacking('ADD PARTITION (', 'ADD PARTITION', 'Iceberg makes a partition when rows are written to it.'),
    ...schemaChanges(),
    ...refChanges(),
  ]),
);

/** What follows `ALTER TABLE`. */
export function alterTable(at: Position): Statement {
  const table = tableName();
  return choice<Statement>(
    [
      on('RENAME TO', () => ({ kind: 'rename-table', at, table, to: tableName() })),
      on('COMPACT', () => compact(at, table)),
      on('EXECUTE', () => execute(at, table)),
      on('DROP IF EXISTS PARTITION', () => dropPartitions(at, table)),
      on(
        'DROP PARTITION',
        () => dropPartitions(at, table),
        () => sees('(', 3),
      ),
      otherwise(() => ({ kind: 'alter-table', at, table, change: tableChange() })),
    ],
    'a change such as ADD COLUMN, SET TBLPROPERTIES or CREATE BRANCH',
  );
}
