/** Pairs items with keys that follow their paths, and stay unique where a damaged table lists a path twice. */
export function keyedByPath<Item extends { file: { path: string } }>(items: Item[]): { key: string; item: Item }[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const count = seen.get(item.file.path) ?? 0;
    seen.set(item.file.path, count + 1);
    return { key: `${count} ${item.file.path}`, item };
  });
}
