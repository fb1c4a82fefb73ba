// Only Vite understands this import, so only the browser loads this file. The package does not export the path.
export { default as wasmUrl } from '../../../node_modules/@bokuweb/zstd-wasm/dist/web/zstd.wasm?url';
