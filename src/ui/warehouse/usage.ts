// What takes the warehouse's room, and the statements that free it.
import type { EntryUsage, WarehouseUsage } from '../../inspect/api/warehouse';
import { sumOf } from '../../spec/collections';
import { quoteParts, quoteString } from '../../spec/quote';

/** A statement that waits for the user's word. */
export interface Remedy {
  warning: string;
  sql: string;
  verb: string;
}

export function tableBytes({ entries }: WarehouseUsage): number {
  return sumOf(entries, ({ bytes }) => bytes);
}

export function dropping({ parts, kind }: EntryUsage): Remedy {
  const name = quoteParts(['test', ...parts]);
  return {
    warning: `This deletes ${quoteParts(parts)} for good.`,
    sql: kind === 'view' ? `DROP VIEW ${name}` : `DROP TABLE ${name} PURGE`,
    verb: 'Drop',
  };
}

export function expiring({ parts }: EntryUsage): Remedy {
  const table = quoteString(quoteParts(['test', ...parts]));
  return {
    warning: `${quoteParts(parts)} keeps its rows, branches and tags, and loses its earlier snapshots.`,
    sql: `CALL test.system.expire_snapshots(table => ${table}, older_than => now(), retain_last => 1)`,
    verb: 'Expire',
  };
}

export const REMOVING_DROPPED: Remedy = {
  warning: 'Tables that were dropped without PURGE can no longer be registered again.',
  sql: 'CALL test.system.remove_dropped_files()',
  verb: 'Remove',
};
