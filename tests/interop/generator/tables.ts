// Statements that create a table or change its layout.
import type { Random } from '../../support/random';
import { wasPartitionSource, type Draw, type Maker } from './draw';
import { copyOf, literalRows } from './rows';
import { kindOf, pathsOf, primitivesOf, randomType, sqlType, type Column } from './values';

const TIMES = ['year(#)', 'month(#)', 'day(#)'];
const TRANSFORMS: [kinds: RegExp, transforms: string[]][] = [
  [/./, ['#']],
  [/int|long|decimal|string|binary|date|timestamp/, ['bucket(2, #)', 'bucket(5, #)']],
  [/int|long|decimal|string|binary/, ['truncate(2, #)', 'truncate(10, #)']],
  [/date|timestamp/, TIMES],
  [/timestamp/, ['hour(#)']],
];
const WIDER: Record<string, string> = { int: 'bigint', float: 'double', decimal: 'decimal(20,2)', long: 'int' };
const MODES = ['copy-on-write', 'merge-on-read'];

function parentOf(columns: Column[], { name }: Column) {
  return pathsOf(columns).find((each) => each.name === name.replace(/\.?[^.]*$/, ''));
}

/** Spark never reads a struct as null if all its fields are identity partitions, so its newest field is none. */
function isNewestField(columns: Column[], column: Column) {
  const fields: Column[] = parentOf(columns, column)?.type.fields ?? [];
  const newest = fields.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0)).at(-1);
  return newest !== undefined && column.name.endsWith(`.${newest.name}`);
}

function terms(random: Random, columns: Column[], count: number) {
  const sources = primitivesOf(columns).filter((column) => !isNewestField(columns, column));
  return random.some(sources, count).map(({ name, type }) => {
    const transforms = TRANSFORMS.flatMap(([kinds, each]) => (kinds.test(kindOf(type)) ? each : []));
    return (random.chance(0.2) ? '#' : random.pick(transforms)).replace('#', name);
  });
}

function partitioning(random: Random, columns: Column[]) {
  const chosen = terms(random, columns, random.int(3));
  return chosen.length > 0 ? ` PARTITIONED BY (${chosen.join(', ')})` : '';
}

export const create: Maker = (draw) => {
  const { random } = draw;
  const others = random.times(2, 5, () => ({
    name: draw.freshName(),
    type: randomType(random),
    required: random.chance(0.1),
  }));
  const columns = [{ name: 'id', type: 'int', required: random.chance(0.5) }, ...others] as Column[];
  const { format, version } = draw.layout;
  const mode = () => (version > 1 && random.chance(0.6) ? MODES[1] : MODES[0]);
  const modes = ['delete', 'update', 'merge'].map((command) => `'write.${command}.mode' = '${mode()}'`);
  const properties = [
    `'format-version' = '${version}'`,
    `'write.format.default' = '${format}'`,
    `'write.wap.enabled' = '${random.chance(0.6)}'`,
    ...modes,
  ];
  const layout = `USING iceberg${partitioning(random, columns)} TBLPROPERTIES (${properties.join(', ')})`;
  if (random.chance(0.2)) return `CREATE TABLE t ${layout} AS ${literalRows(draw, columns)}`;
  const list = columns.map(({ name, type, required }) => `${name} ${sqlType(type)}${required ? ' NOT NULL' : ''}`);
  return `CREATE TABLE t (${list.join(', ')}) ${layout}`;
};

export const replace: Maker = (draw) => {
  const { columns, query } = copyOf(draw);
  return `${draw.random.pick(['REPLACE', 'CREATE OR REPLACE'])} TABLE t USING iceberg${partitioning(draw.random, columns)} AS ${query}`;
};

function alter(clause: (draw: Draw) => string | false | undefined): Maker {
  return (draw) => {
    const text = clause(draw);
    return text ? `ALTER TABLE t ${text}` : undefined;
  };
}

export const alterColumn = alter(({ random, table, freshName }) => {
  const all = pathsOf(table.fields, true);
  const column = random.pick(all.filter(({ name }) => !/(^id|\.element|\.value)$/.test(name)));
  const struct = random.pick(all.filter(({ type }) => kindOf(type) === 'struct'));
  const narrow = random.pick(
    all.filter((each) => kindOf(each.type) in WIDER && !(each.type === 'float' && wasPartitionSource(table, each))),
  );
  const added = () => `${freshName()} ${sqlType(randomType(random))}${random.pick(['', '', ' FIRST'])}`;
  return random.pick([
    () => `ADD COLUMN ${added()}`,
    () => `ADD COLUMN ${struct ? `${struct.name}.` : ''}${added()}`,
    () =>
      column && !wasPartitionSource(table, parentOf(table.fields, column) ?? column) && `DROP COLUMN ${column.name}`,
    () => column && `RENAME COLUMN ${column.name} TO ${freshName()}`,
    () => column && `ALTER COLUMN ${column.name} ${random.pick(['FIRST', 'AFTER id'])}`,
    () => `ALTER COLUMN ${narrow.name} TYPE ${WIDER[kindOf(narrow.type)]}`,
    () => `ALTER COLUMN ${random.pick(all).name} ${random.pick(['DROP NOT NULL', 'SET NOT NULL', "COMMENT 'noted'"])}`,
    () => `${random.pick(['SET', 'SET', 'DROP'])} IDENTIFIER FIELDS id`,
  ])();
});

export const alterSpec = alter(({ random, table, freshName }) => {
  const added = `${terms(random, table.fields, 1)}${random.chance(0.2) ? ` AS ${freshName()}` : ''}`;
  // Spark takes a column's name for its identity, and so cannot name the void field that replaced one.
  const isNameable = ({ name, transform }: any) =>
    transform !== 'void' || !pathsOf(table.fields).some((each) => each.name === name);
  const old = random.pick<any>(table.spec.fields.filter(isNameable))?.name;
  if (old === undefined || random.chance(0.4)) return `ADD PARTITION FIELD ${added}`;
  return random.pick([`DROP PARTITION FIELD \`${old}\``, `REPLACE PARTITION FIELD \`${old}\` WITH ${added}`]);
});

export const alterOrder = alter(({ random, table }) => {
  const order = terms(random, table.fields, 1 + random.int(2))
    .map((term) => term + random.pick(['', ' DESC']) + random.pick(['', ' NULLS FIRST', ' NULLS LAST']))
    .join(', ');
  const ordered = ['', 'LOCALLY ', 'DISTRIBUTED BY PARTITION LOCALLY '].map((how) => `${how}ORDERED BY ${order}`);
  return `WRITE ${random.pick([...ordered, 'UNORDERED'])}`;
});

export const setProperty = alter(({ random, table, layout }) => {
  if (table.formatVersion < 3 && random.chance(0.4))
    return `SET TBLPROPERTIES ('format-version' = '${table.formatVersion + 1}')`;
  const [key, choices] = random.pick<[string, string[]]>([
    [`write.${random.pick(['delete', 'update', 'merge'])}.mode`, table.formatVersion === 1 ? [MODES[0]] : MODES],
    ['write.delete.granularity', ['file', 'partition']],
    ['write.parquet.compression-codec', ['gzip', 'snappy', 'uncompressed']],
    ['write.format.default', ['parquet', 'avro', layout.format]],
    ['commit.manifest.min-count-to-merge', ['2']],
    ['format-version', ['1']],
  ]);
  return `SET TBLPROPERTIES ('${key}' = '${random.pick(choices)}')`;
});
