import { seededRandom } from '../../support/random';
import type { Shape } from '../support/metadata';
import type { Draw, Maker } from './draw';
import { alterRef, auditSetting, changeSetting, moveRef } from './refs';
import { insert, merge, overwrite, remove, select, update } from './rows';
import { alterColumn, alterOrder, alterSpec, create, replace, setProperty } from './tables';

const weighted = (...makers: [Maker, number][]) =>
  makers.flatMap(([maker, weight]) => Array<Maker>(weight).fill(maker));

const WRITES = weighted([insert, 10], [overwrite, 3], [remove, 5], [update, 5], [merge, 6]);
const OTHERS = weighted(
  [alterColumn, 7],
  [alterSpec, 4],
  [alterOrder, 1],
  [setProperty, 2],
  [alterRef, 5],
  [moveRef, 6],
  [changeSetting, 2],
  [replace, 1],
  [select, 2],
);

/** An endless script. Each statement is drawn for the table as `current` gives it once the last one has run. */
export function* randomScript(seed: number, current: () => Shape | undefined): Generator<string> {
  const random = seededRandom(seed);
  let names = 0;
  const draw = (): Draw => ({ random, table: current()!, freshName: () => `c${++names}` });
  function* from(makers: Maker[]) {
    const statement = random.pick(makers)(draw());
    if (statement) yield statement;
  }
  while (!current()) yield* from([create]);
  if (random.chance(0.8)) yield* from([insert]);
  for (;;) {
    if (random.chance(0.95)) {
      yield* from(random.chance(0.5) ? WRITES : OTHERS);
      continue;
    }
    const [start, end] = auditSetting(draw());
    yield start;
    // Spark publishes a delete of whole files at once, though it was asked to stage it.
    do yield* from(WRITES.filter((maker) => maker !== remove || !start.includes('wap.id')));
    while (random.chance(0.3));
    yield end;
  }
}
