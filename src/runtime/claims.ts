// How sessions tell each other what they are using. A claim lapses when its holder dies, so a crash leaves none behind.

export type Release = () => Promise<void>;

export interface Claims {
  /** Never waits for another holder: any number may hold one name. */
  hold(name: string): Promise<Release>;
  /** The names that any live session holds. */
  held(): Promise<string[]>;
}

/** For sessions on one thread. */
export function memoryClaims(): Claims {
  const claims = new Set<{ name: string }>();
  return {
    async hold(name) {
      const claim = { name };
      claims.add(claim);
      return async () => void claims.delete(claim);
    },
    held: async () => Array.from(claims, ({ name }) => name),
  };
}

const LOCK_PREFIX = 'bergy-claim ';

/** For all tabs of the origin, or undefined where it has no Web Locks. The browser frees a dead tab's locks. */
export function lockClaims(): Claims | undefined {
  const locks = globalThis.navigator?.locks;
  if (!locks) return undefined;
  return {
    hold: (name) =>
      new Promise((granted, refused) => {
        const keep = (): Promise<void> => new Promise((letGo) => granted(() => (letGo(), request)));
        const request: Promise<void> = locks
          .request(LOCK_PREFIX + name, { mode: 'shared' }, keep)
          .then(undefined, refused);
      }),
    async held() {
      const { held = [] } = await locks.query();
      return held.flatMap(({ name }) => (name?.startsWith(LOCK_PREFIX) ? name.slice(LOCK_PREFIX.length) : []));
    },
  };
}

/** Claims that all lapse when `lifetime` aborts. */
export function claimsDuring(lifetime: AbortSignal, claims: Claims): Claims {
  const releases = new Set<Release>();
  lifetime.addEventListener('abort', () => releases.forEach((release) => void release()));
  return {
    async hold(name) {
      const release = await claims.hold(name);
      if (lifetime.aborted) await release();
      else releases.add(release);
      return () => (releases.delete(release), release());
    },
    held: () => claims.held(),
  };
}
