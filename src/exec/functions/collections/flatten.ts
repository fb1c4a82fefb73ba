import { sumOf } from '../../../spec/collections';
import { checkLength } from '../../../spec/limits';
import type { Items } from '../signature';

export function flatten(lists: readonly Items[]): Items {
  checkLength(sumOf(lists, (list) => list.length));
  return lists.flatMap((list) => list);
}
