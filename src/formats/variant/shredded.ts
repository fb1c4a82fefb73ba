// Reads a variant's stored fields. In Parquet, parts of it may be shredded into typed columns (VariantShredding.md).
import { BergyError } from '../../spec/errors';
import type { Primitive, Value } from '../../spec/values';
import { valueAt, type Column } from '../columns/batch';
import type { StoredFile } from '../format';
import type { Projection, StoredField, StoredGroup } from '../stored';
import { scalar, type Variant, type VariantMember, type VariantNode } from './model';
import { decodeVariant } from './read';
import { encodeVariant } from './write';

type Row = readonly Value[];
/** Takes a `value` and a `typed_value`. Gives undefined for a member that its object lacks. */
type Rebuild = (value: Value, typed: Value, metadata: Uint8Array) => VariantNode | undefined;

const ABSENT: Projection = { kind: 'constant', value: null };

function invalid(problem: string): BergyError {
  return new BergyError('CORRUPT', `a variant ${problem}`);
}

function child(group: StoredGroup, name: string): StoredField | undefined {
  return group.children.find((each) => each.name === name);
}

function bytesOf(file: StoredFile, node: StoredField | undefined): Projection {
  if (!node) return ABSENT;
  if (node.kind === 'leaf' && file.canRead(node, { kind: 'binary' }))
    return { kind: 'leaf', leaf: node, type: { kind: 'binary' } };
  throw invalid(`has a ${node.name} that is not binary`);
}

function typedValue(file: StoredFile, node: StoredField | undefined): Projection {
  if (!node) return ABSENT;
  if (node.kind === 'leaf') {
    const type = file.typeOf(node);
    const storage = file.storageOf(node);
    // The second is an unsigned integer.
    if (
      type.kind === 'fixed' ||
      type.kind.startsWith('geo') ||
      (type.kind === 'long' && storage === 'INT32') ||
      !file.canRead(node, type)
    )
      throw invalid(`is shredded as a kind of ${storage} that no variant holds`);
    return { kind: 'leaf', leaf: node, type };
  }
  if (node.kind === 'map') throw invalid('is shredded as a map');
  const fields = node.children.map((each): Projection => {
    if (each.kind !== 'struct' || !(child(each, 'value') ?? child(each, 'typed_value')))
      throw invalid(`has no value for ${each.name}`);
    return {
      kind: 'struct',
      group: each,
      fields: [bytesOf(file, child(each, 'value')), typedValue(file, child(each, 'typed_value'))],
    };
  });
  return node.kind === 'list'
    ? { kind: 'list', group: node, element: fields[0] }
    : { kind: 'struct', group: node, fields };
}

/** A struct of `metadata` and `value`, and of `typed_value` too unless those two are certain to be the whole variant. */
export function variantProjection(file: StoredFile, group: StoredGroup): Projection {
  const [metadata, value, typed] = ['metadata', 'value', 'typed_value'].map((name) => child(group, name));
  if (!metadata || !(value ?? typed)) throw invalid('lacks its metadata or its value');
  const fields = [bytesOf(file, metadata), bytesOf(file, value)];
  if (typed || metadata.optional || value?.optional) fields.push(typedValue(file, typed));
  return { kind: 'struct', group: { ...group, variant: true }, fields };
}

function typedReader(typed: Projection): (value: Value, metadata: Uint8Array) => VariantNode {
  if (typed.kind === 'constant') return () => null;
  if (typed.kind === 'leaf') return (value) => scalar(typed.type, value as Primitive);
  const parts = (typed.kind === 'list' ? [typed.element] : typed.fields).map((each) => {
    const rebuild = rebuilder((each as Projection & { kind: 'struct' }).fields[1]);
    return (pair: Value, metadata: Uint8Array) =>
      pair === null ? undefined : rebuild((pair as Row)[0], (pair as Row)[1], metadata);
  });
  if (typed.kind === 'list')
    return (items, metadata) => ({
      kind: 'array',
      items: (items as Row).map((item) => parts[0](item, metadata) ?? null),
    });
  return (pairs, metadata) => ({
    kind: 'object',
    members: typed.group.children.flatMap(({ name }, i): VariantMember[] => {
      const node = parts[i]((pairs as Row)[i], metadata);
      return node === undefined ? [] : [[name, node]];
    }),
  });
}

function rebuilder(projection: Projection): Rebuild {
  const read = typedReader(projection);
  const shreddedNames = new Set(projection.kind === 'struct' ? projection.group.children.map(({ name }) => name) : []);
  return (value, typed, metadata) => {
    const rest = value === null ? undefined : decodeVariant([metadata, value as Uint8Array]);
    if (typed === null) return rest;
    const node = read(typed, metadata);
    if (rest === undefined) return node;
    if (node?.kind !== 'object') throw invalid('has both a value and a typed_value');
    if (rest?.kind !== 'object') throw invalid('has shredded fields, but is no object');
    return { kind: 'object', members: [...node.members, ...rest.members.filter(([name]) => !shreddedNames.has(name))] };
  };
}

/** Makes variants of the structs that a `variantProjection` gave. Any other column stays as it is. */
export function unshred(projection: Projection & { kind: 'struct' }, column: Column): Column {
  if (!projection.group.variant || projection.fields.length === 2) return column;
  const rebuild = rebuilder(projection.fields[2]);
  const values = Array.from({ length: column.values.length }, (_, row): Variant | null => {
    const stored = valueAt(column, row) as readonly [Uint8Array | null, Uint8Array | null, Value] | null;
    if (stored === null) return null;
    const [metadata, value, typed] = stored;
    if (metadata === null) throw invalid('lacks its metadata');
    return typed === null && value !== null
      ? [metadata, value]
      : encodeVariant(rebuild(value, typed, metadata) ?? null);
  });
  return { values, nulls: column.nulls };
}
