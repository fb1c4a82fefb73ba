// Runs the sample SQL through Bergy's own writer, to make the files that the site serves.
import { HadoopCatalog } from '../src/catalog/hadoop';
import { MemoryIO } from '../src/io/memory';
import { SHOP, TRIPS, type SampleStep } from '../src/lessons/samples';
import { DEMO_TABLE_PATH, SAMPLES_NAMESPACE } from '../src/lessons/starter';
import { manualClock } from '../src/runtime/clock';
import { seededIds } from '../src/runtime/ids';
import { packSamples, SAMPLES_PATH } from '../src/session/samples';
import { createSession } from '../src/session/session';
import { memoryWarehouse, type Warehouse } from '../src/session/warehouse';
import type { Session } from '../src/session/api';

async function play(
  warehouse: Warehouse,
  namespace: string,
  steps: readonly SampleStep[],
  seed: number,
): Promise<Session> {
  const clock = manualClock();
  const session = createSession({ warehouse, clock, ids: seededIds(seed) });
  await session.sql(`CREATE NAMESPACE test.${namespace}; USE test.${namespace}`);
  for (const { at, sql } of steps) {
    clock.set(Date.parse(at));
    await session.sql(sql);
  }
  return session;
}

async function sampleBundle(): Promise<Uint8Array> {
  const store = new MemoryIO();
  const session = await play(memoryWarehouse({ files: store }), SAMPLES_NAMESPACE, [...TRIPS, ...SHOP], 1);
  const entries = (await session.catalogs())[0].namespaces.flatMap((namespace) => namespace.tables);
  const tables = await Promise.all(
    entries.map(async (table) => [table.name, (await session.describe(table)).metadataLocation] as const),
  );
  return new Uint8Array(await packSamples({ tables, files: store.files }).arrayBuffer());
}

/** In the Hadoop layout, whose version hint lets a table open from its root. Its recorded paths resolve wherever it is served. */
async function demoWarehouse(): Promise<[string, Uint8Array][]> {
  const [io, warehouse] = [new MemoryIO(), 'file:/warehouse'];
  await play({ catalog: new HadoopCatalog({ warehouse, io }) }, DEMO_TABLE_PATH.split('/')[0], TRIPS, 2);
  const files = await io.list(`${warehouse}/${DEMO_TABLE_PATH}`);
  return files.map((location) => [location.slice(warehouse.length + 1), io.files.get(location)!]);
}

/** By path below the site. */
export async function sampleFiles(): Promise<Map<string, Uint8Array>> {
  return new Map([[SAMPLES_PATH, await sampleBundle()], ...(await demoWarehouse())]);
}
