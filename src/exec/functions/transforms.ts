// Iceberg's partition transforms as functions, such as `system.bucket(16, id)`.
import { BergyError } from '../../spec/errors';
import type { Transform } from '../../spec/model';
import { bindTransform, canTransform, resultType } from '../../spec/transforms';
import type { Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import { DATE, INT, isIntegral, STRING, typeName } from '../types';
import type { Argument, Overload, ScalarFunction } from './define';
import { rule, simple } from './signature';

function bind(name: string, transform: Transform, { type }: Argument): Overload {
  const source = (type.kind === 'byte' || type.kind === 'short' ? INT : type) as Type;
  if (!canTransform(transform, source))
    throw new BergyError('ANALYSIS', `${name} cannot be applied to ${typeName(type)}.`);
  const result = transform.kind === 'day' ? DATE : transform.kind === 'truncate' ? type : resultType(transform, source);
  return { parameters: [type], type: result, kernel: bindTransform(transform, source) };
}

function sized(name: string, transformOf: (size: number) => Transform): ScalarFunction {
  return rule(name, 2, ({ args }) => {
    const size = Number(args[0].constant);
    if (!isIntegral(args[0].type) || !(size > 0)) {
      throw new BergyError('ANALYSIS', `The first argument of ${name} must be a positive constant integer.`);
    }
    const { type, kernel } = bind(name, transformOf(size), args[1]);
    return { parameters: args.map((arg) => arg.type), type, kernel: (_: Value, value: never) => kernel(value) };
  });
}

/** The release of Iceberg's Java library whose behaviour Bergy follows. */
const ICEBERG_VERSION = '1.12.0';

export const TRANSFORMS: readonly ScalarFunction[] = [
  simple('system.iceberg_version', [], STRING, () => ICEBERG_VERSION),
  sized('system.bucket', (count) => ({ kind: 'bucket', count })),
  sized('system.truncate', (width) => ({ kind: 'truncate', width })),
  ...(['year', 'month', 'day', 'hour'] as const).map((kind) =>
    rule(`system.${kind}s`, 1, ({ name, args }) => bind(name, { kind }, args[0])),
  ),
];
