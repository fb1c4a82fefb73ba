// Chromium as a user has it. Playwright would turn on the Network panel of DevTools, which keeps up to 200 MB of replies
// in the renderer, and so would be counted as the page's memory and time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { chromium, type ConnectOverCDPTransport } from 'playwright-core';
import { defaultArgs } from 'puppeteer-core';
import { BROWSER_ARGS, findBrowser } from '../../../scripts/browser';

function withoutNetworkPanel(input: Writable, output: Readable) {
  const transport: ConnectOverCDPTransport = {
    send(message: any) {
      const sent =
        message.method === 'Network.enable' ? { ...message, method: 'Network.disable', params: {} } : message;
      input.write(`${JSON.stringify(sent)}\0`);
    },
    close: () => input.end(),
  };
  let begun = '';
  output.setEncoding('utf8').on('data', (text: string) => {
    const messages = text.split('\0');
    messages[0] = begun + messages[0];
    begun = messages.pop()!;
    for (const message of messages) transport.onmessage?.(JSON.parse(message));
  });
  for (const pipe of [input, output]) pipe.on('error', () => {});
  output.on('close', () => transport.onclose?.());
  return transport;
}

/** Its page reports no request. */
export async function launchInProfile(userDataDir: string) {
  const flags = await defaultArgs({ headless: true, userDataDir, args: ['--no-sandbox', ...BROWSER_ARGS] });
  const child = spawn(findBrowser()!, ['--remote-debugging-pipe', ...flags], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  const browser = await chromium.connectOverCDP(
    withoutNetworkPanel(child.stdio[3] as Writable, child.stdio[4] as Readable),
  );
  const [page] = browser.contexts()[0].pages();
  await page.setViewportSize({ width: 1280, height: 720 });
  // The offline copy would be downloaded in the middle of a measurement.
  await page.addInitScript(
    'if (navigator.serviceWorker) navigator.serviceWorker.register = () => new Promise(() => {})',
  );
  return { page, close: () => (child.kill(), exited) };
}
