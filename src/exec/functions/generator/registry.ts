// Functions that turn one row into several. A name with `_outer` is the plain one, keeping rows that give none.
import { BergyError } from '../../../spec/errors';
import type { Value } from '../../../spec/values';
import { isString } from '../../coercion';
import { INT, sameType, STRING, typeName, VOID, type DataType, type Field } from '../../types';
import { checkCount, typesOf, wrongType } from '../aggregate/support';
import type { Argument, GeneratorFunction } from '../define';
import { jsonTuple } from '../json/tuple';

type Generator = ReturnType<GeneratorFunction['resolve']>;
type Row = readonly Value[];

function explode(args: readonly Argument[], name: string): Generator {
  checkCount(name, args, 1);
  const [{ type }] = args;
  if (type.kind !== 'list' && type.kind !== 'map') throw wrongType(name, 'an array or a map', args[0]);
  const fields: Field[] =
    type.kind === 'list'
      ? [{ name: 'col', type: type.element }]
      : [
          { name: 'key', type: type.key },
          { name: 'value', type: type.value },
        ];
  const rowsOf = (items: Row | null): readonly Row[] =>
    (type.kind === 'map' ? (items as Row[]) : items?.map((item) => [item])) ?? [];
  if (name === 'explode') return { parameters: [type], fields, kernel: rowsOf };
  return {
    parameters: [type],
    fields: [{ name: 'pos', type: INT }, ...fields],
    kernel: (items: Row | null) => rowsOf(items).map((row, position) => [position, ...row]),
  };
}

function inline(args: readonly Argument[], name: string): Generator {
  checkCount(name, args, 1);
  const [{ type }] = args;
  if (type.kind !== 'list' || type.element.kind !== 'struct') throw wrongType(name, 'an array of structs', args[0]);
  const { fields } = type.element;
  const blank = fields.map(() => null);
  return {
    parameters: [type],
    fields,
    kernel: (items: (Row | null)[] | null) => items?.map((item) => item ?? blank) ?? [],
  };
}

function stack(args: readonly Argument[], name: string): Generator {
  checkCount(name, args, 2, Infinity);
  const height = args[0].constant;
  if (args[0].type.kind !== 'int' || typeof height !== 'number' || height < 1) {
    throw new BergyError('ANALYSIS', 'The first argument of stack must be a positive constant: the number of rows.');
  }
  const values = args.slice(1);
  const width = Math.ceil(values.length / height);
  const types = Array.from({ length: width }, (_, i): DataType => {
    const given = typesOf(values).filter((type, at) => at % width === i && type.kind !== 'unknown');
    const odd = given.find((type) => !sameType(type, given[0]));
    if (odd) throw new BergyError('ANALYSIS', `Column ${i} of stack mixes ${typeName(given[0])} and ${typeName(odd)}.`);
    return given[0] ?? VOID;
  });
  return {
    parameters: [INT, ...values.map((_, at) => types[at % width])],
    fields: types.map((type, i) => ({ name: `col${i}`, type })),
    kernel: (_: number, ...cells: Value[]) =>
      Array.from({ length: height }, (_, row) => types.map((_, i) => cells[row * width + i] ?? null)),
  };
}

function tuple(args: readonly Argument[], name: string): Generator {
  checkCount(name, args, 2, Infinity);
  const odd = args.find(({ type }) => !isString(type));
  if (odd) throw wrongType(name, 'strings', odd);
  return {
    parameters: typesOf(args),
    fields: args.slice(1).map((_, i) => ({ name: `c${i}`, type: STRING })),
    kernel: (json: string | null, ...keys: (string | null)[]) => [jsonTuple(json, keys)],
  };
}

const GENERATORS: readonly GeneratorFunction[] = [
  { names: ['explode', 'posexplode'], resolve: explode },
  { names: ['inline'], resolve: inline },
  { names: ['stack'], resolve: stack },
  { names: ['json_tuple'], resolve: tuple },
];

export function findGenerator(name: string): GeneratorFunction | undefined {
  return GENERATORS.find((each) => each.names.includes(name));
}

export function generatorNames(): string[] {
  return [...GENERATORS.flatMap((each) => each.names), 'explode_outer', 'posexplode_outer', 'inline_outer'];
}
