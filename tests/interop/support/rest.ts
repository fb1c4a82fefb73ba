import type { Engine } from './engines';
import { startJavaPeer } from './peer';

/** Starts the reference REST server: over a JDBC catalog on SQLite in `folder`, unless the properties say otherwise. */
export async function startRestServer(folder: string, properties: Record<string, string> = {}) {
  const hive = properties.type === 'hive';
  const jdbc = {
    type: 'jdbc',
    uri: `jdbc:sqlite:${folder}/catalog.db`,
    warehouse: `file:${folder}/warehouse`,
    'jdbc.schema-version': 'V1',
    // SQLite has one writer at a time.
    clients: '1',
  };
  const args = Object.entries(hive ? properties : { ...jdbc, ...properties }).map((pair) => pair.join('='));
  const { ready, stop } = await startJavaPeer('rest/RestServer', args, folder, { hive });
  return { uri: ready[0], stop };
}

export async function addSparkCatalog(spark: Engine, name: string, properties: Record<string, string>) {
  await spark.sql(`SET spark.sql.catalog.${name} = org.apache.iceberg.spark.SparkCatalog`);
  for (const [key, value] of Object.entries({ 'cache-enabled': 'false', ...properties })) {
    await spark.sql(`SET \`spark.sql.catalog.${name}.${key}\` = ${value}`);
  }
}
