// Tables as Iceberg's Hadoop catalog lays them out, so that Spark can share them. The folders are the catalog.
import type { FileIO, IoContext } from '../io/file-io';
import { tablePaths } from '../io/resolver';
import type { Job } from '../runtime/job';
import { BergyError, hasCode, toBergyError } from '../spec/errors';
import type { Properties, TableMetadata } from '../spec/model';
import { applyCommit } from './apply';
import {
  type Catalog,
  type NamespaceInfo,
  REMOTE_RETRIES,
  type RetryPolicy,
  type TableDefinition,
  type TableListing,
} from './catalog';
import { newTableMetadata } from './definition';
import { NAMESPACE_MARKER, Surveyor, type Survey } from './hadoop/survey';
import { deleteUnloggedMetadata, encodeMetadata, readMetadata } from './metadata-file';
import * as names from './names';
import { withoutTrailingSlash } from './properties';
import { checkRequirements } from './requirements';
import type { Namespace, Table, TableIdentifier } from './table';
import type { TableCommit } from './updates';
import { hadoopVersionOf, MetadataFolder, VERSION_HINT } from './versions';

export interface HadoopCatalogOptions {
  readonly name?: string;
  /** The warehouse's folder. */
  readonly warehouse: string;
  /** Needs `create` for commits. */
  readonly io: FileIO;
}

function unsupported(what: string): BergyError {
  return new BergyError('UNSUPPORTED', `A Hadoop catalog cannot ${what}.`);
}

export class HadoopCatalog implements Catalog {
  readonly name: string;
  readonly retryPolicy: RetryPolicy = REMOTE_RETRIES;
  readonly #io: FileIO;
  readonly #root: string;
  readonly #surveyor: Surveyor;

  constructor({ name = 'test', warehouse, io }: HadoopCatalogOptions) {
    this.name = name;
    this.#io = io;
    this.#root = withoutTrailingSlash(warehouse);
    this.#surveyor = new Surveyor(io);
  }

