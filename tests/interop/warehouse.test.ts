// A warehouse as it is deployed: files on S3, the reference REST server over JDBC, Spark, and Bergy behind its relay.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { serve } from '../e2e/support/servers';
import { type Engine, freshNamespace, openSpark, ROOT, unordered } from './support/engines';
import { createCatalog, openPage } from './support/page';
import { PEER_ENV, QUICK_JVM, sparkHome } from './support/peer';
import { addSparkCatalog, startRestServer } from './support/rest';
import { BUCKET, startS3, type S3Server } from './support/s3';

let s3: S3Server;
let server: Awaited<ReturnType<typeof startRestServer>>;
let spark: Engine;
let client: Record<string, string>;

beforeAll(async () => {
  s3 = await startS3();
  const store = Object.fromEntries(s3.properties);
  const io = { ...store, 'io-impl': 'org.apache.iceberg.aws.s3.S3FileIO' };
  server = await startRestServer(`${ROOT}/rest-${freshNamespace()}`, { ...io, warehouse: `s3://${BUCKET}/warehouse` });
  client = { type: 'rest', uri: server.uri, ...store };
  spark = await openSpark(freshNamespace());
  await addSparkCatalog(spark, 'prod', { ...client, ...io });
  await spark.sql('CREATE NAMESPACE prod.db');
});

afterAll(() => Promise.all([server?.stop(), s3?.stop()]));

async function connect() {
  const opened = await openPage([server.uri, s3.endpoint]);
  await opened.bench.sql(createCatalog('prod', { ...client, 'read-only': 'false' }));
  return opened;
}

it('loses nothing when Bergy in Chromium and Spark commit to one table 50 times each, at the same time', async () => {
  const { site, bench } = await connect();
  let lostRaces = 0;
  site.on('request', (_, response) => response.on('finish', () => (lostRaces += Number(response.statusCode === 409))));
  await bench.sql(`CREATE TABLE prod.db.race (who string, n int) TBLPROPERTIES (
    'commit.retry.num-retries' = '50', 'commit.retry.min-wait-ms' = '10', 'commit.retry.max-wait-ms' = '200')`);

  const numbers = Array.from({ length: 50 }, (_, i) => i);
  const sparksInserts: Promise<unknown>[] = [];
  for (const n of numbers) {
    const before = sparksInserts.at(-1) ?? Promise.resolve();
    sparksInserts.push(before.then(() => spark.sql(`INSERT INTO prod.db.race VALUES ('Spark', ${n})`)));
  }
  // Holding every fifth commit back until Spark's next has landed makes sure that some races are lost.
  const [relay] = site.listeners('request');
  let hold: Promise<unknown> | undefined;
  site.off('request', relay as any).on('request', async (request, response) => {
    if (request.method === 'POST') await hold?.catch(() => {});
    relay(request, response);
  });
  let landed = 0;
  sparksInserts.forEach((insert) => insert.then(() => landed++).catch(() => {}));
  for (const n of numbers) {
    hold = n % 5 === 0 ? sparksInserts[landed + 1] : undefined;
    await bench.sql(`INSERT INTO prod.db.race VALUES ('Bergy', ${n})`);
  }
  await Promise.all(sparksInserts);

  const expected = unordered(['Bergy', 'Spark'].flatMap((who) => numbers.map((n) => [who, n])));
  expect(unordered(await bench.sql('SELECT * FROM prod.db.race'))).toEqual(expected);
  expect(unordered(await spark.sql('SELECT * FROM prod.db.race'))).toEqual(expected);
  expect(await spark.sql('SELECT count(*) FROM prod.db.race.history WHERE is_current_ancestor')).toEqual([['100']]);
  expect(lostRaces).toBeGreaterThan(0);
});

