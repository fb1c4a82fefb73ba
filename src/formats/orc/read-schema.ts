// From a footer's flat list of types to a tree, and from ORC's types to Iceberg's.
import { BergyError } from '../../spec/errors';
import { checkDepth } from '../../spec/limits';
import { isFloating, isTimestamp, type PrimitiveType } from '../../spec/types';
import type { StoredField, StoredGroup, StoredLeaf } from '../stored';
import { TYPE_KINDS, type TypeKind, type TypeMessage } from './messages';

/** A union counts as a leaf, which nothing reads: Iceberg has no such type. */
export interface OrcLeaf extends StoredLeaf {
  readonly storage: Exclude<TypeKind, 'struct' | 'list' | 'map'>;
  /** By the file's own account. */
  readonly type: PrimitiveType;
  /** Of a decimal. Hive 0.11 had none, and gave each value a scale of its own. */
  readonly precision?: number;
}

type Attributes = ReadonlyMap<string | undefined, string | undefined>;

function binaryType(attributes: Attributes): PrimitiveType {
  switch (attributes.get('iceberg.binary-type')) {
    case 'UUID':
      return { kind: 'uuid' };
    case 'FIXED':
      return { kind: 'fixed', length: Number(attributes.get('iceberg.length')) };
    case 'GEOMETRY':
      return { kind: 'geometry' };
    case 'GEOGRAPHY':
      return { kind: 'geography' };
    default:
      return { kind: 'binary' };
  }
}

function icebergType(
  storage: OrcLeaf['storage'],
  { precision, scale = 0 }: TypeMessage,
  attributes: Attributes,
): PrimitiveType {
  const nanos = attributes.get('iceberg.timestamp-unit')?.toUpperCase() === 'NANOS';
  switch (storage) {
    case 'tinyint':
    case 'smallint':
      return { kind: 'int' };
    case 'bigint':
      if (attributes.get('spark.sql.catalyst.type') === 'timestamp_ntz') return { kind: 'timestamp' };
      return { kind: attributes.get('iceberg.long-type') === 'TIME' ? 'time' : 'long' };
    case 'varchar':
    case 'char':
      return { kind: 'string' };
    case 'binary':
      return binaryType(attributes);
    case 'timestamp':
      return { kind: nanos ? 'timestamp_ns' : 'timestamp' };
    case 'timestamp_instant':
      return { kind: nanos ? 'timestamptz_ns' : 'timestamptz' };
    case 'decimal':
      if (!precision) return { kind: 'decimal', precision: 38, scale: 10 };
      if (precision > 38 || scale > 38) throw new BergyError('CORRUPT', 'a decimal has more than 38 digits');
      return { kind: 'decimal', precision, scale };
    case 'union':
      return { kind: 'unknown' };
    default:
      return { kind: storage };
  }
}

function notATree(): BergyError {
  return new BergyError('CORRUPT', 'its schema is not a tree');
}

export function readSchema(types: readonly TypeMessage[]): readonly StoredField<OrcLeaf>[] {
  let next = 0;
  function field(column: number, name: string, depth: number): StoredField<OrcLeaf> {
    if (column !== next++ || column >= types.length) throw notATree();
    const raw = types[column];
    const { subtypes = [], fieldNames = [] } = raw;
    const kind = TYPE_KINDS[raw.kind ?? 0];
    if (!kind)
      throw new BergyError('UNSUPPORTED', `The ORC type number ${raw.kind} of column ${name} is not supported.`);
    const names =
      kind === 'struct' ? fieldNames : kind === 'list' ? ['element'] : kind === 'map' ? ['key', 'value'] : [];
    if (kind !== 'union' && names.length !== subtypes.length) throw notATree();
    const attributes: Attributes = new Map(raw.attributes?.map(({ key, value }) => [key, value]));
    const variant = attributes.get('iceberg.struct-type') === 'VARIANT';
    if (subtypes.length > 0) checkDepth(variant ? depth - 1 : depth, 'A type');
    const children = subtypes.map((child, i) => field(child, names[i], depth + 1));

    const id = attributes.get('iceberg.id');
    if (id !== undefined && !/^-?\d{1,10}$/.test(id))
      throw new BergyError('CORRUPT', `column ${name} has a malformed id`);
    const optional = attributes.get('iceberg.required')?.toLowerCase() !== 'true';
    const named = { name, id: id === undefined ? undefined : Number(id), optional, column };
    if (kind === 'struct' || kind === 'list' || kind === 'map') {
      return { ...named, kind, children, variant };
    }
    return {
      ...named,
      kind: 'leaf',
      storage: kind,
      type: icebergType(kind, raw, attributes),
      precision: raw.precision,
    };
  }
  const root = field(0, '', 0);
  if (root.kind === 'struct') return (root as StoredGroup<OrcLeaf>).children;
  throw new BergyError('UNSUPPORTED', 'The rows of the ORC file are not structs, so it has no columns.');
}

/** Iceberg's promotions, and whatever else is stored in the same way. */
export function canRead({ storage, type: own, precision }: OrcLeaf, type: PrimitiveType): boolean {
  switch (storage) {
    case 'tinyint':
    case 'smallint':
    case 'int':
      return type.kind === 'int' || type.kind === 'long';
    case 'bigint':
      return type.kind === 'long' || type.kind === 'time' || type.kind === own.kind;
    case 'float':
      return isFloating(type);
    case 'date':
      return type.kind === 'date' || isTimestamp(type);
    case 'timestamp':
    case 'timestamp_instant':
      return isTimestamp(type);
    case 'decimal':
      return type.kind === 'decimal' && own.kind === 'decimal' && (!precision || type.scale === own.scale);
    case 'string':
    case 'varchar':
    case 'char':
      return type.kind === 'string' || type.kind === 'binary';
    case 'binary':
    case 'geometry':
    case 'geography':
      return ['binary', 'fixed', 'uuid', 'string', 'geometry', 'geography'].includes(type.kind);
    default:
      return type.kind === storage;
  }
}
