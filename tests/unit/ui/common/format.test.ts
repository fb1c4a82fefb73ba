import { expect, it } from 'vitest';
import { formatBytes } from '../../../../src/spec/amounts';
import { formatDuration } from '../../../../src/ui/common/format';

it('sizes and times roll over to the next unit before they round up to it', () => {
  expect([999, 1234, 99_960, 999_600].map(formatBytes)).toEqual(['999 B', '1.2 kB', '100 kB', '1.0 MB']);
  expect([84.4, 999.6, 59_990, 61_000].map(formatDuration)).toEqual(['84 ms', '1.0 s', '1 min 0 s', '1 min 1 s']);
});
