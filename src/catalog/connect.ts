// From the properties of `CREATE CATALOG` to a catalog. No error here quotes a value, as it may be a secret.
import { openRemote } from '../io/remote';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import type { Properties } from '../spec/model';
import type { Catalog } from './catalog';
import { HadoopCatalog } from './hadoop';
import { readOnlyCatalog } from './read-only';
import { RestCatalog } from './rest';
import type { OpenStore } from './rest/access';
import { HIDDEN, mayShow } from './secrets';

async function open(name: string, properties: Properties, job: Job): Promise<Catalog> {
  const { clock } = job;
  const openStore: OpenStore = (settings, hooks) => openRemote(settings, { ...hooks, clock });
  const type = properties.get('type')?.toLowerCase();
  if (type === 'rest') return RestCatalog.connect({ name, properties, openStore, clock }, job);
  if (type === 'hadoop') {
    const warehouse = properties.get('warehouse') ?? '';
    if (
      !/^(https?|s3[an]?|gcs|gs|abfss?|wasbs?|hdfs|local):\/\//i.test(warehouse) ||
      !mayShow('warehouse', warehouse)
    ) {
      throw new BergyError('ANALYSIS', "A Hadoop catalog needs a 'warehouse': a URL with no query and no password.", {
        hint: "Name the folder that holds its namespaces, such as 's3://bucket/warehouse'.",
      });
    }
    return new HadoopCatalog({ name, warehouse, io: openStore(properties, {}) });
  }
  if (type && ['hive', 'jdbc', 'glue', 'nessie', 'bigquery'].includes(type)) {
    throw new BergyError('UNSUPPORTED', `Bergy has no client for a ${type} catalog.`, {
      hint: "Reach it through a REST server, with 'type' = 'rest'.",
    });
  }
  throw new BergyError('ANALYSIS', "A catalog needs 'type' = 'rest' or 'type' = 'hadoop'.");
}

const connections = new WeakMap<Catalog, Properties>();

/** The properties that a catalog was created with, secrets included. */
export function connectionOf(catalog: Catalog): Properties | undefined {
  return connections.get(catalog);
}

export async function connectCatalog(name: string, properties: Properties, job: Job): Promise<Catalog> {
  for (const [key, value] of properties) {
    if (value !== HIDDEN) continue;
    throw new BergyError('ANALYSIS', `The value of '${key}' is missing.`, {
      hint: 'Bergy leaves secrets out of the history and of saved tabs. Type it in again.',
    });
  }
  const readOnly = properties.get('read-only')?.toLowerCase() ?? 'true';
  if (readOnly !== 'true' && readOnly !== 'false') {
    throw new BergyError('ANALYSIS', "The property 'read-only' must be 'true' or 'false'.");
  }
  const opened = await open(name, properties, job);
  const catalog = readOnly === 'true' ? readOnlyCatalog(opened) : opened;
  connections.set(catalog, properties);
  return catalog;
}
