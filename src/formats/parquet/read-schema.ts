// From a footer's flat list of SchemaElements to a tree. The numbers are those of parquet.thrift.
import { BergyError } from '../../spec/errors';
import { checkDepth } from '../../spec/limits';
import type { PrimitiveType } from '../../spec/types';
import { decodeUtf8 } from '../bytes/utf8';
import {
  EDGE_ALGORITHMS,
  PHYSICAL_TYPES,
  REPETITIONS,
  type Annotation,
  type SchemaNode,
  type Storage,
  type TimeUnit,
} from './model';
import type { ThriftStruct } from './thrift';

/** A field as stored, before lists and maps are recognised. */
interface Element {
  readonly name: string;
  readonly repetition: (typeof REPETITIONS)[number];
  readonly raw: ThriftStruct;
  readonly children?: readonly Element[];
  readonly column: number;
}

function nest(elements: readonly ThriftStruct[]): readonly Element[] {
  let next = 0;
  let columns = 0;
  function element(depth: number, inRepeated: boolean): Element {
    if (next >= elements.length) throw new BergyError('CORRUPT', 'its schema is not a tree');
    const raw = elements[next++];
    const common = { raw, name: decodeUtf8(raw[4] as Uint8Array), repetition: REPETITIONS[(raw[3] as number) ?? 0] };
    const count = (raw[5] as number | undefined) ?? 0;
    if (count === 0 && raw[1] !== undefined) return { ...common, column: columns++ };
    const children: Element[] = [];
    // A list or a map is two groups, the inner of which repeats. A variant counts as a primitive.
    const repeats = common.repetition === 'repeated';
    const level = repeats && !inRepeated ? depth : depth + 1;
    checkDepth((raw[10] as ThriftStruct | undefined)?.[16] ? depth : level, 'A type');
    while (children.length < count) children.push(element(level, repeats));
    return { ...common, children, column: -1 };
  }
  return element(-1, true).children ?? [];
}

function temporal(kind: 'time' | 'timestamp', details: ThriftStruct): Annotation {
  const units = details[2] as ThriftStruct;
  const unit: TimeUnit = units[1] ? 3 : units[2] ? 6 : 9;
  return { kind, unit, utc: details[1] === true };
}

function annotationOf(raw: ThriftStruct): Annotation | undefined {
  const logical = (raw[10] ?? {}) as Readonly<Record<number, ThriftStruct | undefined>>;
  const converted = raw[6] as number;
  if (logical[5]) return { kind: 'decimal', scale: logical[5][1] as number, precision: logical[5][2] as number };
  if (logical[7]) return temporal('time', logical[7]);
  if (logical[8]) return temporal('timestamp', logical[8]);
  if (logical[14]) return { kind: 'uuid' };
  const spatial = logical[17] ?? logical[18];
  if (spatial) {
    const crs = spatial[1] ? decodeUtf8(spatial[1] as Uint8Array) : undefined;
    return logical[17]
      ? { kind: 'geometry', crs }
      : { kind: 'geography', crs, algorithm: EDGE_ALGORITHMS[spatial[2] as number] };
  }
  if (logical[1] || converted === 0) return { kind: 'string' };
  if (logical[6] || converted === 6) return { kind: 'date' };
  if (logical[10]?.[2] === false || (converted >= 11 && converted <= 14)) return { kind: 'unsigned' };
  if (converted === 5) return { kind: 'decimal', scale: (raw[7] as number) ?? 0, precision: raw[8] as number };
  if (converted >= 7 && converted <= 10) {
    return { kind: converted <= 8 ? 'time' : 'timestamp', unit: converted % 2 === 1 ? 3 : 6, utc: true };
  }
  return undefined;
}

function containerOf({ raw, children }: Element): 'list' | 'map' | undefined {
  if (children?.length !== 1 || children[0].repetition !== 'repeated') return undefined;
  const logical = (raw[10] ?? {}) as ThriftStruct;
  if (logical[3] || raw[6] === 3) return 'list';
  const isMap = logical[2] || raw[6] === 1 || raw[6] === 2;
  return isMap && [1, 2].includes(children[0].children?.length ?? 0) ? 'map' : undefined;
}

/** Older writers left out a list's middle level, so that the repeated field is the element itself. */
function listElement(list: Element): SchemaNode {
  const [repeated] = list.children!;
  const only = repeated.children?.length === 1 ? repeated.children[0] : undefined;
  const isElement = !only || only.repetition === 'repeated' || ['array', `${list.name}_tuple`].includes(repeated.name);
  return isElement ? single(repeated) : field(only);
}

/** One occurrence of the element, whether or not it repeats. */
function single(element: Element): SchemaNode {
  const { name, raw, children, column } = element;
  const named = { name, id: raw[9] as number | undefined, optional: element.repetition === 'optional' };
  if (!children) {
    const physical = PHYSICAL_TYPES[raw[1] as number];
    if (!physical) throw new BergyError('CORRUPT', `column ${name} has no known type`);
    const length = physical === 'FIXED_LEN_BYTE_ARRAY' ? (raw[2] as number) : undefined;
    return { ...named, kind: 'leaf', physical, length, annotation: annotationOf(raw), column };
  }
  switch (containerOf(element)) {
    case 'list':
      return { ...named, kind: 'list', children: [listElement(element)] };
    case 'map':
      return { ...named, kind: 'map', children: children[0].children!.map(field) };
    default:
      return {
        ...named,
        kind: 'struct',
        children: children.map(field),
        ...((raw[10] as ThriftStruct | undefined)?.[16] ? { variant: true } : {}),
      };
  }
}

/** A repeated field outside a list or map is a required list of required elements. */
function field(element: Element): SchemaNode {
  const node = single(element);
  if (element.repetition !== 'repeated') return node;
  return { kind: 'list', name: node.name, id: node.id, optional: false, children: [{ ...node, id: undefined }] };
}

export function readSchema(elements: readonly ThriftStruct[]): SchemaNode[] {
  return nest(elements).map(field);
}

const PLAIN_KINDS = {
  BOOLEAN: 'boolean',
  INT32: 'int',
  INT64: 'long',
  INT96: 'timestamptz',
  FLOAT: 'float',
  DOUBLE: 'double',
  BYTE_ARRAY: 'binary',
} as const;

/** The Iceberg type nearest to how a column is stored. */
export function leafType({ physical, annotation, length = 0 }: Storage): PrimitiveType {
  switch (annotation?.kind) {
    case undefined:
      return physical === 'FIXED_LEN_BYTE_ARRAY' ? { kind: 'fixed', length } : { kind: PLAIN_KINDS[physical] };
    case 'unsigned':
      return { kind: 'long' };
    case 'decimal':
    case 'geometry':
    case 'geography':
      return annotation;
    case 'timestamp':
      return { kind: `timestamp${annotation.utc ? 'tz' : ''}${annotation.unit === 9 ? '_ns' : ''}` };
    default:
      return { kind: annotation!.kind as 'string' | 'uuid' | 'date' | 'time' };
  }
}
