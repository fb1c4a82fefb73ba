// Matches the fields that a scan wants to the columns that a file has, by field id.
import { damaged } from '../formats/bytes/damage';
import type { StoredFile } from '../formats/format';
import { leavesOf, type Projection, type StoredField, type StoredGroup, type StoredLeaf } from '../formats/stored';
import { variantProjection } from '../formats/variant/shredded';
import { BergyError } from '../spec/errors';
import { findMappedField, type NameMapping } from '../spec/name-mapping';
import { childFields, type IndexedField } from '../spec/schema';
import { typeToString } from '../spec/type-json';
import { isPrimitive, type NestedField } from '../spec/types';
import type { Value } from '../spec/values';
import { PARTITION_COLUMN_ID } from './metadata-columns';

/** Where a file's fields get values that its own ids do not give. */
export interface FileContext {
  readonly location: string;
  readonly mapping?: NameMapping;
  /** Values that the manifest gives, which win over a column that only its name matches. */
  constant?(field: NestedField): Value | undefined;
  initialDefault?(field: NestedField): Value | undefined;
}

/** A level of the file, with the part of the name mapping that describes it. */
interface Level {
  readonly nodes: readonly StoredField[];
  readonly mapping?: NameMapping;
  /** In a file with neither ids nor a mapping, only names can match what is inside a column. */
  readonly byName?: boolean;
}

const NULL: Projection = { kind: 'constant', value: null };

function hasIds(nodes: readonly StoredField[]): boolean {
  return nodes.some((node) => node.id !== undefined || (node.kind !== 'leaf' && hasIds(node.children)));
}

/** The path that `leafAt` takes. */
export function fieldsTo(column: IndexedField | undefined): NestedField[] {
  return column ? [...fieldsTo(column.parent), column.field] : [];
}

export class FileProjector {
  private readonly root: Level;

  constructor(
    private readonly file: StoredFile,
    private readonly context: FileContext,
    nodes = file.fields,
  ) {
    const { mapping } = context;
    // Java's fallback for Parquet: the columns have the ids 1, 2, 3 and so on.
    const fallback = !mapping && !hasIds(nodes);
    this.root = {
      nodes: fallback && !file.matchedByName ? nodes.map((node, i) => ({ ...node, id: i + 1 })) : nodes,
      mapping,
      byName: fallback,
    };
  }

  project(field: NestedField): Projection {
    return this.member(field, this.root, field.name);
  }

  /** The column that feeds a primitive field, reached from the top level through structs. */
  leafAt(path: readonly NestedField[]): StoredLeaf | undefined {
    let level = this.root;
    for (const field of path) {
      const node = this.find(field, level);
      if (!node || node.kind === 'leaf') return field === path.at(-1) ? node : undefined;
      if (node.kind !== 'struct') return undefined;
      level = this.inside(node, node.name, level);
    }
    return undefined;
  }

  private find(field: NestedField, level: Level): StoredField | undefined {
    // A metadata column never comes from the file, even one that has a column with its id.
    if (field.id >= PARTITION_COLUMN_ID) return undefined;
    const identified = level.nodes.find((node) => node.id === field.id);
    if (identified || this.context.constant?.(field) !== undefined) return identified;
    return level.nodes.find(({ id, name }) => {
      if (id !== undefined) return false;
      return level.byName ? name === field.name : findMappedField(level.mapping, name)?.fieldId === field.id;
    });
  }

  private inside(node: StoredGroup, name: string, level: Level): Level {
    return { nodes: node.children, mapping: findMappedField(level.mapping, name)?.fields, byName: level.byName };
  }

  private member(field: NestedField, level: Level, path: string): Projection {
    const node = this.find(field, level);
    if (node) return this.read(field, node, node.name, level, path);
    const { location } = this.context;
    const constant = this.constantOf(field);
    if (constant !== undefined) return { kind: 'constant', value: constant };
    if (level.byName && level !== this.root && !this.file.matchedByName) {
      throw new BergyError('UNSUPPORTED', `${location} has no field ids, so nothing tells which column is ${path}.`, {
        hint: 'Set the table property schema.name-mapping.default.',
        location,
      });
    }
    const value = this.context.initialDefault?.(field) ?? null;
    if (value === null && field.required) {
      throw new BergyError('CORRUPT', `The required column ${path} (field ${field.id}) is missing from ${location}.`, {
        location,
      });
    }
    return { kind: 'constant', value };
  }

  /** A struct that the file lacks still exists if the manifest gives a value inside it. */
  private constantOf(field: NestedField): Value | undefined {
    const own = this.context.constant?.(field);
    if (own !== undefined || field.type.kind !== 'struct') return own;
    const children = field.type.fields.map((child) => this.constantOf(child) ?? null);
    if (children.every((child) => child === null)) return undefined;
    return field.type.fields.map((child, i) => children[i] ?? this.context.initialDefault?.(child) ?? null);
  }

  private read(field: NestedField, node: StoredField, mappedName: string, level: Level, path: string): Projection {
    const { type } = field;
    if (type.kind === 'unknown') return NULL;
    if (type.kind === 'variant' && node.kind === 'struct') return this.variant(node);
    if (node.kind === 'leaf') {
      if (isPrimitive(type) && this.file.canRead(node, type)) return { kind: 'leaf', leaf: node, type };
    } else if (node.kind === type.kind && !node.variant) {
      return this.group(field, node, this.inside(node, mappedName, level), path);
    }
    const { location } = this.context;
    const message = `Column ${path} is ${typeToString(type)} in the table, but ${this.describe(node)} in ${location}.`;
    throw new BergyError('CORRUPT', message, { location });
  }

  private variant(node: StoredGroup): Projection {
    try {
      return variantProjection(this.file, node);
    } catch (error) {
      throw damaged('file', error, this.context.location);
    }
  }

  private describe(node: StoredField): string {
    if (node.kind !== 'leaf') return `a ${node.variant ? 'variant' : node.kind}`;
    const type = this.file.typeOf(node);
    return type.kind === 'decimal' ? typeToString(type) : this.file.storageOf(node);
  }

  private group(field: NestedField, node: StoredGroup, level: Level, path: string): Projection {
    const fields = childFields(field.type).map((child, i) => {
      const childPath = `${path}.${child.name}`;
      if (node.kind === 'struct') return this.member(child, level, childPath);
      // An element, key or value is known by its place, whatever the writer called it.
      return i < node.children.length ? this.read(child, node.children[i], child.name, level, childPath) : NULL;
    });
    const stored = fields.some((each) => each.kind !== 'constant');
    if (node.kind === 'struct')
      return stored || node.column !== undefined || leavesOf([node]).length > 0
        ? { kind: 'struct', group: node, fields }
        : NULL;
    if (!stored && node.column === undefined) return NULL;
    const element: Projection = node.kind === 'list' ? fields[0] : { kind: 'struct', group: node, fields };
    return { kind: 'list', group: node, element };
  }
}
