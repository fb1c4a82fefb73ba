// Installs the packages unless they are there. This is plain JavaScript, as it runs before anything can compile.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @type {(file: string) => any} */
const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

const locked = readJson('package-lock.json')?.packages;
const installed = Object.keys(readJson('package.json').devDependencies).every((name) => {
  const version = readJson(`node_modules/${name}/package.json`)?.version;
  return version !== undefined && (!locked || version === locked[`node_modules/${name}`]?.version);
});

if (!installed) {
  console.error('Installing packages…');
  // The flags undo what an outer npm may pass down, and keep `prepare` from building a second time.
  const flags = '--no-save --include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run --prefix .';
  const { status } = spawnSync(`npm install ${flags}`, { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
