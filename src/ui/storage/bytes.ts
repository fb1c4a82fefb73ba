import type { StorageUse } from '../../inspect/api/analysis';

export function bytesOf({ dataBytes, deleteBytes, manifestBytes }: StorageUse): number {
  return dataBytes + deleteBytes + manifestBytes;
}
