// From `CREATE VIEW` to a view, after checking its query.
import { BergyError } from '../../spec/errors';
import { quoteParts, sameName } from '../../spec/quote';
import { analysisError } from '../analyse/errors';
import { analyseQuery } from '../analyse/query';
import { fieldsOf } from '../analyse/scope';
import type { CreateView } from '../ast/views';
import type { StatementContext } from '../context';
import { Planner } from '../query/planner';
import { type View, viewKey } from './view';

function checkDistinct(names: readonly string[]): void {
  const twice = names.find((name, i) => names.findIndex((other) => sameName(name, other)) < i);
  if (twice !== undefined) throw analysisError(`A view cannot have two columns named ${twice}.`, 'Rename one with AS.');
}

export async function defineView(
  parts: readonly string[],
  { query, columns }: Pick<CreateView, 'query' | 'columns'>,
  context: StatementContext,
): Promise<View> {
  const { catalog, namespace, views } = context.state;
  const planner = await Planner.over(query, context);
  const given = fieldsOf(analyseQuery(query, planner.env));
  const used = [...planner.viewsUsed].map((view) => viewKey(view.parts));
  if (used.includes(viewKey(parts))) {
    throw new BergyError('ANALYSIS', `View ${quoteParts(parts)} would read itself.`, { position: query.at });
  }
  if (columns && columns.length !== given.length)
    throw analysisError(`The view names ${columns.length} columns, but its query has ${given.length}.`);
  const isUnique = (name: string): boolean => given.filter((field) => sameName(field.name, name)).length === 1;
  const fields = given.map(({ name, type }, i) => ({
    name: columns?.[i].name ?? name,
    type,
    doc: columns?.[i].comment,
    source: isUnique(name) ? name : undefined,
  }));
  checkDistinct(fields.map((field) => field.name));
  return { parts, fields, query, catalog, namespace, temporaries: new Set(used.filter((key) => views.has(key))) };
}
