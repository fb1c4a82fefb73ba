import { columnAt } from '../../catalog/layout';
import type { Table } from '../../catalog/table';
import { STRING } from '../../exec/types';
import { changelogTable, type ChangelogKind } from '../../inspect/diff/changelog';
import { accessorOf, valueKey } from '../../inspect/diff/keys';
import { snapshotsBetween } from '../../scan/changes';
import { ancestorsOf, currentSchema, currentSnapshot } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { indexSchema } from '../../spec/schema';
import { analysisError } from '../analyse/errors';
import type { StatementContext } from '../context';
import { partsOf } from '../names';
import { parseName } from '../parser/parse';
import { rowsResult } from '../result';
import { loadTable, type ReadTarget } from '../tables';
import { headOf, requireSnapshot } from '../versions';
import { addTemporaryView } from '../views/temporary';
import { boolean, existingTable, optional, procedure, text, textArray, textMap } from './define';
import { type Option, type OptionValues, parseOptions, wholeOption } from './options';

const snapshotId: Option<bigint> = {
  expected: "a snapshot's id",
  parse: (id) => (/^-?\d+$/.test(id) ? BigInt(id) : undefined),
};

const OPTIONS = {
  'start-snapshot-id': snapshotId,
  'end-snapshot-id': snapshotId,
  'start-timestamp': wholeOption(0),
  'end-timestamp': wholeOption(0),
};

function snapshotsOf(table: Table, range: OptionValues<typeof OPTIONS>): Snapshot[] {
  const {
    'start-snapshot-id': fromId,
    'end-snapshot-id': toId,
    'start-timestamp': after,
    'end-timestamp': until,
  } = range;
  for (const end of ['start', 'end'] as const) {
    if (range[`${end}-snapshot-id`] !== undefined && range[`${end}-timestamp`] !== undefined)
      throw analysisError(`Give ${end}-snapshot-id or ${end}-timestamp, not both.`);
  }
  if ((after ?? -1) >= (until ?? Infinity)) throw analysisError('start-timestamp must be before end-timestamp.');
  const last = toId === undefined ? currentSnapshot(table.metadata) : requireSnapshot(table, toId);
  const to = ancestorsOf(table.metadata, last).find(({ timestampMs }) => timestampMs <= (until ?? Infinity));
  const between = snapshotsBetween(table, fromId, to);
  return between.slice(between.findLastIndex(({ timestampMs }) => timestampMs <= (after ?? -1)) + 1);
}

function updatesBy({ metadata }: Table, given: readonly string[] | undefined): ChangelogKind {
  const schema = currentSchema(metadata);
  const columns =
    given?.map((name) => columnAt(schema, [name.replace(/^`(.*)`$/s, '$1')])) ??
    schema.identifierFieldIds.map((id) => indexSchema(schema).byId.get(id)!);
  if (columns.length === 0)
    throw analysisError(
      'Updates cannot be computed without identifier columns.',
      "Add identifier_columns => array('id').",
    );
  const getters = columns.map((column) => accessorOf(schema, column));
  return {
    kind: 'updates',
    names: columns.map(({ name }) => name),
    keyOf: (values) => columns.map(({ field }, i) => valueKey(field.type, getters[i](values))).join(''),
  };
}

export const createChangelogViewProcedure = procedure(
  {
    table: existingTable,
    changelog_view: optional(text),
    options: optional(textMap),
    compute_updates: optional(boolean),
    identifier_columns: optional(textArray),
    net_changes: optional(boolean),
  },
  async (
    {
      table: {
        catalog,
        table: { identifier },
      },
      identifier_columns: keys,
      net_changes: net,
      ...args
    },
    context,
  ) => {
    const {
      changelog_view: name = `\`${identifier.name.replaceAll('`', '``')}_changes\``,
      compute_updates: updates = keys !== undefined,
    } = args;
    const parts = parseName(name);
    if (parts.length > 1)
      throw analysisError(`A changelog view is temporary, so its name has one part, unlike ${name}.`);
    if (updates && net)
      throw analysisError(
        'A changelog has net changes or update images, not both.',
        'Leave net_changes out, or add compute_updates => false.',
      );
    const range = parseOptions(args.options, OPTIONS);
    // As in Spark, a range with no end takes in later commits.
    const open = async (reading: StatementContext): Promise<ReadTarget> => {
      const { table } = await loadTable({ catalog, identifier }, reading);
      const computed = changelogTable(
        table,
        snapshotsOf(table, range),
        updates ? updatesBy(table, keys) : { kind: net ? 'net' : 'rows' },
      );
      return { catalog, table, ...headOf(table), qualifier: partsOf(catalog, identifier), computed };
    };
    const fields = (await open(context)).computed!.fields.map((field) => ({
      name: field.name,
      type: field.type,
      source: field.name,
    }));
    addTemporaryView(
      { parts, fields, query: open, catalog: catalog.name, namespace: identifier.namespace, temporaries: new Set() },
      true,
      context.state,
    );
    return rowsResult({ changelog_view: STRING }, [[name]]);
  },
);
