// What could be typed at the cursor. It knows nothing of the editor.
import { TABLE_SUFFIXES } from '../../inspect/metadata-table-names';
import type { JsonType, ResultColumn, TableEntry, TableSummary } from '../../session/api';
import { quoteName, quoteParts, quoteString, sameName } from '../../spec/quote';
import { allTables, expansions, findTable, type Scope, sqlName, startsWithParts } from '../catalog/names';
import { formatInstant } from '../common/format';
import { expectsTable, isName, syntaxOf, tableMentions, tokenize } from '../common/sql-tokens';
import type { TableMention, Token } from '../common/sql-tokens';
import { shortTypeText } from '../common/type-text';
import { KEYWORDS, PHRASES, TYPES } from './keywords';

export interface Suggestion {
  label: string;
  /** What is inserted, where it differs from the label. */
  apply?: string;
  type: 'column' | 'table' | 'namespace' | 'metadata' | 'ref' | 'function' | 'keyword';
  detail?: string;
  boost?: number;
}

export interface Suggestions {
  /** Where the text that is matched against labels starts. */
  from: number;
  /** The text that a suggestion replaces. It takes in the quotes around a name. */
  replace: { start: number; end: number };
  /** Whether the list is worth showing before a letter is typed. */
  eager: boolean;
  options: Suggestion[];
}

export interface Knowledge {
  scope(): Scope;
  summary(table: TableEntry): Promise<TableSummary | undefined>;
  metadataColumns(table: TableEntry, name: string): Promise<ResultColumn[]>;
  functionNames(): Promise<string[]>;
}

const MAX_SNAPSHOTS = 50;

export async function suggest(script: string, cursor: number, known: Knowledge): Promise<Suggestions | undefined> {
  const all = statementTokens(tokenize(script), cursor);
  const typed = all.find((token) => token.kind !== 'symbol' && token.start < cursor && cursor <= token.end);
  const quoted = typed !== undefined && typed.kind !== 'word';
  if (typed?.kind === 'comment' || (quoted && !typed.open && cursor === typed.end)) return undefined;

  const start = typed?.start ?? cursor;
  const place = {
    from: quoted ? start + 1 : start,
    replace: { start, end: typed && !typed.open ? typed.end : cursor },
  };
  const before = all.filter((token) => token.end <= start && token.kind !== 'comment');
  if (/version as of$/.test(before.slice(-3).map(syntaxOf).join(' '))) {
    return { ...place, eager: true, options: await versions(tableMentions(before).at(-1), known) };
  }
  if (typed?.kind === 'string' || (typed?.kind === 'word' && /^\d/.test(typed.text))) return undefined;

  // What follows `AS` is most often a new name.
  if (syntaxOf(before.at(-1)) === 'as') return undefined;

  const qualifier: string[] = [];
  let at = before.length;
  for (; syntaxOf(before[at - 1]) === '.' && isName(before[at - 2]); at -= 2) qualifier.unshift(before[at - 2].text);
  if (expectsTable(before, at)) {
    const options = qualifier.length > 0 ? await namesUnder(qualifier, known) : [...tables(known.scope()), ...words()];
    return { ...place, eager: qualifier.length > 0, options };
  }
  const options = await columnsUnder(qualifier, tableMentions(all), known);
  if (qualifier.length === 0) {
    const functions = await known.functionNames();
    options.push(...functions.map((label): Suggestion => ({ label, type: 'function' })), ...words());
  }
  return { ...place, eager: qualifier.length > 0, options };
}

function statementTokens(tokens: Token[], cursor: number): Token[] {
  const start = tokens.findLastIndex((token) => syntaxOf(token) === ';' && token.end <= cursor) + 1;
  const end = tokens.findIndex((token) => syntaxOf(token) === ';' && token.end > cursor);
  return tokens.slice(start, end < 0 ? undefined : end);
}

function named(label: string, type: Suggestion['type'], detail?: string, boost = 1): Suggestion {
  return { label, apply: quoteName(label), type, detail, boost };
}

