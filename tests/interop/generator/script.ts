import { seededRandom } from '../../support/random';
import type { Shape } from '../support/metadata';
import { type Draw, LAYOUTS, type Maker } from './draw';
import { computeStats, expire, removeOrphans, rewriteData, rewriteDeletes, rewriteManifests } from './maintenance';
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

const MAINTENANCE = weighted(
  [expire, 5],
  [removeOrphans, 1],
  [computeStats, 2],
  [rewriteData, 5],
  [rewriteDeletes, 1],
  [rewriteManifests, 2],
);

/** Any nine seeds in a row have all pairs of a file format and a format version. */
export function layoutOf(seed: number) {
  return LAYOUTS[(seed - 1) % LAYOUTS.length];
}

/** An endless script. Each statement is drawn for the table as `current` gives it once the last one has run. */
export function* randomScript(seed: number, current: () => Shape | undefined): Generator<string> {
  const random = seededRandom(seed);
  let names = 0;
  const draw = (): Draw => ({ random, layout: layoutOf(seed), table: current()!, freshName: () => `c${++names}` });
  function* from(makers: Maker[]) {
    const statement = random.pick(makers)(draw());
    // Java reads ORC times from the last second before 1970 as a second later.
    if (statement) yield layoutOf(seed).format === 'orc' ? statement.replaceAll('23:59:59.', '23:59:58.') : statement;
  }
  while (!current()) yield* from([create]);
  if (random.chance(0.8)) yield* from([insert]);
  for (;;) {
    if (random.chance(0.95)) {
      yield* from(random.chance(0.18) ? MAINTENANCE : random.chance(0.55) ? WRITES : OTHERS);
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
