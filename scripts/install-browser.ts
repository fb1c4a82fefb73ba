// Installs Chromium for the browser tests, unless one is found.
import { spawnSync } from 'node:child_process';
import { findBrowser } from './browser';

function run(command: string): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: 'inherit', env }).status === 0;
}

const canUseApt = process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0;
// The system's own package comes first, since a machine behind a package cache cannot reach Playwright's download.
const INSTALLERS = [
  ...(canUseApt ? ['apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'] : []),
  `npx playwright-core install --no-shell ${canUseApt ? '--with-deps ' : ''}chromium`,
];

if (!findBrowser() && !INSTALLERS.some((command) => run(command) && findBrowser())) {
  console.error('No Chromium was found, and none could be installed. Install one, or name it in CHROME_PATH.');
  process.exitCode = 1;
}
