import { TRUE } from '../../expr/expression';
import type { DataFile } from '../../spec/files';
import { specById } from '../../spec/metadata';
import { isUnpartitioned } from '../../spec/partition';
import type { Action } from '../action';
import { PartitionSet } from '../snapshot/partition-set';
import { produceSnapshot } from '../snapshot/produce';
import { type OverwriteOptions, validateOverwrite } from './overwrite-by-filter';

/** Dynamic overwrite: replaces the partitions that receive files, or everything if those are unpartitioned. */
export function replacePartitions(added: readonly DataFile[], options: OverwriteOptions = {}): Action {
  return {
    name: 'replace-partitions',
    async apply(context) {
      if (added.length === 0) return [];
      const replacesAll = added.some((file) => isUnpartitioned(specById(context.table.metadata, file.specId)));
      const partitions = new PartitionSet(added);
      await validateOverwrite(context, options, (file) => replacesAll || partitions.has(file));
      return produceSnapshot(context, options, {
        operation: 'overwrite',
        added,
        removal: replacesAll ? { filter: TRUE } : { partitions },
        summary: new Map([['replace-partitions', 'true']]),
      });
    },
  };
}
