import { BergyError } from '../spec/errors';
import { didYouMean } from '../spec/suggest';
import type { Namespace, TableIdentifier } from './table';

/** Joins the parts of a name as SQL would spell it. */
export function dottedName(parts: readonly string[]): string {
  return parts.map((part) => (/^\w+$/.test(part) ? part : `\`${part.replaceAll('`', '``')}\``)).join('.');
}

export function partsOf(identifier: TableIdentifier): string[] {
  return [...identifier.namespace, identifier.name];
}

export function displayName(identifier: TableIdentifier): string {
  return dottedName(partsOf(identifier));
}

export function startsWith(parts: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((part, i) => parts[i] === part);
}

export function isChild(parts: readonly string[], parent: readonly string[]): boolean {
  return parts.length === parent.length + 1 && startsWith(parts, parent);
}

/** The item of exactly that name, or else the only one whose name differs just in case. */
export function findByName<T>(
  items: readonly T[],
  nameOf: (item: T) => readonly string[],
  wanted: readonly string[],
): T | undefined {
  const near = items.filter((item) => {
    const name = nameOf(item);
    return name.length === wanted.length && name.every((part, i) => part.toLowerCase() === wanted[i].toLowerCase());
  });
  const exact = near.find((item) => startsWith(nameOf(item), wanted));
  if (exact !== undefined || near.length < 2) return exact ?? near[0];
  const spellings = near.map((item) => dottedName(nameOf(item))).join(' or ');
  throw new BergyError('ANALYSIS', `The name ${dottedName(wanted)} is ambiguous.`, { hint: `Spell it ${spellings}.` });
}

export function checkName(parts: readonly string[]): void {
  if (parts.length === 0 || parts.includes('')) throw new BergyError('ANALYSIS', 'A name cannot be empty.');
}

export function noSuchNamespace(namespace: Namespace, known: readonly Namespace[]): BergyError {
  const name = dottedName(namespace);
  return new BergyError('NOT_FOUND', `Namespace ${name} does not exist.`, {
    hint: didYouMean(name, known.map(dottedName)) ?? `Create it with CREATE NAMESPACE ${name}.`,
  });
}

export function noSuchTable(identifier: TableIdentifier, known: readonly TableIdentifier[]): BergyError {
  const isSibling = (other: TableIdentifier): boolean => isChild(partsOf(other), identifier.namespace);
  const siblings = known.filter(isSibling).map((other) => other.name);
  const elsewhere = known.find((other) => other.name.toLowerCase() === identifier.name.toLowerCase());
  return new BergyError('NOT_FOUND', `Table ${displayName(identifier)} does not exist.`, {
    hint: elsewhere
      ? `Did you mean ${displayName(elsewhere)}?`
      : (didYouMean(identifier.name, siblings) ?? 'SHOW TABLES lists the tables that do.'),
  });
}

export function tableExistsAlready(identifier: TableIdentifier): BergyError {
  return new BergyError('ALREADY_EXISTS', `Table ${displayName(identifier)} already exists.`, {
    hint: 'Choose another name, or drop that table first.',
  });
}

export function nameTaken(identifier: TableIdentifier): BergyError {
  return new BergyError('ALREADY_EXISTS', `A view or table named ${displayName(identifier)} already exists.`, {
    hint: 'Choose another name, or drop that one first.',
  });
}

export function namespaceExistsAlready(namespace: Namespace): BergyError {
  return new BergyError('ALREADY_EXISTS', `Namespace ${dottedName(namespace)} already exists.`, {
    hint: 'Choose another name, or add IF NOT EXISTS.',
  });
}

export function namespaceNotEmpty(namespace: Namespace, content: readonly string[]): BergyError {
  return new BergyError(
    'ANALYSIS',
    `Namespace ${dottedName(namespace)} is not empty: it holds ${dottedName(content)}.`,
    {
      hint: 'Drop what it holds first, or add CASCADE.',
    },
  );
}
