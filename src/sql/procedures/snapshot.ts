import type { Table } from '../../catalog/table';
import { Holder } from '../../commit/in-use';
import { BOOLEAN, INT, LONG } from '../../exec/types';
import { isLive, liveFileCount, mapFiles, readManifest, readManifestList } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import { currentSnapshot } from '../../spec/metadata';
import { rowsResult } from '../result';
import { checkSettable } from '../statements/properties';
import { checkNoTransaction } from '../statements/transactions';
import { newTable, optional, type Parameter, procedure, tableOfAnyCatalog, text, textMap } from './define';

async function countDataFiles(table: Table, job: Job): Promise<number> {
  const snapshot = currentSnapshot(table.metadata);
  const manifests = snapshot ? await readManifestList(table, snapshot, job) : [];
  const counts = await mapFiles(
    manifests.filter(({ content }) => content === 'data'),
    job,
    async (manifest) =>
      liveFileCount(manifest) ?? (await readManifest(table, manifest, job, { columns: [] })).filter(isLive).length,
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Spark spreads the listing of files over threads. A fork lists none. */
const parallelism: Parameter<void> = {
  type: INT,
  read(value) {
    if ((value as number) < 1) throw new BergyError('ANALYSIS', 'The argument parallelism must be above 0.');
  },
};

const ignoreMissingFiles: Parameter<void> = {
  type: BOOLEAN,
  read(value) {
    if (value) throw new BergyError('UNSUPPORTED', "A fork shares its source's manifests, so it cannot skip files.");
  },
};

export const snapshotProcedure = procedure(
  {
    source_table: tableOfAnyCatalog,
    table: newTable,
    location: optional(text),
    properties: optional(textMap),
    parallelism: optional(parallelism),
    ignore_missing_files: optional(ignoreMissingFiles),
  },
  async ({ source_table: source, table: { catalog, identifier }, location, properties = new Map() }, context) => {
    checkNoTransaction('fork a table', context);
    checkSettable(properties);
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
