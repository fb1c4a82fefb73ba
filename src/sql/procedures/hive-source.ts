// The parameters of procedures that take a Hive table's files.
import { STRING } from '../../exec/types';
import type { HiveTarget } from '../../commit/hive';
import { BergyError } from '../../spec/errors';
import { findHiveTable } from '../hive/resolve';
import { tableKey } from '../names';
import type { NamedTable } from '../tables';
import { nameInFull, nameParts, type Parameter, tableOfAnyCatalog } from './define';

export const tableOfAnyKind: Parameter<HiveTarget | NamedTable> = {
  type: STRING,
  read: async (value, context) =>
    (await findHiveTable(nameParts(value as string, context, true), context.state)) ??
    tableOfAnyCatalog.read(value, context),
  inFull: nameInFull,
};

export function isHive(named: HiveTarget | NamedTable): named is HiveTarget {
  return named.table.hive !== undefined;
}

export const hiveTable: Parameter<HiveTarget> = {
  ...tableOfAnyKind,
  async read(value, context) {
    const named = await tableOfAnyKind.read(value, context);
    if (isHive(named)) return named;
    throw new BergyError(
      'ANALYSIS',
      `${tableKey(named.catalog, named.table.identifier)} is an Iceberg table, and not a Hive table.`,
    );
  },
};
