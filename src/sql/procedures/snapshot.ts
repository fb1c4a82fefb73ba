import type { Table } from '../../catalog/table';
import { Holder } from '../../commit/in-use';
import { LONG } from '../../exec/types';
import { snapshotHiveTable } from '../../maintenance/import/adopt';
import { isLive, liveFileCount, mapFiles, readManifest, readManifestList } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { sumOf } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import { currentSnapshot } from '../../spec/metadata';
import { rowsResult } from '../result';
import { checkSettable } from '../statements/properties';
import { checkNoTransaction } from '../statements/transactions';
import { boolean, newTable, optional, positiveInt, procedure, text, textMap } from './define';
import { isHive, tableOfAnyKind } from './hive-source';

async function countDataFiles(table: Table, job: Job): Promise<number> {
  const snapshot = currentSnapshot(table.metadata);
  const manifests = snapshot ? await readManifestList(table, snapshot, job) : [];
  const counts = await mapFiles(
    manifests.filter(({ content }) => content === 'data'),
    job,
    async (manifest) =>
      liveFileCount(manifest) ?? (await readManifest(table, manifest, job, { columns: [] })).filter(isLive).length,
  );
  return sumOf(counts, (count) => count);
}

export const snapshotProcedure = procedure(
  {
    source_table: tableOfAnyKind,
    table: newTable,
    location: optional(text),
    properties: optional(textMap),
    parallelism: optional(positiveInt('parallelism')),
    ignore_missing_files: optional(boolean),
    dry_run: optional(boolean),
  },
  async (
    { source_table: source, table: { catalog, identifier }, location, properties = new Map(), ...args },
    context,
  ) => {
    checkNoTransaction('fork a table', context);
    checkSettable(properties);
    if (isHive(source)) {
      const options = { properties, ignoreMissing: args.ignore_missing_files, dryRun: args.dry_run };
      const { files, preview } = await snapshotHiveTable(source, { catalog, identifier, location }, options, context);
      return { ...rowsResult({ imported_files_count: LONG }, [[BigInt(files)]]), preview };
    }
    if (args.ignore_missing_files)
      throw new BergyError('UNSUPPORTED', "A fork shares its source's manifests, so it cannot skip files.");
    if (args.dry_run)
      throw new BergyError('UNSUPPORTED', 'A fork reads and changes no data file, so it has no dry run.');
    if (!catalog.forkTable) {
      throw new BergyError('UNSUPPORTED', `A fork lives in the browser, so it cannot be in catalog ${catalog.name}.`, {
        hint: "Name the local catalog, as in CALL test.system.snapshot('prod.db.trips', 'db.mine').",
      });
    }
    const holder = new Holder();
    try {
      const table = await holder.table(source.catalog, source.table, context.job);
      const files = await countDataFiles(table, context.job);
      await catalog.forkTable(identifier, { ...source, table, location, properties }, context.job);
      return rowsResult({ imported_files_count: LONG }, [[BigInt(files)]]);
    } finally {
      await holder.release();
    }
  },
);
