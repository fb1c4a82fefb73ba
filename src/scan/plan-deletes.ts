// Which delete files apply to a data file.
import type { Table } from '../catalog/table';
import { BergyError } from '../spec/errors';
import { type DataFile, isVector, type ManifestEntry } from '../spec/files';
import { specById } from '../spec/metadata';
import { isUnpartitioned, partitionOf } from '../spec/partition';
import { fromBytes } from '../spec/single-value';
import { compareBytes } from '../spec/values';
import { DELETE_FILE_PATH } from './metadata-columns';

export type DeleteEntry = Pick<ManifestEntry, 'dataFile' | 'sequenceNumber'>;

const NONE: readonly DataFile[] = [];

/** The recorded path of the only data file that position deletes point at, if their entry proves that. */
export function referencedDataFile(file: DataFile): string | undefined {
  if (file.content !== 'position-deletes') return undefined;
  if (file.referencedDataFile) return file.referencedDataFile;
  const [lower, upper] = [file.lowerBounds?.get(DELETE_FILE_PATH.id), file.upperBounds?.get(DELETE_FILE_PATH.id)];
  if (!lower || !upper || compareBytes(lower, upper) !== 0) return undefined;
  // Bounds that a writer cut short can be equal too, so only a whole file name counts.
  const path = fromBytes({ kind: 'string' }, lower) as string | undefined;
  return path !== undefined && /\.(parquet|orc|avro)$/i.test(path) ? path : undefined;
}

/** Delete files of one scope. Data files with the same sequence number share one answer. */
class Scope {
  private readonly entries: DeleteEntry[] = [];
  private readonly answers = new Map<bigint, readonly DataFile[]>();

  add(entry: DeleteEntry): void {
    this.entries.push(entry);
  }

  /** Position deletes reach data of their own commit. Equality deletes reach only older data. */
  applyingTo(sequenceNumber: bigint): readonly DataFile[] {
    let files = this.answers.get(sequenceNumber);
    if (!files) {
      const applies = ({ dataFile, sequenceNumber: own }: DeleteEntry): boolean =>
        dataFile.content === 'equality-deletes' ? own > sequenceNumber : own >= sequenceNumber;
      files = this.entries.filter(applies).map((entry) => entry.dataFile);
      this.answers.set(sequenceNumber, files);
    }
    return files;
  }
}

function scopeIn(scopes: Map<string, Scope>, key: string): Scope {
  if (!scopes.has(key)) scopes.set(key, new Scope());
  return scopes.get(key)!;
}

export class DeleteIndex {
  private readonly global = new Scope();
  private readonly byPartition = new Map<string, Scope>();
  private readonly byPath = new Map<string, Scope>();

  /** `entries` are live entries of delete manifests. */
  constructor(
    private readonly table: Table,
    entries: Iterable<DeleteEntry>,
  ) {
    for (const entry of entries) this.scopeOf(entry.dataFile).add(entry);
  }

  private scopeOf(file: DataFile): Scope {
    if (file.content === 'data') {
      throw new BergyError('CORRUPT', `A delete manifest lists ${file.filePath} as a data file.`, {
        location: file.filePath,
      });
    }
    const path = referencedDataFile(file);
    if (path !== undefined) return scopeIn(this.byPath, this.table.resolve(path));
    const isGlobal = file.content === 'equality-deletes' && isUnpartitioned(specById(this.table.metadata, file.specId));
    return isGlobal ? this.global : scopeIn(this.byPartition, partitionOf(file));
  }

  /** `sequenceNumber` is the file's data sequence number. */
  forDataFile(file: DataFile, sequenceNumber: bigint): readonly DataFile[] {
    const scopes = [
      this.global,
      this.byPartition.size > 0 ? this.byPartition.get(partitionOf(file)) : undefined,
      this.byPath.size > 0 ? this.byPath.get(this.table.resolve(file.filePath)) : undefined,
    ];
    const found = scopes.map((scope) => scope?.applyingTo(sequenceNumber) ?? NONE).filter((files) => files.length > 0);
    const files = found.length > 1 ? found.flat() : (found[0] ?? NONE);
    // A deletion vector holds all earlier position deletes of its file.
    return files.some(isVector) ? files.filter((each) => isVector(each) || each.content === 'equality-deletes') : files;
  }
}
