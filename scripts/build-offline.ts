// Adds the service worker to a built site, with the list of that site's files.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';

const FILE_NAME = 'offline.js';

export async function buildOffline(site: string): Promise<void> {
  const files = readdirSync(site, { recursive: true, encoding: 'utf8' })
    .filter((file) => file !== FILE_NAME && statSync(path.join(site, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort();
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(path.join(site, file)));
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define: { RELEASE: JSON.stringify({ version: hash.digest('hex').slice(0, 16), files }) },
    build: {
      outDir: site,
      emptyOutDir: false,
      lib: { entry: 'workers/offline.ts', formats: ['iife'], name: 'offline', fileName: () => FILE_NAME },
    },
  });
}
