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
  function decider(ranges: Ranges): Node | undefined {
    for (const node of nodes) if (node.test(ranges) === decisive) return node;
    return undefined;
  }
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

  // A column's bounds are decoded once for each subject, however many predicates test it.
  const known = new Map<number, { turn: number; range: Range }>();
  let current: Subject;
  let turn = 0;
  const ranges: Ranges = (term) => {
    // A wide schema's ids overlap those of partition fields.
    const key = isPartitionReference(term) ? -1 - term.position : term.fieldId;
    const slot = known.get(key);
    if (slot?.turn === turn) return slot.range;
    const range = rangeOf(current, term);
    if (slot) [slot.turn, slot.range] = [turn, range];
    else known.set(key, { turn, range });
    return range;
  };

  function rangesOf(subject: Subject): Ranges {
    current = subject;
    turn++;
    return ranges;
  }

  return {
    mightMatch: (subject) => passing.test(rangesOf(subject)),
    // Every row matches when none can fail.
    mustMatch: (subject) => !(failing ??= prepare(complement(merged))).test(rangesOf(subject)),
    explain: (subject) => passing.explain(rangesOf(subject)),
  };
}