/** Submits a script to a cluster of two executor processes. Gives the rows that it shows, and who ran its tasks. */
async function submit(script: string, secrets: Record<string, string>) {
  const folder = mkdtempSync(`${ROOT}/job-`);
  const settings = {
    'spark.driver.host': '127.0.0.1',
    'spark.ui.enabled': false,
    'spark.executor.memory': '600m',
    'spark.cores.max': 2,
    'spark.scheduler.minRegisteredResourcesRatio': 1,
    'spark.scheduler.maxRegisteredResourcesWaitingTime': '300s',
    'spark.sql.shuffle.partitions': 4,
    'spark.eventLog.enabled': true,
    'spark.eventLog.dir': folder,
    'spark.eventLog.compress': false,
    'spark.eventLog.rolling.enabled': false,
    ...Object.fromEntries(
      ['driver', 'executor'].flatMap((role) => [
        [`spark.${role}.extraClassPath`, path.resolve('.interop/jars/*')],
        [`spark.${role}.extraJavaOptions`, QUICK_JVM.join(' ')],
      ]),
    ),
  };
  const args = Object.entries(settings).flatMap((pair) => ['--conf', pair.join('=')]);
  const env = {
    ...PEER_ENV,
    ...secrets,
    SPARK_HOME: sparkHome(),
    SPARK_SCALA_VERSION: '2.13',
    SPARK_WORKER_DIR: folder,
  };
  const { stdout } = await promisify(execFile)(
    path.join(sparkHome(), 'bin/spark-submit'),
    ['--master', 'local-cluster[2,1,1024]', ...args, script],
    { cwd: folder, env, maxBuffer: Infinity },
  );
  const lines = stdout.split('\n').filter((line) => line.startsWith('|'));
  const events = readFileSync(
    path.join(
      folder,
      readdirSync(folder).find((name) => name.startsWith('app-'))!,
    ),
    'utf8',
  );
  return {
    rows: lines.slice(1).map((line) =>
      line
        .slice(1, -1)
        .split('|')
        .map((cell) => cell.trimEnd()),
    ),
    executors: new Set([...events.matchAll(/SparkListenerTaskEnd.*?"Executor ID":"(\w+)"/g)].map(([, id]) => id)),
  };
}

it('hands statements to Spark as a script that runs unchanged on two executors, and shows its commit', async () => {
  const { page, bench } = await connect();
  await bench.sql(`USE prod.db; CREATE TABLE totals (note string, total bigint);
    CREATE TABLE sales PARTITIONED BY (bucket(8, id)) TBLPROPERTIES ('read.split.target-size' = '4096')
    AS SELECT id, concat('né "', id % 5, '"') AS note FROM range(20000)`);
  // A table that was opened by its URL goes with it.
  await spark.sql('CREATE TABLE factors AS SELECT 3 AS factor');
  const web = await serve(spark.folder, { cors: true });
  onTestFinished(() => web.close());
  await bench.sql(`CALL test.system.register_table('db.factors', '${web.url}factors')`);
  const query = `SELECT concat(note, '\\\\ \${x} """') AS note, sum(id * factor) AS total
    FROM sales, test.db.factors GROUP BY 1`;
  const expected = await bench.sql(query);
  await bench.treeItem('factors').waitFor();
  await bench.write(`INSERT INTO totals ${query};\n${query}`);
  await page.keyboard.press('ControlOrMeta+a');
  await bench.button('Run on Spark').click();
  await bench.dialog.getByText('Watching').waitFor();
  const [saved] = await Promise.all([page.waitForEvent('download'), bench.button('bergy_job.py').click()]);
  const script = path.join(mkdtempSync(`${ROOT}/script-`), saved.suggestedFilename());
  await saved.saveAs(script);
  expect(readFileSync(script, 'utf8')).not.toContain(client['s3.secret-access-key']);

  const { rows, executors } = await submit(script, {
    PROD_S3_ACCESS_KEY_ID: client['s3.access-key-id'],
    PROD_S3_SECRET_ACCESS_KEY: client['s3.secret-access-key'],
  });
  expect(unordered(rows.filter((row) => row.length === 2 && row[0] !== 'note'))).toEqual(unordered(expected));
  expect(executors).toEqual(new Set(['0', '1']));

  await bench.dialog.getByText(/totals: S1, append by spark.*5 rows added/s).waitFor();
  await bench.button('Show the commit').click();
  await page.getByRole('region', { name: 'Inspector' }).getByText(expected[0][0]).waitFor();
});
