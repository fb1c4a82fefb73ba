import { svelte } from '@sveltejs/vite-plugin-svelte';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let the site work under any sub-path.
  base: './',
  plugins: [svelte()],
  // avsc is written for Node.
  resolve: { alias: { util: fileURLToPath(new URL('src/formats/avro/util-shim.ts', import.meta.url)) } },
  worker: { format: 'es' },
  build: { target: 'es2023' },
  server: { host: '127.0.0.1' },
});
