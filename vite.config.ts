import { svelte } from '@sveltejs/vite-plugin-svelte';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { contentSecurityPolicy } from './scripts/policy-plugin.ts';
import { samples } from './scripts/samples-plugin.ts';

export default defineConfig({
  // Relative URLs let the site work under any sub-path.
  base: './',
  plugins: [svelte({ configFile: false }), samples(), contentSecurityPolicy()],
  // avsc is written for Node.
  resolve: { alias: { util: fileURLToPath(new URL('src/formats/avro/util-shim.ts', import.meta.url)) } },
  worker: { format: 'es', rolldownOptions: { checks: { pluginTimings: false } } },
  build: { target: 'es2023', rolldownOptions: { checks: { pluginTimings: false } } },
  server: { host: '127.0.0.1' },
});
