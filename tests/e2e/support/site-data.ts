// All that a browser stores for the site, as plain data. It uses none of Bergy's code, so it sees the stored form.
import type { Page } from '@playwright/test';

export interface SiteData {
  /** By path in OPFS, in base64. */
  files: Record<string, string>;
  /** The store `pointers` of the IndexedDB database `bergy-catalog`. */
  pointers: Record<string, string>;
  localStorage: Record<string, string>;
}

// These run in the page, and are text so that no compiler adds helpers to them.
const POINTERS = `async (mode) => {
  const opening = indexedDB.open('bergy-catalog');
  opening.onupgradeneeded = () => opening.result.createObjectStore('pointers');
  await new Promise((resolve) => (opening.onsuccess = resolve));
  return opening.result.transaction('pointers', mode).objectStore('pointers');
}`;

export function readSiteData(page: Page): Promise<SiteData> {
  return page.evaluate(`(async () => {
    const files = {};
    async function walk(folder, prefix) {
      for await (const [name, entry] of folder) {
        if (entry.kind === 'file') files[prefix + name] = new Uint8Array(await (await entry.getFile()).arrayBuffer()).toBase64();
        else if (name !== '.reserve') await walk(entry, prefix + name + '/');
      }
    }
    await walk(await navigator.storage.getDirectory(), '');
    const store = await (${POINTERS})('readonly');
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    await new Promise((resolve) => (values.onsuccess = resolve));
    const pointers = Object.fromEntries(keys.result.map((key, i) => [key, values.result[i]]));
    return { files, pointers, localStorage: { ...localStorage } };
  })()`);
}

/** The page must be one of the site's origin that does not run Bergy. */
export async function writeSiteData(page: Page, data: SiteData) {
  await page.evaluate(`(async ({ files, pointers, localStorage: items }) => {
    for (const [path, base64] of Object.entries(files)) {
      const names = path.split('/');
      let folder = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      const file = await (await folder.getFileHandle(names.at(-1), { create: true })).createWritable();
      await file.write(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));
      await file.close();
    }
    const store = await (${POINTERS})('readwrite');
    for (const [key, value] of Object.entries(pointers)) store.put(value, key);
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    Object.assign(localStorage, items);
  })(${JSON.stringify(data)})`);
}