function words(): Suggestion[] {
  return [...KEYWORDS, ...TYPES, ...PHRASES].map((word) => ({ label: word.toUpperCase(), type: 'keyword' }));
}

function tables(scope: Scope): Suggestion[] {
  return [
    ...allTables(scope).map((table) => ({
      ...named(table.name, 'table', table.namespace.join('.'), 3),
      apply: sqlName(table, scope),
    })),
    ...(scope.current.temporaryViews ?? []).map(({ parts }) => ({
      ...named(parts.at(-1)!, 'table', 'temporary view', 3),
      apply: quoteParts(parts),
    })),
    ...children([[], [scope.current.catalog]], scope),
  ];
}

/** The catalogs, namespaces and tables that come right after any of these starts of a full name. */
function children(starts: string[][], scope: Scope): Suggestion[] {
  const found = new Map<string, Suggestion>();
  for (const catalog of scope.catalogs) {
    for (const { namespace, tables } of catalog.namespaces) {
      const path = [catalog.name, ...namespace];
      for (const start of starts.filter((start) => startsWithParts(path, start))) {
        if (start.length < path.length) found.set(path[start.length], named(path[start.length], 'namespace'));
        else for (const { name } of tables) found.set(name, named(name, 'table', undefined, 3));
      }
    }
  }
  return [...found.values()];
}

async function namesUnder(qualifier: string[], known: Knowledge): Promise<Suggestion[]> {
  const scope = known.scope();
  const options = children(expansions(qualifier, scope), scope);
  const found = findTable(qualifier, scope);
  if (!found || found.suffix.length > 0 || found.table.kind) return options;
  const refs = (await known.summary(found.table))?.refs ?? [];
  return [
    ...options,
    ...TABLE_SUFFIXES.map((name, index) => named(name, 'metadata', 'metadata table', 50 - index)),
    ...refs.map(({ name, type }) => named(`${type}_${name}`, 'ref', type, 0)),
  ];
}

async function versions(mention: TableMention | undefined, known: Knowledge): Promise<Suggestion[]> {
  const found = mention && findTable(mention.parts, known.scope());
  const { refs = [], snapshots = [] } = (found && (await known.summary(found.table))) ?? {};
  return [
    ...refs.map(({ name, type }) => ({ ...named(name, 'ref', type, 99), apply: quoteString(name) })),
    ...snapshots.slice(-MAX_SNAPSHOTS).map(({ snapshotId, timestampMs }, age): Suggestion => ({
      label: String(snapshotId),
      type: 'metadata',
      detail: formatInstant(timestampMs),
      boost: age,
    })),
  ];
}

async function columnsUnder(qualifier: string[], mentions: TableMention[], known: Knowledge): Promise<Suggestion[]> {
  const options = new Map<string, Suggestion>();
  for (const mention of mentions) {
    const isAlias = qualifier.length > 0 && sameName(qualifier[0], mention.alias ?? mention.parts.at(-1) ?? '');
    let columns = await columnsOf(mention, known);
    for (const part of qualifier.slice(isAlias ? 1 : 0)) {
      columns = fieldsOf(columns.find(({ name }) => sameName(name, part))?.type);
    }
    for (const { name, type } of columns) options.set(name, named(name, 'column', shortTypeText(type), 3));
  }
  return [...options.values()];
}

async function columnsOf({ parts }: TableMention, known: Knowledge): Promise<ResultColumn[]> {
  const view = known
    .scope()
    .current.temporaryViews?.find((each) => sameName(quoteParts(each.parts), quoteParts(parts)));
  if (view) return view.columns;
  const found = findTable(parts, known.scope());
  if (!found) return [];
  const metadataTable = TABLE_SUFFIXES.find((name) => sameName(name, found.suffix[0] ?? ''));
  if (metadataTable) return known.metadataColumns(found.table, metadataTable);
  return (await known.summary(found.table))?.columns ?? [];
}

/** A dot reaches into a struct, and into a list of them. */
function fieldsOf(type: JsonType | undefined): ResultColumn[] {
  if (typeof type !== 'object' || type.type === 'map') return [];
  return type.type === 'struct' ? type.fields : fieldsOf(type.element);
}
