import type { JsonType } from '../../session/api';

export function typeText(type: JsonType): string {
  if (typeof type === 'string') return type;
  switch (type.type) {
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}: ${typeText(field.type)}`).join(', ')}>`;
    case 'list':
      return `list<${typeText(type.element)}>`;
    case 'map':
      return `map<${typeText(type.key)}, ${typeText(type.value)}>`;
  }
}

/** A nested type without its parts. */
export function shortTypeText(type: JsonType): string {
  return typeof type === 'string' ? type : type.type;
}

export function isNumeric(type: JsonType): boolean {
  return typeof type === 'string' && /^(int|long|float|double|decimal\(.*)$/.test(type);
}
