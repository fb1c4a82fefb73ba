// Apart from what works storage out, so that the screen can add it up without loading the engine.
import type { StorageUse } from './api/analysis';

export function bytesOf({ dataBytes, deleteBytes, manifestBytes }: StorageUse): number {
  return dataBytes + deleteBytes + manifestBytes;
}
