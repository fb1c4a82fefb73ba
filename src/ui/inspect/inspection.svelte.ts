import { SvelteMap } from 'svelte/reactivity';
import type { FileRef, TableFileRef, TableRef } from '../../inspect/api/common';
import type { Overview } from '../../inspect/api/history';
import type { Inspector } from '../../session/inspect-api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { tableKey } from '../catalog/names';

export const VIEW_NAMES = ['Overview', 'Layers', 'History', 'Data', 'Diff', 'Health', 'Storage'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** Each side is a snapshot id or the name of a ref. A `from` of null is the empty table. */
export interface Comparison {
  from: bigint | string | null;
  to: bigint | string;
}

/** What the file viewer shows. */
export interface OpenFile {
  file: FileRef;
  /** A row of the file, whose story is told. */
  position?: number;
}

/** Which table, version, snapshot and file the views look at. */
export class Inspection {
  /** A new object only when the table or its version changes. */
  overview = $state.raw<Overview>();
  error = $state.raw<ErrorData>();
  /** The snapshot that the user picked. Without one, the views follow the current snapshot. */
  picked = $state.raw<bigint>();
  /** Undefined while the editor shows. */
  view = $state<ViewName>();
  /** What the Diff view was asked to compare. */
  comparison = $state.raw<Comparison>();
  /** The files that the viewer went through. It shows the last. */
  trail = $state.raw<OpenFile[]>([]);
  /** The metadata file that was on the screen before this one, if the table changed while it showed. */
  previousVersion = $state<string>();
  /** The manifests that the user opened or closed in the graph, by path. */
  readonly expanded = new SvelteMap<string, boolean>();
  readonly #inspector: Inspector;
  /** The snapshot id or the ref that the last statement named. A ref is followed as it moves. */
  #version: string | undefined;
  #lastView: ViewName = 'Overview';
  #key: string | undefined;
  #request = 0;

  /** Pinned to one version: pass it to `session.inspect`. */
  readonly table = $derived(this.overview?.table);
  /** The snapshot that the views show. Undefined in a table that has none. */
  readonly snapshotId = $derived(this.picked ?? this.overview?.current?.snapshotId);

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** Turns to a table at a snapshot id or a ref. `refresh` then loads it. */
  turnTo(table: TableRef, version: string | undefined): void {
    const isOther = tableKey(table) !== this.#key;
    if (isOther) this.#forget();
    // A refresh of the same version stays wanted, since the next one waits for programs to pause.
    if (isOther || version !== this.#version) this.#request++;
    this.#key = tableKey(table);
    this.#version = version;
    if (version === undefined) this.picked = undefined;
  }

  /** Looks for the table's newest version. */
  async refresh(table: TableRef | undefined): Promise<void> {
    const request = ++this.#request;
    if (!table) return this.#forget();
    try {
      const { catalog, namespace, name } = table;
      const overview = await this.#inspector.overview({ catalog, namespace, name });
      const before = this.picked;
      const picked = await this.#resolve(overview);
      if (request !== this.#request) return;
      this.#show(overview);
      if (before === this.picked) this.#pick(picked);
    } catch (error) {
      if (request !== this.#request) return;
      this.#forget();
      this.error = toBergyError(error);
    }
  }

  /** Moves every view to a snapshot, or back to the current one. */
  select(snapshotId: bigint | undefined): void {
    this.#version = this.comparison = undefined;
    this.#pick(snapshotId);
  }

  openView(name: ViewName = this.#lastView): void {
    this.view = this.#lastView = name;
    this.closeFile();
  }

  /** Back to the editor. */
  close(): void {
    this.view = undefined;
    this.closeFile();
  }

  compare(from: Comparison['from'], to: Comparison['to']): void {
    this.comparison = { from, to };
    this.openView('Diff');
  }

  openFile(file: FileRef): void {
    this.trail = [...this.trail, { file }];
  }

  /** Opens a file at one row, with why that row is there. */
  openRow(file: TableFileRef, position: number): void {
    this.trail = [...this.trail, { file, position }];
  }

  back(): void {
    this.trail = this.trail.slice(0, -1);
  }

  closeFile(): void {
    if (this.trail.length > 0) this.trail = [];
  }

  #pick(snapshotId: bigint | undefined): void {
    this.picked = snapshotId === this.overview?.current?.snapshotId ? undefined : snapshotId;
  }

  /** The snapshot to show in this version, which expiry may have taken away. */
  async #resolve({ table, refs }: Overview): Promise<bigint | undefined> {
    const version = this.#version ?? '';
    const ref = refs.find(({ name }) => name === version);
    if (ref) return ref.snapshotId;
    const id = /^-?\d+$/.test(version) ? BigInt(version) : this.picked;
    return id !== undefined && (await this.#inspector.snapshot(table, id).catch(() => false)) ? id : undefined;
  }

  #show(overview: Overview): void {
    const shown = this.overview;
    this.error = undefined;
    const sameTable = shown !== undefined && shown.uuid === overview.uuid;
    // A table that is dropped and written again has the same names for its metadata files.
    if (sameTable && shown.table.metadataLocation === overview.table.metadataLocation) return;
    if (!sameTable) this.comparison = undefined;
    this.previousVersion = sameTable ? shown.table.metadataLocation : undefined;
    this.overview = overview;
  }

  #forget(): void {
    this.overview = this.error = this.picked = this.comparison = this.previousVersion = undefined;
    this.expanded.clear();
  }
}
