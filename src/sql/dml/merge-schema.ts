// `MERGE WITH SCHEMA EVOLUTION`: the table gains, and widens to, the source's columns that are assigned as they are.
import { applyUpdates } from '../../catalog/apply';
import type { Action } from '../../commit/action';
import { schemaChangeUpdates, updateSchema, type SchemaChange } from '../../commit/actions/update-schema';
import type { DataType, Field } from '../../exec/types';
import { currentSchema } from '../../spec/metadata';
import { sameName } from '../../spec/quote';
import { canPromote } from '../../spec/schema';
import { isPrimitive, type Type } from '../../spec/types';
import { analyseRelation } from '../analyse/relation';
import { findColumn, type ScopeColumn, visible } from '../analyse/scope';
import type { Assignment, Merge } from '../ast/dml';
import type { StatementContext } from '../context';
import { tableType, type TypeRules } from '../statements/column-types';
import type { WriteTarget } from '../tables';
import { RowChanger } from './row-change';

type Path = readonly string[];

/** The source's path, if the assignment copies it to the same path of the target. */
function copiedPath({ target, value }: Assignment, source: readonly ScopeColumn[]): Path[] {
  if (value.kind !== 'name') return [];
  const match = findColumn(source, value.parts);
  const path = match ? value.parts.slice(match.used - 1) : [];
  const tail = target.parts.slice(-path.length);
  return match && tail.length === path.length && path.every((part, i) => sameName(part, tail[i])) ? [path] : [];
}

/** The fields that lie on one of the paths, or below its end. */
function onPaths(fields: readonly Field[], paths: readonly Path[]): Field[] {
  return fields.flatMap(({ name, type }) => {
    const rests = paths.filter((path) => sameName(path[0], name)).map((path) => path.slice(1));
    if (rests.length === 0) return [];
    const isWhole = type.kind !== 'struct' || rests.some((rest) => rest.length === 0);
    return [{ name, type: isWhole ? type : { kind: 'struct', fields: onPaths(type.fields, rests) } }];
  });
}

/** Any other difference is left to the rules of assignment. */
function changesFor(path: Path, own: Type, given: DataType, rules: TypeRules): SchemaChange[] {
  if (own.kind === 'struct' && given.kind === 'struct') {
    return given.fields.flatMap(({ name, type }): SchemaChange[] => {
      const [field, inner] = [own.fields.find((each) => sameName(each.name, name)), [...path, name]];
      if (field) return changesFor(inner, field.type, type, rules);
      return [{ kind: 'add', path: inner, type: tableType(type, inner.join('.'), rules) }];
    });
  }
  if (own.kind === 'list' && given.kind === 'list')
    return changesFor([...path, 'element'], own.element, given.element, rules);
  if (own.kind === 'map' && given.kind === 'map') return changesFor([...path, 'value'], own.value, given.value, rules);
  if (!isPrimitive(own) || (given.kind !== 'long' && given.kind !== 'double' && given.kind !== 'decimal')) return [];
  return canPromote(own, given) && !canPromote(given, own) ? [{ kind: 'widen', path, type: given }] : [];
}

/** The target as it will be, and the actions that make it so, which commit together with the rows. */
export async function evolveSchema(
  merge: Merge,
  target: WriteTarget,
  context: StatementContext,
): Promise<{ target: WriteTarget; actions: Action[] }> {
  const { env } = await RowChanger.open(merge, target, context);
  const source = visible(analyseRelation(merge.source, env).columns);
  const paths = merge.clauses.flatMap(({ when, action }) => {
    if (when === 'not-matched-by-source' || !('assignments' in action)) return [];
    if (action.assignments === 'star') return source.map(({ name }) => [name]);
    return action.assignments.flatMap((each) => copiedPath(each, source));
  });
  const offered = source.map(({ name, attribute }) => ({ name, type: attribute.type }));
  const given: DataType = { kind: 'struct', fields: onPaths(offered, paths) };
  const changes = changesFor([], { kind: 'struct', fields: target.schema.fields }, given, { at: merge.source.at });
  if (changes.length === 0) return { target, actions: [] };
  const { table } = target;
  const metadata = applyUpdates(table.metadata, schemaChangeUpdates(table.metadata, changes), context.job.clock.now());
  return {
    target: { ...target, table: { ...table, metadata }, schema: currentSchema(metadata) },
    actions: [updateSchema(changes)],
  };
}
