// The sample tables, as SQL. Their values come from hashes of row numbers, so every run writes the same rows.

/** One statement, and the time at which the table's history says that it ran. */
export interface SampleStep {
  readonly at: string;
  readonly sql: string;
}

const ZONES = [
  'Central Station',
  'Old Town',
  'Harbour',
  'University',
  'Airport',
  'Market Square',
  'Riverside',
  'Business Park',
  'Stadium',
  'Hospital',
  'North Hills',
  'Botanic Garden',
];

/** Hours of the day, each as often as it is busy. */
const HOURS = [
  0, 1, 5, 6, 7, 7, 8, 8, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15, 16, 16, 17, 17, 17, 18, 18, 19, 20, 21, 22, 23,
];

const CITIES = [
  ['Oslo', 'Norway'],
  ['Reykjavík', 'Iceland'],
  ['Toronto', 'Canada'],
  ['Bergen', 'Norway'],
  ['Helsinki', 'Finland'],
  ['Montréal', 'Canada'],
  ['Tromsø', 'Norway'],
  ['Hobart', 'Australia'],
  ['Nuuk', 'Greenland'],
  ['Ushuaia', 'Argentina'],
];

const PRODUCTS = [
  ['Wool socks', '14.50'],
  ['Thermos', '29.00'],
  ['Head torch', '42.90'],
  ['Mittens', '35.00'],
  ['Trail map', '9.95'],
  ['Camp stove', '74.00'],
  ['Crampons', '119.00'],
  ['Ice axe', '96.50'],
  ['Down parka', '349.00'],
  ['Two-person tent', '429.00'],
];

const CUSTOMERS = 200;

/** A number from 0 up to 1 that depends on the row and on `salt`. */
const chance = (salt: number | string): string => `(pmod(hash(id, ${salt}), 10000) / 10000.0D)`;

/** A position in a list, from 1. Earlier positions are more likely. */
const favouring = (list: readonly unknown[], salt: number | string): string =>
  `CAST(1 + floor(pow(${chance(salt)}, 1.6D) * ${list.length}) AS INT)`;

const strings = (list: readonly string[]): string => `array(${list.map((text) => `'${text}'`).join(', ')})`;

const pick = (list: readonly string[], salt: number): string =>
  `element_at(${strings(list)}, ${favouring(list, salt)})`;

const seconds = (date: string): number => Date.parse(date) / 1000;

interface TripLoad {
  readonly firstId: number;
  readonly count: number;
  readonly from: string;
  readonly days: number;
  /** Whether the table has its `tip` column by now. */
  readonly tips?: boolean;
}

function loadTrips({ firstId, count, from, days, tips }: TripLoad): string {
  const day = `(id - ${firstId}) * ${days} DIV ${count}`;
  const hour = `element_at(array(${HOURS.join(', ')}), 1 + pmod(hash(id, 1), ${HOURS.length}))`;
  const tip = `, CASE WHEN payment <> 'cash' THEN CAST(km * ${chance(9)} * 0.4D AS DECIMAL(8, 2)) END`;
  return `INSERT INTO trips
    SELECT id, pickup_at, pickup_zone, dropoff_zone, passengers, km, CAST(3.5D + km * 1.85D AS DECIMAL(8, 2)), payment
      ${tips ? tip : ''}
    FROM (
      SELECT *, CASE
        WHEN ${chance(7)} < 0.01D THEN 0.0D
        ELSE round(0.6D + pow(${chance(8)}, 2) * 11 + IF('Airport' IN (pickup_zone, dropoff_zone), 14, 0), 1)
      END AS km
      FROM (
        SELECT id,
          timestamp_seconds(${seconds(from)} + (${day}) * 86400 + ${hour} * 3600 + pmod(hash(id, 2), 3600)) AS pickup_at,
          ${pick(ZONES, 3)} AS pickup_zone,
          ${pick(ZONES, 4)} AS dropoff_zone,
          CAST(1 + floor(pow(${chance(5)}, 3) * 5) AS INT) AS passengers,
          ${pick(['card', 'app', 'cash'], 6)} AS payment
        FROM range(${firstId}, ${firstId + count})))
    ORDER BY pickup_at, id`;
}

