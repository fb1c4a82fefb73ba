import { describe, expect, it } from 'vitest';
import { simulate } from './simulate';

const FIRST = Number(process.env.SIMULATION_FROM ?? 1);
const SEEDS = Number(process.env.SIMULATION_SEEDS ?? 200);
const SEEDS_A_TEST = 50;

describe('writers, readers and maintenance, with failures and crashes', () => {
  const starts = Array.from({ length: Math.ceil(SEEDS / SEEDS_A_TEST) }, (_, i) => FIRST + i * SEEDS_A_TEST);
  const ranges = starts.map((from) => [from, Math.min(from + SEEDS_A_TEST, FIRST + SEEDS) - 1]);

  it.each(ranges)('keep the table whole and every commit: seeds %i to %i', { timeout: 600_000 }, async (from, to) => {
    for (let seed = from; seed <= to; seed++) await simulate(seed);
  });

  it.each([516, 1476])('retry or conflict when an expiry overtakes a validation: seed %i', async (seed) => {
    expect((await simulate(seed)).join('\n')).not.toContain('NOT_FOUND');
  });

  it('meet each kind of ending, and repeat exactly', { timeout: 600_000 }, async () => {
    const endings = new Set<string>();
    for (const seed of [10, 11, 12, 13, 14, 20]) {
      expect(await simulate(seed, (ending) => endings.add(ending))).toEqual(await simulate(seed));
    }
    expect([...endings]).toEqual(
      expect.arrayContaining([
        'race: writer, acknowledged',
        'race: writer, COMMIT_CONFLICT',
        'race: writer, crashed',
        'race: maintainer, acknowledged',
        'race: reader, acknowledged',
        'sweep: STORAGE, before',
        'sweep: acknowledged, after',
        'sweep: crashed, before',
        'sweep: crashed, after',
      ]),
    );
  });
});
