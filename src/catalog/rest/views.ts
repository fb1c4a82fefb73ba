// The views of a REST catalog. The server applies each change, and writes the metadata files.
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import { schemaToJson } from '../../spec/type-json';
import { currentVersion, viewMetadataFromJson, viewSchema, viewVersionToJson } from '../../spec/view';
import * as names from '../names';
import type { Namespace, TableIdentifier } from '../table';
import { LAST_ADDED } from '../updates';
import { changedView, emptyView, type NewView, type StoredView, type ViewCatalog, type ViewChange } from '../views';
import { RestNamespaces } from './namespaces';

function updatesOf({ metadata: base }: StoredView, change: ViewChange): object[] {
  const next = changedView(base, change);
  const updates: object[] = [];
  // The server judges a new version by the properties that the whole request leaves.
  if (change.set?.size) updates.push({ action: 'set-properties', updates: change.set });
  if (change.remove?.length) updates.push({ action: 'remove-properties', removals: change.remove });
  if (next.location !== base.location) updates.push({ action: 'set-location', location: next.location });
  if (!change.version) return updates;
  const [version, schema] = [currentVersion(next), viewSchema(next)];
  const [isNewVersion, isNewSchema] = [!base.versions.includes(version), !base.schemas.includes(schema)];
  if (isNewSchema) updates.push({ action: 'add-schema', schema: schemaToJson(schema) });
  if (isNewVersion) {
    const schemaId = isNewSchema ? LAST_ADDED : schema.schemaId;
    updates.push({ action: 'add-view-version', 'view-version': viewVersionToJson({ ...version, schemaId }) });
  }
  return [
    ...updates,
    { action: 'set-current-view-version', 'view-version-id': isNewVersion ? LAST_ADDED : version.versionId },
  ];
}

export class RestViews extends RestNamespaces implements ViewCatalog {
  list(wanted: Namespace): Promise<TableIdentifier[]> {
    return this.inNamespace(wanted, (namespace) => this.identifiers(namespace, 'views'));
  }

  async find(wanted: TableIdentifier, job: Job): Promise<StoredView | undefined> {
    if (wanted.namespace.length === 0) return undefined;
    const load = async (identifier: TableIdentifier | undefined): Promise<StoredView | undefined> => {
      const reply = identifier && (await this.client.ask({ url: this.#url(identifier) }, job));
      if (!reply || reply.status === 404) return undefined;
      return this.client.read(reply, (root) => ({
        identifier,
        metadataLocation: root.get('metadata-location').string(),
        metadata: viewMetadataFromJson(root.get('metadata')),
      }));
    };
    const spelled = async (): Promise<TableIdentifier | undefined> =>
      names.findByName(await this.around(wanted.namespace, 'views'), names.partsOf, names.partsOf(wanted));
    return (await load(wanted)) ?? load(await spelled());
  }

  create({ namespace: wanted, name }: TableIdentifier, view: NewView): Promise<void> {
    const metadata = changedView(emptyView('', ''), view);
    const body = {
      name,
      location: view.location,
      schema: schemaToJson(viewSchema(metadata)),
      'view-version': viewVersionToJson(currentVersion(metadata)),
      properties: metadata.properties,
    };
    return this.#claim({ namespace: wanted, name }, (namespace) => ({
      url: `${this.client.namespaceUrl(namespace)}/views`,
      body,
    }));
  }

  async change(base: StoredView, change: ViewChange): Promise<void> {
    const { identifier, metadata } = base;
    const requirements = [{ type: 'assert-view-uuid', uuid: metadata.viewUuid }];
    const body = { identifier, requirements, updates: updatesOf(base, change) };
    const reply = await this.client.change({ url: this.#url(identifier), body });
    if (reply.status === 409)
      throw new BergyError('COMMIT_CONFLICT', this.client.faultOf(reply), { hint: 'Run the statement again.' });
    this.client.check(reply);
  }

  rename(source: TableIdentifier, to: TableIdentifier): Promise<void> {
    const url = this.client.url('views/rename');
    return this.#claim(to, (namespace) => ({ url, body: { source, destination: { namespace, name: to.name } } }));
  }

  async drop(identifier: TableIdentifier): Promise<void> {
    this.client.check(await this.client.change({ method: 'DELETE', url: this.#url(identifier) }));
  }

  /** Sends a request that takes a name. */
  #claim(wanted: TableIdentifier, request: (namespace: Namespace) => { url: string; body: object }): Promise<void> {
    return this.inNamespace(wanted.namespace, async (namespace) => {
      const reply = await this.client.change(request(namespace));
      if (reply.status === 409) throw names.nameTaken(wanted);
      this.client.check(reply);
    });
  }

  #url(identifier: TableIdentifier): string {
    return this.client.tableUrl(identifier, 'views');
  }
}
