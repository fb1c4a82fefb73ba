declare module 'murmurhash3js-revisited' {
  const murmur: { x86: { hash32(bytes: Uint8Array, seed?: number): number; hash128(bytes: Uint8Array): string } };
  export default murmur;
}
