// The catalog in the browser: immutable files, one directory of names, and one pointer for each table.
import type { FileIO } from '../io/file-io';
import { tablePaths } from '../io/resolver';
import type { Job } from '../runtime/job';
import { BergyError, hasCode } from '../spec/errors';
import type { Properties, TableMetadata } from '../spec/model';
import { compareStrings } from '../spec/values';
import { applyCommit } from './apply';
import type {
  Catalog,
  ForkRequest,
  NamespaceInfo,
  PropertyChanges,
  Registration,
  RetryPolicy,
  TableDefinition,
  TableListing,
} from './catalog';
import { newTableMetadata } from './definition';
import { Metastore } from './hive/metastore';
import { Stores } from './local/access';
import * as names from './local/directory';
import type { EntryKind, TableRecord } from './local/directory';
import { Entries } from './local/entries';
import { checkAtHome, forkMetadata, forkOf, forkPaths } from './local/fork';
import { Lenders } from './local/lenders';
import { checkLocations, defaultLocation, nextMetadataName } from './local/locations';
import type { PointerStore, Swap } from './local/store';
import type { StoredWarehouse } from './local/stored';
import { LocalViews } from './local/views';
import { deleteUnloggedMetadata, encodeMetadata, readMetadata, sharingWith } from './metadata-file';
import { displayName, isChild } from './names';
import { metadataFileLocation, withoutTrailingSlash } from './properties';
import { openSource, reopenSource, type Version } from './registered';
import { checkRequirements } from './requirements';
import type { Namespace, Table, TableIdentifier } from './table';
import type { TableCommit } from './updates';
import type { ViewCatalog } from './views';

const TABLES: EntryKind[] = ['table', 'hive'];

export interface LocalCatalogOptions extends Pick<StoredWarehouse, 'backend' | 'room'> {
  readonly name?: string;
  /** The warehouse's id, which every key and location carries. */
  readonly warehouse: string;
  /** Reaches `bergy://` locations, and the URLs of registered tables. */
  readonly io: FileIO;
  readonly store: PointerStore;
  /** Called after each change that this catalog object makes. */
  readonly onChange?: () => void;
}

export class LocalCatalog implements Catalog {
  readonly name: string;
  /** Long waits would only starve the loser: an attempt is cheap, and the winner does not wait at all. */
  readonly retryPolicy: RetryPolicy = { retries: Infinity, minWaitMs: 1, maxWaitMs: 8, totalTimeoutMs: 1_800_000 };
  readonly lenders: Lenders = new Lenders();
  readonly metastore: Metastore;
  readonly views: ViewCatalog;
  readonly stored: StoredWarehouse;
  readonly #entries: Entries;
  readonly #stores: Stores;
  readonly #options: LocalCatalogOptions;
  readonly #root: string;
  /** By table id, the version last seen. A metadata file never changes, so its location tells if this is current. */
  readonly #versions = new Map<string, Version>();

