// A scratch warehouse as it runs in a worker of its own, which has neither the user's storage open nor their secrets.
import { proxy } from 'comlink';
import { BergyError } from '../spec/errors';
import { forwarding } from './forward';
import { SAMPLES_PATH } from './samples';
import { createScratch } from './scratch';
import type { ScratchSession } from './scratch-api';
import type { AskHost, ScratchHost } from './scratch-client';
import { FOLDER_ENDPOINT } from './served';

/** A `fetch` that asks once about each origin. Only what lies under `ownUrl`, Bergy's code, goes unasked. */
export function askingFetch(ask: AskHost, ownUrl: string, direct: typeof fetch): typeof fetch {
  const answers = new Map<string, Promise<boolean>>();
  return async (input, init) => {
    const { href, origin, pathname } = new URL(input instanceof Request ? input.url : input, ownUrl);
    if (href.startsWith(ownUrl)) return direct(input, init);
    // The `bergy` command's folder and relay are the user's own, and trust any request from this origin.
    if (origin === new URL(ownUrl).origin && pathname.startsWith(FOLDER_ENDPOINT)) {
      throw new BergyError('ACCESS_DENIED', "A scratch warehouse cannot use the bergy command's folder or relay.", {
        hint: 'Run the statement in your own workbench.',
      });
    }
    if (!answers.has(origin)) answers.set(origin, ask(origin));
    if (await answers.get(origin)) return direct(input, init);
    throw new BergyError('ACCESS_DENIED', `Nothing was sent to ${origin}, as you did not allow it.`, {
      hint: 'Reload the page to be asked again.',
    });
  };
}

export function hostScratch(): ScratchHost {
  let scratch: ScratchSession;
  return forwarding<ScratchHost>((use) => use(scratch), {
    async start({ seed, samples, siteUrl }, ask, onState) {
      const direct = fetch.bind(globalThis);
      globalThis.fetch = askingFetch(ask, new URL(import.meta.env.DEV ? '/' : '.', location.href).href, direct);
      let bundle: Promise<ArrayBuffer> | undefined;
      const download = async (): Promise<Uint8Array> =>
        new Uint8Array(await (bundle ??= direct(new URL(SAMPLES_PATH, siteUrl)).then((reply) => reply.arrayBuffer())));
      scratch = createScratch({ seed, samples: samples ? download : undefined, onState: (state) => onState(state) });
    },
    join: async (name, onStep) => proxy(await scratch.join(name, onStep && ((step) => onStep(step)))),
  });
}
