import { expect, it } from 'vitest';
import { and, type Expression, or } from '../../../src/expr/expression';
import { manifestEvaluator, tupleEvaluator } from '../../../src/expr/partitions';
import { describeFilter } from '../../../src/expr/wording';
import { seededIds } from '../../../src/runtime/ids';
import { matchesEveryRow } from '../../../src/scan/plan';
import type { DataFile } from '../../../src/spec/files';
import { currentSchema } from '../../../src/spec/metadata';
import { partitionKey } from '../../../src/spec/partition';
import { bindTransform, canTransform, parseTransform } from '../../../src/spec/transforms';
import { typeFromJson } from '../../../src/spec/type-json';
import {
  appendAll,
  dataFile,
  emptyTable,
  metricsOf,
  planOf,
  schemaJson,
  type SpecFields,
  where,
} from '../../support/manifests';

const HOUR = 3_600_000_000n;
const around = (edges: bigint[]) => edges.flatMap((edge) => [edge - 1n, edge, edge + 1n]);
const TIMES = around([-8760n * HOUR, -24n * HOUR, -HOUR, 0n, HOUR, 744n * HOUR, 473_352n * HOUR]);
const INTS = [-(2 ** 31), 1 - 2 ** 31, -11, -10, -1, 0, 1, 2, 3, 9, 10, 11, 2 ** 31 - 1];
const FLOATS = [-Infinity, -1.5, -0, 0, 0.25, 3, Infinity, NaN];
const UUIDS = [...'0189f'].flatMap((high) =>
  [...'078f'].map((low) => `${high}0000000-0000-0000-${low}000-000000000000`),
);

/** Few values, at the edges of each type and transform, so that literals and data often meet. */
const VALUES: Record<string, any[]> = {
  boolean: [false, true],
  int: INTS,
  long: [-(2n ** 63n), ...INTS.map(BigInt), 2n ** 31n, 2n ** 53n + 1n, 2n ** 63n - 1n],
  float: FLOATS,
  double: [...FLOATS, 0.1],
  'decimal(9,2)': around([-128n, -10n, 0n, 10n, 128n]),
  date: [-366, -365, -32, -31, -1, 0, 1, 30, 31, 364, 365, 19723],
  time: [0n, 1n, HOUR],
  timestamp: TIMES,
  timestamptz_ns: around([-1000n * HOUR, 0n, 24_000n * HOUR]),
  string: ['', 'a', 'ab', 'abc', 'abd', 'ac', 'a😀', 'a😀b', 'b', '｡', '😀'],
  uuid: UUIDS,
  binary: [[], [0], [0, 0], [0, 255, 1], [127], [128], [255, 255]].map((bytes) => Uint8Array.from(bytes)),
};
const PROMOTIONS: Record<string, string> = { int: 'long', float: 'double' };
const TRANSFORMS = [
  'identity',
  'bucket[3]',
  'truncate[1]',
  'truncate[2]',
  'truncate[10]',
  'year',
  'month',
  'day',
  'hour',
  'void',
];

/** SQL's order, written apart from the engine's. */
function order(a: any, b: any): number {
  if (typeof a === 'string' || a instanceof Uint8Array) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return a < b ? -1 : a > b ? 1 : 0;
}

function matches(filter: any, row: any[]): boolean {
  if (filter.op === 'and') return filter.operands.every((each: any) => matches(each, row));
  if (filter.op === 'or') return filter.operands.some((each: any) => matches(each, row));
  const value = row[filter.term.fieldId - 1];
  if (value === null) return filter.op === 'is-null' || filter.op === 'not-nan';
  const tests: Record<string, () => boolean> = {
    'is-null': () => false,
    'is-nan': () => Number.isNaN(value),
    lt: () => order(value, filter.value) < 0,
    'lt-eq': () => order(value, filter.value) <= 0,
    gt: () => order(value, filter.value) > 0,
    'gt-eq': () => order(value, filter.value) >= 0,
    eq: () => order(value, filter.value) === 0,
    in: () => filter.values.some((each: any) => order(value, each) === 0),
    'starts-with': () => value.startsWith(filter.value),
  };
  return tests[filter.op]?.() ?? !(tests[filter.op.slice(4)] ?? tests[`is-${filter.op.slice(4)}`])();
}

