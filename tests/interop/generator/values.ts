// Columns, and literals for them. Types are in Iceberg's JSON form.
import type { Random } from '../../support/random';

export interface Column {
  readonly id: number;
  /** The dotted path. */
  readonly name: string;
  readonly type: any;
  readonly required: boolean;
}

const typed = (type: string, ...texts: string[]) => texts.map((text) => `${type} '${text}'`);
const cast = (type: string, ...texts: string[]) => texts.map((text) => `CAST('${text}' AS ${type})`);
const INSTANTS = ['1969-12-31 23:59:59.999999', '1970-01-01 00:00:00', '2024-02-29 10:30:00', '2024-02-29 11:00:00.5'];

/** Few, so that conditions find rows, and at the edges of transforms and bounds. */
const LITERALS: Record<string, string[]> = {
  boolean: ['true', 'false'],
  int: ['-11', '-1', '0', '1', '2', '10', '2147483647'],
  long: ['-1L', '0L', '1L', '10L', '9007199254740993L'],
  float: cast('FLOAT', '-1.5', '0', '0.1', '2', 'NaN'),
  double: cast('DOUBLE', '-Infinity', '0', '0.1', '2', '1e300', 'NaN'),
  decimal: ['-0.01', '0.00', '1.28', '10.50', '9999.99'],
  string: ["''", "'a'", "'ab'", "'abc'", "'x/y z'", "'é😀ü'", "'longer than sixteen characters'"],
  binary: ["X'00'", "X'0102'", "X'010203'", "X'FF'"],
  date: typed('DATE', '1969-12-31', '1970-01-01', '2024-02-29', '2024-03-01'),
  timestamp: typed('TIMESTAMP_NTZ', ...INSTANTS),
  timestamptz: typed('TIMESTAMP', ...INSTANTS),
};

const SPELLINGS: Record<string, string> = { long: 'bigint', timestamp: 'timestamp_ntz', timestamptz: 'timestamp' };

export function kindOf(type: any): string {
  return typeof type === 'string' ? type.replace(/\(.*/, '') : type.type;
}

export function sqlType(type: any): string {
  if (typeof type === 'string') return SPELLINGS[type] ?? type;
  if (type.type === 'list') return `array<${sqlType(type.element)}>`;
  if (type.type === 'map') return `map<${sqlType(type.key)}, ${sqlType(type.value)}>`;
  return `struct<${type.fields.map((field: Column) => `${field.name}: ${sqlType(field.type)}`).join(', ')}>`;
}

export function randomType(random: Random, depth = 0): any {
  if (depth > 1 || random.chance(0.75)) {
    return random.pick([...Object.keys(LITERALS), 'int', 'string', 'string']).replace('decimal', 'decimal(6,2)');
  }
  const inner = () => randomType(random, depth + 1);
  return random.pick([
    () => ({ type: 'struct', fields: random.times(2, 3, (i) => ({ name: `f${i}`, type: inner() })) }),
    () => ({ type: 'struct', fields: random.times(1, 2, (i) => ({ name: `f${i}`, type: inner() })) }),
    () => ({ type: 'list', element: inner() }),
    () => ({ type: 'map', key: 'string', value: inner() }),
  ])();
}

export function literal(random: Random, type: any): string {
  const inner = (type: any) => valueFor(random, { type, required: false });
  switch (kindOf(type)) {
    case 'struct':
      return `named_struct(${type.fields.map((field: Column) => `'${field.name}', ${valueFor(random, field)}`).join(', ')})`;
    case 'list':
      return `array(${random.times(1, 3, () => inner(type.element)).join(', ')})`;
    case 'map':
      return `map(${random.times(1, 2, (i) => `'k${i}', ${inner(type.value)}`).join(', ')})`;
    default:
      return random.pick(LITERALS[kindOf(type)]);
  }
}

/** The key that statements join on has a small range of its own. */
export function valueFor(random: Random, { name, type, required }: Partial<Column>) {
  if (name === 'id') return String(random.int(16));
  return random.chance(required ? 0.01 : 0.15) ? `CAST(NULL AS ${sqlType(type)})` : literal(random, type);
}

/** The columns and, at any depth, the fields of structs. `inCollections` goes into lists and maps too. */
export function pathsOf(columns: readonly Column[], inCollections = false): Column[] {
  return columns.flatMap((column) => {
    const { element, value, fields = [] } = column.type;
    const item = inCollections && (element || value) && { name: element ? 'element' : 'value', type: element ?? value };
    const children = (item ? [item] : fields).map((child: Column) => ({
      ...child,
      name: `${column.name}.${child.name}`,
    }));
    return [column, ...pathsOf(children, inCollections)];
  });
}

export function primitivesOf(columns: readonly Column[]) {
  return pathsOf(columns).filter((column) => typeof column.type === 'string');
}
