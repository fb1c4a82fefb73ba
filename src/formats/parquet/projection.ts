// The columns to hand the codec for some projections.
import type { Projection } from '../stored';
import type { GroupNode, LeafNode, SchemaNode } from './model';

/** The path to one of a group's leaves, by way of no list where that is possible. */
function witnessOf(group: GroupNode): SchemaNode | undefined {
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

/**
 * The schema that the codec sees. It has a field for each projection that is not a constant. A struct needs a stored
 * column to tell whether it is null, so one whose fields are all constants gets a witness.
 */
export function storedFields(projections: readonly Projection<LeafNode>[]): SchemaNode[] {
  return projections.flatMap((projection, i): SchemaNode[] => {
    const name = `f${i}`;
    if (projection.kind === 'constant') return [];
    if (projection.kind === 'leaf') return [bare(projection.leaf, name)];
    const { kind, group } = projection;
    const optional = group.optional && (kind === 'list' || group.kind === 'struct');
    if (kind === 'list') return [{ kind, name, optional, children: storedFields([projection.element]) }];
    const fields = storedFields(projection.fields);
    return [{ kind, name, optional, children: fields.length > 0 ? fields : [bare(witnessOf(group)!, 'witness')] }];
  });
}
