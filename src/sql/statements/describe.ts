import type { HiveDefinition } from '../../catalog/hive/table';
import { columnAt } from '../../catalog/layout';
import { BOOLEAN, type Field, LONG, STRING, TIMESTAMP, typeName } from '../../exec/types';
import { rowsOf } from '../../formats/columns/batch';
import { historyTable } from '../../inspect/log-tables';
import { metadataColumns } from '../../scan/metadata-columns';
import { currentSchema } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { resolveAnyRead } from '../hive/resolve';
import { describeQuery } from '../query/run';
import { rowSourceOf } from '../query/source';
import { quoteParts } from '../../spec/quote';
import { rowsResult } from '../result';
import { located, type ReadTarget, resolveTable } from '../tables';
import { shownProperties, sortedByKey } from './properties';
import { partitionTerms, termText } from './terms';
import { timestampMsOf } from './times';

type Row = readonly Value[];

export const COLUMNS = { col_name: STRING, data_type: STRING, comment: STRING };

export function columnsOf(target: ReadTarget): readonly NestedField[] {
  return (rowSourceOf(target) ?? target.schema).fields;
}

export function columnRow({ name, type, doc }: Field & { doc?: string }): Row {
  return [name, typeName(type), doc ?? null];
}

function section(title: string, pairs: readonly (readonly [string, string | undefined])[]): Row[] {
  const rows = pairs.flatMap(([name, value]) => (value === undefined ? [] : [[name, value, '']]));
  return [['', '', ''], [`# ${title}`, '', ''], ...rows];
}

function partitionRows({ table: { metadata } }: ReadTarget): Row[] {
  const terms = partitionTerms(metadata);
  if (terms.length === 0) return [];
  if (terms.some((term) => term.transform.kind !== 'identity')) {
    return section(
      'Partitioning',
      terms.map((term, i) => [`Part ${i}`, termText(term)]),
    );
  }
  const columns = terms.map(({ column }) => ({
    ...columnAt(currentSchema(metadata), column).field,
    name: quoteParts(column),
  }));
  return [['# Partition Information', '', ''], ['# col_name', 'data_type', 'comment'], ...columns.map(columnRow)];
}

function hiveDetailRows({ location, format, properties }: HiveDefinition, qualifier: readonly string[]): Row[] {
  const listed = sortedByKey(properties).filter(([key]) => key !== 'comment');
  return section('Detailed Table Information', [
    ['Name', quoteParts(qualifier)],
    ['Comment', properties.get('comment')],
    ['Location', location],
    ['Provider', 'hive'],
    ['File Format', format.toLowerCase()],
    ['Table Properties', `[${listed.map((pair) => pair.join('=')).join(',')}]`],
  ]);
}

function detailRows({ table: { metadata, hive }, snapshot, qualifier }: ReadTarget): Row[] {
  if (hive) return hiveDetailRows(hive, qualifier);
  const total = (key: string): string | undefined => (snapshot ? snapshot.summary.get(key) : '0');
  const [bytes, records] = [total('total-files-size'), total('total-records')];
  const properties = shownProperties(metadata).map((pair) => pair.join('='));
  return [
    ...section(
      'Metadata Columns',
      metadataColumns(metadata).map(({ name, type }) => [name, typeName(type)]),
    ),
    ...section('Detailed Table Information', [
      ['Name', quoteParts(qualifier)],
      ['Type', 'MANAGED'],
      ['Comment', metadata.properties.get('comment')],
      ['Location', metadata.location],
      ['Provider', 'iceberg'],
      ['Owner', metadata.properties.get('owner')],
      ['Table Properties', `[${properties.join(',')}]`],
    ]),
    ...(bytes && records ? [['Statistics', `${bytes} bytes, ${records} rows`, null]] : []),
  ];
}

export async function describeTable(
  { table, extended }: StatementOf<'describe-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  const target = await resolveAnyRead(table, undefined, context);
  const more = target.metadataTable ? [] : [...partitionRows(target), ...(extended ? detailRows(target) : [])];
  return rowsResult(COLUMNS, [...columnsOf(target).map(columnRow), ...more]);
}

export function columnDetails(name: string, { type, doc }: Field & { doc?: string }): StatementResult {
  return rowsResult({ info_name: STRING, info_value: STRING }, [
    ['col_name', name],
    ['data_type', typeName(type)],
    ['comment', doc ?? 'NULL'],
  ]);
}

export async function describeColumn(
  { table, column }: StatementOf<'describe-column'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { field, name } = columnAt({ fields: columnsOf(await resolveAnyRead(table, undefined, context)) }, column);
  return columnDetails(name, field);
}

export async function describeOutput(
  { query }: StatementOf<'describe-query'>,
  context: StatementContext,
): Promise<StatementResult> {
  return rowsResult(COLUMNS, (await describeQuery(query, context)).map(columnRow));
}

/** Impala's statement, with Impala's names for the columns of the `history` table. Both bounds are inclusive. */
export async function describeHistory(
  { table: name, from, to }: StatementOf<'describe-history'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { table } = await located(name.at, () => resolveTable(name.parts, context));
  const earliest = from ? timestampMsOf(from, context) : -Infinity;
  const latest = to ? timestampMsOf(to, context) : Infinity;
  const rows = (await historyTable(table).read(context.job)).flatMap(rowsOf).filter(([micros]) => {
    const ms = Number((micros as bigint) / 1000n);
    return ms >= earliest && ms <= latest;
  });
  return rowsResult(
    { creation_time: TIMESTAMP, snapshot_id: LONG, parent_id: LONG, is_current_ancestor: BOOLEAN },
    rows,
  );
}
