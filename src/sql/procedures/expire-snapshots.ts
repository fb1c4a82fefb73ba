import { listOf, LONG, TIMESTAMP } from '../../exec/types';
import { expireSnapshots, type Expiry, planExpiry } from '../../maintenance/expire/expire';
import { expiryMessage, expiryPreview } from '../../maintenance/expire/report';
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import type { StatementResult } from '../context';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import {
  bigintArray,
  boolean,
  existingTable,
  optional,
  type Parameter,
  positiveInt,
  procedure,
  timestampMs,
} from './define';

const COUNTED = {
  deleted_data_files_count: 'data',
  deleted_position_delete_files_count: 'position-deletes',
  deleted_equality_delete_files_count: 'equality-deletes',
  deleted_manifest_files_count: 'manifest',
  deleted_manifest_lists_count: 'manifest-list',
  deleted_statistics_files_count: 'statistics',
} as const;

/** Spark lacks it. It is for Hive's `EXPIRE_SNAPSHOTS BETWEEN`. */
const span: Parameter<[number, number]> = {
  type: listOf(TIMESTAMP),
  async read(value, context) {
    const ends = value as Value[];
    if (ends.length !== 2 || ends.includes(null))
      throw new BergyError('ANALYSIS', 'The argument created_between must hold two timestamps.');
    return [await timestampMs.read(ends[0], context), await timestampMs.read(ends[1], context)];
  },
};

function counts({ deleted }: Expiry): StatementResult {
  const row = Object.values(COUNTED).map((kind) => BigInt(deleted.filter((file) => file.kind === kind).length));
  return rowsResult(Object.fromEntries(Object.keys(COUNTED).map((name) => [name, LONG])), [row]);
}

export const expireSnapshotsProcedure = procedure(
  {
    table: existingTable,
    older_than: optional(timestampMs),
    retain_last: optional(positiveInt('retain_last')),
    max_concurrent_deletes: optional(positiveInt('max_concurrent_deletes')),
    // It spares the memory of Spark's driver, and changes no result.
    stream_results: optional(boolean),
    snapshot_ids: optional(bigintArray),
    clean_expired_metadata: optional(boolean),
    created_between: optional(span),
    dry_run: optional(boolean),
  },
  async ({ table: { catalog, table }, ...args }, context) => {
    const request = {
      olderThanMs: args.older_than,
      retainLast: args.retain_last,
      snapshotIds: args.snapshot_ids,
      createdBetweenMs: args.created_between,
      cleanMetadata: args.clean_expired_metadata,
      deletesAtOnce: args.max_concurrent_deletes,
      catalog,
      catalogs: [...context.state.catalogs.values()],
    };
    checkNoTransaction('expire snapshots', context);
    if (args.dry_run) {
      const plan = await planExpiry(table, request, context.job);
      return { ...counts(plan), preview: expiryPreview(plan) };
    }
    const expiry = await expireSnapshots(table, request, context);
    return { ...counts(expiry), message: expiryMessage(expiry) };
  },
);
