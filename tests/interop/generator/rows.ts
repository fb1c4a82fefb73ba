// Statements that change rows.
import { wasPartitionSource, type Draw, type Maker } from './draw';
import { kindOf, literal, pathsOf, primitivesOf, valueFor, type Column } from './values';

function condition(draw: Draw, prefix = '', depth = 0): string {
  const { random, table } = draw;
  const column = random.chance(0.3) ? table.fields.find(isKey) : random.pick(primitivesOf(table.fields));
  const name = prefix + column.name;
  const value = () => (isKey(column) ? random.int(16) : literal(random, column.type));
  const inner = () => condition(draw, prefix, depth + 1);
  const simple = [
    () => `${name} = ${value()}`,
    () => `${name} ${random.pick(['<', '<=', '>', '>=', '<>', '<=>'])} ${value()}`,
    () => `${name} ${random.pick(['<', '>=', '<>'])} ${value()}`,
    () => `${name} ${random.pick(['IN', 'NOT IN'])} (${value()}, ${value()})`,
    () => `${name} IS ${random.pick(['NULL', 'NOT NULL'])}`,
    () => (column.type === 'string' ? `${name} ${random.pick(['LIKE', 'NOT LIKE'])} 'a%'` : `${prefix}id % 3 = 1`),
  ];
  const compound = [() => `(${inner()} ${random.pick(['AND', 'OR'])} ${inner()})`, () => `NOT (${inner()})`];
  return random.pick(depth < 2 && random.chance(0.3) ? compound : simple)();
}

function where(draw: Draw) {
  const { random } = draw;
  if (random.chance(0.05)) return '';
  if (random.chance(0.8)) return ` WHERE ${condition(draw)}`;
  const keys = `VALUES ${random.times(1, 4, () => `(${random.int(16)})`).join(', ')} AS k(n)`;
  return random.pick([
    () => ` WHERE id ${random.pick(['IN', 'NOT IN'])} (SELECT n FROM ${keys})`,
    () => ` WHERE ${random.pick(['', 'NOT '])}EXISTS (SELECT 1 FROM ${keys} WHERE n = id)`,
    () => ` WHERE id = (SELECT ${random.pick(['min', 'max'])}(id) FROM t)`,
  ])();
}

function isKey(column: Column) {
  return column.name === 'id';
}

function values({ random }: Draw, columns: Column[], keys?: number[]) {
  const row = (key?: number) => columns.map((each) => (isKey(each) ? key : undefined) ?? valueFor(random, each));
  const rows = keys?.map(row) ?? random.times(1, 6, () => row());
  return `VALUES ${rows.map((cells) => `(${cells.join(', ')})`).join(', ')}`;
}

function namesOf(columns: Column[]) {
  return columns.map((column) => column.name).join(', ');
}

function someColumns({ random, table }: Draw) {
  const kept = table.fields.filter((column: Column) => isKey(column) || random.chance(column.required ? 0.95 : 0.6));
  return random.some<Column>(kept, kept.length);
}

/** `sources` are the aliases whose value of the same column may be taken. */
function assignments({ random, table }: Draw, own: string, sources: string[]) {
  const valueOf = (column: Column) => {
    if (['int', 'long'].includes(kindOf(column.type)) && random.chance(0.4)) return `${own}${column.name} - 1`;
    if (column.type === 'string' && random.chance(0.4)) return `concat(${own}${column.name}, 'b')`;
    return sources.length > 0 && random.chance(0.6) ? random.pick(sources) + column.name : valueFor(random, column);
  };
  const columns = random.some(pathsOf(table.fields), 1 + random.int(2));
  return columns.map((column) => `${own}${column.name} = ${valueOf(column)}`).join(', ');
}

function target({ random, table }: Draw) {
  const refs = Object.entries<any>(table.refs).filter(([, ref]) => ref.type === 'branch' || random.chance(0.1));
  const [name, ref] = random.pick(refs) ?? ['main'];
  return name === 'main' ? 't' : `db.t.${ref.type}_${name}`;
}

export const insert: Maker = (draw) => {
  const { random, table } = draw;
  const some = someColumns(draw);
  const rows = random.pick([
    () => values(draw, table.fields),
    () => values(draw, table.fields),
    () => `(${namesOf(some)}) ${values(draw, some)}`,
    () => `BY NAME SELECT * FROM ${values(draw, some)} AS s(${namesOf(some)})`,
    () => `SELECT * FROM t WHERE ${condition(draw)}`,
  ])();
  return `INSERT INTO ${target(draw)} ${rows}`;
};