  constructor(options: LocalCatalogOptions) {
    if (!/^\w[\w.-]*$/.test(options.warehouse)) {
      throw new BergyError('ANALYSIS', `'${options.warehouse}' cannot be a warehouse's id.`, {
        hint: 'Use letters, digits, dashes and underscores.',
      });
    }
    this.name = options.name ?? 'test';
    this.#options = options;
    this.#root = `bergy://${options.warehouse}`;
    this.#entries = new Entries(options.warehouse, options.store, options.onChange);
    this.#stores = new Stores(options.io);
    this.metastore = new Metastore(this.#entries, this.#root, options.io);
    this.views = new LocalViews(this.#entries, this.#root, options.io);
    const { warehouse: id, io, backend, room } = options;
    this.stored = { id, root: `${this.#root}/`, io, entries: this.#entries, backend, room };
  }

  async listNamespaces(parent: Namespace = []): Promise<Namespace[]> {
    const directory = await this.#entries.directory();
    const above = parent.length === 0 ? parent : names.namespaceIn(directory, parent).namespace;
    return directory.namespaces
      .map((record) => record.namespace)
      .filter((namespace) => isChild(namespace, above))
      .sort((a, b) => compareStrings(a.at(-1)!, b.at(-1)!));
  }

  async loadNamespace(wanted: Namespace): Promise<NamespaceInfo> {
    const { namespace, properties } = names.namespaceIn(await this.#entries.directory(), wanted);
    return { namespace, properties: new Map(properties) };
  }

  createNamespace(namespace: Namespace, properties: Properties = new Map()): Promise<void> {
    return this.#entries.edit((directory) => [names.withNamespace(directory, namespace, properties)]);
  }

  updateNamespace(namespace: Namespace, changes: PropertyChanges): Promise<void> {
    return this.#entries.edit((directory) => [names.withNamespaceChanges(directory, namespace, changes)]);
  }

  dropNamespace(namespace: Namespace): Promise<void> {
    return this.#entries.edit((directory) => [names.withoutNamespace(directory, namespace)]);
  }

  async listTables(namespace: Namespace): Promise<TableListing[]> {
    return names
      .entriesIn(await this.#entries.directory(), namespace, TABLES)
      .map(({ identifier, source, kind }) => ({ identifier, source, ...(kind === 'hive' && { hive: true }) }));
  }

  async tableExists(identifier: TableIdentifier): Promise<boolean> {
    const record = names.findTable(await this.#entries.directory(), identifier);
    return record !== undefined && record.kind !== 'view';
  }

  async loadTable(identifier: TableIdentifier, job: Job): Promise<Table> {
    const [record, location] = await this.#entries.lookUp(identifier, 'table');
    const cached = this.#versions.get(record.id);
    if (cached?.metadataLocation === location) return this.#table(record, cached, job);
    try {
      const metadata = await readMetadata(this.#stores.of(record.access), location, job);
      return this.#table(
        record,
        { metadataLocation: location, metadata: sharingWith(cached?.metadata, metadata) },
        job,
      );
    } catch (error) {
      // Another tab may have moved on and deleted that file meanwhile.
      if (!hasCode(error, 'NOT_FOUND') || (await this.#entries.lookUp(identifier, 'table'))[1] === location)
        throw error;
      return this.loadTable(identifier, job);
    }
  }

  async refreshTable(identifier: TableIdentifier, job: Job): Promise<Table> {
    const [record, location] = await this.#entries.lookUp(identifier, 'table');
    if (record.source === undefined) return this.loadTable(identifier, job);
    const version = await reopenSource(this.#stores.of(record.access), record.source, location, job);
    if (version.metadataLocation !== location)
      await this.#entries.swap([this.#entries.move(record, location, version.metadataLocation)]);
    return this.#table(record, { ...version, checkedMs: job.clock.now() }, job);
  }

  async registerTable(wanted: TableIdentifier, registration: Registration, job: Job): Promise<Table> {
    const prepared = this.#stores.prepare(registration);
    const { source, pathMap, access, store } = prepared;
    const directory = await this.#entries.directory();
    // Secrets last only as long as the page, and tokens expire, so a table can be given them again.
    const known = access && names.findTable(directory, wanted);
    const renewed = known?.source === source ? known : undefined;
    const identifier = renewed?.identifier ?? names.freeName(directory, wanted);
    const version = await openSource(store, source, job);
    job.signal.throwIfAborted();
    const record = { identifier, id: job.ids.uuid(), source, pathMap, access, foundBy: version.foundBy };
    if (renewed && !registration.pathMap)
      record.pathMap = Array.from(renewed.pathMap ?? [], ([from, to]) => [from, to]);
    if (renewed) await this.dropTable(identifier);
    this.#stores.keep(prepared);
    await this.#entries.add(record, version.metadataLocation);
    return this.#table(record, { ...version, checkedMs: job.clock.now() }, job);
  }

  async forkTable(wanted: TableIdentifier, request: ForkRequest, job: Job): Promise<Table> {
    const { table: source, catalog, properties } = request;
    const identifier = names.freeName(await this.#entries.directory(), wanted);
    const uuid = job.ids.uuid();
    const location = withoutTrailingSlash(request.location ?? defaultLocation(this.#root, identifier, uuid));
    // The caller may know this catalog through a wrapper.
    const isOwn = catalog.name === this.name;
    const fork = { access: source.registered?.access, ...forkOf(source, location, isOwn ? undefined : catalog.name) };
    const metadata = forkMetadata(source.metadata, { uuid, location, properties, nowMs: job.clock.now() });
    checkLocations(this.#root, metadata);
    checkAtHome(fork, metadata);
    if (request.location !== undefined && (await this.#options.io.list(location, job)).length > 0) {
      throw new BergyError('ALREADY_EXISTS', `The folder ${location} holds files, and a fork needs an empty one.`);
    }
    job.signal.throwIfAborted();
    const record = { identifier, id: job.ids.uuid(), fork };
    // A purge in another tab drops the source first, and then looks for its forks.
    const needs = isOwn ? source.identifier : undefined;
    const version = await this.#publish(metadata, undefined, job, (file) => this.#entries.add(record, file, needs));
    return this.#table(record, version, job);
  }

  async forksOf({ metadata: { tableUuid } }: Table, job: Job): Promise<Table[]> {
    const { tables } = await this.#entries.directory();
    const forks = tables.filter(({ fork }) => fork?.ancestors.some((uuid) => uuid === tableUuid));
    return Promise.all(forks.map(({ identifier }) => this.loadTable(identifier, job)));
  }

  renameTable(from: TableIdentifier, to: TableIdentifier): Promise<void> {
    return this.#entries.amend(from, TABLES, (record) => ({ ...record, identifier: to }));
  }

  async dropTable(identifier: TableIdentifier): Promise<void> {
    this.#versions.delete((await this.#entries.remove(identifier, ...TABLES)).id);
  }

  async stageCreate(wanted: TableIdentifier, definition: TableDefinition, job: Job): Promise<Table> {
    const identifier = names.freeName(await this.#entries.directory(), wanted);
    const uuid = job.ids.uuid();
    const location = definition.location ?? defaultLocation(this.#root, identifier, uuid);
    const metadata = newTableMetadata(definition, { uuid, location, nowMs: job.clock.now() });
    checkLocations(this.#root, metadata);
    const paths = tablePaths(this.#options.io, { metadataLocation: metadataFileLocation(metadata, ''), location });
    return { identifier, metadata, metadataLocation: '', readOnly: false, ...paths };
  }

  async commitTable(base: Table, commit: TableCommit, job: Job): Promise<Table> {
    if (commit.requirements.some(({ type }) => type === 'assert-create')) {
      const metadata = applyCommit(undefined, commit, job.clock.now());
      const record = { identifier: base.identifier, id: job.ids.uuid() };
      const version = await this.#publish(metadata, undefined, job, (location) => this.#entries.add(record, location));
      return this.#table(record, version, job);
    }
    const [record, current] = await this.#entries.lookUp(base.identifier, 'table');
    if (record.source !== undefined) {
      throw new BergyError('READ_ONLY', `Table ${displayName(record.identifier)} is read-only.`);
    }
    if (current !== base.metadataLocation) return this.#loseRace(base, commit, job);
    const metadata = applyCommit(base, commit, job.clock.now());
    if (record.fork) checkAtHome(record.fork, metadata);
    const version = await this.#publish(metadata, current, job, async (location) => {
      if (!(await this.#entries.swap([this.#entries.move(record, current, location)])))
        await this.#loseRace(base, commit, job);
    });
    const table = this.#table(record, version, job);
    await deleteUnloggedMetadata(base.metadata, table);
    return table;
  }

  /**
   * Adds a namespace of ready-made tables, once in the warehouse's life. `writeFiles` stores their files and gives
   * each table's name and metadata location. They appear together, so an attempt that is cut short shows nothing.
   */
  async seedOnce(namespace: Namespace, writeFiles: () => Promise<Iterable<readonly [string, string]>>): Promise<void> {
    const key = this.#entries.key(`seeded/${namespace.join('.')}`);
    if (await this.#options.store.get(key)) return;
    const tables = [...(await writeFiles())];
    await this.#entries.edit(async (directory) => {
      const expected = await this.#options.store.get(key);
      const seeded: Swap = { key, expected, value: 'true' };
      if (expected || names.findNamespace(directory, namespace)) return [directory, seeded];
      let grown = names.withNamespace(directory, namespace, new Map());
      const pointers = tables.map(([name, location]) => {
        const record = { identifier: { namespace, name }, id: [...namespace, name].join('.') };
        grown = names.withTable(grown, record);
        return this.#entries.move(record, undefined, location);
      });
      return [grown, seeded, ...pointers];
    });
  }

  /** Writes the metadata file before anything points at it, and deletes it if nothing comes to. */
  async #publish(
    metadata: TableMetadata,
    previous: string | undefined,
    job: Job,
    pointAt: (location: string) => Promise<void>,
  ): Promise<Version> {
    checkLocations(this.#root, metadata);
    const { io } = this.#options;
    const { bytes, extension } = await encodeMetadata(metadata);
    const metadataLocation = metadataFileLocation(metadata, nextMetadataName(previous, job.ids.uuid()) + extension);
    try {
      await io.write(metadataLocation, bytes, job);
      await pointAt(metadataLocation);
    } catch (error) {
      if (!hasCode(error, 'COMMIT_UNKNOWN')) await io.delete(metadataLocation).catch(() => undefined);
      throw error;
    }
    return { metadataLocation, metadata };
  }

  async #loseRace(base: Table, commit: TableCommit, job: Job): Promise<never> {
    const winner = await this.loadTable(base.identifier, job);
    checkRequirements(winner.metadata, commit.requirements);
    throw new BergyError('COMMIT_CONFLICT', `Another commit moved the table to ${winner.metadataLocation}.`);
  }

  #table(record: TableRecord, version: Version, job: Job): Table {
    this.#versions.set(record.id, version);
    const { metadataLocation, metadata, checkedMs } = version;
    const { identifier, source, foundBy, fork, pathMap, access } = record;
    const { io } = this.#options;
    const origin = { metadataLocation, location: metadata.location, pathMap };
    const paths = fork
      ? {
          fork,
          ...forkPaths(io, fork, metadata, async () =>
            fork.lender ? this.lenders.storeOf(fork.lender, job) : this.#stores.of(fork.access),
          ),
        }
      : { origin, ...tablePaths(this.#stores.of(access), origin, source === undefined ? undefined : metadata) };
    const registered = source === undefined ? undefined : { source, foundBy, access, checkedMs };
    return { identifier, metadataLocation, metadata, readOnly: source !== undefined, registered, ...paths };
  }
}
