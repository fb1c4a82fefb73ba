// A data file's own fields, and what a reader wants of them, in terms that every format shares. All are plain data.
import type { PrimitiveType } from '../spec/types';
import type { Value } from '../spec/values';

export interface Named {
  readonly name: string;
  /** The Iceberg field id, if the file records it. */
  readonly id?: number;
  readonly optional: boolean;
}

/** A format adds whatever it needs to find and decode the column. */
export interface StoredLeaf extends Named {
  readonly kind: 'leaf';
  /** The format's own number for the column. */
  readonly column: number;
}

/**
 * A list has one child, the element. A map has the key and then, unless it is a set, the value.
 * A variant is a struct of the binary fields `metadata` and `value`, which have no ids.
 */
export interface StoredGroup<Leaf extends StoredLeaf = StoredLeaf> extends Named {
  readonly kind: 'struct' | 'list' | 'map';
  readonly children: readonly StoredField<Leaf>[];
  /** In a format that numbers groups too. */
  readonly column?: number;
  /** The file marks this struct as a variant. */
  readonly variant?: boolean;
}

export type StoredField<Leaf extends StoredLeaf = StoredLeaf> = Leaf | StoredGroup<Leaf>;

/**
 * The values to make of a stored field. A map is read as a list of `[key, value]` structs: both projections then
 * have the map as their `group`. A struct's fields are in the reader's order, and may all be constants.
 */
export type Projection<Leaf extends StoredLeaf = StoredLeaf> =
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'leaf'; readonly leaf: Leaf; readonly type: PrimitiveType }
  | { readonly kind: 'list'; readonly group: StoredGroup<Leaf>; readonly element: Projection<Leaf> }
  | { readonly kind: 'struct'; readonly group: StoredGroup<Leaf>; readonly fields: readonly Projection<Leaf>[] };

export function leavesOf<Leaf extends StoredLeaf>(nodes: readonly StoredField<Leaf>[]): Leaf[] {
  return nodes.flatMap((node) => (node.kind === 'leaf' ? [node] : leavesOf(node.children)));
}

/** The dotted path of each of `leavesOf`. */
export function leafNames(nodes: readonly StoredField[]): string[] {
  return nodes.flatMap((node) =>
    node.kind === 'leaf' ? node.name : leafNames(node.children).map((name) => `${node.name}.${name}`),
  );
}

export function withoutIds<Leaf extends StoredLeaf>(nodes: readonly StoredField<Leaf>[]): StoredField<Leaf>[] {
  return nodes.map((node) =>
    node.kind === 'leaf' ? { ...node, id: undefined } : { ...node, id: undefined, children: withoutIds(node.children) },
  );
}