  async listNamespaces(parent: Namespace = []): Promise<Namespace[]> {
    const above = parent.length === 0 ? parent : (await this.loadNamespace(parent)).namespace;
    return (await this.#survey(above)).namespaces.filter((namespace) => names.isChild(namespace, above));
  }

  async loadNamespace(wanted: Namespace): Promise<NamespaceInfo> {
    const { namespaces } = await this.#surveyAround(wanted);
    const namespace = names.findByName(namespaces, (each) => each, wanted);
    if (!namespace) throw names.noSuchNamespace(wanted, namespaces);
    return { namespace, properties: new Map([['location', this.#folder(namespace)]]) };
  }

  async createNamespace(namespace: Namespace, properties?: Properties): Promise<void> {
    if (properties?.size) throw unsupported('store namespace properties');
    names.checkName(namespace);
    const taken = names.findByName((await this.#surveyAround(namespace)).namespaces, (each) => each, namespace);
    if (taken) throw names.namespaceExistsAlready(taken);
    await this.#io.write(`${this.#folder(namespace)}/${NAMESPACE_MARKER}`, new Uint8Array());
  }

  async updateNamespace(): Promise<void> {
    throw unsupported('store namespace properties');
  }

  async dropNamespace(wanted: Namespace): Promise<void> {
    const { namespace } = await this.loadNamespace(wanted);
    const marker = `${this.#folder(namespace)}/${NAMESPACE_MARKER}`;
    const other = (await this.#io.list(this.#folder(namespace))).find((file) => file !== marker);
    if (other) throw names.namespaceNotEmpty(namespace, this.#partsOf(other).slice(0, namespace.length + 1));
    await this.#io.delete(marker);
  }

  async listTables(wanted: Namespace): Promise<TableListing[]> {
    const { namespace } = await this.loadNamespace(wanted);
    const { tables } = await this.#survey(namespace);
    return tables.filter((each) => names.isChild(names.partsOf(each), namespace)).map((identifier) => ({ identifier }));
  }

  async tableExists(identifier: TableIdentifier): Promise<boolean> {
    return (await this.#find(identifier, {})) !== undefined;
  }

  async loadTable(wanted: TableIdentifier, job: Job): Promise<Table> {
    const [identifier, location] = await this.#lookUp(wanted, job);
    // Nothing is cached: a table that is dropped and made again has the same file names.
    return this.#table(identifier, location, await readMetadata(this.#io, location, job));
  }

  refreshTable(identifier: TableIdentifier, job: Job): Promise<Table> {
    return this.loadTable(identifier, job);
  }

  async registerTable(): Promise<Table> {
    throw unsupported('register a table that lies outside its folder');
  }

  async renameTable(): Promise<void> {
    throw unsupported('rename a table');
  }

  /** The folder is the table, so its files go with it. */
  async dropTable(wanted: TableIdentifier): Promise<void> {
    const [identifier] = await this.#lookUp(wanted, {});
    const files = await this.#io.list(this.#folder(names.partsOf(identifier)));
    await Promise.all(files.map((file) => this.#io.delete(file)));
    this.#surveyor.forget(this.#folder(names.partsOf(identifier)));
    if (identifier.namespace.length === 0 || (await this.#io.list(this.#folder(identifier.namespace))).length > 0)
      return;
    await this.createNamespace(identifier.namespace);
  }

  /** As in Java, a missing namespace comes into being with its first table. */
  async stageCreate(wanted: TableIdentifier, definition: TableDefinition, job: Job): Promise<Table> {
    names.checkName(names.partsOf(wanted));
    const taken = await this.#find(wanted, job);
    if (taken) throw names.tableExistsAlready(taken[0]);
    const { namespaces } = await this.#surveyAround(wanted.namespace);
    const namespace = names.findByName(namespaces, (each) => each, wanted.namespace) ?? wanted.namespace;
    const identifier = { namespace, name: wanted.name };
    const folder = this.#folder(names.partsOf(identifier));
    const identity = { uuid: job.ids.uuid(), location: definition.location ?? folder, nowMs: job.clock.now() };
    const metadata = newTableMetadata(definition, identity);
    checkInPlace(metadata, folder);
    return { ...this.#table(identifier, `${folder}/metadata/`, metadata), metadataLocation: '' };
  }

  async commitTable(base: Table, commit: TableCommit, job: Job): Promise<Table> {
    const creates = commit.requirements.some(({ type }) => type === 'assert-create');
    const isNew = creates && (await this.#current(base.identifier, job)) === undefined;
    const current = isNew ? undefined : await this.loadTable(base.identifier, job);
    checkRequirements(current?.metadata, commit.requirements);
    if (current && current.metadataLocation !== base.metadataLocation) throw lostRace(current.metadataLocation);
    const metadata = applyCommit(current, commit, job.clock.now());
    checkInPlace(metadata, base.metadata.location);

    const previous = current ? hadoopVersionOf(current.metadataLocation) : 0;
    if (previous === undefined) throw unsupported('commit to a table that another catalog owns');
    const folder = this.#metadataFolder(base.identifier);
    const { bytes, extension } = await encodeMetadata(metadata);
    const location = `${folder}/v${previous + 1}${extension}`;
    await this.#claim(location, bytes);
    await this.#writeHint(folder, previous + 1);
    const table = this.#table(base.identifier, location, metadata);
    await deleteUnloggedMetadata(base.metadata, table);
    return table;
  }

  /** The commit itself: of the writers that race for a version's name, one gets it. */
  async #claim(location: string, bytes: Uint8Array): Promise<void> {
    if (!this.#io.create) throw unsupported('commit to a store that cannot create a file atomically');
    const created = await this.#io.create(location, bytes).catch((error: unknown) => {
      if (hasCode(error, 'UNSUPPORTED', 'READ_ONLY')) throw error;
      const message = `The commit may or may not have happened: ${toBergyError(error).message}`;
      const hint = "Look at the table's snapshots before running the statement again.";
      throw new BergyError('COMMIT_UNKNOWN', message, { hint, location, cause: error });
    });
    if (!created) throw lostRace(location);
  }

  /** Readers probe beyond the hint, so failing to write it does no harm. */
  async #writeHint(folder: string, version: number): Promise<void> {
    try {
      // Hadoop checks a file against this checksum, which would be that of the old hint.
      await this.#io.delete(`${folder}/.${VERSION_HINT}.crc`);
      await this.#io.write(`${folder}/${VERSION_HINT}`, new TextEncoder().encode(String(version)));
    } catch {
      return;
    }
  }

  #table(identifier: TableIdentifier, metadataLocation: string, metadata: TableMetadata): Table {
    const paths = tablePaths(this.#io, { metadataLocation, location: metadata.location }, metadata);
    return { identifier, metadata, metadataLocation, readOnly: false, ...paths };
  }

  #folder(parts: readonly string[]): string {
    const bad = parts.find((part) => /^\.\.?$|[/\\:\0]/.test(part));
    if (bad !== undefined)
      throw new BergyError('ANALYSIS', `The name '${bad}' cannot be a folder of a Hadoop catalog.`);
    return [this.#root, ...parts].join('/');
  }

  #metadataFolder(identifier: TableIdentifier): string {
    return `${this.#folder(names.partsOf(identifier))}/metadata`;
  }

  #partsOf(file: string): string[] {
    return file.slice(this.#root.length + 1).split('/');
  }

  #current(identifier: TableIdentifier, context: IoContext): Promise<string | undefined> {
    return new MetadataFolder(this.#io, this.#metadataFolder(identifier), context).current();
  }

  async #find(wanted: TableIdentifier, context: IoContext): Promise<[TableIdentifier, string] | undefined> {
    const exact = await this.#current(wanted, context);
    if (exact !== undefined) return [wanted, exact];
    this.#surveyor.forget(this.#folder(names.partsOf(wanted)));
    const tables = await this.#tablesAround(wanted.namespace);
    const identifier = names.findByName(tables, names.partsOf, names.partsOf(wanted));
    const location = identifier && (await this.#current(identifier, context));
    return identifier && location !== undefined ? [identifier, location] : undefined;
  }

  async #lookUp(wanted: TableIdentifier, context: IoContext): Promise<[TableIdentifier, string]> {
    const found = await this.#find(wanted, context);
    if (!found) throw names.noSuchTable(wanted, await this.#tablesAround(wanted.namespace));
    return found;
  }

  /** Where the store cannot be listed, a table is still found by its exact name. */
  async #tablesAround(namespace: Namespace): Promise<TableIdentifier[]> {
    try {
      return (await this.#surveyAround(namespace)).tables;
    } catch (error) {
      if (hasCode(error, 'UNSUPPORTED')) return [];
      throw error;
    }
  }

  /** Surveys the namespace, or the whole warehouse if no folder is spelled just so. */
  async #surveyAround(namespace: Namespace): Promise<Survey> {
    const survey = await this.#survey(namespace);
    return survey.namespaces.length > 0 ? survey : this.#survey([]);
  }

  #survey(below: Namespace): Promise<Survey> {
    return this.#surveyor.survey(below, this.#folder(below));
  }
}

function lostRace(winner: string): BergyError {
  return new BergyError('COMMIT_CONFLICT', `Another commit wrote ${winner} first.`, { location: winner });
}

function checkInPlace(metadata: TableMetadata, folder: string): void {
  if (metadata.location !== folder) throw unsupported('keep a table outside its own folder');
  if (metadata.properties.has('write.metadata.path')) throw unsupported("keep a table's metadata in another folder");
}