async function randomTable(seed: number) {
  const ids = seededIds(seed);
  const chance = (odds: number) => ids.random() < odds;
  const pick = <T>(items: readonly T[]) => items[Math.floor(ids.random() * items.length)];
  const some = <T>(most: number, make: (i: number) => T) =>
    Array.from({ length: 1 + Math.floor(ids.random() * most) }, (_, i) => make(i));

  const written = some(3, () => pick(Object.keys(VALUES)));
  const read = written.map((type) => (chance(0.5) && PROMOTIONS[type]) || type);
  let fieldId = 1000;
  const specs = some(3, (): SpecFields =>
    some(3, () => {
      const column = pick([...written.keys()]);
      const transform = pick(
        TRANSFORMS.filter((each) => canTransform(parseTransform(each), typeFromJson(written[column]))),
      );
      return [`p${fieldId}`, transform, column + 1, fieldId++] as SpecFields[number];
    }).slice(chance(0.3) ? 1 : 0),
  );
  const schemas = [written, read].map((types, id) =>
    schemaJson(
      types.map((type, i) => `c${i} ${type}`),
      id,
    ),
  );
  const empty = emptyTable([], specs, { schemas, 'format-version': pick([1, 2]) });
  const { fields } = currentSchema(empty.metadata);

  const rowsByPath = new Map<string, any[][]>();
  const manifestOf = (): DataFile[] => {
    const spec = pick(empty.metadata.partitionSpecs);
    const transforms = spec.fields.map((field) => bindTransform(field.transform, fields[field.sourceId - 1].type));
    const groups = new Map<string, { partition: any[]; rows: any[][] }>();
    for (const row of some(8, () => written.map((type) => (chance(0.15) ? null : pick(VALUES[type]))))) {
      const partition = spec.fields.map((field, i) => transforms[i](row[field.sourceId - 1]));
      const key = partitionKey(partition);
      groups.set(key, { partition, rows: [...(groups.get(key)?.rows ?? []), row] });
    }
    return [...groups.values()].map(({ partition, rows }) => {
      const { recordCount, ...maps } = metricsOf(empty, rows);
      const metrics = Object.fromEntries(Object.entries(maps).filter(() => chance(0.85)));
      const file = dataFile(`f${rowsByPath.size}`, { ...metrics, recordCount, specId: spec.specId, partition });
      rowsByPath.set(file.filePath, rows);
      return file;
    });
  };
  const groups = some(6, manifestOf);
  const before = await appendAll(empty, groups);
  const table = { ...before, metadata: { ...before.metadata, currentSchemaId: 1 } };

  function filter(depth: number): Expression {
    if (depth > 0 && chance(0.6)) return pick([and, or])(some(3, () => filter(depth - 1)));
    const column = pick([...read.keys()]);
    const type = read[column];
    const extra =
      type === 'string' ? ['starts-with', 'not-starts-with'] : /float|double/.test(type) ? ['is-nan', 'not-nan'] : [];
    const op = pick(['is-null', 'not-null', 'lt', 'lt-eq', 'gt', 'gt-eq', 'eq', 'not-eq', 'in', 'not-in', ...extra]);
    const literal = /null|nan/.test(op)
      ? undefined
      : op.endsWith('in')
        ? some(4, () => pick(VALUES[type]))
        : pick(VALUES[type]);
    return where(table, `c${column}`, op, literal);
  }
  return { table, groups, rowsOf: (file: DataFile) => rowsByPath.get(file.filePath)!, filter };
}

it.each([1, 2, 3, 4])(
  'never prunes a matching row, and never vouches for another (seeds %i000 on)',
  async (thousand) => {
    const seen = { bySummary: 0, byPartition: 0, byMetrics: 0, vouchedFor: 0 };
    for (let seed = 1000 * thousand; seed < 1000 * thousand + 50; seed++) {
      const { table, groups, rowsOf, filter: randomFilter } = await randomTable(seed);
      for (let round = 0; round < 25; round++) {
        const filter = randomFilter(2);
        const plan = await planOf(table, filter);
        const planned = new Set(plan.tasks.map((task) => task.file.filePath));
        const lost = groups.flat().filter((file) => !planned.has(file.filePath));
        const vouchedFor = [
          ...plan.tasks.filter((task) => matchesEveryRow(plan, task)).map((task) => task.file),
          ...plan.tasks
            .map((task) => task.file)
            .filter((file) =>
              tupleEvaluator(filter, table.metadata.partitionSpecs[file.specId]).mustMatch(file.partition),
            ),
          ...groups
            .filter((_, i) => manifestEvaluator(filter, table.metadata).mustMatch(plan.manifests[i].manifest))
            .flat(),
        ];
        const context = `seed ${seed}: ${describeFilter(filter)}`;
        expect(
          lost.flatMap(rowsOf).filter((row) => matches(filter, row)),
          context,
        ).toEqual([]);
        expect(
          vouchedFor.flatMap(rowsOf).filter((row) => !matches(filter, row)),
          context,
        ).toEqual([]);
        seen.bySummary += plan.counters.filesSkippedBySummary;
        seen.byPartition += plan.counters.filesSkippedByPartition;
        seen.byMetrics += plan.counters.filesSkippedByMetrics;
        seen.vouchedFor += vouchedFor.length;
      }
    }
    // A planner that kept everything would pass the checks above.
    for (const [kind, count] of Object.entries(seen)) expect(count, kind).toBeGreaterThan(200);
  },
  60_000,
);
