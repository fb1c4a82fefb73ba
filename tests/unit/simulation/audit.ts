// What a tab that opened the storage at this moment would find.
import { isLive, readManifest, readManifestList } from '../../../src/manifest/read';
import { createSession } from '../../../src/session/session';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { testJob } from '../../support/job';
import { QUERY, type Rows } from './model';
import type { Storage } from './storage';

export interface Version {
  readonly rows: Rows;
  /** Every file that the table refers to, through any snapshot. */
  readonly files: ReadonlySet<string>;
}

export const NO_TABLE: Version = { rows: undefined, files: new Set() };

const TABLE = { namespace: ['db'], name: 't' };

/** Reads the storage directly. It walks the manifests itself, to share no mistake with the code that deletes files. */
export function auditorOf({ io, pointers }: Storage) {
  const warehouse = memoryWarehouse({ files: io, pointers });
  const session = createSession({ warehouse });
  const job = testJob();
  return {
    sql: session.sql,
    async version(): Promise<Version> {
      if (!(await warehouse.catalog.tableExists(TABLE))) return NO_TABLE;
      const table = await warehouse.catalog.loadTable(TABLE, job);
      const files = new Set([table.metadataLocation, ...table.metadata.metadataLog.map((each) => each.metadataFile)]);
      for (const snapshot of table.metadata.snapshots) {
        files.add(snapshot.manifestList!);
        for (const manifest of await readManifestList(table, snapshot, job)) {
          if (files.has(manifest.manifestPath)) continue;
          files.add(manifest.manifestPath);
          for (const entry of await readManifest(table, manifest, job))
            if (isLive(entry)) files.add(entry.dataFile.filePath);
        }
      }
      return { rows: (await session.sql(QUERY)).rows as unknown as Rows, files };
    },
  };
}
