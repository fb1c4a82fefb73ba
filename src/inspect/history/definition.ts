// A table's schema, spec and sort order, and how they changed. Fields always match by id.
import { stringifyJson } from '../../spec/json';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { PartitionSpec, TableMetadata } from '../../spec/model';
import { childFields, indexSchema, type IndexedField } from '../../spec/schema';
import { typeToString } from '../../spec/type-json';
import { isPrimitive, type NestedField, type Schema, type Type } from '../../spec/types';
import type { SchemaChange, SchemaField, SpecField, Timelines } from '../api/history';
import { activeFields, termText, valueText } from '../wording';
import { briefOf, lineageOf } from './lineage';

function shortType(type: Type): string {
  return isPrimitive(type) ? typeToString(type) : type.kind;
}

export function schemaFields(schema: Schema): SchemaField[] {
  return [...indexSchema(schema).byId.values()].map(({ field: { id, type, required, doc }, name, path }) => ({
    id,
    name,
    depth: path.length - 1,
    type: shortType(type),
    required,
    identifier: schema.identifierFieldIds.includes(id),
    doc,
  }));
}

export function specFields(metadata: TableMetadata, spec: PartitionSpec): SpecField[] {
  return activeFields(spec).map((field) => {
    const { fieldId, sourceId, name } = field;
    return { fieldId, sourceId, name, text: termText(metadata, field) };
  });
}

export function sortFields(metadata: TableMetadata): string[] {
  return currentSortOrder(metadata).fields.map(
    (field) =>
      `${termText(metadata, field)} ${`${field.direction} ${field.nullOrder.replace('-', ' ')}`.toUpperCase()}`,
  );
}

/** The fewest ids that have to move to turn one order into the other: those outside a longest run that stays in order. */
function movedIds(before: readonly NestedField[], after: readonly NestedField[]): number[] {
  const places = new Map(before.map(({ id }, place) => [id, place]));
  const ids = after.map(({ id }) => id).filter((id) => places.has(id));
  const tails: number[] = [];
  const previous = new Map<number, number | undefined>();
  for (const id of ids) {
    const length = tails.findLastIndex((tail) => places.get(tail)! < places.get(id)!) + 1;
    previous.set(id, tails[length - 1]);
    tails[length] = id;
  }
  const moved = new Set(ids);
  for (let id = tails.at(-1); id !== undefined; id = previous.get(id)) moved.delete(id);
  return [...moved];
}

function defaultText({ type, writeDefault }: NestedField): string {
  return writeDefault === undefined ? 'nothing' : valueText(type, writeDefault);
}

export function schemaChanges(before: Schema, after: Schema): SchemaChange[] {
  const [old, now] = [indexSchema(before).byId, indexSchema(after).byId];
  const changes: SchemaChange[] = [];
  const note = (kind: SchemaChange['kind'], { field, name }: IndexedField, text: string): void =>
    void changes.push({ kind, fieldId: field.id, name, text });
  // What lies inside a new or a dropped field goes with it.
  const isOutermost = ({ parent }: IndexedField, other: typeof old): boolean => !parent || other.has(parent.field.id);

  for (const each of old.values()) {
    const { id } = each.field;
    if (!now.has(id) && isOutermost(each, now)) note('dropped', each, `${each.name} (field ${id}) was dropped`);
  }
  const moved = movedIds(before.fields, after.fields);
  for (const each of now.values()) {
    const { field, name } = each;
    const was = old.get(field.id);
    if (!was) {
      if (isOutermost(each, old))
        note('added', each, `${name} (field ${field.id}) was added as ${typeToString(field.type)}`);
      continue;
    }
    const [from, to] = [shortType(was.field.type), shortType(field.type)];
    if (was.field.name !== field.name) note('renamed', each, `${was.name} was renamed to ${name}`);
    if (from !== to) note('retyped', each, `${name} went from ${from} to ${to}`);
    if (was.field.required !== field.required)
      note('nullability', each, `${name} became ${field.required ? 'required' : 'optional'}`);
    if (was.field.doc !== field.doc) note('doc', each, `the comment of ${name} changed`);
    if (stringifyJson(was.field.writeDefault) !== stringifyJson(field.writeDefault) && from === to) {
      note('default', each, `the default of ${name} became ${defaultText(field)}`);
    }
    const isKey = after.identifierFieldIds.includes(field.id);
    if (isKey !== before.identifierFieldIds.includes(field.id)) {
      note('identifier', each, `${name} ${isKey ? 'became' : 'is no longer'} an identifier field`);
    }
    moved.push(...movedIds(childFields(was.field.type), childFields(field.type)));
  }
  for (const id of moved) note('moved', now.get(id)!, `${now.get(id)!.name} was moved`);
  return changes;
}

