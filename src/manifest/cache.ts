// Decoded manifest lists and manifests. Their files never change, so an item is never stale.
import { memoize } from '../spec/memo';
import type { TableFiles } from './table-files';

/** Drops the least recently used items once their estimated sizes pass a limit. */
export class BoundedCache<Item> {
  private readonly slots = new Map<string, { item: Item; bytes: number }>();
  private bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get(key: string): Item | undefined {
    const slot = this.slots.get(key);
    if (slot && this.slots.delete(key)) this.slots.set(key, slot);
    return slot?.item;
  }

  set(key: string, item: Item, bytes: number): void {
    this.delete(key);
    if (bytes > this.maxBytes) return;
    this.slots.set(key, { item, bytes });
    this.bytes += bytes;
    for (const oldest of this.slots.keys()) {
      if (this.bytes <= this.maxBytes) break;
      this.delete(oldest);
    }
  }

  delete(key: string): void {
    this.bytes -= this.slots.get(key)?.bytes ?? 0;
    this.slots.delete(key);
  }
}

let storesSeen = 0;
const storeNumber = memoize<object, number>(() => ++storesSeen);

/** Names a file. Two warehouses can hold different files at one path, so the store is part of the name. */
export function fileKey(table: TableFiles, path: string): string {
  return `${storeNumber(table.store ?? table.io)} ${table.metadata.tableUuid} ${table.resolve(path)}`;
}
