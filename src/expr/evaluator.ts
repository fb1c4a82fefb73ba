// The one evaluator. Summaries, partition values and metrics differ only in how they give a column's range.
import type { Expression, Predicate, Reference } from './expression';
import { isPartitionReference } from './project';
import { compilePredicate, type Range } from './range';
import { complement, mapPredicates, mergeLists } from './rewrite';
import { wordList, wordVerdict } from './wording';

/** A filter, compiled once, that judges sets of rows without reading them. */
export interface Evaluator<Subject> {
  /** Inclusive: false only if no row matches. */
  mightMatch(subject: Subject): boolean;
  /** Strict: true only if every row matches. */
  mustMatch(subject: Subject): boolean;
  /** Why `mightMatch` says what it says. */
  explain(subject: Subject): string;
}

export interface Evidence<Subject> {
  /** Replaces a predicate by a filter that each of its rows passes, such as its projection. */
  readonly weaken?: (predicate: Predicate) => Expression;
  readonly rangeOf: (subject: Subject, term: Reference) => Range;
}

type Ranges = (term: Reference) => Range;

interface Node {
  test(ranges: Ranges): boolean;
  explain(ranges: Ranges): string;
}

function compile(filter: Expression): Node {
  if ('term' in filter) {
    const test = compilePredicate(filter);
    return {
      test: (ranges) => test(ranges(filter.term)),
      explain: (ranges) => wordVerdict(filter, ranges(filter.term), test(ranges(filter.term))),
    };
  }
  if (!('operands' in filter)) {
    const holds = filter.op === 'true';
    return { test: () => holds, explain: () => (holds ? 'no filter applies' : 'the filter matches no row') };
  }
  const nodes = filter.operands.map(compile);
  const decisive = filter.op === 'or';
  const decider = (ranges: Ranges): Node | undefined => nodes.find((node) => node.test(ranges) === decisive);
  return {
    test: (ranges) => (decider(ranges) ? decisive : !decisive),
    explain: (ranges) => decider(ranges)?.explain(ranges) ?? wordList(nodes, (node) => node.explain(ranges), '; '),
  };
}

export function createEvaluator<Subject>(
  filter: Expression,
  { weaken, rangeOf }: Evidence<Subject>,
): Evaluator<Subject> {
  const merged = mergeLists(filter);
  const prepare = (each: Expression): Node => compile(weaken ? mapPredicates(each, weaken) : each);
  const passing = prepare(merged);
  let failing: Node | undefined;

  /** Decodes a column's bounds once, however many predicates test it. */
  function rangesOf(subject: Subject): Ranges {
    const known = new Map<number, Range>();
    return (term) => {
      // A wide schema's ids overlap those of partition fields.
      const key = isPartitionReference(term) ? -1 - term.position : term.fieldId;
      let range = known.get(key);
      if (!range) known.set(key, (range = rangeOf(subject, term)));
      return range;
    };
  }

  return {
    mightMatch: (subject) => passing.test(rangesOf(subject)),
    // Every row matches when none can fail.
    mustMatch: (subject) => !(failing ??= prepare(complement(merged))).test(rangesOf(subject)),
    explain: (subject) => passing.explain(rangesOf(subject)),
  };
}
