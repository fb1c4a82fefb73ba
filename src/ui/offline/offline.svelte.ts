// The page's side of working offline.
import { RELEASE_LOCK } from './release-lock';

class Offline {
  /** `unavailable` is a page over plain HTTP, a private window in some browsers, or a download that failed. */
  state = $state<'unknown' | 'saving' | 'ready' | 'unavailable'>('unknown');

  /** The download starts after `firstResult`, so as not to compete with it. */
  async start(firstResult: Promise<unknown>): Promise<void> {
    const script = document.querySelector<HTMLScriptElement>('script[type="module"]')!.src;
    try {
      void navigator.locks.request(RELEASE_LOCK + script, { mode: 'shared' }, () => new Promise(() => {}));
      const isKept = async (): Promise<boolean> =>
        Boolean((await navigator.serviceWorker.getRegistration())?.active && (await caches.match(script)));
      if (await isKept()) this.state = 'ready';
      await firstResult;
      const registration = await navigator.serviceWorker.register('./offline.js');
      if (this.state === 'ready') return;
      this.state = 'saving';
      if (!registration.installing && !registration.waiting) await registration.update();
      const arriving = registration.installing ?? registration.waiting ?? registration.active;
      while (arriving && !['activated', 'redundant'].includes(arriving.state)) {
        await new Promise((resolve) => arriving.addEventListener('statechange', resolve, { once: true }));
      }
      this.state = (await isKept()) ? 'ready' : 'unavailable';
    } catch {
      if (this.state !== 'ready') this.state = 'unavailable';
    }
  }
}

export const offline = new Offline();
