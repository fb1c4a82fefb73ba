// Which of a file's columns to decode, and the values to make of them.
import type { PrimitiveType } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { GroupNode, LeafNode, SchemaNode } from './model';

/**
 * A map is read as a list of `[key, value]` structs. A struct needs a stored column to tell whether it is
 * null, so one whose fields are all constants names a `witness`.
 */
export type Projection =
  | { readonly kind: 'constant'; readonly value: Value }
  | { readonly kind: 'leaf'; readonly leaf: LeafNode; readonly type: PrimitiveType }
  | { readonly kind: 'list'; readonly optional: boolean; readonly element: Projection }
  | {
      readonly kind: 'struct';
      readonly optional: boolean;
      readonly fields: readonly Projection[];
      readonly witness?: SchemaNode;
    };

/** The path to one of a group's leaves, by way of no list where that is possible. */
export function witnessOf(group: GroupNode): SchemaNode | undefined {
  const leaf = group.children.find((child) => child.kind === 'leaf');
  if (leaf) return leaf;
  for (const child of group.children as readonly GroupNode[]) {
    const witness = witnessOf(child);
    if (witness) return { ...child, kind: child.kind === 'map' ? 'list' : child.kind, children: [witness] };
  }
  return undefined;
}

/** With no annotation, the codec hands over physical values. INT96 has the encodings of 12 fixed bytes. */
function bare(node: SchemaNode, name: string): SchemaNode {
  const { optional } = node;
  if (node.kind !== 'leaf') return { kind: node.kind, name, optional, children: [bare(node.children[0], 'element')] };
  const { physical, length, column } = node;
  const storage =
    physical === 'INT96' ? ({ physical: 'FIXED_LEN_BYTE_ARRAY', length: 12 } as const) : { physical, length };
  return { kind: 'leaf', name, optional, column, ...storage };
}

/** The schema that the codec sees. It has a field for each projection that is not a constant. */
export function storedFields(projections: readonly Projection[]): SchemaNode[] {
  return projections.flatMap((projection, i): SchemaNode[] => {
    const name = `f${i}`;
    if (projection.kind === 'constant') return [];
    if (projection.kind === 'leaf') return [bare(projection.leaf, name)];
    const { kind, optional } = projection;
    if (kind === 'list') return [{ kind, name, optional, children: storedFields([projection.element]) }];
    const children = projection.witness ? [bare(projection.witness, 'witness')] : storedFields(projection.fields);
    return [{ kind, name, optional, children }];
  });
}
