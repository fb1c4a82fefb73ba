import { upsert } from '../../commit/actions/upsert';
import { headOf } from '../../commit/snapshot/history';
import { writeUpsert, type Upserted } from '../../commit/write/upsert';
import type { Stream } from '../../exec/operators/stream';
import { project } from '../../exec/plan/plan';
import { column, type Scalar } from '../../exec/plan/scalar';
import { INT, LONG, STRING } from '../../exec/types';
import { plural } from '../../spec/amounts';
import type { FileContent } from '../../spec/files';
import { MAIN_BRANCH } from '../../spec/metadata';
import { sameName } from '../../spec/quote';
import type { NestedField } from '../../spec/types';
import { analysisError } from '../analyse/errors';
import { fieldIndex } from '../analyse/names';
import { analyseRelation } from '../analyse/relation';
import { visible } from '../analyse/scope';
import type { TableName } from '../ast/query';
import type { StatementContext } from '../context';
import { assign, omitted, rowItems } from '../dml/assign';
import { partsOf } from '../names';
import { parseName } from '../parser/parse';
import { Planner } from '../query/planner';
import { rowsResult } from '../result';
import { withWrite } from '../tables';
import { existingTable, optional, procedure, text, type Parameter } from './define';

const START = { line: 1, column: 1 };

const relationName: Parameter<TableName> = {
  type: STRING,
  read(value) {
    try {
      return { kind: 'table', parts: parseName(value as string), at: START };
    } catch {
      throw analysisError(
        `'${value as string}' is not the name of a view or a table.`,
        'Name a query with CREATE TEMPORARY VIEW.',
      );
    }
  },
};

/** Columns go by name. A source that shares no name with the table, such as bare `VALUES`, goes by position. */
async function sourceRows(
  source: TableName,
  fields: readonly NestedField[],
  context: StatementContext,
): Promise<Stream> {
  const planner = await Planner.over(source, context);
  const bound = analyseRelation(source, planner.env);
  const columns = visible(bound.columns);
  const byName =
    columns.length !== fields.length || columns.some(({ name }) => fields.some((field) => sameName(field.name, name)));
  const given = new Map<NestedField, Scalar>();
  columns.forEach(({ name, attribute }, i) => {
    const field = fields[byName ? fieldIndex(fields, name, 'column') : i];
    if (given.has(field)) throw analysisError(`The source gives ${field.name} twice.`);
    given.set(field, assign(column(attribute), field.type, field.name, byName ? 'by-name' : 'by-position'));
  });
  const values = fields.map((field) => given.get(field) ?? omitted(field));
  return planner.stream(project(bound.plan, rowItems(fields, values)));
}

const OUTPUT = {
  added_rows_count: LONG,
  added_data_files_count: INT,
  added_equality_delete_files_count: INT,
  added_position_delete_files_count: INT,
};

export const upsertProcedure = procedure(
  { table: existingTable, source: relationName, branch: optional(text) },
  async ({ table: named, source, branch: asked }, context) => {
    const parts = [
      ...partsOf(named.catalog, named.table.identifier),
      ...(asked === undefined ? [] : [`branch_${asked}`]),
    ];
    let written: Upserted = { files: [], rows: 0, superseded: 0 };
    await withWrite(parts, START, context, async ({ table, schema, branch, wapId }) => {
      const head = headOf(table.metadata, branch ?? MAIN_BRANCH);
      written = await writeUpsert(table, head, await sourceRows(source, schema.fields, context), context.job);
      return written.rows === 0 ? undefined : upsert(written.files, { branch, wapId });
    });
    const { files, rows, superseded } = written;
    const count = (content: FileContent): number => files.filter((file) => file.content === content).length;
    return {
      ...rowsResult(OUTPUT, [[BigInt(rows), count('data'), count('equality-deletes'), count('position-deletes')]]),
      message: `Upserted ${plural(rows, 'row')} with ${plural(rows - superseded, 'key')}.`,
    };
  },
);
