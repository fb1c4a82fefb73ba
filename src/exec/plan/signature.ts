// Finds again, from a plan's plain data, the overload that the analyser chose.
import { BergyError } from '../../spec/errors';
import { memoize } from '../../spec/memo';
import { findAggregate } from '../functions/aggregate/registry';
import type { AggregateOverload, Argument, GeneratorFunction, Overload } from '../functions/define';
import { findGenerator } from '../functions/generator/registry';
import { findFunction } from '../functions/registry';
import type { RecordedArgument, Signature } from './scalar';

function replay({ lambda, ...rest }: RecordedArgument): Argument {
  if (!lambda) return rest;
  let calls = 0;
  return { ...rest, lambda: { arity: lambda.arity, bind: () => lambda.answers[calls++] } };
}

function resolver<T>(
  find: (name: string) => { resolve(args: readonly Argument[], name: string, seed?: bigint): T } | undefined,
): (signature: Signature) => T {
  return memoize(({ name, args, seed }) => {
    const definition = find(name);
    if (!definition) throw new BergyError('INTERNAL', `A plan names the unknown function ${name}.`);
    return definition.resolve(args.map(replay), name, seed);
  });
}

export const scalarOverload = resolver<Overload>((name) => findFunction(name));
export const aggregateOverload = resolver<AggregateOverload>((name) => findAggregate(name));
export const generatorOverload = resolver<ReturnType<GeneratorFunction['resolve']>>((name) => findGenerator(name));
