// The binary form of one value, which bounds and partition summaries use.
import { BergyError } from './errors';
import { MICROS_PER_DAY, toHex, uuidFromBytes, uuidToBytes } from './text';
import type { Type } from './types';
import type { Primitive } from './values';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const scratch = new Uint8Array(8);
const view = new DataView(scratch.buffer);

export function toBytes(type: Type, value: Primitive): Uint8Array {
  switch (type.kind) {
    case 'boolean':
      return Uint8Array.of(value ? 1 : 0);
    case 'int':
    case 'date':
      view.setInt32(0, value as number, true);
      return scratch.slice(0, 4);
    case 'long':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      view.setBigInt64(0, value as bigint, true);
      return scratch.slice();
    case 'float':
      view.setFloat32(0, value as number, true);
      return scratch.slice(0, 4);
    case 'double':
      view.setFloat64(0, value as number, true);
      return scratch.slice();
    case 'decimal':
      return unscaledToBytes(value as bigint);
    case 'string':
      return encoder.encode(value as string);
    case 'uuid':
      return uuidToBytes(value as string);
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return value as Uint8Array;
    default:
      throw new BergyError('UNSUPPORTED', `A value of type ${type.kind} has no single-value form.`);
  }
}

/**
 * Reads a value that was written under this type or one promoted to it, which the length tells apart.
 * Gives undefined for bytes that are no such value, so that a damaged bound counts as unknown.
 */
export function fromBytes(type: Type, bytes: Uint8Array): Primitive | undefined {
  const { length } = bytes;
  if (length <= 8) for (let i = 0; i < length; i++) scratch[i] = bytes[i];
  switch (type.kind) {
    case 'boolean':
      return length === 1 ? bytes[0] !== 0 : undefined;
    case 'int':
    case 'date':
      return length === 4 ? view.getInt32(0, true) : length === 8 ? Number(view.getBigInt64(0, true)) : undefined;
    case 'long':
      return longOrWidened(length, 1n);
    case 'timestamp':
      return longOrWidened(length, MICROS_PER_DAY);
    case 'timestamp_ns':
      return longOrWidened(length, MICROS_PER_DAY * 1000n);
    case 'time':
    case 'timestamptz':
    case 'timestamptz_ns':
      return length === 8 ? view.getBigInt64(0, true) : undefined;
    case 'float':
    case 'double':
      return length === 4 ? view.getFloat32(0, true) : length === 8 ? view.getFloat64(0, true) : undefined;
    case 'decimal':
      return length > 0 ? unscaledFromBytes(bytes) : undefined;
    case 'string':
      return textFromBytes(bytes);
    case 'uuid':
      return length === 16 ? uuidFromBytes(bytes) : undefined;
    case 'binary':
    case 'fixed':
      return bytes;
    default:
      return undefined;
  }
}

function longOrWidened(length: number, factor: bigint): bigint | undefined {
  if (length === 8) return view.getBigInt64(0, true);
  return length === 4 ? BigInt(view.getInt32(0, true)) * factor : undefined;
}

function textFromBytes(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    // A writer cut the bound in the middle of a character.
    return undefined;
  }
}

/** Two's complement, most significant byte first: in `length` bytes, or as few as hold the value. */
export function unscaledToBytes(unscaled: bigint, length = shortestLength(unscaled)): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let i = length - 1, rest = unscaled; i >= 0; i--, rest >>= 8n) bytes[i] = Number(rest & 0xffn);
  return bytes;
}

function shortestLength(unscaled: bigint): number {
  let length = 1;
  while (BigInt.asIntN(8 * length, unscaled) !== unscaled) length++;
  return length;
}

export function unscaledFromBytes(bytes: Uint8Array): bigint {
  return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${toHex(bytes)}`));
}

/** The fewest bytes that hold every decimal of a precision. */
export function decimalByteLength(precision: number): number {
  return shortestLength(10n ** BigInt(precision) - 1n);
}
