// One token of lookahead, worked out for each decision when a statement first meets it. Chevrotain's own strategy
// analyses the whole grammar before the first parse, and asks the gates of branches that the token rules out.
import {
  Alternation,
  type Alternative,
  type BaseParser,
  type ILookaheadStrategy,
  type IOrAlt,
  type IProduction,
  type IToken,
  NonTerminal,
  Option,
  type Rule,
  Terminal,
  tokenMatcher,
  type TokenType,
} from 'chevrotain';

type Sequence = readonly IProduction[];

/** `empty` is for a sequence that the token cannot start, but that may match nothing at all. */
function starts(sequence: Sequence, token: IToken): boolean | 'empty' {
  for (const production of sequence) {
    if (production instanceof Terminal) return tokenMatcher(token, production.terminalType);
    const outcomes = branchesOf(production).map((branch) => starts(branch, token));
    if (outcomes.includes(true)) return true;
    if (!(production instanceof Option) && !outcomes.includes('empty')) return false;
  }
  return 'empty';
}

function branchesOf(production: IProduction): Sequence[] {
  if (production instanceof Alternation)
    return production.definition.map((branch) => (branch as Alternative).definition);
  if (production instanceof NonTerminal) return [production.referencedRule.definition];
  return production instanceof Option ? [production.definition] : [];
}

function findDecision(sequence: Sequence, number: number): IProduction | undefined {
  for (const production of sequence) {
    if (!(production instanceof Option || production instanceof Alternation)) continue;
    const found = production.idx === number ? production : findDecision(branchesOf(production).flat(), number);
    if (found) return found;
  }
  return undefined;
}

/** The branches of a decision that are worth trying on the parser's next token. */
function candidatesOf(rule: Rule, number: number): (parser: BaseParser) => readonly number[] {
  const known = new Map<TokenType, number[]>();
  return (parser) => {
    const token = (parser as unknown as { LA(distance: number): IToken }).LA(1);
    let candidates = known.get(token.tokenType);
    if (!candidates) {
      const branches = branchesOf(findDecision(rule.definition, number)!);
      candidates = branches.flatMap((branch, index) => (starts(branch, token) ? index : []));
      known.set(token.tokenType, candidates);
    }
    return candidates;
  };
}

export const FIRST_TOKENS: ILookaheadStrategy = {
  validate: () => [],
  buildLookaheadForAlternation({ rule, prodOccurrence }) {
    const candidates = candidatesOf(rule, prodOccurrence);
    return function (this: BaseParser, alternatives?: IOrAlt<unknown>[]) {
      for (const index of candidates(this)) if (alternatives![index].GATE?.() ?? true) return index;
      return undefined;
    };
  },
  buildLookaheadForOptional({ rule, prodOccurrence }) {
    const candidates = candidatesOf(rule, prodOccurrence);
    return function (this: BaseParser) {
      return candidates(this).length > 0;
    };
  },
};
