// Builds the site into dist/ and the command into bin/.
import { chmod } from 'node:fs/promises';
import { build } from 'vite';
import { buildOffline } from './build-offline';

// Only warnings are printed, because `npm pack` runs this and callers read its output.
await build({ logLevel: 'warn' });
await buildOffline('dist');
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  build: { ssr: true, target: 'node20', outDir: 'bin', rolldownOptions: { input: { bergy: 'src/cli/main.ts' } } },
});
await chmod('bin/bergy.js', 0o755);
