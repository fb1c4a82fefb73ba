import type { StatementRange } from '../../sql/split';

/** The statement that the cursor is in, else the one that ends on its line, else the next, else the last. */
export function statementAt(text: string, statements: StatementRange[], cursor: number): StatementRange | undefined {
  const before = statements.findLast(({ start }) => start <= cursor);
  if (before && !text.slice(before.end, cursor).includes('\n')) return before;
  const after = statements.find(({ start }) => start > cursor);
  const closed = before && text.slice(before.end, cursor).includes(';');
  return before && !closed ? before : (after ?? before);
}
