// `npm run bench [name…]`: measures the production build, and prints a Markdown table.
import { cpus, loadavg, totalmem } from 'node:os';
import { aggregate, deletes, scale } from './scenarios/aggregate';
import { append, commit, merge } from './scenarios/change';
import { commits } from './scenarios/commits';
import { formats } from './scenarios/formats';
import { growth } from './scenarios/growth';
import { importCsv } from './scenarios/import';
import { inspect } from './scenarios/inspect';
import { cancel, limits, sizes } from './scenarios/limits';
import { maintenance } from './scenarios/maintenance';
import { operators } from './scenarios/operators';
import { plan } from './scenarios/plan';
import { roundTrips } from './scenarios/round-trips';
import { scan } from './scenarios/scan';
import { soak } from './scenarios/soak';
import { startUp } from './scenarios/start-up';
import { tpch } from './scenarios/tpch';
import { statistics } from './scenarios/statistics';
import { write } from './scenarios/write';
import type { Scenario } from './support/figures';

const SCENARIOS: Record<string, Scenario> = {
  'start-up': startUp,
  plan,
  aggregate,
  deletes,
  scale,
  tpch,
  formats,
  append,
  commit,
  merge,
  scan,
  commits,
  write,
  import: importCsv,
  maintenance,
  statistics,
  operators,
  inspect,
  'round-trips': roundTrips,
  limits,
  cancel,
  sizes,
  growth,
  soak,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS);
const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown)
  throw new Error(`There is no benchmark named ${unknown}. Choose from ${Object.keys(SCENARIOS).join(', ')}.`);

const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${machine}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}\n`);
console.log('| benchmark | figure | value | memory | bar |\n| --- | --- | --- | --- | --- |');
for (const name of names) {
  for await (const { label, value, unit, spread, memory, atMost } of SCENARIOS[name]()) {
    const show = (number: number) =>
      number.toLocaleString('en-US', { maximumFractionDigits: number < 1 ? 2 : number < 10 ? 1 : 0 });
    const missed = atMost !== undefined && !(value <= atMost);
    if (missed) process.exitCode = 1;
    const bar = atMost === undefined ? '' : `at most ${show(atMost)}${missed ? ', MISSED' : ''}`;
    console.log(
      `| ${name} | ${label} | ${show(value)} ${unit}${spread ? ` (${spread.map(show).join('–')})` : ''} | ${memory === undefined ? '' : `${show(memory)} MiB`} | ${bar} |`,
    );
  }
}
