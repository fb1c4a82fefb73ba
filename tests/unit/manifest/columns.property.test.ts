// Manifests are decoded into columns, and judged there. The plain path is the entries that were written, as objects.
import { expect, it } from 'vitest';
import { and, or } from '../../../src/expr/expression';
import { fileEvaluator, partitionEvaluator } from '../../../src/expr/partitions';
import { readAvro, writeAvro } from '../../../src/formats/avro/container';
import { readManifest } from '../../../src/manifest/read';
import { FILE_VERDICTS } from '../../../src/scan/plan-types';
import { testJob } from '../../support/job';
import { dataFile, emptyTable, metricsOf, planOf, snapshotOf, where } from '../../support/manifests';
import { type Random, seededRandom } from '../../support/random';

const VALUES: Record<string, any[]> = {
  int: [-70_000, -1, 0, 3, 2 ** 31 - 1],
  long: [-(2n ** 63n), -1n, 7n, 2n ** 31n, 2n ** 53n + 1n],
  double: [-1.5, -0, 0, 1e300, NaN],
  float: [-1.5, 0, 2, NaN],
  string: ['', 'a', 'é😀', 'long'.repeat(40)],
  boolean: [false, true],
  'decimal(20,2)': [-(10n ** 19n), 0n, 128n],
};
const TYPES = Object.keys(VALUES);
/** Over 32, so that two ids share a bit of the decoder's mask. */
const COLUMNS = Array.from({ length: 36 }, (_, i) => ({ name: `c${i}`, id: i + 1, type: TYPES[i % TYPES.length] }));
const METRICS = ['columnSizes', 'valueCounts', 'nullValueCounts', 'nanValueCounts', 'lowerBounds', 'upperBounds'];

function entriesFor(table: any, keys: typeof COLUMNS, random: Random) {
  const value = ({ type }: any) => (random.chance(0.2) ? null : random.pick(VALUES[type]));
  return random.times(1, 120, (i): any => {
    const file: any = dataFile(`fé${i}`, {
      ...metricsOf(
        table,
        random.times(1, 2, () => COLUMNS.map(value)),
      ),
      partition: keys.map(value),
      columnSizes: new Map([[1, random.pick([0, 2 ** 31, 2 ** 52 + 1])]]),
      fileFormat: random.pick(['PARQUET', 'ORC', 'AVRO'] as const),
      splitOffsets: random.pick([undefined, [], [4, 2 ** 33]]),
      keyMetadata: random.pick([undefined, Uint8Array.of(), Uint8Array.of(1, 2)]),
      sortOrderId: random.pick([undefined, 0, 5]),
    });
    for (const name of METRICS) {
      if (random.chance(0.1)) file[name] = undefined;
      else file[name] = new Map([...file[name]].filter(() => random.chance(0.9)));
      if (file[name]?.size === 0) file[name] = undefined;
    }
    const [status, number] = [random.pick(['added', 'existing', 'deleted']), BigInt(random.int(5))];
    return {
      status,
      snapshotId: 2n ** 62n + BigInt(i),
      sequenceNumber: number,
      fileSequenceNumber: number,
      dataFile: file,
    };
  });
}

/** Stores the metrics as some other writers do: as plain arrays of records, or as Avro's own maps. */
async function restyle(table: any, path: string, style: string) {
  const { schema, records, metadata } = readAvro(await table.io.read(path)) as any;
  for (const field of schema.fields.at(-1).type.fields.filter((each: any) => each.type[1]?.logicalType === 'map')) {
    delete field.type[1].logicalType;
    if (style === 'arrays') continue;
    field.type[1] = { type: 'map', values: field.type[1].items.fields[1].type };
    for (const { data_file: file } of records)
      file[field.name] &&= Object.fromEntries(file[field.name].map(({ key, value }: any) => [key, value]));
  }
  await table.io.delete(path);
  await table.io.write(
    path,
    writeAvro(schema, records, { metadata: [['format-version', metadata.get('format-version')]] }),
  );
}

it.each(Array.from({ length: 12 }, (_, i) => i))(
  'gives the entries and verdicts that objects do (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    const keys = random.some(COLUMNS, seed % 4);
    const empty = emptyTable(
      COLUMNS.map(({ name, type }) => `${name} ${type}`),
      [keys.map(({ name, id }): any => [name, 'identity', id])],
    );
    const entries = entriesFor(empty, keys, random);
    const { table, manifests } = await snapshotOf(empty, [entries]);
    if (seed % 3 > 0) await restyle(table, manifests[0].manifestPath, seed % 3 === 1 ? 'arrays' : 'maps');
    const live = entries.filter(({ status }) => status !== 'deleted').map((entry) => entry.dataFile);

    for (let round = 0; round < 15; round++) {
      const tested = random.times(1, 3, () => random.pick(random.chance(0.3) && keys.length > 0 ? keys : COLUMNS));
      const filter = random.pick([and, or])(
        tested.map(({ name, type }) =>
          random.chance(0.2)
            ? where(table, name, random.pick(['is-null', 'not-null']))
            : where(table, name, random.pick(['lt', 'eq', 'gt-eq', 'not-eq']), random.pick(VALUES[type])),
        ),
      );
      const [byPartition, byMetrics] = [partitionEvaluator, fileEvaluator].map((make) => make(filter, table.metadata));
      const verdicts = live.map((file) =>
        !byPartition.mightMatch(file)
          ? 'skipped-by-partition'
          : byMetrics.mightMatch(file)
            ? 'read'
            : 'skipped-by-metrics',
      );
      const isTested = ([id]: [number]) => tested.some((column) => column.id === id);
      const narrowed = (file: any) => ({
        ...file,
        ...Object.fromEntries(METRICS.map((name) => [name, file[name] && new Map([...file[name]].filter(isTested))])),
        columnSizes: undefined,
      });
      const plan = await planOf(table, filter);
      expect(plan.tasks.map((task) => task.file)).toEqual(live.filter((_, i) => verdicts[i] === 'read').map(narrowed));
      if (plan.manifests[0].verdict === 'read')
        expect(Array.from(plan.manifests[0].fileVerdicts, (code) => FILE_VERDICTS[code])).toEqual(verdicts);
    }
    expect(await readManifest(table, manifests[0], testJob())).toEqual(entries);
  },
);
