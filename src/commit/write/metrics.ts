// The metrics that a manifest records for a new file, under the table's metrics modes.
import { METRICS_COLUMN_PREFIX, numberProperty } from '../../catalog/properties';
import { mergeSummaries, truncateLower, truncateUpper, type ColumnSummary } from '../../formats/columns/summary';
import type { BlockMetrics, StoredFile } from '../../formats/format';
import { fieldsTo, FileProjector, type FileContext } from '../../scan/project';
import { sumOf } from '../../spec/collections';
import type { Metrics } from '../../spec/files';
import type { Properties, SortOrder } from '../../spec/model';
import { childFields, indexSchema, type HasFields } from '../../spec/schema';
import { toBytes } from '../../spec/single-value';
import { isFloating, isPrimitive, type NestedField } from '../../spec/types';

/** A number is the length to which bounds are truncated, and `full` is Infinity. */
export type MetricsMode = 'none' | 'counts' | number;
export type MetricsModes = (fieldId: number) => MetricsMode;

const DEFAULT_MODE = 16;

function parseMode(text: string | undefined): MetricsMode | undefined {
  const lower = text?.toLowerCase();
  if (lower === 'none' || lower === 'counts') return lower;
  return lower === 'full' ? Infinity : Number(/^truncate\((\d+)\)$/.exec(lower ?? '')?.[1]) || undefined;
}

/** The primitives of a level come before any that are nested in it. */
function primitivesByLevel(fields: readonly NestedField[]): number[] {
  const own = fields.filter(({ type }) => isPrimitive(type)).map(({ id }) => id);
  return [...own, ...fields.flatMap(({ type }) => primitivesByLevel(childFields(type)))];
}

export function metricsModes(properties: Properties, schema: HasFields, order: SortOrder): MetricsModes {
  const configured = properties.get('write.metadata.metrics.default');
  const limit = numberProperty(properties, 'write.metadata.metrics.max-inferred-column-defaults', 100);
  const primitives = primitivesByLevel(schema.fields);
  const withDefault = new Set(configured === undefined ? primitives.slice(0, limit) : primitives);
  const defaultMode = parseMode(configured) ?? DEFAULT_MODE;
  const preserving = order.fields.filter(({ transform }) => !['bucket', 'void', 'unknown'].includes(transform.kind));
  const sorted = new Set(preserving.map(({ sourceId }) => sourceId));
  return (id) => {
    const own = parseMode(properties.get(METRICS_COLUMN_PREFIX + indexSchema(schema).byId.get(id)?.name));
    const mode = withDefault.has(id) ? defaultMode : 'none';
    // Sorting by a column is of little use without its bounds.
    return own ?? (sorted.has(id) && typeof mode !== 'number' ? DEFAULT_MODE : mode);
  };
}

type MetricsMaps = {
  -readonly [Key in Exclude<keyof Metrics, 'recordCount'>]-?: Map<
    number,
    Key extends `${string}Bounds` ? Uint8Array : number
  >;
};

/** As in Java, a column inside a list or a map has only its size, and a format without columns gives only the rows. */
export function fileMetrics(schema: HasFields, blocks: readonly BlockMetrics[], modes: MetricsModes): Metrics {
  const recordCount = sumOf(blocks, (block) => block.rowCount);
  if (blocks.every((block) => block.columnSizes.size + block.summaries.size === 0)) return { recordCount };
  const metrics: MetricsMaps = {
    columnSizes: new Map(),
    valueCounts: new Map(),
    nullValueCounts: new Map(),
    nanValueCounts: new Map(),
    lowerBounds: new Map(),
    upperBounds: new Map(),
  };
  for (const { field } of indexSchema(schema).byId.values()) {
    const { id, type } = field;
    const mode = modes(id);
    if (!isPrimitive(type) || mode === 'none') continue;
    const size = blocks.reduce((sum, block) => sum + (block.columnSizes.get(id) ?? NaN), 0);
    if (!Number.isNaN(size)) metrics.columnSizes.set(id, size);
    const summaries = blocks.flatMap((block) => block.summaries.get(id) ?? []);
    if (summaries.length < blocks.length) continue;
    const { nullCount, nanCount, lower, upper } = mergeSummaries(summaries, type);
    metrics.valueCounts.set(id, recordCount);
    if (!Number.isNaN(nullCount)) metrics.nullValueCounts.set(id, nullCount);
    if (isFloating(type) && !Number.isNaN(nanCount)) metrics.nanValueCounts.set(id, nanCount);
    if (mode === 'counts' || lower === undefined) continue;
    metrics.lowerBounds.set(id, toBytes(type, truncateLower(lower, type, mode)));
    const ceiling = truncateUpper(upper!, type, mode);
    if (ceiling !== undefined) metrics.upperBounds.set(id, toBytes(type, ceiling));
  }
  return { recordCount, ...metrics };
}

/** The metrics of a file that another writer made, from its own statistics. No row is decoded. */
export async function importedMetrics(
  file: StoredFile,
  schema: HasFields,
  context: FileContext,
  modes: MetricsModes,
): Promise<Metrics> {
  const projector = new FileProjector(file, context);
  const columns = [...indexSchema(schema).byId.values()].flatMap((column) => {
    const { id, type } = column.field;
    const leaf = projector.leafAt(fieldsTo(column));
    return leaf && isPrimitive(type) && file.canRead(leaf, type) ? [{ id, type, leaf }] : [];
  });
  const blocks: BlockMetrics[] = [];
  for await (const block of file.blocks()) {
    const { rowCount } = block;
    if (rowCount === 0) continue;
    const summaries = new Map<number, ColumnSummary>();
    const columnSizes = new Map<number, number>();
    for (const { id, type, leaf } of columns) {
      const size = block.columnSize(leaf);
      if (size === undefined) continue;
      columnSizes.set(id, size);
      // NaN stands for a count that the file does not give.
      const { nullCount = NaN, lower, upper } = block.stats(leaf, type);
      const bounds =
        lower === undefined || upper === undefined ? { unbounded: nullCount !== rowCount } : { lower, upper };
      summaries.set(id, { nullCount, nanCount: NaN, ...bounds });
    }
    blocks.push({ rowCount, summaries, columnSizes });
  }
  return fileMetrics(schema, blocks, modes);
}
