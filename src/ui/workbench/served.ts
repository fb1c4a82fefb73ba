// What the `bergy` command offers this page, and how the page takes it up.
import type { Served } from '../../session/served';
import { quoteParts } from '../../spec/quote';
import { findTable } from '../catalog/names';
import { catalogStatement } from '../connect/properties';
import type { Workbench } from './workbench.svelte';

/** Empty on any other host. */
export function readServed(): Served {
  const content = document.querySelector<HTMLMetaElement>('meta[name="bergy-served"]')?.content;
  return content ? (JSON.parse(decodeURIComponent(content)) as Served) : {};
}

/** Makes the served folder a catalog, and shows its first table. */
export async function openServedFolder(
  bench: Workbench,
  { endpoint, bucket, firstTable }: NonNullable<Served['folder']>,
): Promise<void> {
  const properties = {
    type: 'hadoop',
    warehouse: `s3://${bucket}`,
    's3.endpoint': location.origin + endpoint,
    's3.path-style-access': 'true',
  };
  await bench.execute(catalogStatement(bucket, Object.entries(properties))).ended;
  await bench.catalog.refresh();
  const name = [bucket, ...firstTable];
  const found = findTable(name, bench.catalog.scope);
  // A large folder may not be listed yet. If it cannot be, the query's error says why.
  if (found) bench.preview(found.table);
  else await bench.runSql(`SELECT * FROM ${quoteParts(name)} LIMIT 1000;`);
}
