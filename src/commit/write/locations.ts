// Where new data and delete files go, by Java's rules.
import murmur from 'murmurhash3js-revisited';
import { booleanProperty, withoutTrailingSlash } from '../../catalog/properties';
import { encodeUtf8 } from '../../formats/bytes/utf8';
import type { FileFormat } from '../../spec/files';
import type { PartitionSpec, TableMetadata } from '../../spec/model';
import { isUnpartitioned, partitionPath } from '../../spec/partition';
import type { Value } from '../../spec/values';

/** Twenty bits of a hash, as folders that spread files over an object store's prefixes. */
function entropy(name: string): string {
  const bits = (murmur.x86.hash32(encodeUtf8(name)) & 0xfffff).toString(2).padStart(20, '0');
  return [bits.slice(0, 4), bits.slice(4, 8), bits.slice(8, 12), bits.slice(12)].join('/');
}

export function dataLocation(
  metadata: TableMetadata,
  spec: PartitionSpec,
  partition: readonly Value[],
  fileName: string,
): string {
  const { properties } = metadata;
  const root = withoutTrailingSlash(metadata.location);
  const folder = withoutTrailingSlash(properties.get('write.data.path') ?? `${root}/data`);
  const nested = isUnpartitioned(spec) ? fileName : `${partitionPath(spec, metadata, partition)}/${fileName}`;
  if (!booleanProperty(properties, 'write.object-storage.enabled', false)) return `${folder}/${nested}`;

  const keepsPaths = booleanProperty(properties, 'write.object-storage.partitioned-paths', true);
  const name = keepsPaths ? nested : fileName;
  if (folder.startsWith(root)) return `${folder}/${entropy(name)}${keepsPaths ? '/' : '-'}${name}`;
  // Tables may share a folder outside them, so the path also names the table.
  return `${folder}/${entropy(name)}/${root.split('/').slice(-2).join('/')}/${name}`;
}

/** Names files as Spark's first task would. */
export function fileNamer(operationId: string, format: FileFormat, suffix = ''): () => string {
  let count = 0;
  return () => `00000-0-${operationId}-${String(++count).padStart(5, '0')}${suffix}.${format.toLowerCase()}`;
}
