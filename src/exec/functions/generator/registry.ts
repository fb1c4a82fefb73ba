// Functions that turn one row into several. A name with `_outer` is the plain one, keeping rows that give none.
import type { Value } from '../../../spec/values';
import { isString } from '../../coercion';
import { INT, sameType, STRING, typeName, VOID, type DataType, type Field } from '../../types';
import type { GeneratorFunction } from '../define';
import { jsonTuple } from '../json/tuple';
import { rule, type Call } from '../signature';
import { VARIANT_EXPLODE } from '../variant';

type Generator = ReturnType<GeneratorFunction['resolve']>;
type Row = readonly Value[];

function explode(call: Call): Generator {
  const [type] = call.types;
  if (type.kind !== 'list' && type.kind !== 'map') throw call.mismatch(0, 'an array or a map');
  const fields: Field[] =
    type.kind === 'list'
      ? [{ name: 'col', type: type.element }]
      : [
          { name: 'key', type: type.key },
          { name: 'value', type: type.value },
        ];
  const rowsOf = (items: Row | null): readonly Row[] =>
    (type.kind === 'map' ? (items as Row[]) : items?.map((item) => [item])) ?? [];
  if (call.name === 'explode') return { parameters: [type], fields, kernel: rowsOf };
  return {
    parameters: [type],
    fields: [{ name: 'pos', type: INT }, ...fields],
    kernel: (items: Row | null) => rowsOf(items).map((row, position) => [position, ...row]),
  };
}

function inline(call: Call): Generator {
  const [type] = call.types;
  if (type.kind !== 'list' || type.element.kind !== 'struct') throw call.mismatch(0, 'an array of structs');
  const { fields } = type.element;
  const blank = fields.map(() => null);
  return {
    parameters: [type],
    fields,
    kernel: (items: (Row | null)[] | null) => items?.map((item) => item ?? blank) ?? [],
  };
}

function stack(call: Call): Generator {
  const height = call.args[0].constant;
  if (call.types[0].kind !== 'int' || typeof height !== 'number' || height < 1) {
    throw call.error('needs the number of rows, a positive constant, as argument 1');
  }
  const values = call.types.slice(1);
  const width = Math.ceil(values.length / height);
  const types = Array.from({ length: width }, (_, i): DataType => {
    const given = values.filter((type, at) => at % width === i && type.kind !== 'unknown');
    const odd = given.find((type) => !sameType(type, given[0]));
    if (odd) throw call.error(`mixes ${typeName(given[0])} and ${typeName(odd)} in column ${i}`);
    return given[0] ?? VOID;
  });
  return {
    parameters: [INT, ...values.map((_, at) => types[at % width])],
    fields: types.map((type, i) => ({ name: `col${i}`, type })),
    kernel: (_: number, ...cells: Value[]) =>
      Array.from({ length: height }, (_, row) => types.map((_, i) => cells[row * width + i] ?? null)),
  };
}

function tuple(call: Call): Generator {
  const odd = call.types.findIndex((type) => !isString(type));
  if (odd >= 0) throw call.mismatch(odd, 'a string');
  return {
    parameters: call.types,
    fields: call.args.slice(1).map((_, i) => ({ name: `c${i}`, type: STRING })),
    kernel: (json: string | null, ...keys: (string | null)[]) => [jsonTuple(json, keys)],
  };
}

const GENERATORS: readonly GeneratorFunction[] = [
  rule('explode posexplode', 1, explode),
  rule('inline', 1, inline),
  rule('stack', [2, Infinity], stack),
  rule('json_tuple', [2, Infinity], tuple),
  VARIANT_EXPLODE,
];

export function findGenerator(name: string): GeneratorFunction | undefined {
  return GENERATORS.find((each) => each.names.includes(name));
}

export function generatorNames(): string[] {
  return [
    ...GENERATORS.flatMap((each) => each.names),
    'explode_outer',
    'posexplode_outer',
    'inline_outer',
    'variant_explode_outer',
  ];
}
