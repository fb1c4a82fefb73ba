import { expect, it } from 'vitest';
import { manualClock, systemClock } from '../../../src/runtime/clock';
import { randomIds, seededIds } from '../../../src/runtime/ids';

it.each([
  ['random', randomIds],
  ['seeded', seededIds(3)],
])('%s ids are version 4 uuids and positive longs, and do not repeat', (_, ids) => {
  const seen = new Set();
  for (let i = 0; i < 1000; i++) {
    const [uuid, snapshotId, fraction] = [ids.uuid(), ids.snapshotId(), ids.random()];
    expect(uuid).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
    expect(snapshotId > 0n && snapshotId < 2n ** 63n && fraction >= 0 && fraction < 1).toBe(true);
    seen.add(uuid).add(snapshotId);
  }
  expect(seen.size).toBe(2000);
});

it('gives the same ids for the same seed only', () => {
  expect(seededIds(1).uuid()).toBe(seededIds(1).uuid());
  expect(seededIds(1).uuid()).not.toBe(seededIds(2).uuid());
});

it('moves a manual clock by readings, sleeps and hand', async () => {
  const clock = manualClock(100, 10);
  expect([clock.now(), clock.now()]).toEqual([100, 110]);
  await clock.sleep(1000);
  clock.advance(5);
  expect(clock.now()).toBe(1125);
});

it('wakes from a real sleep at a cancel', async () => {
  const cancel = new AbortController();
  const sleep = systemClock.sleep(1e9, cancel.signal);
  cancel.abort();
  await expect(sleep).rejects.toMatchObject({ name: 'AbortError' });
});
