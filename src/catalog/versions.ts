// Finding a table's current metadata file from its folder alone.
import type { FileIO, IoContext } from '../io/file-io';
import { joinLocation, splitQuery } from '../io/location';
import { BergyError, hasCode } from '../spec/errors';
import type { FoundBy } from './table';

export const VERSION_HINT = 'version-hint.text';

const EXTENSIONS = ['.metadata.json', '.gz.metadata.json', '.metadata.json.gz'];
const HADOOP_NAME = /^v(\d+)(?:\.gz)?\.metadata\.json(?:\.gz)?$/;
const CATALOG_NAME = /^(\d+)(?:-[^/]*)?\.metadata\.json(?:\.gz)?$/;

export function fileNameOf(location: string): string {
  return splitQuery(location)[0].split('/').at(-1)!;
}

export function isMetadataFile(source: string): boolean {
  return /\.json(\.gz)?$/i.test(fileNameOf(source));
}

/** The N of `vN.metadata.json`. */
export function hadoopVersionOf(location: string): number | undefined {
  const digits = HADOOP_NAME.exec(fileNameOf(location))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The `metadata/` folder of one table. */
export class MetadataFolder {
  readonly #io: FileIO;
  readonly #folder: string;
  readonly #context: IoContext;
  #denied: BergyError | undefined;
  #foundBy: FoundBy = 'version-hint';

  constructor(io: FileIO, folder: string, context: IoContext) {
    this.#io = io;
    this.#folder = folder;
    this.#context = context;
  }

  /** The last refusal that was taken for a missing file. */
  get denied(): BergyError | undefined {
    return this.#denied;
  }

  /** How `current` came to its answer. */
  get foundBy(): FoundBy {
    return this.#foundBy;
  }

  /** Goes by the hint, then by a listing, then from version 1. */
  async current(): Promise<string | undefined> {
    const known = (await this.#hinted()) ?? (await this.#listed());
    return known === undefined ? undefined : this.newestFrom(known);
  }

  /** Probes upward until a version is missing, because the hint is written after the commit and can lag. */
  async newestFrom(location: string): Promise<string> {
    let version = hadoopVersionOf(location);
    if (version === undefined) return location;
    for (let newest = location; ;) {
      const next = await this.#named(`v${++version}`);
      if (next === undefined) return newest;
      newest = next;
    }
  }

  /** A bucket that may not be listed answers 403 for a missing file. */
  async #unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
    try {
      return await request;
    } catch (error) {
      if (!hasCode(error, 'NOT_FOUND', 'ACCESS_DENIED')) throw error;
      if (error.code === 'ACCESS_DENIED') this.#denied = error;
      return undefined;
    }
  }

  async #has(location: string): Promise<boolean> {
    return (await this.#unlessMissing(this.#io.exists(location, this.#context))) ?? false;
  }

  async #named(stem: string): Promise<string | undefined> {
    const [plain, ...packed] = EXTENSIONS.map((extension) => joinLocation(this.#folder, stem + extension));
    if (await this.#has(plain)) return plain;
    const found = await Promise.all(packed.map((location) => this.#has(location)));
    return packed[found.indexOf(true)];
  }

  async #hinted(): Promise<string | undefined> {
    const bytes = await this.#unlessMissing(this.#io.read(joinLocation(this.#folder, VERSION_HINT), this.#context));
    const line = new TextDecoder().decode(bytes?.subarray(0, 2048)).trim().split(/\r?\n/)[0];
    const hint = line.split('/').at(-1)!;
    if (!/^\w[\w.-]*$/.test(hint)) return undefined;
    if (/^\d+$/.test(hint)) return (await this.#named(`v${Number(hint)}`)) ?? this.#named(hint);
    return this.#named(hint.replace(/(\.gz)?\.metadata\.json(\.gz)?$/, ''));
  }

  async #listed(): Promise<string | undefined> {
    let files: string[];
    this.#foundBy = 'probing';
    try {
      files = await this.#io.list(this.#folder, this.#context);
      this.#foundBy = 'listing';
    } catch (error) {
      if (hasCode(error, 'UNSUPPORTED', 'ACCESS_DENIED')) return this.#named('v1');
      // A refusal says more than a listing that is not there.
      throw hasCode(error, 'NOT_FOUND') ? (this.#denied ?? error) : error;
    }
    const inFolder = files.filter((file) => file === joinLocation(this.#folder, fileNameOf(file)));
    const [hadoop] = highest(inFolder, HADOOP_NAME);
    const owned = highest(inFolder, CATALOG_NAME);
    if (hadoop !== undefined || owned.length < 2) return hadoop ?? owned[0];
    const names = owned.map(fileNameOf).join(' and ');
    throw new BergyError('ANALYSIS', `Only the table's catalog knows which of ${names} was committed.`, {
      location: this.#folder,
      hint: 'Give the location of the metadata file itself.',
    });
  }
}

/** The files that share the highest version number. */
function highest(files: readonly string[], pattern: RegExp): string[] {
  const versions = files.map((file) => Number(pattern.exec(fileNameOf(file))?.[1] ?? NaN));
  const top = versions.reduce((most, version) => (version > most ? version : most), -1);
  return files.filter((_, i) => versions[i] === top);
}
