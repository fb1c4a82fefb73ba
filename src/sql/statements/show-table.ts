// `SHOW` statements about one table.
import { STRING, typeName } from '../../exec/types';
import { isLive, readManifest, readManifestList } from '../../manifest/read';
import { BergyError } from '../../spec/errors';
import { currentSchema, specById } from '../../spec/metadata';
import { isUnpartitioned, partitionType } from '../../spec/partition';
import { humanString } from '../../spec/transforms';
import type { NestedField, Type } from '../../spec/types';
import { compareStrings } from '../../spec/values';
import type { StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { resolveAnyRead } from '../hive/resolve';
import { tableKey } from '../names';
import { quoteName, quoteString } from '../../spec/quote';
import { rowsResult } from '../result';
import { located, type NamedTable, resolveRead, resolveTable } from '../tables';
import { defaultClause } from './defaults';
import { columnsOf } from './describe';
import { shownProperties } from './properties';
import { partitionTerms, termText } from './terms';

export async function showColumns(
  { table }: StatementOf<'show-columns'>,
  context: StatementContext,
): Promise<StatementResult> {
  const columns = columnsOf(await resolveAnyRead(table, undefined, context));
  return rowsResult(
    { col_name: STRING },
    columns.map((column) => [column.name]),
  );
}

type Pairs = readonly (readonly [string, string])[];

export function propertiesResult(owner: string, all: Pairs, key: string | undefined): StatementResult {
  const rows = key === undefined ? all : [[key, new Map(all).get(key) ?? `${owner} does not have property: ${key}`]];
  return rowsResult({ key: STRING, value: STRING }, rows);
}

export async function showProperties(
  { table: name, key }: StatementOf<'show-properties'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { catalog, table } = await located(name.at, () => resolveTable(name.parts, context));
  return propertiesResult(`Table ${tableKey(catalog, table.identifier)}`, shownProperties(table.metadata), key);
}

function typeText(type: Type): string {
  if (type.kind === 'struct') return `STRUCT<${type.fields.map((field) => columnText(field, ': ')).join(', ')}>`;
  if (type.kind === 'list') return `ARRAY<${typeText(type.element)}>`;
  if (type.kind === 'map') return `MAP<${typeText(type.key)}, ${typeText(type.value)}>`;
  if (type.kind === 'geography' && type.algorithm)
    return `GEOGRAPHY(${quoteString(type.crs ?? 'OGC:CRS84')}, ${quoteString(type.algorithm)})`;
  if ('crs' in type && type.crs) return `${type.kind.toUpperCase()}(${quoteString(type.crs)})`;
  // Spark would say STRING and BINARY, which would not create the same table.
  if (type.kind === 'uuid') return 'UUID';
  return type.kind === 'fixed' ? `FIXED(${type.length})` : typeName(type).toUpperCase();
}

function columnText(field: NestedField, separator: string): string {
  const { name, type, required, doc } = field;
  const comment = doc === undefined ? '' : ` COMMENT ${quoteString(doc)}`;
  return `${quoteName(name)}${separator}${typeText(type)}${required ? ' NOT NULL' : ''}${defaultClause(field)}${comment}`;
}

export function block(lines: readonly string[]): string {
  return `(\n  ${lines.join(',\n  ')})`;
}

export function createText({ catalog, table }: NamedTable, provider: string, properties: Pairs): string {
  const { metadata } = table;
  const terms = partitionTerms(metadata).map(termText);
  const comment = metadata.properties.get('comment');
  const lines = [
    `CREATE TABLE ${tableKey(catalog, table.identifier)} ${block(currentSchema(metadata).fields.map((field) => columnText(field, ' ')))}`,
    provider,
    ...(terms.length > 0 ? [`PARTITIONED BY (${terms.join(', ')})`] : []),
    ...(comment === undefined ? [] : [`COMMENT ${quoteString(comment)}`]),
    `LOCATION ${quoteString(metadata.location)}`,
    ...(properties.length > 0
      ? [`TBLPROPERTIES ${block(properties.map((pair) => pair.map(quoteString).join(' = ')))}`]
      : []),
  ];
  return `${lines.join('\n')}\n`;
}

export async function showCreateTable(
  { table: name }: StatementOf<'show-create-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  const named = await located(name.at, () => resolveTable(name.parts, context));
  const text = createText(named, 'USING iceberg', shownProperties(named.table.metadata));
  return rowsResult({ createtab_stmt: STRING }, [[text]]);
}

/** Hive's statement: the partitions that have data files, each under the spec that they were written with. */
export async function showPartitions(
  { table: name }: StatementOf<'show-partitions'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { catalog, table, snapshot } = await resolveRead(name, undefined, context);
  const { metadata } = table;
  if (metadata.partitionSpecs.every(isUnpartitioned)) {
    throw new BergyError('ANALYSIS', `Table ${tableKey(catalog, table.identifier)} is not partitioned.`);
  }
  const found = new Set<string>();
  for (const manifest of snapshot ? await readManifestList(table, snapshot, context.job) : []) {
    const spec = specById(metadata, manifest.partitionSpecId);
    if (manifest.content !== 'data' || isUnpartitioned(spec)) continue;
    const { fields } = partitionType(spec, metadata);
    for (const { dataFile } of (await readManifest(table, manifest, context.job, { columns: [] })).filter(isLive)) {
      const values = spec.fields.flatMap(({ name: field, transform }, i) =>
        transform.kind === 'void' ? [] : `${field}=${humanString(transform, fields[i].type, dataFile.partition[i])}`,
      );
      found.add(values.join('/'));
    }
  }
  return rowsResult(
    { partition: STRING },
    [...found].sort(compareStrings).map((partition) => [partition]),
  );
}
