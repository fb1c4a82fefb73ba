/** The functions that a module exports, alone or in lists, under each of their names. */
export function byName<Entry extends { readonly names: readonly string[] }>(
  exported: Readonly<Record<string, Entry | readonly Entry[]>>,
): Map<string, Entry> {
  const found = new Map<string, Entry>();
  for (const entry of Object.values(exported).flat() as Entry[]) {
    for (const name of entry.names) {
      if (found.has(name)) throw new Error(`Two functions are named ${name}.`);
      found.set(name, entry);
    }
  }
  return found;
}
