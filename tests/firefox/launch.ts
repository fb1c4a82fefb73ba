// A stock Firefox, driven over WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { findProgram } from '../../scripts/browser';

/** Keeps the browser to loopback: no name resolves, and the services that would ask for one are off. */
const PREFERENCES = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

export function launchFirefox() {
  const places = ['/Applications/Firefox.app/Contents/MacOS/firefox'];
  const executablePath = findProgram('FIREFOX_PATH', ['firefox-esr', 'firefox'], places);
  if (!executablePath) throw new Error('No Firefox was found. Install one, or name it in FIREFOX_PATH.');
  return launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: PREFERENCES,
    defaultViewport: { width: 1280, height: 720 },
    timeout: 120_000,
  });
}
