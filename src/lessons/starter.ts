// What the first screen offers. The main thread imports this, so it imports nothing.

export const SAMPLES_NAMESPACE = 'samples';

export interface StarterQuery {
  readonly title: string;
  readonly sql: string;
}

/** The root of the table behind "Try an example", relative to the page. */
export const DEMO_TABLE_PATH = 'demo/trips';

/** The tables that every visitor gets. */
export const SAMPLE_TABLES: readonly string[] = ['samples.trips', 'samples.customers', 'samples.orders'];

/** The first one is ready to run on a first visit. */
export const STARTER_QUERIES: readonly StarterQuery[] = [
  {
    title: 'Busiest zones in March',
    sql: `-- trips is partitioned by month, so this reads only March's files.
SELECT pickup_zone, count(*) AS trips,
       round(avg(distance_km), 1) AS avg_km, sum(fare) AS revenue
FROM samples.trips
WHERE pickup_at >= '2025-03-01' AND pickup_at < '2025-04-01'
GROUP BY pickup_zone
ORDER BY trips DESC;`,
  },
  {
    title: "A table's history",
    sql: `SELECT committed_at, snapshot_id, operation, summary['added-records'] AS added, summary['total-records'] AS total
FROM samples.trips.snapshots
ORDER BY committed_at;`,
  },
  {
    title: 'Travel back in time',
    sql: `-- The table as it stood in the middle of February.
SELECT count(*) AS trips, max(pickup_at) AS latest
FROM samples.trips TIMESTAMP AS OF '2025-02-15';`,
  },
  {
    title: 'Compare a branch and a tag',
    sql: `SELECT 'main' AS ref, count(*) AS trips, sum(fare) AS revenue FROM samples.trips
UNION ALL SELECT 'airport_fee', count(*), sum(fare) FROM samples.trips VERSION AS OF 'airport_fee'
UNION ALL SELECT 'end_of_february', count(*), sum(fare) FROM samples.trips VERSION AS OF 'end_of_february';`,
  },
  {
    title: 'The files behind a table',
    sql: `SELECT partition, record_count, file_size_in_bytes, file_path
FROM samples.trips.files
ORDER BY file_path;`,
  },
  {
    title: 'Nested columns and a join',
    sql: `SELECT c.address.country, item.product, sum(item.quantity * item.unit_price) AS revenue
FROM samples.orders o
JOIN samples.customers c ON c.customer_id = o.customer_id
LATERAL VIEW explode(o.items) AS item
GROUP BY ALL
ORDER BY revenue DESC
LIMIT 20;`,
  },
  {
    title: 'A table of your own',
    sql: `CREATE TABLE IF NOT EXISTS db.events (id BIGINT, kind STRING, happened_at TIMESTAMP)
USING iceberg PARTITIONED BY (day(happened_at));

INSERT INTO db.events VALUES
  (1, 'open', TIMESTAMP '2025-06-01 09:00:00'),
  (2, 'close', TIMESTAMP '2025-06-02 17:30:00');

SELECT * FROM db.events;`,
  },
];
