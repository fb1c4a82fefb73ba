// Bergy's operators beside DuckDB-Wasm, which could do their work. Both get the same decoded columns, on one thread under Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { execute } from '../../../src/exec/operators/execute';
import { collect } from '../../../src/exec/operators/stream';
import { optimize } from '../../../src/exec/optimize/optimize';
import { nodesOf } from '../../../src/exec/plan/walk';
import { toArrowStream } from '../../../src/formats/arrow/ipc';
import type { Batch } from '../../../src/formats/columns/batch';
import { inlineRunner } from '../../../src/runtime/task';
import { planScan } from '../../../src/scan/plan';
import { readBatches } from '../../../src/scan/read';
import { analyseQuery } from '../../../src/sql/analyse/query';
import { exactly } from '../../../src/sql/analyse/scope';
import type { Query } from '../../../src/sql/ast/query';
import { parseScript } from '../../../src/sql/parser/parse';
import { Planner } from '../../../src/sql/query/planner';
import { createSessionState } from '../../../src/sql/state';
import { testJob } from '../../support/job';
import { repeat, timed, times, type Scenario } from '../support/figures';
import { openWarehouse, QUERIES, writeTpch } from '../support/tables';

const PEERS = path.resolve('.cache/bench/peers');
const DUCKDB = path.join(PEERS, 'node_modules/@duckdb/duckdb-wasm/dist');
const RUNS = 3;

async function startDuckDb() {
  const duckdb = createRequire(import.meta.url)(path.join(DUCKDB, 'duckdb-node-blocking.cjs'));
  const bundles = Object.fromEntries(
    ['mvp', 'eh'].map((name) => [name, { mainModule: path.join(DUCKDB, `duckdb-${name}.wasm`) }]),
  );
  const database = await duckdb.createDuckDB(bundles, new duckdb.VoidLogger(), duckdb.NODE_RUNTIME);
  await database.instantiate();
  const connection = database.connect();
  // Before any other statement: left alone, it downloads extensions.
  connection.query(`SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
    SET custom_extension_repository = 'http://127.0.0.1:1'; SET autoinstall_extension_repository = 'http://127.0.0.1:1';
    SET enable_external_access = false; SET lock_configuration = true`);
  return connection;
}

/** The query's plan, and the decoded batches of each table that it scans. */
async function prepare(sql: string) {
  const job = testJob({ codecs: inlineRunner });
  const state = createSessionState([openWarehouse().catalog], ['tpch']);
  const query = parseScript(sql)[0] as Query;
  const planner = await Planner.over(query, { state, job });
  const plan = optimize(exactly(analyseQuery(query, planner.env)));
  const scans = new Map<number, { name: string; fields: any[]; batches: Batch[] }>();
  for (const node of nodesOf(plan).filter((each) => each.kind === 'scan')) {
    const source = planner.sources[node.source];
    const fields = node.output.map(({ id }) => source.fields.get(id)!);
    const batches: Batch[] = [];
    for await (const batch of readBatches(await planScan(source.target.table, source.target, job), fields, job))
      batches.push(batch);
    scans.set(node.source, { name: source.target.table.identifier.name, fields, batches });
  }
  return { plan, scans };
}

export const operators: Scenario = async function* () {
  await writeTpch();
  if (!existsSync(DUCKDB))
    execFileSync('npm', ['install', '--prefix', PEERS, '--ignore-scripts', '@duckdb/duckdb-wasm@1.32.0']);
  let duckdb: any;
  yield { label: 'DuckDB-Wasm: start', value: await timed(async () => (duckdb = await startDuckDb())), unit: 'ms' };

  for (const [label, sql] of Object.entries(QUERIES)) {
    const { plan, scans } = await prepare(sql);
    const streams = await Promise.all(
      [...scans.values()].map(async ({ name, fields, batches }) => ({
        name,
        bytes: await toArrowStream(fields, batches),
      })),
    );
    async function* scan(source: number) {
      yield* scans.get(source)!.batches;
    }
    const runs = await repeat(RUNS, async () => {
      let [ours, theirs]: any[] = [];
      const bergy = await timed(async () => (ours = await collect(execute(plan, { scan }), plan)));
      const peer = await timed(() => {
        for (const { name, bytes } of streams) duckdb.insertArrowFromIPCStream(bytes, { name });
        theirs = duckdb.query(sql);
      });
      for (const { name } of streams) duckdb.query(`DROP TABLE ${name}`);
      assert.deepEqual([...ours.columns[0].values].map(String), [...theirs.getChild('total')].map(String));
      return { bergy, peer };
    });
    yield times(
      `${label}: Bergy`,
      runs.map((run) => run.bergy),
    );
    yield times(
      `${label}: DuckDB-Wasm, loading included`,
      runs.map((run) => run.peer),
    );
  }
};
