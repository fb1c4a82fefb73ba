// The reference Zstandard library, loaded on first use. fzstd needs no loading, but only reads, and more slowly.
import type * as Bindings from '@bokuweb/zstd-wasm';
import { BergyError } from '../../spec/errors';
import { zstdContentSize } from './zstd';

export interface Zstd {
  /** One frame, which records its content size. */
  compress(bytes: Uint8Array, level?: number): Uint8Array;
  /** One frame. It is `CORRUPT` if it holds more than `limit` bytes. */
  decompress(bytes: Uint8Array, limit: number): Uint8Array;
}

let current: Promise<Zstd> | undefined;

async function loadInNode(): Promise<typeof Bindings> {
  const bindings = await import('@bokuweb/zstd-wasm');
  await bindings.init();
  return bindings;
}

async function loadInBrowser(): Promise<typeof Bindings> {
  try {
    const [bindings, { wasmUrl }] = await Promise.all([import('@bokuweb/zstd-wasm'), import('./zstd-url')]);
    // Left to fetch for itself, `init` never settles after a failure.
    const response = await fetch(wasmUrl);
    const wasm = await response.arrayBuffer();
    if (!WebAssembly.validate(wasm)) throw new Error(`HTTP ${response.status} gave no WebAssembly`);
    await (bindings.init as (wasm: ArrayBuffer) => Promise<void>)(wasm);
    return bindings;
  } catch (cause) {
    current = undefined;
    throw new BergyError('NETWORK', 'The Zstandard codec could not be loaded from this site.', {
      hint: 'Check the connection and run the statement again, or reload the page.',
      cause,
    });
  }
}

async function load(): Promise<Zstd> {
  const bindings = await (typeof process === 'object' && process.versions?.node ? loadInNode() : loadInBrowser());
  return {
    compress: (bytes, level) => bindings.compress(bytes, level),
    decompress(bytes, limit) {
      if (zstdContentSize(bytes) > limit) throw new BergyError('CORRUPT', 'a Zstandard frame is longer than it may be');
      try {
        return bindings.decompress(bytes, { defaultHeapSize: limit });
      } catch (cause) {
        throw new BergyError('CORRUPT', 'a Zstandard frame cannot be unpacked', { cause });
      }
    },
  };
}

export function loadZstd(): Promise<Zstd> {
  return (current ??= load());
}
