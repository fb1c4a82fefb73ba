// Whether a share link shows in place of the user's own workbench, as the address bar has it. This is in the first download.
import type { Workbench } from '../workbench/workbench.svelte';

const MARK = '#share=';

function linkInAddress(): string | undefined {
  return location.hash.startsWith(MARK) ? location.hash.slice(MARK.length) : undefined;
}

/** This site's address with a link, and with none of this page's parameters. */
export function addressOf(link: string | undefined, search: string = ''): string {
  return location.origin + location.pathname + search + (link === undefined ? '' : MARK + link);
}

class ShareRoute {
  link = $state(linkInAddress());
  readonly embedded: boolean = new URLSearchParams(location.search).has('embed');
  /** The page opened on a link or in a frame, and so never starts the user's own session. */
  readonly isGuest: boolean = this.embedded || linkInAddress() !== undefined;
  /** The scratch workbench, once its script has run. */
  opened!: Promise<Workbench>;
  settle!: { resolve(bench: Workbench): void; reject(error: unknown): void };

  constructor() {
    this.#expect();
    for (const event of ['hashchange', 'popstate']) addEventListener(event, () => this.#follow());
  }

  get shows(): boolean {
    return this.isGuest || this.link !== undefined;
  }

  /** Goes to an address of the user's own. */
  leave(address: string | URL): void {
    if (this.isGuest) return location.assign(address);
    history.pushState(null, '', address);
    this.#follow();
  }

  #follow(): void {
    const link = linkInAddress();
    if (link === this.link) return;
    if (link === undefined && this.isGuest && !this.embedded) return location.replace(addressOf(undefined));
    this.link = link;
    const { resolve, reject } = this.settle;
    this.#expect();
    this.opened.then(resolve, reject);
  }

  #expect(): void {
    this.opened = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
    // The screen reports it.
    this.opened.catch(() => {});
  }
}

export const shareRoute: ShareRoute = new ShareRoute();
