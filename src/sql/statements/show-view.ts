// What `DESCRIBE` and `SHOW` say of a view, in the words of Iceberg's extension for Spark.
import { quoteName, quoteParts, quoteString } from '../../spec/quote';
import type { Value } from '../../spec/values';
import { viewSchema } from '../../spec/view';
import { STRING } from '../../exec/types';
import { analysisError } from '../analyse/errors';
import type { StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { tableKey } from '../names';
import { rowsResult } from '../result';
import { type NamedView, QUERY_COLUMN_NAMES, representationOf, viewInstead } from '../views/stored';
import { findTemporaryView, type ViewField } from '../views/view';
import { COLUMNS, columnDetails, columnRow } from './describe';
import { sortedByKey } from './properties';
import { block, propertiesResult } from './show-table';

type About = StatementOf<
  'describe-table' | 'describe-column' | 'show-columns' | 'show-properties' | 'show-create-table'
>;

const NOT_LISTED = ['comment', 'owner', 'create_engine_version', 'engine_version', QUERY_COLUMN_NAMES];

function shownProperties({ metadata }: NamedView): (readonly [string, string])[] {
  const shown = new Map([...metadata.properties].filter(([key]) => !NOT_LISTED.includes(key)));
  return sortedByKey(shown.set('provider', 'iceberg').set('location', metadata.location).set('format-version', '1'));
}

function assignments(view: NamedView): string[] {
  return shownProperties(view).map((pair) => pair.map(quoteString).join(' = '));
}

function detailRows(view: NamedView): Value[][] {
  const { properties } = view.metadata;
  return [
    ['', ''],
    ['# Detailed View Information', ''],
    ['Comment', properties.get('comment') ?? ''],
    ['View Catalog and Namespace', quoteParts([view.catalog.name, ...view.identifier.namespace])],
    ['View Query Output Columns', `[${properties.get(QUERY_COLUMN_NAMES)?.replaceAll(',', ', ') ?? ''}]`],
    ['View Properties', `[${assignments(view).join(', ')}]`],
    ['Created By', properties.get('create_engine_version') ?? ''],
  ].map((row) => [...row, '']);
}

function createText(view: NamedView): string {
  const commented = (text: string | undefined): string[] =>
    text === undefined ? [] : [`COMMENT ${quoteString(text)}`];
  const columns = viewSchema(view.metadata).fields.map(({ name, doc }) =>
    [quoteName(name), ...commented(doc)].join(' '),
  );
  const lines = [
    `CREATE VIEW ${tableKey(view.catalog, view.identifier)} ${block(columns)}`,
    ...commented(view.metadata.properties.get('comment')),
    `TBLPROPERTIES ${block(assignments(view))}`,
    'AS',
    representationOf(view).sql,
  ];
  return `${lines.join('\n')}\n`;
}

/** `stored` is absent for a temporary view. */
function answer(statement: About, fields: readonly ViewField[], stored?: NamedView): StatementResult {
  switch (statement.kind) {
    case 'describe-table': {
      if (!stored) return rowsResult(COLUMNS, fields.map(columnRow));
      const columns = fields.map((field) => columnRow({ ...field, doc: field.doc ?? '' }));
      return rowsResult(COLUMNS, [...columns, ...(statement.extended ? detailRows(stored) : [])]);
    }
    case 'describe-column': {
      const field = fields.find(({ name }) => name.toLowerCase() === statement.column.join('.').toLowerCase());
      if (field) return columnDetails(field.name, field);
      throw analysisError(`The view has no column named ${quoteParts(statement.column)}.`);
    }
    case 'show-columns':
      return rowsResult(
        { col_name: STRING },
        fields.map(({ name }) => [name]),
      );
    case 'show-properties':
      return stored
        ? propertiesResult(
            `View ${tableKey(stored.catalog, stored.identifier)}`,
            shownProperties(stored),
            statement.key,
          )
        : propertiesResult('', [], undefined);
    case 'show-create-table':
      if (stored) return rowsResult({ createtab_stmt: STRING }, [[createText(stored)]]);
      throw analysisError('SHOW CREATE TABLE does not apply to a temporary view.');
  }
}

/** Lets a statement about a table be about a view too. */
export function orView<S extends About>(
  ofTable: (statement: S, context: StatementContext) => Promise<StatementResult>,
): (statement: S, context: StatementContext) => Promise<StatementResult> {
  return async (statement, context) => {
    const { parts } = statement.table;
    const temporary = findTemporaryView(parts, context.state);
    if (temporary) return answer(statement, temporary.fields);
    try {
      return await ofTable(statement, context);
    } catch (error) {
      const stored = await viewInstead(error, parts, context);
      return answer(statement, viewSchema(stored.metadata).fields, stored);
    }
  };
}
