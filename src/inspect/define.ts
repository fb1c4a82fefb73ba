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
export function defineTable<Item>(
  columns: readonly ColumnOf<Item>[],
  load: (job: Job) => readonly Item[] | Promise<readonly Item[]>,
): MetadataTable {
  const { fields } = assignFreshIds(fieldsOf(columns));
  return {
    fields,
    async read(job, wanted = fields) {
      const chosen = wanted.map(({ id }) => columns[fields.findIndex((field) => field.id === id)]);
      const items = await load(job);
      const batches: Batch[] = [];
      for (let start = 0; start < items.length; start += BATCH_ROWS) {
        const part = items.slice(start, start + BATCH_ROWS);
        batches.push({ length: part.length, columns: chosen.map(({ value }) => columnOf(part.map(value))) });
      }
      return batches;
    },
  };
}
