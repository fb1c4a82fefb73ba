// An argument's value as SQL that gives the same value in any session, at any time.
import type { DataType } from '../../exec/types';
import { quoteString } from '../../spec/quote';
import { formatTimestamp } from '../../spec/text';
import type { Value } from '../../spec/values';

export function spellValue(type: DataType, value: Value): string {
  if (value === null) return 'NULL';
  switch (type.kind) {
    case 'string':
      return quoteString(value as string);
    case 'timestamptz':
      return `TIMESTAMP '${formatTimestamp(value as bigint).replace('T', ' ')}Z'`;
    case 'list':
      return `array(${(value as Value[]).map((item) => spellValue(type.element, item)).join(', ')})`;
    case 'map': {
      const pairs = (value as [Value, Value][]).map(
        ([k, v]) => `${spellValue(type.key, k)}, ${spellValue(type.value, v)}`,
      );
      return `map(${pairs.join(', ')})`;
    }
    default:
      return String(value);
  }
}
