import type { StoredWarehouse } from '../catalog/local/stored';
import { BergyError } from '../spec/errors';
import type { SessionState } from './context';

/** The session's own warehouse, once the sample tables are in it. */
export async function storedWarehouse({ catalogs }: SessionState): Promise<StoredWarehouse> {
  const [local] = catalogs.values();
  if (!local.stored) throw new BergyError('UNSUPPORTED', `Catalog ${local.name} is not a warehouse in the browser.`);
  await local.listNamespaces();
  return local.stored;
}
