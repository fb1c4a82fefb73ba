// Variants from JSON and as JSON, by Spark's rules.
import { scalar, type VariantNode, type VariantScalar } from '../../formats/variant/model';
import { toBase64 } from '../../spec/bytes';
import { doubleText, floatText } from '../../spec/float-text';
import { formatDate, formatDecimal, formatTime, formatTimestamp } from '../../spec/text';
import { isNanos } from '../../spec/types';
import { digitCount, MAX_PRECISION } from '../decimal';
import { floatingJson, quoteJson, type Json, type JsonNumber } from '../functions/json/tree';
import { decimal } from '../types';

/** Exact where it can be: a long, then a decimal. An exponent makes it a double. */
function numberNode({ text, integral }: JsonNumber): VariantNode {
  if (/^-?[\d.]+$/.test(text)) {
    const unscaled = BigInt(text.replace('.', ''));
    if (integral && BigInt.asIntN(64, unscaled) === unscaled) return scalar({ kind: 'long' }, unscaled);
    const scale = integral ? 0 : text.length - 1 - text.indexOf('.');
    if (Math.max(digitCount(unscaled), scale) <= MAX_PRECISION) return scalar(decimal(MAX_PRECISION, scale), unscaled);
  }
  return scalar({ kind: 'double' }, Number(text));
}

export function nodeOfJson(json: Json): VariantNode {
  switch (json?.kind) {
    case undefined:
      return null;
    case 'boolean':
    case 'string':
      return scalar({ kind: json.kind }, json.value);
    case 'number':
      return numberNode(json);
    case 'array':
      return { kind: 'array', items: json.items.map(nodeOfJson) };
    case 'object':
      return { kind: 'object', members: json.members.map(([name, value]) => [name, nodeOfJson(value)]) };
  }
}

/** As Spark sees it: a decimal has no trailing zeros, and only the digits that it needs. */
export function normalized(node: VariantScalar): VariantScalar {
  if (node.type.kind !== 'decimal') return node;
  let [unscaled, scale] = [node.value as bigint, node.type.scale];
  for (; scale > 0 && unscaled % 10n === 0n; scale--) unscaled /= 10n;
  return scalar(decimal(Math.max(digitCount(unscaled), scale, 1), scale), unscaled);
}

function scalarJson({ type, value }: VariantScalar): string {
  switch (type.kind) {
    case 'boolean':
    case 'long':
      return String(value);
    case 'float':
    case 'double':
      return floatingJson(value as number, (type.kind === 'float' ? floatText : doubleText)(value as number));
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'string':
    case 'uuid':
      return quoteJson(value as string);
    case 'binary':
      return `"${toBase64(value as Uint8Array)}"`;
    case 'date':
      return `"${formatDate(value as number)}"`;
    default: {
      const text = (type.kind === 'time' ? formatTime : formatTimestamp)(value as bigint, isNanos(type) ? 9 : 6);
      return `"${text.replace('T', ' ').replace(/\.?0*$/, '')}${type.kind.includes('tz') ? '+00:00' : ''}"`;
    }
  }
}

export function nodeJson(node: VariantNode): string {
  if (node === null) return 'null';
  if (node.kind === 'scalar') return scalarJson(normalized(node));
  if (node.kind === 'array') return `[${node.items.map(nodeJson).join(',')}]`;
  return `{${node.members.map(([name, value]) => `${quoteJson(name)}:${nodeJson(value)}`).join(',')}}`;
}
