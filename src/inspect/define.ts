// A metadata table is a source of items, and columns that each take a value from an item.
import { type Batch, columnOf } from '../formats/columns/batch';
import type { Job } from '../runtime/job';
import { assignFreshIds } from '../spec/schema';
import type { NestedField, SimpleKind, Type } from '../spec/types';
import type { Value } from '../spec/values';

/** Rows that no plain scan gives. */
export interface RowSource {
  readonly fields: readonly NestedField[];
  /** The batches have a column for each of `wanted`, which are some of `fields`, and by default all. */
  read(job: Job, wanted?: readonly NestedField[]): Promise<Iterable<Batch> | AsyncIterable<Batch>>;
}

export interface MetadataTable extends RowSource {
  read(job: Job, wanted?: readonly NestedField[]): Promise<Batch[]>;
}

export interface ColumnOf<Item> {
  readonly name: string;
  readonly type: Type;
  readonly value: (item: Item) => Value;
}

export const BATCH_ROWS = 8192;

/** Undefined stands for null, and a number will do for a `long`. */
export function column<Item>(
  name: string,
  type: Type | SimpleKind,
  get: (item: Item) => Value | undefined,
): ColumnOf<Item> {
  return {
    name,
    type: typeof type === 'string' ? { kind: type } : type,
    value(item) {
      const value = get(item) ?? null;
      return type === 'long' && typeof value === 'number' ? BigInt(value) : value;
    },
  };
}

export function timeColumn<Item>(name: string, millis: (item: Item) => number | undefined): ColumnOf<Item> {
  return column(name, 'timestamptz', (item) => {
    const value = millis(item);
    return value === undefined ? null : BigInt(value) * 1000n;
  });
}

export function structColumn<Item>(name: string, columns: readonly ColumnOf<Item>[]): ColumnOf<Item> {
  return column(name, { kind: 'struct', fields: fieldsOf(columns) }, (item) => columns.map(({ value }) => value(item)));
}

/** The same columns, taken from a part of a larger item. */
export function columnsVia<Item, Part>(
  columns: readonly ColumnOf<Part>[],
  part: (item: Item) => Part,
): ColumnOf<Item>[] {
  return columns.map((each) => ({ ...each, value: (item) => each.value(part(item)) }));
}

function fieldsOf(columns: readonly ColumnOf<never>[]): NestedField[] {
  return columns.map(({ name, type }) => ({ id: 0, name, type, required: false }));
}

/** Field ids are assigned here, so the types of the columns need none. */
function shapeOf<Item>(columns: readonly ColumnOf<Item>[]): {
  fields: readonly NestedField[];
  batchOf: (items: readonly Item[], wanted: readonly NestedField[]) => Batch;
} {
  const { fields } = assignFreshIds(fieldsOf(columns));
  const columnFor = ({ id }: NestedField): ColumnOf<Item> => columns[fields.findIndex((field) => field.id === id)];
  return {
    fields,
    batchOf: (items, wanted) => ({
      length: items.length,
      columns: wanted.map(columnFor).map(({ value }) => columnOf(items.map(value))),
    }),
  };
}

export function defineTable<Item>(
  columns: readonly ColumnOf<Item>[],
  load: (job: Job) => readonly Item[] | Promise<readonly Item[]>,
): MetadataTable {
  const { fields, batchOf } = shapeOf(columns);
  return {
    fields,
    async read(job, wanted = fields) {
      const items = await load(job);
      const batches: Batch[] = [];
      for (let start = 0; start < items.length; start += BATCH_ROWS)
        batches.push(batchOf(items.slice(start, start + BATCH_ROWS), wanted));
      return batches;
    },
  };
}

/** For a table that may have more items than fit in memory. `load` gives them in parts of any size. */
export function streamingTable<Item>(
  columns: readonly ColumnOf<Item>[],
  load: (job: Job, wanted: readonly NestedField[]) => AsyncIterable<readonly Item[]>,
): RowSource {
  const { fields, batchOf } = shapeOf(columns);
  async function* batches(job: Job, wanted: readonly NestedField[]): AsyncIterable<Batch> {
    const items: Item[] = [];
    for await (const part of load(job, wanted)) {
      for (const item of part) if (items.push(item) === BATCH_ROWS) yield batchOf(items.splice(0), wanted);
    }
    if (items.length > 0) yield batchOf(items, wanted);
  }
  return { fields, read: (job, wanted = fields) => Promise.resolve(batches(job, wanted)) };
}
