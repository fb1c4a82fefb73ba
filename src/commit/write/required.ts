import type { Batch } from '../../formats/columns/batch';
import { BergyError } from '../../spec/errors';
import { childFields } from '../../spec/schema';
import { isPrimitive, type NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';

type Check = (value: Value) => void;

function nullIn(path: string): BergyError {
  return new BergyError('EXECUTION', `Column ${path} is required, and cannot hold null.`, {
    hint: 'Give it a value, as coalesce can, or leave those rows out.',
  });
}

/** Checks what is inside a value that is not null. Undefined if nothing inside is required. */
function innerCheck({ type }: NestedField, path: string): Check | undefined {
  if (isPrimitive(type)) return undefined;
  const checks = childFields(type).map((child): Check | undefined => {
    const childPath = `${path}.${child.name}`;
    const inner = innerCheck(child, childPath);
    if (!inner && !child.required) return undefined;
    return (value) => {
      if (value !== null) inner?.(value);
      else if (child.required) throw nullIn(childPath);
    };
  });
  if (!checks.some(Boolean)) return undefined;
  const tuple: Check = (value) => checks.forEach((check, i) => check?.((value as readonly Value[])[i]));
  if (type.kind === 'struct') return tuple;
  return (value) => (value as readonly Value[]).forEach(type.kind === 'map' ? tuple : checks[0]!);
}

/** Throws `EXECUTION` for a null in a required field at any depth. */
export function checkRequired(fields: readonly NestedField[], { length, columns }: Batch): void {
  fields.forEach((field, i) => {
    const { values, nulls } = columns[i];
    if (field.required && nulls?.includes(1)) throw nullIn(field.name);
    const check = innerCheck(field, field.name);
    if (check) for (let row = 0; row < length; row++) if (!nulls?.[row]) check(values[row]);
  });
}
