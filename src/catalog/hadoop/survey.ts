// Finds a warehouse's tables a folder at a time, so that their data files are never listed.
import { childrenOf } from '../../io/children';
import type { FileIO } from '../../io/file-io';
import type { Namespace, TableIdentifier } from '../table';

/** A `FileIO` has no empty folders, so this file stands for a namespace that holds nothing yet. */
export const NAMESPACE_MARKER = '.namespace';

const METADATA_FILE = /^[^.].*\.metadata\.json(\.gz)?$/;
/** Hidden folders, a Hive table's partitions, and names that no statement could use. */
const PASSED_OVER = /^\.|^$|[=\\:]/;

export interface Survey {
  readonly namespaces: Namespace[];
  readonly tables: TableIdentifier[];
}

export class Surveyor {
  /** Folders that were seen to be tables. One that is dropped leaves its parent's listing. */
  readonly #tables = new Set<string>();

  constructor(private readonly io: FileIO) {}

  /** The tables at any depth below a namespace, and every namespace on the way to one. */
  async survey(below: Namespace, folder: string): Promise<Survey> {
    const { tables, marked } = await this.#walk(below, folder);
    const inner = [...tables.map((parts) => parts.slice(0, -1)), ...marked];
    const namespaces = new Set(inner.flatMap((parts) => parts.map((_, i) => parts.slice(0, i + 1).join('/'))));
    return {
      tables: tables.map((parts) => ({ namespace: parts.slice(0, -1), name: parts.at(-1)! })),
      namespaces: [...namespaces].sort().map((path) => path.split('/')),
    };
  }

  forget(folder: string): void {
    this.#tables.delete(folder);
  }

  async #walk(parts: Namespace, folder: string): Promise<{ tables: Namespace[]; marked: Namespace[] }> {
    if (this.#tables.has(folder)) return { tables: [parts], marked: [] };
    const { folders, files } = await childrenOf(this.io, folder);
    if (parts.length > 0 && folders.includes('metadata')) {
      if ((await childrenOf(this.io, `${folder}/metadata`)).files.some((name) => METADATA_FILE.test(name))) {
        this.#tables.add(folder);
        return { tables: [parts], marked: [] };
      }
    }
    const inner = await Promise.all(
      folders
        .filter((name) => !PASSED_OVER.test(name))
        .map((name) => this.#walk([...parts, name], `${folder}/${name}`)),
    );
    return {
      tables: inner.flatMap(({ tables }) => tables),
      marked: [...(files.includes(NAMESPACE_MARKER) ? [parts] : []), ...inner.flatMap(({ marked }) => marked)],
    };
  }
}
