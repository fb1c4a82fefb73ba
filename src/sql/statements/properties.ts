// Table properties as Spark shows and accepts them.
import { BergyError } from '../../spec/errors';
import { currentSchema, currentSnapshot } from '../../spec/metadata';
import type { Properties, TableMetadata } from '../../spec/model';
import { compareStrings } from '../../spec/values';
import { pathOf, sortOrderText, sortTerms } from './terms';

/** Spark shows these elsewhere, or works them out. */
const NOT_LISTED = ['comment', 'owner', 'provider', 'location', 'sort-order', 'identifier-fields'];

export function sortedByKey(properties: Iterable<readonly [string, string]>): (readonly [string, string])[] {
  return [...properties].sort(([a], [b]) => compareStrings(a, b));
}

export function shownProperties(metadata: TableMetadata): (readonly [string, string])[] {
  const shown = new Map([...metadata.properties].filter(([key]) => !NOT_LISTED.includes(key)));
  shown.set('format', `iceberg/${metadata.properties.get('write.format.default') ?? 'parquet'}`);
  shown.set('format-version', String(metadata.formatVersion));
  shown.set('current-snapshot-id', String(currentSnapshot(metadata)?.snapshotId ?? 'none'));
  const order = sortOrderText(sortTerms(metadata));
  if (order) shown.set('sort-order', order);
  const identifiers = currentSchema(metadata).identifierFieldIds.map((id) => pathOf(metadata, id).join('.'));
  if (identifiers.length > 0) shown.set('identifier-fields', `[${identifiers.join(',')}]`);
  return sortedByKey(shown);
}

const CLAUSES = { location: 'LOCATION', provider: 'USING' };
const ALTER_CLAUSES = { ...CLAUSES, 'sort-order': 'WRITE ORDERED BY', 'identifier-fields': 'SET IDENTIFIER FIELDS' };

/** `CREATE TABLE` lets more through, so that the text of `SHOW CREATE TABLE` runs. */
export function checkSettable(properties: Properties, statement: 'create' | 'alter' = 'create'): void {
  for (const [key, clause] of Object.entries(statement === 'create' ? CLAUSES : ALTER_CLAUSES)) {
    if (properties.has(key)) {
      throw new BergyError('ANALYSIS', `The table property ${key} is reserved.`, { hint: `Use ${clause} instead.` });
    }
  }
}
