import { afterAll, it } from 'vitest';
import { layoutOf, randomScript } from './generator/script';
import { Lockstep } from './support/lockstep';

const FIRST_SEED = Number(process.env.INTEROP_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.INTEROP_SEEDS ?? 12) }, (_, i) => FIRST_SEED + i);
const STATEMENTS = 30;

const tally = { succeeded: 0, refused: 0 };
afterAll(() => console.log(`Both engines ran ${tally.succeeded} statements, and refused ${tally.refused}.`));

const CASES = SEEDS.map((seed) => ({ seed, ...layoutOf(seed) }));

it.each(CASES)(
  'Bergy and Spark agree after each statement (seed $seed, $format, version $version)',
  async ({ seed }) => {
    const pair = await Lockstep.open();
    for (const statement of randomScript(seed, () => pair.shape)) {
      tally[(await pair.run(statement)) ? 'succeeded' : 'refused']++;
      if (pair.script.length === STATEMENTS) break;
    }
    await pair.crossRead();
  },
);
