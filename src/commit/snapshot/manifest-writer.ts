import { metadataFileLocation } from '../../catalog/properties';
import { readLiveEntries } from '../../manifest/read';
import { assignSequenceNumber, type NewEntry, writeManifest } from '../../manifest/write';
import type { ManifestFile } from '../../spec/files';
import type { ActionContext } from '../action';

export type ManifestKind = Pick<ManifestFile, 'partitionSpecId' | 'content'>;

/** Makes a manifest's entries one at a time. It is called again if the manifest is merged into another. */
export type EntrySource = () => Iterable<NewEntry>;

/** Writes the manifests of one attempt at one snapshot. */
export class ManifestWriter {
  readonly sequenceNumber: bigint;
  readonly #context: ActionContext;
  readonly #uuid: string;
  readonly #written = new Map<ManifestFile, EntrySource>();
  #count = 0;

  constructor(context: ActionContext) {
    const { formatVersion, lastSequenceNumber } = context.table.metadata;
    this.sequenceNumber = formatVersion > 1 ? lastSequenceNumber + 1n : 0n;
    this.#context = context;
    this.#uuid = context.job.ids.uuid();
  }

  get listLocation(): string {
    const { table, snapshotId, attempt } = this.#context;
    return metadataFileLocation(table.metadata, `snap-${snapshotId}-${attempt}-${this.#uuid}.avro`);
  }

  async write({ partitionSpecId: specId, content }: ManifestKind, source: EntrySource): Promise<ManifestFile> {
    const { table, snapshotId, job } = this.#context;
    const location = metadataFileLocation(table.metadata, `${this.#uuid}-m${this.#count++}.avro`);
    const written = await writeManifest(table, { location, specId, content, snapshotId, entries: source() }, job);
    const manifest = assignSequenceNumber(written, this.sequenceNumber);
    this.#written.set(manifest, source);
    return manifest;
  }

  isNew(manifest: ManifestFile): boolean {
    return this.#written.has(manifest);
  }

  /** The entries that a successor of the manifest takes over. Old ones keep their sequence numbers. */
  async carriedEntries(manifest: ManifestFile): Promise<EntrySource> {
    const own = this.#written.get(manifest);
    if (own) return own;
    const { rows, entry } = await readLiveEntries(this.#context.table, manifest, this.#context.job);
    return function* () {
      for (const row of rows) yield { ...entry(row), status: 'existing' };
    };
  }

  /** Deletes the new manifests that were merged into others. */
  async deleteUnlisted(listed: readonly ManifestFile[]): Promise<void> {
    const unlisted = [...this.#written.keys()].filter((manifest) => !listed.includes(manifest));
    await Promise.allSettled(unlisted.map((manifest) => this.#context.table.io.delete(manifest.manifestPath)));
  }
}
