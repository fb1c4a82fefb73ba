/** What the browser says that this site may store, and how much of that is left. It may allow less. */
export async function storageQuota(): Promise<{ quota: number; free: number }> {
  const estimate = await globalThis.navigator?.storage?.estimate?.().catch(() => undefined);
  const { quota = Infinity, usage = 0 } = estimate ?? {};
  return { quota, free: Math.max(0, quota - usage) };
}