/** Taxi trips, partitioned by month, with a history worth exploring. */
export const TRIPS: readonly SampleStep[] = [
  {
    at: '2025-01-15T09:00:00Z',
    sql: `CREATE TABLE trips (
      trip_id BIGINT NOT NULL,
      pickup_at TIMESTAMP COMMENT 'When the meter started',
      pickup_zone STRING,
      dropoff_zone STRING,
      passengers INT,
      distance_km DOUBLE,
      fare DECIMAL(8, 2),
      payment STRING
    ) USING iceberg
    PARTITIONED BY (month(pickup_at))
    COMMENT 'Generated taxi trips'`,
  },
  { at: '2025-01-21T02:04:11Z', sql: loadTrips({ firstId: 1, count: 1200, from: '2025-01-01', days: 20 }) },
  { at: '2025-02-11T02:03:48Z', sql: loadTrips({ firstId: 1201, count: 1350, from: '2025-01-21', days: 21 }) },
  { at: '2025-03-01T02:05:02Z', sql: loadTrips({ firstId: 2551, count: 1250, from: '2025-02-11', days: 18 }) },
  { at: '2025-03-01T09:30:00Z', sql: 'ALTER TABLE trips CREATE TAG end_of_february' },
  {
    at: '2025-03-01T10:15:00Z',
    sql: `ALTER TABLE trips ADD COLUMN tip DECIMAL(8, 2) COMMENT 'Recorded from March on, and never for cash'`,
  },
  {
    at: '2025-03-21T02:04:37Z',
    sql: loadTrips({ firstId: 3801, count: 1500, from: '2025-03-01', days: 20, tips: true }),
  },
  { at: '2025-03-24T14:22:09Z', sql: `DELETE FROM trips WHERE distance_km = 0 AND pickup_at >= '2025-02-01'` },
  {
    at: '2025-04-11T02:06:20Z',
    sql: loadTrips({ firstId: 5301, count: 1700, from: '2025-03-21', days: 21, tips: true }),
  },
  { at: '2025-04-14T11:00:00Z', sql: 'ALTER TABLE trips CREATE BRANCH airport_fee' },
  {
    at: '2025-04-14T11:08:43Z',
    sql: `UPDATE trips.branch_airport_fee SET fare = fare + 2.50 WHERE pickup_zone = 'Airport' AND pickup_at >= '2025-04-01'`,
  },
];

function loadOrders(firstId: number, count: number, from: string): string {
  const product = (column: readonly string[]): string =>
    `element_at(${strings(column)}, ${favouring(PRODUCTS, '20 + n')})`;
  return `INSERT INTO orders
    SELECT id,
      CAST(1 + floor(pow(${chance(11)}, 1.4D) * ${CUSTOMERS}) AS BIGINT),
      date_add(DATE '${from}', CAST((id - ${firstId}) * 28 DIV ${count} AS INT)),
      CASE WHEN ${chance(12)} < 0.04D THEN 'returned' WHEN ${chance(12)} < 0.15D THEN 'shipped' ELSE 'delivered' END,
      transform(sequence(1, 1 + pmod(hash(id, 13), 3)), n -> named_struct(
        'product', ${product(PRODUCTS.map(([name]) => name))},
        'quantity', CAST(1 + floor(pow(${chance('30 + n')}, 3) * 4) AS INT),
        'unit_price', CAST(${product(PRODUCTS.map(([, price]) => price))} AS DECIMAL(8, 2)))),
      IF(${chance(14)} < 0.2D,
        map('channel', 'web', 'coupon', ${pick(['WINTER10', 'THAW15'], 15)}),
        map('channel', ${pick(['web', 'app', 'shop'], 16)}))
    FROM range(${firstId}, ${firstId + count})`;
}

const city = (part: number): string =>
  pick(
    CITIES.map((each) => each[part]),
    41,
  );

/** An outdoor shop's customers and orders, with structs, lists and maps. */
export const SHOP: readonly SampleStep[] = [
  {
    at: '2025-01-06T10:00:00Z',
    sql: `CREATE TABLE customers (
      customer_id BIGINT NOT NULL,
      segment STRING,
      joined_on DATE,
      address STRUCT<city: STRING, country: STRING>,
      interests ARRAY<STRING>
    ) USING iceberg
    COMMENT 'Generated customers of an outdoor shop'`,
  },
  {
    at: '2025-01-06T10:12:30Z',
    sql: `INSERT INTO customers
      SELECT id,
        ${pick(['private', 'club', 'guide', 'school'], 40)},
        date_add(DATE '2022-01-01', CAST(id * 5 + pmod(hash(id, 42), 5) AS INT)),
        named_struct('city', ${city(0)}, 'country', ${city(1)}),
        filter(${strings(['hiking', 'skiing', 'climbing', 'kayaking'])}, sport -> ${chance('sport')} < 0.4D)
      FROM range(1, ${CUSTOMERS + 1})`,
  },
  {
    at: '2025-01-06T10:30:00Z',
    sql: `CREATE TABLE orders (
      order_id BIGINT NOT NULL,
      customer_id BIGINT,
      ordered_on DATE,
      status STRING,
      items ARRAY<STRUCT<product: STRING, quantity: INT, unit_price: DECIMAL(8, 2)>>,
      attributes MAP<STRING, STRING>
    ) USING iceberg
    PARTITIONED BY (bucket(2, customer_id))
    COMMENT 'Generated orders of an outdoor shop'`,
  },
  { at: '2025-02-03T03:01:15Z', sql: loadOrders(1, 500, '2025-01-06') },
  { at: '2025-03-03T03:00:52Z', sql: loadOrders(501, 600, '2025-02-03') },
  { at: '2025-03-05T16:40:00Z', sql: `ALTER TABLE orders SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')` },
  { at: '2025-03-05T16:42:18Z', sql: `DELETE FROM orders WHERE status = 'returned' AND ordered_on < '2025-02-01'` },
];
