// One seed: a race with faults at random. Some go on to a sweep: one statement, with each fault at each call in turn.
import assert from 'node:assert/strict';
import { type Random, seededRandom } from '../../support/random';
import { drawTable, type Statement } from './model';
import { type Call, changesStorage, isClaim } from './storage';
import { type Fault, type Run, World } from './world';

/** A sweep costs as much as ten races. */
const SWEEP_EVERY = 20;

type Table = ReturnType<typeof drawTable>;
/** Counts what happened, by name. */
export type Tally = (what: string) => void;

/** A crash at a read leaves what one after the change before it leaves. Only a crash interrupts a claim. */
function faultsOf(call: Call): Fault[] {
  if (isClaim(call)) return [];
  if (!changesStorage(call)) return [{ kind: 'fail', effect: 'none' }];
  const effects = call.tear ? (['none', 'torn', 'full'] as const) : (['none', 'full'] as const);
  return effects.flatMap((effect): Fault[] => [
    { kind: 'fail', effect },
    { kind: 'crash', effect },
  ]);
}

async function race(world: World, table: Table, random: Random, tally: Tally) {
  const roles = [table.writer, table.writer, table.maintainer, random.pick([table.reader, table.maintainer])];
  const actors = roles.map((draw) => ({ draw, tab: world.openTab(), left: 2 }));
  const [faultRate, switchRate] = [random.pick([0, 0.01, 0.03]), random.pick([0.05, 0.2, 0.6])];
  const faultOf = (call: Call, run: Run) => {
    // The swap is where a fault is most dangerous, and a second one then tests the handling of the first.
    const weight = call.name === 'swap' || run.faults > 0 ? 6 : changesStorage(call) ? 1 : 0.3;
    return random.chance(faultRate * weight) ? random.pick(faultsOf(call)) : undefined;
  };
  for (let busy = actors; busy.length > 0; busy = busy.filter(({ tab, left }) => tab.run || left > 0)) {
    const actor = random.pick(busy);
    if (!actor.tab.run) actor.left--;
    const run = actor.tab.run ?? world.start(actor.tab, actor.draw());
    do await world.step(actor.tab, faultOf, random.int);
    while (!run.ending && !random.chance(switchRate));
    if (run.ending) tally(`race: ${run.statement.role}, ${run.ending}`);
    if (run.ending === 'crashed') actor.tab = world.openTab();
  }
}

async function sweep(start: World, statement: Statement, table: Table, random: Random, tally: Tally, log: string[]) {
  const logged = log.length;
  const attempt = async (faultOf?: (call: Call, run: Run) => Fault | undefined) => {
    log.length = logged;
    const world = start.copy();
    const tab = world.openTab();
    return { world, tab, run: await world.alone(tab, statement, faultOf) };
  };
  const { calls } = (await attempt()).run;
  const cases = calls.flatMap((call, at) => faultsOf(call).map((fault) => ({ at, fault })));
  const recovered = random.pick(cases);
  for (const each of cases) {
    const { at, fault } = each;
    const { world, tab, run } = await attempt((_, { calls }) => (calls.length === at ? fault : undefined));
    assert.equal(run.calls[at]?.name, calls[at].name, 'The statement did not repeat its calls.');
    tally(`sweep: ${run.ending}, ${run.commits > 0 ? 'after' : 'before'}`);
    if (each === recovered) await recover(world, run.ending === 'crashed' ? world.openTab() : tab, table);
  }
}

/** After a fault the table can be written to, and whatever was left behind can be removed. */
async function recover(world: World, tab: ReturnType<World['openTab']>, table: Table) {
  if (!world.version.rows) return void (await world.alone(tab, table.lifeCycle(false)));
  await world.alone(tab, table.insert());
  await world.alone(tab, table.removeOrphans());
  assert.deepEqual([...world.storage.io.files.keys()].sort(), [...world.version.files].sort());
  await world.verify();
}

/** Gives the log of the race and of the last fault. A failure's message holds it too. */
export async function simulate(seed: number, tally: Tally = () => {}) {
  const random = seededRandom(seed);
  const table = drawTable(random);
  const log: string[] = [];
  try {
    const world = new World(table.isolation, log);
    const empty = world.copy();
    const first = world.openTab();
    for (const statement of table.setUp) await world.alone(first, statement);
    await race(world, table, random, tally);
    if (seed % SWEEP_EVERY !== 0) return log;
    const draw = random.pick([...Array(5).fill(table.writer), ...Array(3).fill(table.maintainer), table.reader, null]);
    const start = draw || random.chance(0.7) ? world : empty;
    await sweep(start, draw?.() ?? table.lifeCycle(start === world), table, random, tally, log);
    return log;
  } catch (cause) {
    throw new Error(`${log.join('\n')}\nSeed ${seed}: ${(cause as Error).message}`, { cause });
  }
}
