import { MemoryIO } from '../../../../src/io/memory';
import type { SessionOptions } from '../../../../src/session/session';
import { memoryWarehouse } from '../../../../src/session/warehouse';
import { openSession } from '../../../support/session';

export const MODES = ['copy-on-write', 'merge-on-read'];

/** The clause that gives `DELETE`, `UPDATE` and `MERGE` one value of a property. */
export function forEachCommand(property: string, value: string) {
  return `TBLPROPERTIES (${['delete', 'update', 'merge'].map((command) => `'write.${command}.${property}' = '${value}'`)})`;
}

/** A session in which `script` has run. */
export async function sessionAfter(script: string, options: Partial<SessionOptions> = {}) {
  const io = new MemoryIO();
  const db = openSession({ warehouse: memoryWarehouse({ files: io }), ...options });
  await db.sql(script);
  const snapshots = async () => (await db.describe({ catalog: 'test', namespace: ['db'], name: 't' })).snapshots;
  return {
    ...db,
    snapshots,
    files: () => [...io.files.keys()].sort(),
    all: () => db.rows('SELECT * FROM t ORDER BY 1'),
    operations: async () => (await snapshots()).map((snapshot) => snapshot.operation),
    summary: async () => (await snapshots()).at(-1)!.summary,
  };
}
