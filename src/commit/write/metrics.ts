// The metrics that a manifest records for a new file, under the table's metrics modes.
import { METRICS_COLUMN_PREFIX, numberProperty } from '../../catalog/properties';
import { mergeSummaries, truncateLower, truncateUpper } from '../../formats/columns/summary';
import type { EncodedRowGroup } from '../../formats/parquet/encode';
import type { Metrics } from '../../spec/files';
import type { Properties, SortOrder } from '../../spec/model';
import { childFields, indexSchema, type HasFields } from '../../spec/schema';
import { toBytes } from '../../spec/single-value';
import { isPrimitive, type NestedField } from '../../spec/types';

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

/** As in Java, a column inside a list or a map has only its size. */
export function fileMetrics(
  schema: HasFields,
  groups: readonly EncodedRowGroup[],
  modes: MetricsModes,
): Required<Metrics> {
  const metrics = {
    recordCount: groups.reduce((sum, group) => sum + group.rowCount, 0),
    columnSizes: new Map<number, number>(),
    valueCounts: new Map<number, number>(),
    nullValueCounts: new Map<number, number>(),
    nanValueCounts: new Map<number, number>(),
    lowerBounds: new Map<number, Uint8Array>(),
    upperBounds: new Map<number, Uint8Array>(),
  };
  let columns = 0;
  for (const { field, repeated } of indexSchema(schema).byId.values()) {
    const { id, type } = field;
    if (!isPrimitive(type)) continue;
    const column = columns++;
    const mode = modes(id);
    if (mode === 'none') continue;
    metrics.columnSizes.set(
      id,
      groups.reduce((sum, group) => sum + group.chunks[column].size, 0),
    );
    if (repeated) continue;
    const summaries = groups.map((group) => group.summaries.get(id)!);
    const { nullCount, nanCount, lower, upper } = mergeSummaries(summaries, type);
    metrics.valueCounts.set(id, metrics.recordCount);
    metrics.nullValueCounts.set(id, nullCount);
    if (type.kind === 'float' || type.kind === 'double') metrics.nanValueCounts.set(id, nanCount);
    if (mode === 'counts' || lower === undefined) continue;
    metrics.lowerBounds.set(id, toBytes(type, truncateLower(lower, type, mode)));
    const ceiling = truncateUpper(upper!, type, mode);
    if (ceiling !== undefined) metrics.upperBounds.set(id, toBytes(type, ceiling));
  }
  return metrics;
}
