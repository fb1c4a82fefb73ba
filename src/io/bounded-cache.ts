/** Keeps the items that were used last, up to a total size. One that alone is larger is not kept. */
export class BoundedCache<Item> {
  private readonly slots = new Map<string, { item: Item; bytes: number }>();
  private bytes = 0;

  constructor(protected readonly capacity: number) {}

  get(key: string): Item | undefined {
    const slot = this.slots.get(key);
    if (slot && this.slots.delete(key)) this.slots.set(key, slot);
    return slot?.item;
  }

  set(key: string, item: Item, bytes: number): void {
    this.delete(key);
    if (bytes > this.capacity) return;
    for (const oldest of this.slots.keys()) {
      if (this.bytes + bytes <= this.capacity) break;
      this.delete(oldest);
    }
    this.slots.set(key, { item, bytes });
    this.bytes += bytes;
  }

  delete(key: string): void {
    this.bytes -= this.slots.get(key)?.bytes ?? 0;
    this.slots.delete(key);
  }

  deleteWhere(matches: (key: string) => boolean): void {
    for (const key of this.slots.keys()) if (matches(key)) this.delete(key);
  }
}

/** Its newest file stays, however large. */
export class ByteCache extends BoundedCache<Uint8Array> {
  override set(key: string, bytes: Uint8Array): void {
    super.set(key, bytes, Math.min(bytes.length, this.capacity));
  }
}
