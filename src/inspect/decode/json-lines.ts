// Metadata JSON as lines, compared with another version member by member, so that nothing is marked for having shifted.
import { stringifyJson } from '../../spec/json';
import type { JsonLine } from '../api/files';
import { differenceOf } from '../contents';
import { plural } from '../../spec/amounts';

/** `path` leaves out array indexes. `holder` is the object that has the member. */
export type Annotate = (path: readonly string[], value: unknown, holder: Record<string, unknown>) => Partial<JsonLine>;

interface Member {
  /** Absent in an array. */
  readonly key?: string;
  readonly identity: string;
  readonly value: unknown;
}

const ID_KEYS = ['snapshot-id', 'metadata-file', 'spec-id', 'order-id', 'schema-id', 'field-id', 'id'];

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function identityOf(item: unknown): string {
  const key = isContainer(item) ? ID_KEYS.find((each) => Object.hasOwn(item, each)) : undefined;
  // The snapshot log can name one snapshot twice.
  return stringifyJson(key !== undefined && isContainer(item) ? [key, item[key], item['timestamp-ms']] : item);
}

function membersOf(container: Record<string, unknown>): Member[] {
  if (Array.isArray(container)) return container.map((value: unknown) => ({ identity: identityOf(value), value }));
  return Object.entries(container).map(([key, value]) => ({ key, identity: key, value }));
}

/** `before` is undefined where there is nothing to compare with. */
export function jsonLines(after: unknown, before: unknown, onlyChanges: boolean, annotate: Annotate): JsonLine[] {
  const lines: JsonLine[] = [];

  interface Spot {
    readonly depth: number;
    readonly path: readonly string[];
    readonly holder: Record<string, unknown>;
    readonly comma: string;
  }

  function write({ key, value }: Member, spot: Spot, change?: JsonLine['change'], old?: Record<string, unknown>): void {
    const { depth, holder, comma } = spot;
    const path = key === undefined ? spot.path : [...spot.path, key];
    const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
    const notes = key === undefined ? {} : annotate(path, value, holder);
    const members = isContainer(value) ? membersOf(value) : [];
    if (!isContainer(value) || (members.length === 0 && !old)) {
      lines.push({ depth, text: label + stringifyJson(value) + comma, change, ...notes });
      return;
    }
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    lines.push({ depth, text: label + open, change, ...notes });
    const spotOf = (index: number): Spot => ({
      depth: depth + 1,
      path,
      holder: value,
      comma: index < members.length - 1 ? ',' : '',
    });
    if (old) compare(members, old, spotOf);
    else members.forEach((member, index) => write(member, spotOf(index), change));
    lines.push({ depth, text: close + comma, change });
  }

  function fold(depth: number): void {
    const last = lines[lines.length - 1];
    const folded = (last.folded !== undefined && last.depth === depth ? lines.pop()!.folded! : 0) + 1;
    lines.push({ depth, text: `… ${plural(folded, 'unchanged member')}`, folded });
  }

  function compare(members: readonly Member[], old: Record<string, unknown>, spotOf: (index: number) => Spot): void {
    const earlier = membersOf(old);
    const { added, dropped } = differenceOf(earlier, members, ({ identity }) => identity);
    const [fresh, byIdentity] = [new Set(added), new Map(earlier.map((member) => [member.identity, member]))];
    for (const member of dropped) write(member, { ...spotOf(-1), holder: old }, 'removed');
    for (const [index, member] of members.entries()) {
      const [was, spot] = [fresh.has(member) ? undefined : byIdentity.get(member.identity), spotOf(index)];
      if (was && stringifyJson(was.value) === stringifyJson(member.value)) {
        // An object's id stays in view, to say which object changed.
        if (onlyChanges && !ID_KEYS.includes(member.key!)) fold(spot.depth);
        else write(member, spot);
      } else if (
        was &&
        isContainer(was.value) &&
        isContainer(member.value) &&
        Array.isArray(was.value) === Array.isArray(member.value)
      ) {
        write(member, spot, undefined, was.value);
      } else {
        if (was) write(was, { ...spot, holder: old }, 'removed');
        write(member, spot, 'added');
      }
    }
  }

  write(
    { identity: '', value: after },
    { depth: 0, path: [], holder: {}, comma: '' },
    undefined,
    isContainer(before) ? before : undefined,
  );
  return lines;
}
