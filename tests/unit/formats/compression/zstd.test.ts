import { describe, expect, it } from 'vitest';
import { decompressZstd } from '../../../../src/formats/compression/zstd';
import { loadZstd } from '../../../../src/formats/compression/zstd-wasm';

const plain = new TextEncoder().encode('iceberg '.repeat(5000));

describe('Zstandard', () => {
  it('writes a frame that another decoder reads', async () => {
    const packed = (await loadZstd()).compress(plain, 5);
    expect(packed.length).toBeLessThan(100);
    expect(decompressZstd(packed)).toEqual(plain);
  });

  it('unpacks no more than it is allowed', async () => {
    const zstd = await loadZstd();
    const packed = zstd.compress(plain);
    expect(zstd.decompress(packed, plain.length)).toEqual(plain);
    expect(() => zstd.decompress(packed, plain.length - 1)).toThrow(/longer than it may be/);
  });
});
