import type { Properties } from '../../spec/model';
import { plural } from '../../spec/amounts';
import type { MergeClause } from '../ast/dml';

const VERBS = { insert: 'inserted', 'insert-row': 'inserted', update: 'updated', delete: 'deleted' } as const;

type Verb = (typeof VERBS)[keyof typeof VERBS];

/** How many rows each clause of a `MERGE` has acted on. */
export class MergeCounts {
  private readonly byClause: number[];

  constructor(private readonly clauses: readonly MergeClause[]) {
    this.byClause = clauses.map(() => 0);
  }

  add(clause: number): void {
    this.byClause[clause]++;
  }

  message(): string {
    const [inserted, updated, deleted] = [this.total('inserted'), this.total('updated'), this.total('deleted')];
    return `Inserted ${plural(inserted, 'row')}, updated ${plural(updated, 'row')} and deleted ${plural(deleted, 'row')}.`;
  }

  /** For the snapshot, under Spark's keys. `copied` rows were written again only because their file was. */
  summary(copied: number): Properties {
    const counts = new Map([
      ['copied', copied],
      ['inserted', this.total('inserted')],
    ]);
    for (const verb of ['updated', 'deleted'] as const) {
      counts.set(verb, this.total(verb));
      for (const when of ['matched', 'not-matched-by-source'] as const) {
        counts.set(`${when}-${verb}`, this.total(verb, when));
      }
    }
    return new Map([...counts].map(([key, count]) => [`spark.merge-into.num-target-rows-${key}`, String(count)]));
  }

  private total(verb: Verb, when?: MergeClause['when']): number {
    const counted = (clause: MergeClause): boolean =>
      VERBS[clause.action.kind] === verb && (when ?? clause.when) === clause.when;
    return this.clauses.reduce((sum, clause, i) => sum + (counted(clause) ? this.byClause[i] : 0), 0);
  }
}
