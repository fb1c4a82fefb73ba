// What a format of data and delete files implements. `registry.ts` lists the formats.
import type { ColumnStats } from '../expr/metrics';
import type { FileIO, IoContext } from '../io/file-io';
import type { DataFile, FileFormat } from '../spec/files';
import type { NestedField, PrimitiveType, Schema } from '../spec/types';
import type { Primitive } from '../spec/values';
import type { Batch } from './columns/batch';
import type { Morsel } from './columns/morsel';
import type { ColumnSummary } from './columns/summary';
import type { Projection, StoredField, StoredLeaf } from './stored';

/** The recorded size is only a hint. */
export type FileRef = Pick<DataFile, 'filePath' | 'fileSizeInBytes'> & { readonly recordCount?: number };

/** What a block's `fetch` gives. Plain data. */
export interface Fetched<Layout = unknown> {
  /** Their buffers belong to the caller, who moves them to a worker. */
  readonly parts: readonly Uint8Array[];
  /** Whatever else the format needs to decode them. */
  readonly layout: Layout;
}

/** All that decoding a block needs. Plain data. */
export interface BlockBytes<Leaf extends StoredLeaf = StoredLeaf, Layout = unknown> extends Fetched<Layout> {
  readonly format: FileFormat;
  readonly location: string;
  /** The rows to decode: `rowCount` of them, after the block's first `offset`. */
  readonly offset: number;
  readonly rowCount: number;
  readonly projections: readonly Projection<Leaf>[];
}

/** Fetches `rowCount` rows of a block, after its first `offset`. */
export type RowFetcher<Layout = unknown> = (offset: number, rowCount: number) => Promise<Fetched<Layout>>;

/** Rows that can be fetched and decoded by themselves: a row group, a stripe, or a run of Avro blocks. */
export interface Block<Leaf extends StoredLeaf = StoredLeaf, Layout = unknown> {
  readonly rowCount: number;
  /** Of a leaf outside lists and maps, with bounds as values of the type. Whatever is not certain is left out. */
  stats(leaf: Leaf, type: PrimitiveType): Pick<ColumnStats, 'nullCount' | 'lower' | 'upper'>;
  /** The bytes that the leaf takes in the file, if it has any of its own. */
  columnSize(leaf: Leaf): number | undefined;
  /** The bytes that `fetch` gives, and roughly those of the decoded batch. A large block is decoded in slices. */
  sizeOf(projections: readonly Projection<Leaf>[]): { readonly stored: number; readonly decoded: number };
  /** Some projection is not a constant. */
  fetch(projections: readonly Projection<Leaf>[]): Promise<Fetched<Layout>>;
  /** Where a slice needs only some of the block's bytes. */
  rowFetcher?(projections: readonly Projection<Leaf>[]): RowFetcher<Layout> | undefined;
}

/** One line of the file viewer. */
export interface Detail {
  name: string;
  /** Null for a null, and absent for a line that only groups others. */
  value?: string | null;
  /** One line on what it is for. */
  explanation?: string;
  children?: Detail[];
}

/** Spells a value as the viewer does. */
export type ShowValue = (type: PrimitiveType, value: Primitive) => string;

export interface FileDescription {
  /** About the whole file. The viewer adds the schema. */
  readonly header: Detail[];
  /** The format's word for a block, such as `Row group`. */
  readonly blockName: string;
  readonly blocks: readonly { readonly rowCount: number; readonly size: number; details(): Detail[] }[];
}

export interface StoredFile<Leaf extends StoredLeaf = StoredLeaf, Layout = unknown> {
  readonly fields: readonly StoredField<Leaf>[];
  /** With neither ids nor a name mapping, columns are matched by their names, and not by their order. */
  readonly matchedByName?: boolean;
  /** In the file's order. A format with no index of them finds them as it reads. */
  blocks(): readonly Block<Leaf, Layout>[] | AsyncIterable<Block<Leaf, Layout>>;
  /** The type that the leaf has by the file's own account. */
  typeOf(leaf: Leaf): PrimitiveType;
  /** The format's name for how it is stored, such as `INT64`. */
  storageOf(leaf: Leaf): string;
  /** Whether `decode` can make values of the type from it. */
  canRead(leaf: Leaf, type: PrimitiveType): boolean;
  describe(show: ShowValue): FileDescription | Promise<FileDescription>;
}

/**
 * A table's `write.*` properties, named without that prefix. For a delete file, `write.delete.*` comes first.
 * A number that is absent or malformed gives the fallback.
 */
export interface WriteProperties {
  readonly content: DataFile['content'];
  /** Differs for each writer, and repeats with the job's ids. */
  readonly uuid: string;
  text(name: string): string | undefined;
  size(name: string, fallback: number): number;
  /** Matches in lower case, and refuses any other value as `UNSUPPORTED`. `what` is such as `the ORC codec`. */
  choice<T>(name: string, fallback: string, choices: ReadonlyMap<string, T>, what: string): T;
}

/** What a block adds to its file's metrics, by field id. A missing id leaves the file without that metric. */
export interface BlockMetrics {
  readonly rowCount: number;
  /** For primitives outside lists and maps. */
  readonly summaries: ReadonlyMap<number, ColumnSummary>;
  readonly columnSizes: ReadonlyMap<number, number>;
}

/** Plain data. A format adds whatever its footer needs. */
export interface EncodedBlock extends BlockMetrics {
  /** Its buffer moves from the worker. */
  readonly bytes: Uint8Array;
}

export interface AssembledFile {
  readonly bytes: Uint8Array;
  /** The manifest's `split_offsets`. */
  readonly offsets?: number[];
}

export interface Format<
  Leaf extends StoredLeaf = StoredLeaf,
  Layout = unknown,
  Options = unknown,
  Encoded extends EncodedBlock = EncodedBlock,
> {
  /** Reads as little as it can. Errors name the file. */
  open(io: FileIO, file: FileRef, context: IoContext): Promise<StoredFile<Leaf, Layout>>;
  /** In a worker. Gives a column for each projection, of which some is not a constant. */
  decode(block: BlockBytes<Leaf, Layout>): Batch | Promise<Batch>;
  /** The same rows, where they can be decoded about `size` at a time. A morsel serves until the next is taken. */
  morsels?(block: BlockBytes<Leaf, Layout>, size: number): Promise<Iterable<Morsel>>;
  /** Plain data for `encode` and `assemble`. Refuses a schema or a property that the format cannot write. */
  options(schema: Schema, properties: WriteProperties): Options;
  /** In a worker. The batch has a column for each field, at least one row, and no null in a required field. */
  encode(fields: readonly NestedField[], batch: Batch, options: Options): Encoded | Promise<Encoded>;
  /** `metadata` is text for the file's own key-value pairs. A `plain` file records no field ids, like one of Hive's. */
  assemble(
    fields: readonly NestedField[],
    blocks: readonly Encoded[],
    options: Options,
    metadata: ReadonlyMap<string, string>,
    plain?: boolean,
  ): AssembledFile | Promise<AssembledFile>;
}
