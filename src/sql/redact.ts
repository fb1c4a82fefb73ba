// Takes secrets out of SQL text before it is kept. The text may be half typed or commented out, so it is not parsed.
import { HIDDEN, isSecretKey, mayShow } from '../catalog/secrets';
import { hideUrlSecrets } from '../spec/url-secrets';

const MASK = `'${HIDDEN}'`;
const STRING = String.raw`(?:[rR]'[^']*'|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`;
const GAP = String.raw`(?:\s|--[^\n]*\n|/\*(?:(?!\*/).)*\*/)`;
const NAME = `${GAP}+(?:IF\\s+NOT\\s+EXISTS\\s+)?(?:\`[^\`]*\`|[\\p{L}\\d_.-]+)`;

const LIST_START = new RegExp(
  String.raw`\bCREATE${GAP}+CATALOG${NAME}${GAP}*(?:(?:WITH|OPTIONS|PROPERTIES)${GAP}*)?(?:\(|(?='))|\bCATALOG${NAME}${GAP}+WITH${GAP}*\(`,
  'gisu',
);
const PROPERTY = new RegExp(
  String.raw`(${GAP}*(${STRING}|[\w.\x60-]+(?![\w.]))${GAP}*(?:=${GAP}*)?)(${STRING}|[\w.]+)(${GAP}*[,)])`,
  'ys',
);
/** Where a statement most likely ends, once its quotes cannot be trusted. */
const STATEMENT_END = /\)\s*;|;[ \t]*$|$(?![^])/gm;
const QUOTED_PAIR = new RegExp(
  String.raw`((['"])([\w.-]+)\2\s*=\s*)(?:(?:${STRING}[ \t]*)*${STRING}(?!\w)|[^\n]+)`,
  'g',
);

/** A store's property in a `map(…)`. */
const MAP_PAIR = new RegExp(
  String.raw`((['"])((?:s3|gcs|adls|webhdfs)\.[\w.-]+)\2${GAP}*,${GAP}*)((?:${STRING}[ \t]*)*${STRING}(?!\w)|[^\n]+)`,
  'gs',
);
/** `SET` where a statement or a comment starts, so not that of an `UPDATE`. */
const SETTING = new RegExp(
  String.raw`((?:(?:^|;)${GAP}*|(?:--|/\*)[ \t]*)SET\s+\x60?([\w.:-]+)\x60?\s*=\s*)(?:${STRING}|[^;\n])+`,
  'gis',
);
const SECRET_SETTING = /secret|passw|token|credential|(access|account|api)[._-]?key/i;

/** The list with its secrets hidden, and the offset after it. From the first fault on, all of it is hidden. */
function redactList(text: string, start: number): [redacted: string, end: number] {
  let redacted = '';
  for (let at = start; ;) {
    PROPERTY.lastIndex = STATEMENT_END.lastIndex = at;
    const property = PROPERTY.exec(text);
    if (!property) {
      const end = STATEMENT_END.exec(text)!.index;
      return [redacted + text.slice(at, end).replace(/\S.*/s, HIDDEN), end];
    }
    const [whole, before, key, value, after] = property;
    redacted += mayShow(key.replace(/['"`]/g, ''), value) ? whole : before + MASK + after;
    at += whole.length;
    if (after.endsWith(')')) return [redacted, at];
  }
}

export function redactSecrets(text: string): string {
  let redacted = '';
  let at = 0;
  for (const { index, 0: opening } of text.matchAll(LIST_START)) {
    if (index < at) continue;
    const [list, end] = redactList(text, index + opening.length);
    redacted += text.slice(at, index) + opening + list;
    at = end;
  }
  // This catches a property in a comment, or in a statement whose first words are wrong.
  const rest = (redacted + text.slice(at))
    .replace(QUOTED_PAIR, (pair, before: string, _, key: string) => (isSecretKey(key) ? before + MASK : pair))
    .replace(MAP_PAIR, (pair, before: string, _, key: string, value: string) =>
      mayShow(key, value) ? pair : before + MASK,
    )
    .replace(SETTING, (setting, before: string, key: string) => (SECRET_SETTING.test(key) ? before + HIDDEN : setting));
  return hideUrlSecrets(rest);
}