export const overwrite: Maker = (draw) => {
  const { random, table } = draw;
  const identities = table.spec.fields.filter((field: any) => field.transform === 'identity');
  const sourceId = random.pick<any>(identities)?.['source-id'];
  const fixed = table.fields.find((column: Column) => column.id === sourceId && /int|string/.test(column.type));
  if (!fixed || random.chance(0.3)) {
    const rows = random.chance(0.8) ? values(draw, table.fields) : `SELECT * FROM t WHERE ${condition(draw)}`;
    return `INSERT OVERWRITE ${target(draw)} ${rows}`;
  }
  const rows = values(
    draw,
    table.fields.filter((column: Column) => column !== fixed),
  );
  return `INSERT OVERWRITE ${target(draw)} PARTITION (${fixed.name} = ${literal(random, fixed.type)}) ${rows}`;
};

const NEGATION = /<>|NOT (\(|IN|LIKE)/;

export const remove: Maker = (draw) => {
  if (draw.random.chance(0.05)) return 'TRUNCATE TABLE t';
  const statement = `DELETE FROM ${target(draw)}${where(draw)}`;
  // When Spark drops whole files it takes null to be unequal, and loses rows. A term that is always true prevents that.
  return NEGATION.test(statement) ? `${statement} AND coalesce(id, 0) % 2 < 2` : statement;
};

export const update: Maker = (draw) => {
  const statement = `UPDATE ${target(draw)} SET ${assignments(draw, '', [])}${where(draw)}`;
  // For the same reason it rewrites a null partition in vain. A term that is always false keeps the condition from Iceberg.
  return NEGATION.test(statement) ? `${statement} OR coalesce(id, 0) % 2 > 2` : statement;
};

export const merge: Maker = (draw) => {
  const { random, table } = draw;
  const keys = random.some([...Array(16).keys()], 2 + random.int(6));
  const some = someColumns(draw);
  const listed = `INSERT (${namesOf(some)}) VALUES (${some.map((column) => `s.${column.name}`).join(', ')})`;
  const clauses = (when: string, most: number, aliases: string[], actions: string[]) => {
    const chosen = random.some(actions, random.int(most + 1));
    return chosen.map((action, i) => {
      const guarded = i < chosen.length - 1 || random.chance(action === 'DELETE' ? 0.7 : 0.3);
      return `WHEN ${when}${guarded ? ` AND ${condition(draw, random.pick(aliases))}` : ''} THEN ${action}`;
    });
  };
  const all = [
    ...clauses('MATCHED', 2, ['d.', 's.'], ['DELETE', 'UPDATE SET *', `UPDATE SET ${assignments(draw, 'd.', ['s.'])}`]),
    ...clauses('NOT MATCHED', 2, ['s.'], ['INSERT *', listed]),
    ...clauses('NOT MATCHED BY SOURCE', random.int(3), ['d.'], ['DELETE', `UPDATE SET ${assignments(draw, 'd.', [])}`]),
  ];
  // A row that two source rows delete is counted twice in Spark's summary, and once in Bergy's.
  if (random.chance(0.15) && all[0] !== 'WHEN MATCHED THEN DELETE') keys.push(keys[0]);
  const source = `(SELECT * FROM ${values(draw, table.fields, keys)} AS v(${namesOf(table.fields)})) s`;
  const on = `d.id = s.id${random.chance(0.2) ? ` AND ${condition(draw, 'd.')}` : ''}`;
  return all.length > 0 ? `MERGE INTO ${target(draw)} d USING ${source} ON ${on} ${all.join(' ')}` : undefined;
};

export const select: Maker = (draw) => `SELECT * FROM ${target(draw)} WHERE ${condition(draw)}`;

/** A query for `AS SELECT`, over some of the table's columns. */
export function copyOf(draw: Draw) {
  const sources = draw.table.fields.filter((column: Column) => wasPartitionSource(draw.table, column));
  const columns = [...new Set<Column>([...someColumns(draw), ...sources])];
  return { columns, query: `SELECT ${namesOf(columns)} FROM t WHERE ${condition(draw)}` };
}

export function literalRows(draw: Draw, columns: Column[]) {
  return `SELECT * FROM ${values(draw, columns)} AS v(${namesOf(columns)})`;
}
