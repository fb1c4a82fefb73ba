// A table's partitioning and sort order, by column name and as Spark shows them.
import type { PartitionTerm, SortTerm, Term } from '../../catalog/catalog';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { indexSchema } from '../../spec/schema';
import { quoteParts } from '../../spec/quote';

export function pathOf(metadata: TableMetadata, fieldId: number): readonly string[] {
  return indexSchema(currentSchema(metadata)).byId.get(fieldId)?.path ?? [`dropped field ${fieldId}`];
}

/** Leaves out the `void` fields that version 1 keeps in place of dropped ones. */
export function partitionTerms(metadata: TableMetadata): PartitionTerm[] {
  return currentSpec(metadata)
    .fields.filter((field) => field.transform.kind !== 'void')
    .map(({ name, sourceId, transform }) => ({ name, column: pathOf(metadata, sourceId), transform }));
}

export function sortTerms(metadata: TableMetadata): SortTerm[] {
  return currentSortOrder(metadata).fields.map(({ sourceId, ...rest }) => ({
    column: pathOf(metadata, sourceId),
    ...rest,
  }));
}

export function termText({ column, transform }: Term): string {
  const name = quoteParts(column);
  switch (transform.kind) {
    case 'identity':
      return name;
    case 'bucket':
      return `bucket(${transform.count}, ${name})`;
    case 'truncate':
      return `truncate(${transform.width}, ${name})`;
    case 'void':
      return `void(${name})`;
    case 'unknown':
      return `${transform.text}(${name})`;
    default:
      return `${transform.kind}s(${name})`;
  }
}

/** Here Spark puts the width of a `truncate` last. */
function sortTermText(term: Term): string {
  const { column, transform } = term;
  return transform.kind === 'truncate' ? `truncate(${quoteParts(column)}, ${transform.width})` : termText(term);
}

export function sortOrderText(terms: readonly SortTerm[]): string {
  const how = ({ direction, nullOrder }: SortTerm): string =>
    `${direction} ${nullOrder.replace('-', ' ')}`.toUpperCase();
  return terms.map((term) => `${sortTermText(term)} ${how(term)}`).join(', ');
}
