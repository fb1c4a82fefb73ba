// Resolves names, fields and stars.
import { isNested } from '../../exec/coercion';
import { call, fieldOf, literal, struct } from '../../exec/plan/build';
import { column, fingerprint, type Scalar } from '../../exec/plan/scalar';
import { listOf, STRING, structOf, typeName, type Field } from '../../exec/types';
import { didYouMean } from '../../spec/suggest';
import type { Expr, Star } from '../ast/expression';
import type { Alias, Place } from './context';
import { analysisError } from './errors';
import { findColumn, isQualifiedBy, matchName, visible, type ScopeColumn } from './scope';

const LISTED_NAMES = 8;

/** Suggests the nearest name, or lists some. */
export function nameHint(name: string, known: readonly string[]): string | undefined {
  const listed = known.slice(0, LISTED_NAMES).join(', ') + (known.length > LISTED_NAMES ? ', …' : '');
  return didYouMean(name, known) ?? (known.length > 0 ? `These exist: ${listed}.` : undefined);
}

/** The position of the one field with this name. */
export function fieldIndex(fields: readonly Field[], name: string, noun = 'field'): number {
  const matches = matchName(fields, name);
  if (matches.length === 1) return fields.indexOf(matches[0]);
  if (matches.length > 1) throw analysisError(`The ${noun} name ${name} is ambiguous.`);
  throw analysisError(
    `There is no ${noun} named ${name}.`,
    nameHint(
      name,
      fields.map((field) => field.name),
    ),
  );
}

export function accessField(base: Scalar, name: string): Scalar {
  const { type } = base;
  if (type.kind === 'map') return call('[]', [base, literal(name, STRING)]);
  const holder = type.kind === 'list' ? type.element : type;
  if (holder.kind !== 'struct')
    throw analysisError(`Cannot take the field ${name} of a value of type ${typeName(type)}.`);
  const index = fieldIndex(holder.fields, name);
  const fieldType = holder.fields[index].type;
  return fieldOf(base, index, type.kind === 'list' ? listOf(fieldType) : fieldType);
}

function findAlias(aliases: readonly Alias[] | undefined, name: string): Scalar | undefined {
  const matches = matchName(aliases ?? [], name);
  if (new Set(matches.map((each) => fingerprint(each.expr))).size > 1) {
    throw analysisError(
      `The name ${name} is ambiguous: the select list has it twice.`,
      'Give the items different aliases.',
    );
  }
  return matches[0]?.expr;
}

/** What a dotted name starts with, how many of its parts that took, and Spark's spelling of it. */
interface Start {
  readonly base: Scalar;
  readonly used: number;
  readonly spelling: string;
}

function findStart(parts: readonly string[], place: Place): Start | undefined {
  const [variable] = matchName(place.variables ?? [], parts[0]);
  if (variable) return { base: variable.expr, used: 1, spelling: 'namedlambdavariable()' };
  const inColumns = (columns: readonly ScopeColumn[]): Start | undefined => {
    const match = findColumn(columns, parts);
    return match && { base: column(match.found.attribute), used: match.used, spelling: parts[match.used - 1] };
  };
  const asAlias = (): Start | undefined => {
    const base = findAlias(place.aliases, parts[0]);
    return base && (parts.length === 1 || isNested(base.type))
      ? { base, used: 1, spelling: `lateralAliasReference(${parts[0]})` }
      : undefined;
  };
  let own: Start | undefined;
  try {
    own = inColumns(place.columns);
  } catch (ambiguous) {
    // `SELECT a.id … ORDER BY id` is clear even if `b` has an `id` too.
    const alias = place.prefersAlias && asAlias();
    if (alias) return alias;
    throw ambiguous;
  }
  if (own) return (own.used === 1 && place.prefersAlias?.(own.base) && asAlias()) || own;
  const { outer, enclosing } = place.env;
  const found = outer.reduce((nearer, columns) => nearer ?? inColumns(columns), asAlias());
  // A subquery in HAVING may name the items of its query.
  return found ?? (enclosing?.prefersAlias && findStart(parts, enclosing));
}

export function findName(expr: Expr & { kind: 'name' }, place: Place): Scalar | undefined {
  const start = findStart(expr.parts, place);
  if (!start) return undefined;
  let { base, spelling } = start;
  for (const name of expr.parts.slice(start.used)) {
    spelling += base.type.kind === 'map' ? `[${name}]` : `.${name}`;
    base = accessField(base, name);
  }
  place.env.spellings.set(expr, spelling);
  return base;
}

export function unknownName(parts: readonly string[], place: Place): Error {
  const columns = [place.columns, ...place.env.outer].flatMap(visible);
  const spell = (each: ScopeColumn): string =>
    [...(parts.length > 1 ? each.qualifier.slice(-1) : []), each.name].join('.');
  const known = [...columns.map(spell), ...(place.aliases ?? []).map((each) => each.name)];
  const hint = nameHint(parts.slice(-2).join('.'), [...new Set(known)]) ?? 'Text goes in single quotes.';
  return analysisError(`There is no column named ${parts.join('.')}.`, hint);
}

function fieldsOfStruct(base: Scalar): Alias[] {
  if (base.type.kind !== 'struct')
    throw analysisError(`Only a struct has fields to expand, not ${typeName(base.type)}.`);
  return base.type.fields.map(({ name, type }, i) => ({ name, expr: fieldOf(base, i, type) }));
}

/** An item of a star, with the column that it came from. */
export interface Expanded extends Alias {
  readonly source?: ScopeColumn;
}

function without(items: readonly Expanded[], [name, ...rest]: readonly string[]): Expanded[] {
  const index = fieldIndex(
    items.map((item) => ({ name: item.name, type: item.expr.type })),
    name,
    'column',
  );
  if (rest.length === 0) return items.toSpliced(index, 1);
  const { expr } = items[index];
  const kept = without(fieldsOfStruct(expr), rest);
  const type = structOf(kept.map((item) => ({ name: item.name, type: item.expr.type })));
  // As in Spark, a null struct becomes a struct of nulls.
  return items.with(index, {
    name: items[index].name,
    expr: struct(
      kept.map((item) => item.expr),
      type,
    ),
  });
}

export function expandStar(star: Star, place: Place): Expanded[] {
  const { qualifier } = star;
  const matching = (columns: readonly ScopeColumn[]): ScopeColumn[] =>
    qualifier.length === 0
      ? visible(columns)
      : columns.filter((each) => each.hidden !== 'metadata' && isQualifiedBy(each, qualifier));
  const scopes = qualifier.length === 0 ? [place.columns] : [place.columns, ...place.env.outer];
  const columns = scopes.map(matching).find((found) => found.length > 0) ?? [];
  let items: Expanded[] = columns.map((source) => ({ name: source.name, expr: column(source.attribute), source }));
  if (items.length === 0 && qualifier.length > 0) {
    const base = findName({ kind: 'name', parts: qualifier, at: star.at }, place);
    if (!base) throw analysisError(`There is no table or struct named ${qualifier.join('.')}.`);
    items = fieldsOfStruct(base);
  }
  for (const parts of star.except) {
    const match = findColumn(columns, parts);
    if (match?.used === parts.length) items = items.filter((item) => item.source !== match.found);
    else items = without(items, parts.slice((match?.used ?? 1) - 1));
  }
  place.env.spellings.set(star, items.map((item) => item.name).join(', '));
  return items;
}
