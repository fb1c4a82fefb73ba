// The local catalog's Hive tables. The pointer of one holds its definition, as no file does.
import type { FileIO } from '../../io/file-io';
import type { Job } from '../../runtime/job';
import { BergyError, hasCode } from '../../spec/errors';
import type { FileFormat } from '../../spec/files';
import { parseJson, stringifyJson } from '../../spec/json';
import { currentSchema } from '../../spec/metadata';
import { schemaFromJson, schemaToJson } from '../../spec/type-json';
import { findTable, freeName, kindOf } from '../local/directory';
import type { Entries } from '../local/entries';
import { isInside } from '../local/fork';
import { defaultLocation } from '../local/locations';
import { displayName } from '../names';
import { withoutTrailingSlash } from '../properties';
import type { TableIdentifier } from '../table';
import { type HiveDefinition, type HiveTable, hiveTable } from './table';

function encode({ hive, metadata }: HiveTable): string {
  const { location, format, partitions, properties } = hive;
  const schema = schemaToJson(currentSchema(metadata));
  return stringifyJson({ location, format, schema, stored: hive.columns.length, partitions, properties });
}

function decode(text: string): HiveDefinition {
  const root = parseJson(text, 'definition of a Hive table');
  const [{ fields }, stored] = [schemaFromJson(root.get('schema')), root.get('stored').int()];
  return {
    location: root.get('location').string(),
    format: root.get('format').string() as FileFormat,
    columns: fields.slice(0, stored),
    partitionColumns: fields.slice(stored),
    partitions: root
      .get('partitions')
      .items()
      .map((each) => each.string()),
    properties: root.get('properties').stringMap(),
  };
}

export class Metastore {
  constructor(
    private readonly entries: Entries,
    private readonly root: string,
    /** Reaches any folder that a Hive table can be in. */
    readonly io: FileIO,
  ) {}

  /** Only there can Bergy write. */
  #isInWarehouse(location: string): boolean {
    return isInside(this.root, location);
  }

  async find(identifier: TableIdentifier): Promise<HiveTable | undefined> {
    const listed = findTable(await this.entries.directory(), identifier);
    if (!listed || kindOf(listed) !== 'hive') return undefined;
    const [record, text] = await this.entries.lookUp(identifier, 'hive');
    return this.#table(record.identifier, decode(text));
  }

  /** Without a location, it gets a new folder in the warehouse. */
  async create(
    wanted: TableIdentifier,
    given: Omit<HiveDefinition, 'location'> & { location?: string },
    job: Job,
  ): Promise<HiveTable> {
    const identifier = freeName(await this.entries.directory(), wanted);
    const id = job.ids.uuid();
    const location = withoutTrailingSlash(given.location ?? defaultLocation(this.root, identifier, id));
    const table = this.#table(identifier, { ...given, location });
    await this.entries.add({ identifier, id, kind: 'hive' }, encode(table));
    return table;
  }

  /** Applies `change` to the newest definition. */
  async update(
    { identifier, hive }: HiveTable,
    change: (newest: HiveDefinition) => HiveDefinition,
  ): Promise<HiveTable> {
    const gone = (): BergyError =>
      new BergyError(
        'COMMIT_CONFLICT',
        `The Hive table ${displayName(identifier)} was dropped, renamed or migrated meanwhile.`,
      );
    for (;;) {
      const [record, text] = await this.entries.lookUp(identifier, 'hive').catch((error: unknown) => {
        throw hasCode(error, 'NOT_FOUND') ? gone() : error;
      });
      const newest = decode(text);
      if (newest.location !== hive.location) throw gone();
      const table = this.#table(identifier, change(newest));
      if (await this.entries.swap([this.entries.move(record, text, encode(table))])) return table;
    }
  }

  /** Lets an Iceberg table reach the files that it took from a folder outside the warehouse. */
  async grant(table: TableIdentifier, folder: string): Promise<void> {
    if (this.#isInWarehouse(folder)) return;
    await this.entries.amend(table, ['table'], (record) => ({
      ...record,
      pathMap: [...new Map(record.pathMap).set(folder, folder)],
    }));
  }

  #table(identifier: TableIdentifier, hive: HiveDefinition): HiveTable {
    return hiveTable(identifier, hive, this.io, !this.#isInWarehouse(hive.location));
  }
}
