import type { Catalog } from '../catalog/catalog';
import type { Namespace } from '../catalog/table';
import type { SessionState } from './context';

export const DEFAULT_NAMESPACE: Namespace = ['db'];

/** The first catalog starts as the current one. */
export function createSessionState(catalogs: readonly Catalog[], namespace = DEFAULT_NAMESPACE): SessionState {
  return {
    catalogs: new Map(catalogs.map((catalog) => [catalog.name, catalog])),
    catalog: catalogs[0].name,
    namespace,
    settings: new Map(),
    views: new Map(),
  };
}
