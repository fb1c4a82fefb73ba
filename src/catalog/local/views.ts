// The local catalog's views. As for a table, each change is a new metadata file and a swap of the pointer.
import type { FileIO } from '../../io/file-io';
import type { Job } from '../../runtime/job';
import { BergyError, hasCode, unlessNotFound } from '../../spec/errors';
import { parseJson, stringifyJson } from '../../spec/json';
import { type ViewMetadata, viewMetadataFromJson, viewMetadataToJson } from '../../spec/view';
import { metadataText } from '../metadata-file';
import { displayName } from '../names';
import { withoutTrailingSlash } from '../properties';
import type { Namespace, TableIdentifier } from '../table';
import { changedView, emptyView, type NewView, type StoredView, type ViewCatalog, type ViewChange } from '../views';
import { entriesIn, freeName } from './directory';
import type { Entries } from './entries';
import { checkLocations, defaultLocation, nextMetadataName } from './locations';

export class LocalViews implements ViewCatalog {
  constructor(
    private readonly entries: Entries,
    private readonly root: string,
    private readonly io: FileIO,
  ) {}

  async list(namespace: Namespace): Promise<TableIdentifier[]> {
    return entriesIn(await this.entries.directory(), namespace, ['view']).map(({ identifier }) => identifier);
  }

  async find(identifier: TableIdentifier, job: Job): Promise<StoredView | undefined> {
    const found = await unlessNotFound(this.entries.lookUp(identifier, 'view'));
    if (!found) return undefined;
    const [record, metadataLocation] = found;
    return { identifier: record.identifier, metadataLocation, metadata: await this.#read(metadataLocation, job) };
  }

  async create(wanted: TableIdentifier, view: NewView, job: Job): Promise<void> {
    const identifier = freeName(await this.entries.directory(), wanted);
    const id = job.ids.uuid();
    const metadata = changedView(emptyView(id, defaultLocation(this.root, identifier, id)), view);
    await this.#publish(metadata, undefined, job, (file) =>
      this.entries.add({ identifier, id, kind: 'view' }, file).then(() => true),
    );
  }

  async change(base: StoredView, change: ViewChange, job: Job): Promise<void> {
    for (let won = false; !won;) {
      const [record, current] = await this.entries.lookUp(base.identifier, 'view');
      const metadata = current === base.metadataLocation ? base.metadata : await this.#read(current, job);
      if (metadata.viewUuid !== base.metadata.viewUuid)
        throw new BergyError(
          'COMMIT_CONFLICT',
          `View ${displayName(base.identifier)} was dropped and created again meanwhile.`,
        );
      won = await this.#publish(changedView(metadata, change), current, job, (file) =>
        this.entries.swap([this.entries.move(record, current, file)]),
      );
    }
  }

  rename(from: TableIdentifier, to: TableIdentifier): Promise<void> {
    return this.entries.amend(from, ['view'], (record) => ({ ...record, identifier: to }));
  }

  async drop(identifier: TableIdentifier): Promise<void> {
    await this.entries.remove(identifier, 'view');
  }

  async #read(location: string, job: Job): Promise<ViewMetadata> {
    const text = await metadataText(await this.io.read(location, job), location);
    return viewMetadataFromJson(parseJson(text, `view metadata file ${location}`));
  }

  /** Deletes the file again unless something points at it, or may. */
  async #publish(
    metadata: ViewMetadata,
    previous: string | undefined,
    job: Job,
    pointAt: (file: string) => Promise<boolean>,
  ): Promise<boolean> {
    checkLocations(this.root, metadata);
    const file = `${withoutTrailingSlash(metadata.location)}/metadata/${nextMetadataName(previous, job.ids.uuid())}.metadata.json`;
    let isGarbage = true;
    try {
      await this.io.write(file, new TextEncoder().encode(stringifyJson(viewMetadataToJson(metadata))), job);
      isGarbage = !(await pointAt(file));
      return !isGarbage;
    } catch (error) {
      isGarbage = !hasCode(error, 'COMMIT_UNKNOWN');
      throw error;
    } finally {
      if (isGarbage) await this.io.delete(file).catch(() => undefined);
    }
  }
}
