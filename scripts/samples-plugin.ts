import { tsImport } from 'tsx/esm/api';
import type { Plugin } from 'vite';

/** The engine is loaded only now, so that it is no part of Vite's configuration. */
async function writeSamples(): Promise<Map<string, Uint8Array>> {
  const { sampleFiles } = (await tsImport('./sample-files.ts', import.meta.url)) as typeof import('./sample-files');
  return sampleFiles();
}

/** Adds the sample tables and the demo warehouse to the build, and serves them in development. */
export function samples(): Plugin {
  let files: ReturnType<typeof writeSamples> | undefined;
  return {
    name: 'bergy-samples',
    async generateBundle() {
      for (const [fileName, source] of await writeSamples()) this.emitFile({ type: 'asset', fileName, source });
    },
    configureServer({ middlewares }) {
      middlewares.use(async (request, response, next) => {
        try {
          const file = (await (files ??= writeSamples())).get(decodeURIComponent(request.url!.slice(1)));
          if (file) response.end(file);
          else next();
        } catch (error) {
          next(error);
        }
      });
    },
  };
}
