// Between the views that statements use and those that catalogs keep.
import type { Catalog } from '../../catalog/catalog';
import type { NewView, StoredView } from '../../catalog/views';
import { BergyError, hasCode } from '../../spec/errors';
import { currentVersion, type SqlRepresentation, viewSchema } from '../../spec/view';
import type { Query } from '../ast/query';
import type { CreateView } from '../ast/views';
import type { StatementContext } from '../context';
import { partsOf, tableAddress } from '../names';
import { parseScript } from '../parser/parse';
import { tableField } from '../statements/column-types';
import { inView, type View } from './view';

export const QUERY_COLUMN_NAMES = 'spark.query-column-names';
const DIALECT = 'spark';

export interface NamedView extends StoredView {
  readonly catalog: Catalog;
}

export async function findStoredView(
  parts: readonly string[],
  { state, job }: StatementContext,
): Promise<NamedView | undefined> {
  const { catalog, identifier } = tableAddress(parts, state);
  const found = await catalog.views?.find(identifier, job);
  return found && { ...found, catalog };
}

/** For a name that `error` says is no table's. If it is no view's either, that error stands. */
export async function viewInstead(
  error: unknown,
  parts: readonly string[],
  context: StatementContext,
): Promise<NamedView> {
  // A user may be allowed to read tables and not views.
  const unlessRefused = (other: unknown): undefined => {
    if (!hasCode(other, 'ACCESS_DENIED', 'ANALYSIS', 'NOT_FOUND')) throw other;
  };
  const view = hasCode(error, 'NOT_FOUND') ? await findStoredView(parts, context).catch(unlessRefused) : undefined;
  if (view) return view;
  throw error;
}

/** Like Spark, it falls back on the first dialect. */
export function representationOf({ metadata }: StoredView): SqlRepresentation {
  const { representations } = currentVersion(metadata);
  const chosen = representations.find(({ dialect }) => dialect.toLowerCase() === DIALECT) ?? representations.at(0);
  if (chosen) return chosen;
  throw new BergyError('UNSUPPORTED', 'The view is not defined by SQL.');
}

function queryOf({ sql, dialect }: SqlRepresentation): Query {
  if (![DIALECT, 'hive'].includes(dialect.toLowerCase()) && sql.includes('"')) {
    const message = `Its SQL is for ${dialect}, where double quotes may mark a name. To Spark they mark a string.`;
    throw new BergyError('UNSUPPORTED', message, { hint: 'SHOW CREATE TABLE gives the text, to adapt it.' });
  }
  const statements = parseScript(sql);
  if (statements.length === 1 && statements[0].kind === 'query') return statements[0];
  throw new BergyError('CORRUPT', 'Its SQL is not one query.');
}

export function viewOf(stored: NamedView): View {
  const { catalog, identifier, metadata } = stored;
  const { defaultCatalog = catalog.name, defaultNamespace } = currentVersion(metadata);
  const parts = partsOf(catalog, identifier);
  return {
    parts,
    fields: viewSchema(metadata).fields,
    query: inView(parts, () => queryOf(representationOf(stored))),
    catalog: defaultCatalog,
    namespace: defaultNamespace,
    temporaries: new Set(),
  };
}

export function toStored(view: View, { sql, properties, at }: CreateView, catalog: Catalog, nowMs: number): NewView {
  const set = new Map([...properties].filter(([key]) => key !== 'location' && key !== 'provider'));
  set.set(QUERY_COLUMN_NAMES, view.fields.map(({ name, source }) => source ?? name).join(','));
  const version = {
    fields: view.fields.map(({ name, type, doc }) => ({ ...tableField({ name, type }, { at }), doc })),
    timestampMs: nowMs,
    summary: new Map([['engine-name', 'bergy']]),
    representations: [{ dialect: DIALECT, sql }],
    // Other engines may know the view's own catalog by another name.
    defaultCatalog: view.catalog === catalog.name ? undefined : view.catalog,
    defaultNamespace: view.namespace,
  };
  return { version, set, location: properties.get('location') };
}
