// Spark's ANSI casts.
import type { Variant } from '../../formats/variant/model';
import { decodeVariant } from '../../formats/variant/read';
import { encodeVariant } from '../../formats/variant/write';
import { BergyError } from '../../spec/errors';
import { toHex } from '../../spec/text';
import type { Value } from '../../spec/values';
import { everyPart, isBinary, isNested, isString } from '../coercion';
import { executionError, quoted } from '../errors';
import { INT, isNumeric, sameType, typeName, type DataType } from '../types';
import { fitsVariant, nodeOf, nodeReader } from '../variant/convert';
import { textParser } from './from-text';
import { numericConversion, unchanged, type Conversion } from './numeric';
import { temporalConversion } from './temporal';
import { textKernel } from './to-text';

export type CastKernel = (value: Value) => Value;

type Items = readonly Value[];

/** For types that are not both nested. */
export function conversion(from: DataType, to: DataType): Conversion | undefined {
  if (from.kind === 'unknown') return unchanged;
  if (to.kind === 'variant' && from.kind !== 'variant')
    return fitsVariant(from, false) ? (value: Value) => encodeVariant(nodeOf(value, from)) : undefined;
  if (isString(from)) return textParser(to);
  if (isBinary(from) && to.kind === 'fixed')
    return (bytes: Uint8Array) => (bytes.length === to.length ? bytes : undefined);
  if (sameType(from, to)) return unchanged;
  if (to.kind === 'string') return textKernel(from);
  if (isNumeric(from) && isNumeric(to)) return numericConversion(from, to);
  if (isNumeric(from) && to.kind === 'boolean') return (value: number | bigint) => Number(value) !== 0;
  if (from.kind === 'boolean' && isNumeric(to)) {
    const convert = numericConversion(INT, to);
    return (value: boolean) => convert(Number(value) as never);
  }
  return temporalConversion(from, to);
}

export function canCast(from: DataType, to: DataType): boolean {
  if (from.kind === 'variant') return fitsVariant(to);
  if (isNested(from) && isNested(to)) return everyPart(from, to, canCast);
  return to.kind === 'string' || conversion(from, to) !== undefined;
}

function castFailure(value: Value, from: DataType, to: DataType): BergyError {
  const hint = 'Correct the value, or use try_cast to get null instead.';
  const target = to.kind === 'fixed' ? `fixed[${to.length}]` : to.kind === 'uuid' ? 'uuid' : typeName(to);
  if (isString(from)) return executionError(`The string ${quoted(value as string)} cannot be cast to ${target}.`, hint);
  if (isBinary(from))
    return executionError(`X${quoted(toHex(value as Uint8Array))} is not the length of ${target}.`, hint);
  return executionError(
    `Overflow: the ${typeName(from)} ${textKernel(from)(value)} is out of range for ${target}.`,
    hint,
  );
}

/** As `castKernel`, but takes nulls too. */
export function nullableCast(from: DataType, to: DataType, safe = false): CastKernel {
  const cast = castKernel(from, to, safe);
  return cast === unchanged ? cast : (value) => (value === null ? null : cast(value));
}

function tupleCast(parts: readonly CastKernel[]): CastKernel {
  if (parts.every((cast) => cast === unchanged)) return unchanged;
  return (items) => parts.map((cast, i) => cast((items as Items)[i]));
}

function nestedCast(from: DataType, to: DataType, safe: boolean): CastKernel | undefined {
  const each = (cast: CastKernel): CastKernel => (cast === unchanged ? cast : (items) => (items as Items).map(cast));
  if (from.kind === 'list' && to.kind === 'list') return each(nullableCast(from.element, to.element, safe));
  if (from.kind === 'map' && to.kind === 'map') {
    return each(tupleCast([castKernel(from.key, to.key), nullableCast(from.value, to.value, safe)]));
  }
  if (from.kind !== 'struct' || to.kind !== 'struct' || from.fields.length !== to.fields.length) return undefined;
  return tupleCast(from.fields.map((field, i) => nullableCast(field.type, to.fields[i].type, safe)));
}

/** Casts a value that is not null. A bad value is an `EXECUTION` error, or with `safe` (`try_cast`) a null. */
export function castKernel(from: DataType, to: DataType, safe = false): CastKernel {
  if (from.kind === 'variant' && to.kind !== 'variant' && fitsVariant(to)) {
    const read = nodeReader(to, safe, conversion);
    return (variant) => read(decodeVariant(variant as Variant));
  }
  const nested = nestedCast(from, to, safe);
  if (nested) return nested;
  const convert = conversion(from, to);
  if (!convert) throw new BergyError('ANALYSIS', `Cannot cast ${typeName(from)} to ${typeName(to)}.`);
  if (convert === unchanged || convert === Number || convert === BigInt) return convert as CastKernel;
  return (value) => {
    const result = convert(value as never);
    if (result !== undefined) return result;
    if (safe) return null;
    throw castFailure(value, from, to);
  };
}
