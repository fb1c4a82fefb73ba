// The service worker. It keeps a copy of each release that a tab is running, and never touches other requests.
import { RELEASE_LOCK } from './release-lock';

/** What the build found in the site. */
export interface Release {
  readonly version: string;
  readonly files: readonly string[];
}

interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
  addRoutes?(rules: object): Promise<void>;
}

/** TypeScript cannot load the page's types and a service worker's together. */
export interface WorkerScope {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
}

/** A classroom's network may accept a connection and then say nothing. */
const PATIENCE_MS = 3000;
const PAGE = 'index.html';
/** The names of these files change with their content. */
const ASSETS = 'assets/';
const DEMO = 'demo/';

export function keepSite(worker: WorkerScope, { version, files }: Release): void {
  const { scope } = worker.registration;
  const prefix = `bergy-site ${scope} `;
  const cacheName = prefix + version;
  const urlOf = (file: string): string => new URL(file.split('/').map(encodeURIComponent).join('/'), scope).href;

  async function download(): Promise<void> {
    const cache = await caches.open(cacheName);
    // The page's script goes last: its presence tells the page that the copy is whole.
    const isEntry = (file: string): boolean => /^assets\/index-[^/]*\.js$/.test(file);
    for (const file of [...files.filter((each) => !isEntry(each)), ...files.filter(isEntry)]) {
      const url = urlOf(file);
      const isAsset = file.startsWith(ASSETS);
      const known = isAsset ? await caches.match(url) : undefined;
      const reply = known ?? (await fetch(url, { cache: isAsset ? 'default' : 'no-cache', priority: 'low' }));
      if (!reply.ok) throw new Error(`${url} gave HTTP ${reply.status}.`);
      // Some hosts redirect index.html to its folder, and a page cannot be loaded from such a reply.
      await cache.put(url, reply.redirected ? new Response(reply.body, reply) : reply);
    }
  }

  async function dropUnusedReleases(): Promise<void> {
    const { held = [] } = await navigator.locks.query();
    const running = held.flatMap(({ name }) => (name?.startsWith(RELEASE_LOCK) ? name.slice(RELEASE_LOCK.length) : []));
    for (const other of await caches.keys()) {
      if (!other.startsWith(prefix) || other === cacheName) continue;
      const scripts = await Promise.all(running.map((url) => caches.match(url, { cacheName: other })));
      if (!scripts.some(Boolean)) await caches.delete(other);
    }
  }

  /** The server comes first, so that a reload brings a new release, and the `bergy` command's own settings. */
  async function newestOf(request: Request, file: string): Promise<Response> {
    const fresh = fetch(request);
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
    const reply = await Promise.race([fresh.catch(() => undefined), late]);
    if (reply && reply.status < 500) return reply;
    // A reader of the demo table probes for versions that do not exist.
    if (!files.includes(file)) return new Response(null, { status: 404 });
    return (await caches.match(urlOf(file), { cacheName })) ?? fresh;
  }

  worker.addEventListener('install', (event) => {
    // Where the browser can, requests for tables skip this worker altogether.
    const elsewhere = { condition: { not: { urlPattern: { baseURL: scope, pathname: '*' } } }, source: 'network' };
    event.waitUntil((async () => event.addRoutes?.(elsewhere))().catch(() => {}));
    event.waitUntil(download().then(() => worker.skipWaiting()));
  });

  worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim().then(dropUnusedReleases)));

  worker.addEventListener('fetch', (event) => {
    const { request } = event;
    if (!request.url.startsWith(scope) || !['GET', 'HEAD'].includes(request.method)) return;
    const file = decodeURIComponent(request.url.slice(scope.length).replace(/[?#].*/s, '')) || PAGE;
    if (file.startsWith(ASSETS)) event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
    else if (files.includes(file) || file.startsWith(DEMO)) event.respondWith(newestOf(request, file));
  });
}
