// Only Vite understands these imports, so only the browser loads this file.
export { default as bindingsUrl } from 'parquet-wasm/esm/parquet_wasm.js?url';
export { default as wasmUrl } from 'parquet-wasm/esm/parquet_wasm_bg.wasm?url';
