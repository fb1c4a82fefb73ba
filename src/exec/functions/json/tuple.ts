import { jsonAsText, parseJson } from './tree';

/** The row of `json_tuple`: the text of each named member of an object. */
export function jsonTuple(text: string | null, names: readonly (string | null)[]): (string | null)[] {
  const json = text === null ? undefined : parseJson(text);
  const members = json?.kind === 'object' ? json.members : [];
  return names.map((wanted) => {
    const member = members.findLast(([name, value]) => name === wanted && value !== null);
    return member ? jsonAsText(member[1]) : null;
  });
}
