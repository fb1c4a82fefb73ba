/** The few values that were used last, for work that the next page of an answer would repeat. */
export class Recent<Key, Item> {
  private readonly items = new Map<Key, Item>();

  constructor(private readonly capacity: number) {}

  get(key: Key): Item | undefined {
    const item = this.items.get(key);
    if (item !== undefined) this.set(key, item);
    return item;
  }

  set(key: Key, item: Item): Item {
    this.items.delete(key);
    this.items.set(key, item);
    if (this.items.size > this.capacity) this.items.delete(this.items.keys().next().value!);
    return item;
  }

  values(): Item[] {
    return [...this.items.values()];
  }

  /** Only finished work is kept, so that one caller's cancel or failure is not another's. */
  async load(key: Key, compute: () => Promise<Item>): Promise<Item> {
    return this.get(key) ?? this.set(key, await compute());
  }
}
