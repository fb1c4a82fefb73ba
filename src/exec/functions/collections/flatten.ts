import { checkLength } from '../../../spec/limits';
import type { Items } from '../signature';

export function flatten(lists: readonly Items[]): Items {
  checkLength(lists.reduce((sum, list) => sum + list.length, 0));
  return lists.flatMap((list) => list);
}
