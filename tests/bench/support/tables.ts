// Tables shaped like TPC-H's, written once by Bergy into an ignored folder.
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { nodeFileIO } from '../../../src/io/node-fs';
import { createSession } from '../../../src/session/session';
import { serve } from '../../e2e/support/servers';
import type { Tab } from './tab';

export const WAREHOUSE = path.resolve('.cache/bench/warehouse');
export const ROWS = 3_000_000;
const FILES = 12;

const draw = (salt: number, choices: number) => `pmod(hash(id, ${salt}), ${choices})`;

const lineitems = (file: number) => `
  SELECT id DIV 4 AS l_orderkey, CAST(${draw(1, 100_000)} AS BIGINT) AS l_partkey,
    CAST(1 + ${draw(2, 50)} AS DECIMAL(15,2)) AS l_quantity,
    CAST(900 + ${draw(3, 10_000_000)} * 0.01 AS DECIMAL(15,2)) AS l_extendedprice,
    CAST(${draw(4, 11)} * 0.01 AS DECIMAL(15,2)) AS l_discount, CAST(${draw(5, 9)} * 0.01 AS DECIMAL(15,2)) AS l_tax,
    array('A', 'N', 'R')[${draw(6, 3)}] AS l_returnflag, array('F', 'O')[${draw(7, 2)}] AS l_linestatus,
    DATE '1992-01-01' + ${draw(8, 2500)} AS l_shipdate, concat('note ', hex(xxhash64(id))) AS l_comment
  FROM range(${(file * ROWS) / FILES}, ${((file + 1) * ROWS) / FILES})`;

const ORDERS = `SELECT id AS o_orderkey, DATE '1992-01-01' + ${draw(9, 2400)} AS o_orderdate,
  array('1-URGENT', '2-HIGH', '3-MEDIUM', '4-NOT SPECIFIED', '5-LOW')[${draw(10, 5)}] AS o_orderpriority FROM range(${ROWS / 4})`;

/** Each is valid in Spark's SQL and in DuckDB's. Their values are spread evenly, so no filter skips a file. */
export const QUERIES = {
  'filtered sum (TPC-H Q6)': `SELECT sum(l_extendedprice * l_discount) AS total FROM lineitem
    WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24`,
  'grouped sums (TPC-H Q1)': `SELECT sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)) AS total, l_returnflag, l_linestatus,
      sum(l_quantity), sum(l_extendedprice), sum(l_extendedprice * (1 - l_discount)), avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
    FROM lineitem WHERE l_shipdate <= DATE '1998-09-02' GROUP BY l_returnflag, l_linestatus ORDER BY l_returnflag, l_linestatus`,
  'join with 750,000 rows': `SELECT sum(l_extendedprice) AS total, o_orderpriority FROM lineitem JOIN orders ON l_orderkey = o_orderkey
    WHERE o_orderdate < DATE '1995-03-15' GROUP BY o_orderpriority ORDER BY o_orderpriority`,
};

export function openWarehouse() {
  const catalog = new HadoopCatalog({ warehouse: `file:${WAREHOUSE}`, io: nodeFileIO });
  return { catalog, session: createSession({ warehouse: { catalog } }) };
}

/** Makes a namespace's tables, unless an earlier run finished doing so. */
export async function writeOnce(namespace: string, write: () => Promise<unknown>) {
  const marker = path.join(WAREHOUSE, `${namespace}.written`);
  if (existsSync(marker)) return;
  await rm(path.join(WAREHOUSE, namespace), { recursive: true, force: true });
  await write();
  await writeFile(marker, '');
}

export async function writeLineitems(session: { sql(text: string): Promise<unknown> }, clauses = '') {
  await session.sql(`CREATE TABLE lineitem ${clauses} AS ${lineitems(0)}`);
  for (let file = 1; file < FILES; file++) await session.sql(`INSERT INTO lineitem ${lineitems(file)}`);
}

export function writeTpch() {
  return writeOnce('tpch', async () => {
    const { session } = openWarehouse();
    await session.sql(`CREATE NAMESPACE tpch; USE tpch; CREATE TABLE orders AS ${ORDERS}`);
    await writeLineitems(session);
  });
}

/** Serves the tables from a second origin, and opens them in a tab that has started. */
export async function withTpch<T>(tab: Tab, use: (requests: string[]) => Promise<T>) {
  const server = await serve(path.join(WAREHOUSE, 'tpch'), { cors: true });
  try {
    await tab.start();
    for (const name of ['lineitem', 'orders'])
      await tab.sql(`CALL system.register_table('db.${name}', '${server.url}${name}')`);
    return await use(server.requests);
  } finally {
    server.close();
  }
}
