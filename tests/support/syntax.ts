import { expect } from 'vitest';
import { BergyError } from '../../src/spec/errors';
import { parseScript } from '../../src/sql/parser/parse';

/** A syntax tree without positions and unset members, so that two spellings can be compared. */
export function bare(node: any): any {
  if (Array.isArray(node)) return node.map(bare);
  if (node instanceof Map) return Object.fromEntries(node);
  if (node?.constructor !== Object) return node;
  const members = Object.entries(node).filter(([key, value]) => key !== 'at' && value !== undefined);
  return Object.fromEntries(members.map(([key, value]) => [key, bare(value)]));
}

export function tree(text: string): any {
  const statements = parseScript(text);
  expect(statements).toHaveLength(1);
  return bare(statements[0]);
}

export function parseError(text: string): BergyError {
  try {
    parseScript(text);
  } catch (error) {
    if (error instanceof BergyError) return error;
    throw error;
  }
  throw new Error(`This should not have parsed: ${text}`);
}
