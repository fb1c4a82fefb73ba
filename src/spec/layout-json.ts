// Partition specs and sort orders in the spec's JSON form.
import type { JsonNode } from './json';
import type { PartitionField, PartitionSpec, SortOrder, Transform } from './model';
import { FIRST_PARTITION_FIELD_ID } from './partition';
import { parseTransform, transformName } from './transforms';

/** Version 3 allows a list of sources. No transform that the spec defines takes several. */
function sourceAndTransform(node: JsonNode): { sourceId: number; transform: Transform } {
  const text = node.get('transform').string();
  const sources = node.optional('source-ids')?.items() ?? [];
  return {
    sourceId: (sources[0] ?? node.get('source-id')).int(),
    transform: sources.length > 1 ? { kind: 'unknown', text } : parseTransform(text),
  };
}

export function partitionFieldsFromJson(node: JsonNode): PartitionField[] {
  return node.items().map((field, position) => ({
    ...sourceAndTransform(field),
    fieldId: field.optional('field-id')?.int() ?? FIRST_PARTITION_FIELD_ID + position,
    name: field.get('name').string(),
  }));
}

export function partitionFieldsToJson(spec: PartitionSpec): object[] {
  return spec.fields.map(({ name, transform, sourceId, fieldId }) => ({
    name,
    transform: transformName(transform),
    'source-id': sourceId,
    'field-id': fieldId,
  }));
}

export function partitionSpecFromJson(node: JsonNode): PartitionSpec {
  return { specId: node.get('spec-id').int(), fields: partitionFieldsFromJson(node.get('fields')) };
}

export function partitionSpecToJson(spec: PartitionSpec): object {
  return { 'spec-id': spec.specId, fields: partitionFieldsToJson(spec) };
}

export function sortOrderFromJson(node: JsonNode): SortOrder {
  return {
    orderId: node.get('order-id').int(),
    fields: (node.optional('fields')?.items() ?? []).map((field) => ({
      ...sourceAndTransform(field),
      direction: field.get('direction').oneOf(['asc', 'desc']),
      nullOrder: field.get('null-order').oneOf(['nulls-first', 'nulls-last']),
    })),
  };
}

export function sortOrderToJson(order: SortOrder): object {
  return {
    'order-id': order.orderId,
    fields: order.fields.map(({ transform, sourceId, direction, nullOrder }) => ({
      transform: transformName(transform),
      'source-id': sourceId,
      direction,
      'null-order': nullOrder,
    })),
  };
}
