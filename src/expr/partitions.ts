// Judging manifests by their partition summaries, and files by their partition values.
import type { FieldSummary, ManifestFile } from '../spec/files';
import { specById } from '../spec/metadata';
import type { PartitionSpec, TableMetadata } from '../spec/model';
import { isFloating, type PrimitiveType } from '../spec/types';
import type { Value } from '../spec/values';
import { decodeBounds } from './bounds';
import { createEvaluator, type Evaluator } from './evaluator';
import { and, type Expression, type Reference } from './expression';
import { type JudgedFile, rangeOfMetrics } from './metrics';
import { isPartitionReference, type PartitionReference, projectPredicate } from './project';
import { type Range, rangeOfValue } from './range';

/** Judges a partition tuple of one spec by a filter on rows. */
export function tupleEvaluator(filter: Expression, spec: PartitionSpec): Evaluator<readonly Value[]> {
  return createEvaluator(filter, {
    weaken: (predicate) => projectPredicate(predicate, spec),
    rangeOf: (partition, term) => rangeOfValue(partition[(term as PartitionReference).position]),
  });
}

/** Judges a manifest by its summaries, under the spec that it was written with. */
export function manifestEvaluator(filter: Expression, metadata: TableMetadata): Evaluator<ManifestFile> {
  return perSpec(
    metadata,
    (manifest) => manifest.partitionSpecId,
    (spec) =>
      createEvaluator(filter, {
        weaken: (predicate) => projectPredicate(predicate, spec),
        rangeOf: ({ partitions }, term) =>
          rangeOfSummary(
            term.type,
            partitions?.length === spec.fields.length ? partitions[(term as PartitionReference).position] : undefined,
          ),
      }),
  );
}

/** Judges a data file or a delete file by its partition alone. */
export function partitionEvaluator(filter: Expression, metadata: TableMetadata): Evaluator<JudgedFile> {
  return perSpec(
    metadata,
    (file) => file.specId,
    (spec) =>
      createEvaluator(filter, { weaken: (predicate) => projectPredicate(predicate, spec), rangeOf: rangeInFile }),
  );
}

/** Judges a file by its partition and its metrics together, so each predicate can be settled by either. */
export function fileEvaluator(filter: Expression, metadata: TableMetadata): Evaluator<JudgedFile> {
  return perSpec(
    metadata,
    (file) => file.specId,
    (spec) =>
      createEvaluator(filter, {
        weaken(predicate) {
          const projected = projectPredicate(predicate, spec);
          // An identity partition value is the column's value, whether or not the file stores the column.
          const isExact = spec.fields.some(
            ({ sourceId, transform }) => sourceId === predicate.term.fieldId && transform.kind === 'identity',
          );
          return isExact ? projected : and([projected, predicate]);
        },
        rangeOf: rangeInFile,
      }),
  );
}

function rangeInFile(file: JudgedFile, term: Reference): Range {
  return isPartitionReference(term) ? rangeOfValue(file.partition[term.position]) : rangeOfMetrics(file, term);
}

function rangeOfSummary(type: PrimitiveType, summary: FieldSummary | undefined): Range {
  if (!summary) return { nulls: true, nans: isFloating(type), values: true };
  const { containsNull, containsNan, lowerBound, upperBound } = summary;
  // No bounds means that all values are null or NaN, unless the summary claims neither.
  const values = lowerBound !== undefined || upperBound !== undefined || !(containsNull || containsNan);
  const nans = isFloating(type) && containsNan !== false;
  return { nulls: containsNull, nans, values, ...decodeBounds(type, lowerBound, upperBound) };
}

/** Compiles for a spec when a subject first needs it. */
function perSpec<Subject>(
  metadata: TableMetadata,
  specIdOf: (subject: Subject) => number,
  compile: (spec: PartitionSpec) => Evaluator<Subject>,
): Evaluator<Subject> {
  const compiled = new Map<number, Evaluator<Subject>>();
  const evaluatorOf = (subject: Subject): Evaluator<Subject> => {
    const specId = specIdOf(subject);
    let evaluator = compiled.get(specId);
    if (!evaluator) compiled.set(specId, (evaluator = compile(specById(metadata, specId))));
    return evaluator;
  };
  return {
    mightMatch: (subject) => evaluatorOf(subject).mightMatch(subject),
    mustMatch: (subject) => evaluatorOf(subject).mustMatch(subject),
    explain: (subject) => evaluatorOf(subject).explain(subject),
  };
}
