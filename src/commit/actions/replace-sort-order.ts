import type { SortTerm } from '../../catalog/catalog';
import { sortFieldsOf } from '../../catalog/layout';
import { sortOrderUpdates } from '../../catalog/reuse';
import { currentSchema } from '../../spec/metadata';
import type { Action } from '../action';

/** With no terms, the table becomes unsorted. */
export function replaceSortOrder(terms: readonly SortTerm[]): Action {
  return {
    name: 'replace-sort-order',
    apply: ({ table: { metadata } }) => sortOrderUpdates(metadata, sortFieldsOf(currentSchema(metadata), terms)),
  };
}