function specChanges(metadata: TableMetadata, before: PartitionSpec, after: PartitionSpec): string[] {
  const [old, now] = [specFields(metadata, before), specFields(metadata, after)];
  const match = (field: SpecField, among: SpecField[]): SpecField | undefined =>
    among.find(({ fieldId, text }) => fieldId === field.fieldId && text === field.text);
  return [
    ...old.flatMap((field) => (match(field, now) ? [] : `the partition field ${field.text} was dropped`)),
    ...now.flatMap((field) => {
      const was = match(field, old);
      if (!was) return `the partition field ${field.text} was added`;
      return was.name === field.name ? [] : `the partition field ${was.name} was renamed to ${field.name}`;
    }),
  ];
}

/** How two versions of a table differ, leaving aside their snapshots and refs. */
export function definitionChanges(before: TableMetadata, after: TableMetadata): string[] {
  const order = sortFields(after).join(', ');
  const isReordered = stringifyJson(currentSortOrder(before).fields) !== stringifyJson(currentSortOrder(after).fields);
  return [
    ...(before.formatVersion === after.formatVersion ? [] : [`the format version became ${after.formatVersion}`]),
    ...(before.location === after.location ? [] : [`the location became ${after.location}`]),
    ...schemaChanges(currentSchema(before), currentSchema(after)).map(({ text }) => text),
    ...specChanges(after, currentSpec(before), currentSpec(after)),
    ...(isReordered ? [order ? `the sort order became ${order}` : 'the sort order was removed'] : []),
    ...[...before.properties.keys()].flatMap((key) =>
      after.properties.has(key) ? [] : `the property ${key} was removed`,
    ),
    ...[...after.properties].flatMap(([key, value]) =>
      before.properties.get(key) === value ? [] : `the property ${key} was set to ${value}`,
    ),
  ];
}

function fieldSpans(schemas: readonly Schema[]): Timelines['fields'] {
  const byId = new Map<number, Timelines['fields'][number]['spans']>();
  for (const [index, schema] of schemas.entries()) {
    for (const { id, name, type, required } of schemaFields(schema)) {
      const spans = byId.get(id) ?? [];
      const last = spans.at(-1);
      if (last?.to === index - 1 && last.name === name && last.type === type && last.required === required)
        last.to = index;
      else byId.set(id, [...spans, { from: index, to: index, name, type, required }]);
    }
  }
  return [...byId].map(([id, spans]) => ({ id, spans })).sort((a, b) => a.id - b.id);
}

export function timelinesOf(metadata: TableMetadata): Timelines {
  const schemas = metadata.schemas.toSorted((a, b) => a.schemaId - b.schemaId);
  const specs = metadata.partitionSpecs.toSorted((a, b) => a.specId - b.specId);
  const firstWith = new Map(
    lineageOf(metadata)
      .places.toReversed()
      .map(({ snapshot }) => [snapshot.schemaId, snapshot]),
  );
  return {
    schemas: schemas.map((schema, i) => {
      const first = firstWith.get(schema.schemaId);
      return {
        schemaId: schema.schemaId,
        current: schema.schemaId === metadata.currentSchemaId,
        firstSnapshot: first && briefOf(metadata, first.snapshotId),
        changes: i === 0 ? [] : schemaChanges(schemas[i - 1], schema),
      };
    }),
    fields: fieldSpans(schemas),
    specs: specs.map((spec, i) => ({
      specId: spec.specId,
      current: spec.specId === metadata.defaultSpecId,
      fields: specFields(metadata, spec),
      changes: i === 0 ? [] : specChanges(metadata, specs[i - 1], spec),
    })),
  };
}
