// Loads parquet-wasm on first use, and again after a trap has left it unusable.
import type * as Bindings from 'parquet-wasm/esm';
import { BergyError } from '../../spec/errors';

export type ParquetWasm = typeof Bindings;

let current: Promise<ParquetWasm> | undefined;
let loads = 0;

function loadInNode(): ParquetWasm {
  const require = process.getBuiltinModule('module').createRequire(import.meta.url);
  const path = require.resolve('parquet-wasm/node');
  delete require.cache[path];
  return require(path) as ParquetWasm;
}

async function loadInBrowser(): Promise<ParquetWasm> {
  const { bindingsUrl, wasmUrl } = await import('./wasm-urls');
  // The bindings hold one instance for good. A new fragment makes them a new module.
  const wasm = (await import(/* @vite-ignore */ `${bindingsUrl}#${loads++}`)) as ParquetWasm;
  await wasm.default({ module_or_path: wasmUrl });
  return wasm;
}

async function load(): Promise<ParquetWasm> {
  if (typeof process === 'object' && process.versions?.node) return loadInNode();
  try {
    return await loadInBrowser();
  } catch (cause) {
    current = undefined;
    throw new BergyError('NETWORK', 'The Parquet codec could not be loaded from this site.', {
      hint: 'Check the connection and run the statement again, or reload the page.',
      cause,
    });
  }
}

/** `work` must free what it allocates, and keep no view of the instance's memory. */
export async function withParquetWasm<T>(work: (wasm: ParquetWasm) => T): Promise<T> {
  const loading = (current ??= load());
  const wasm = await loading;
  if (loading !== current) return withParquetWasm(work);
  try {
    return work(wasm);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) current = undefined;
    throw error;
  }
}
