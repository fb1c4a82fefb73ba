import { afterAll, it } from 'vitest';
import { randomScript } from './generator/script';
import { Lockstep } from './support/lockstep';

const FIRST_SEED = Number(process.env.INTEROP_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.INTEROP_SEEDS ?? 12) }, (_, i) => FIRST_SEED + i);
const STATEMENTS = 30;

/** Crashes of Spark on a table that it alone has written. The script cannot go on after one. */
const SPARK_FAULTS = [
  // Writing to a version 1 table whose void partition field has lost its source column.
  /Cannot build accessor for field: null/,
  // Reading a partition value that was written before its column was widened.
  /java.lang.Float cannot be cast to class java.lang.Double/,
];

const tally = { succeeded: 0, refused: 0 };
afterAll(() => console.log(`Both engines ran ${tally.succeeded} statements, and refused ${tally.refused}.`));

it.for(SEEDS)('Bergy and Spark agree after each statement of a random script (seed %i)', async (seed, { skip }) => {
  const pair = await Lockstep.open();
  try {
    for (const statement of randomScript(seed, () => pair.shape)) {
      tally[(await pair.run(statement)) ? 'succeeded' : 'refused']++;
      if (pair.script.length === STATEMENTS) break;
    }
  } catch (error: any) {
    skip(
      SPARK_FAULTS.some((fault) => fault.test(error.message)),
      `Spark crashed at statement ${pair.script.length}`,
    );
    throw error;
  }
  await pair.crossRead();
});
