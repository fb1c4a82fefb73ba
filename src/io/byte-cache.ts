/** Keeps the files that were used last, up to a total size. The newest one stays even if it alone is larger. */
export class ByteCache {
  private readonly files = new Map<string, Uint8Array>();
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(key: string): Uint8Array | undefined {
    const bytes = this.files.get(key);
    if (bytes) this.set(key, bytes);
    return bytes;
  }

  set(key: string, bytes: Uint8Array): void {
    this.delete(key);
    for (const oldest of this.files.keys()) {
      if (this.size + bytes.length <= this.capacity) break;
      this.delete(oldest);
    }
    this.files.set(key, bytes);
    this.size += bytes.length;
  }

  deleteWhere(matches: (key: string) => boolean): void {
    for (const key of this.files.keys()) if (matches(key)) this.delete(key);
  }

  private delete(key: string): void {
    this.size -= this.files.get(key)?.length ?? 0;
    this.files.delete(key);
  }
}
