import { expect, it } from 'vitest';
import { splitStatements } from '../../../../src/sql/split';
import { statementAt } from '../../../../src/ui/editor/statement-at';

it.each([
  ['a;\nb|b;\nc', 'bb'],
  ['a;|\nb', 'a'],
  ['a; -- why|\nb', 'a'],
  ['a; |b', 'b'],
  ['a;\n-- about b|\nb', 'b'],
  ['a\n|\n;\nb', 'a'],
  ['|-- about a\na;\nb', 'a'],
  ['a;\nb;\n\n|', 'b'],
  ['-- nothing|', undefined],
])('the statement at the bar in %j is %j', (marked, expected) => {
  const text = marked.replace('|', '');
  const range = statementAt(text, splitStatements(text), marked.indexOf('|'));
  expect(range && text.slice(range.start, range.end)).toBe(expected);
});
