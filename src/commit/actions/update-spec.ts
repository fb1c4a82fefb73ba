import type { PartitionTerm, Term } from '../../catalog/catalog';
import { partitionFieldName } from '../../catalog/definition';
import { columnAt, isTimeTransform } from '../../catalog/layout';
import { sameData, specUpdates } from '../../catalog/reuse';
import { BergyError, refuse } from '../../spec/errors';
import { currentSchema, currentSpec } from '../../spec/metadata';
import type { PartitionField, TableMetadata } from '../../spec/model';
import { findField } from '../../spec/schema';
import { transformName } from '../../spec/transforms';
import type { Action } from '../action';

export interface SpecChanges {
  /** Fields by name or by term. `all` replaces the whole spec with `add`. */
  readonly remove?: readonly (string | Term)[] | 'all';
  readonly add?: readonly PartitionTerm[];
}

type BoundTerm = Pick<PartitionField, 'sourceId' | 'transform'>;

export function sameTerm(a: BoundTerm, b: BoundTerm): boolean {
  return a.sourceId === b.sourceId && sameData(a.transform, b.transform);
}

/** What version 1 keeps in place of a dropped field. It gives up its name if one of `others` wants that. */
export function voided(field: PartitionField, others: readonly PartitionField[]): PartitionField {
  const isWanted = others.some((other) => other.name === field.name);
  return { ...field, name: isWanted ? `${field.name}_${field.fieldId}` : field.name, transform: { kind: 'void' } };
}

function fieldToRemove(base: TableMetadata, wanted: string | Term): PartitionField {
  const { fields } = currentSpec(base);
  const present = fields.filter((field) => field.transform.kind !== 'void').map((field) => field.name);
  const hint = present.length > 0 ? `Its partition fields are ${present.join(', ')}.` : 'It is not partitioned.';
  if (typeof wanted !== 'string' && wanted.transform.kind !== 'identity') {
    const source = columnAt(currentSchema(base), wanted.column);
    const found = fields.find((field) => sameTerm(field, { sourceId: source.field.id, transform: wanted.transform }));
    return (
      found ?? refuse(`The table is not partitioned by ${transformName(wanted.transform)} of ${source.name}.`, hint)
    );
  }
  // A bare name may be that of a partition field, or that of the column under an identity field.
  const name = typeof wanted === 'string' ? wanted : wanted.column.join('.');
  const sourceId = findField(currentSchema(base), name)?.id;
  return (
    fields.find((field) => field.sourceId === sourceId && field.transform.kind === 'identity') ??
    fields.find((field) => field.name === name) ??
    fields.find((field) => field.name.toLowerCase() === name.toLowerCase()) ??
    refuse(`The table has no partition field ${name}.`, hint)
  );
}

/** Unlike in `CREATE TABLE`, the name includes the transform's argument. */
function defaultName(column: string, { transform }: BoundTerm): string {
  const name = partitionFieldName(column, transform);
  if (transform.kind === 'bucket') return `${name}_${transform.count}`;
  return transform.kind === 'truncate' ? `${name}_${transform.width}` : name;
}

function evolve(base: TableMetadata, { remove = [], add = [] }: SpecChanges): PartitionField[] {
  const old = [...currentSpec(base).fields];
  const unknown = old.find((field) => field.transform.kind === 'unknown');
  if (unknown) {
    throw new BergyError('UNSUPPORTED', `Bergy does not know the transform of partition field ${unknown.name}.`);
  }
  const removed = new Set(
    (remove === 'all' ? old : remove.map((each) => fieldToRemove(base, each))).map((f) => f.fieldId),
  );
  const added: PartitionField[] = [];
  let lastId = base.lastPartitionId;
  for (const { column, transform, name } of add) {
    const source = columnAt(currentSchema(base), column);
    const term = { sourceId: source.field.id, transform };
    const at = old.findIndex((field) => sameTerm(field, term));
    if (at >= 0 && removed.delete(old[at].fieldId)) {
      old[at] = { ...old[at], name: name ?? old[at].name };
      continue;
    }
    const bothTimes = (field: BoundTerm): boolean => isTimeTransform(field.transform) && isTimeTransform(transform);
    const twin = old[at] ?? added.find((f) => sameTerm(f, term) || (f.sourceId === term.sourceId && bothTimes(f)));
    if (twin) refuse(`Partition field ${twin.name} makes ${transformName(transform)} of ${source.name} redundant.`);
    const history = base.formatVersion > 1 ? base.partitionSpecs.flatMap((spec) => spec.fields) : [];
    const isFree = ({ fieldId }: PartitionField): boolean => !old.some((field) => field.fieldId === fieldId);
    const earlier = history.find((f) => sameTerm(f, term) && (name === undefined || f.name === name) && isFree(f));
    added.push(earlier ?? { ...term, fieldId: ++lastId, name: name ?? defaultName(source.name, term) });
  }
  const isGone = (field: PartitionField): boolean => removed.has(field.fieldId) || field.transform.kind === 'void';
  const live = [...old.filter((field) => !isGone(field)), ...added];
  const kept = old.filter((field) => base.formatVersion === 1 || !removed.has(field.fieldId));
  return [...kept.map((field) => (isGone(field) ? voided(field, live) : field)), ...added];
}

/** Changes how new files are partitioned. Old files keep their spec. */
export function updateSpec(changes: SpecChanges): Action {
  return { name: 'update-spec', apply: ({ table: { metadata } }) => specUpdates(metadata, evolve(metadata, changes)) };
}
