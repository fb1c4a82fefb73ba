// Hands a row group to the decoder that its bytes were fetched for.
import type { Batch } from '../columns/batch';
import { morselOf, selected, type Morsel } from '../columns/morsel';
import type { BlockBytes } from '../format';
import { flatMorsels } from './flat/decode';
import type { FlatLayout } from './flat/fetch';
import type { LeafNode } from './model';
import { decodeWithWasm, type WasmLayout } from './wasm-decode';

export type Layout = FlatLayout | WasmLayout;

export async function rowGroupMorsels(group: BlockBytes<LeafNode, Layout>, size: number): Promise<Iterable<Morsel>> {
  const { layout } = group;
  return 'runs' in layout
    ? flatMorsels({ ...group, layout }, size)
    : [morselOf(await decodeWithWasm({ ...group, layout }))];
}

export async function decodeRowGroup(group: BlockBytes<LeafNode, Layout>): Promise<Batch> {
  const [all] = await rowGroupMorsels(group, Infinity);
  return selected(all, [...group.projections.keys()], undefined);
}
