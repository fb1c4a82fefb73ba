// The Chevrotain parser behind `grammar.ts`. Chevrotain records each rule by running it once, and then
// makes every decision from the next token and the branch's gate.
import { EmbeddedActionsParser, type OrMethodOpts, type ParserMethod, type TokenType } from 'chevrotain';
import { type Callee, Descent } from './descent';
import { FIRST_TOKENS } from './first-tokens';
import { type Token, VOCABULARY } from './tokens';

export interface Branch<T> {
  readonly gate?: () => boolean;
  readonly parse: () => T;
}

/**
 * Chevrotain needs a number for each decision in a rule. A rule always meets its decisions in the order in which
 * they were recorded, so a cursor into that order finds the number, and the grammar need not spell it out.
 */
interface Decision {
  readonly number: number;
  /** The cursor at the start of each branch, and after the last one. */
  readonly starts: number[];
  end: number;
  /** Stand-ins that give the index of the branch to take. Running it from outside keeps the stack shallow. */
  readonly picks: OrMethodOpts<number>;
}

/** Where Chevrotain keeps its place in the tokens. */
interface Reading {
  currIdx: number;
}

const TAKEN = (): boolean => true;

export class Engine extends EmbeddedActionsParser {
  #decisions: Decision[] = [];
  #cursor = 0;
  #ruleStart = 0;
  #offered: readonly Branch<unknown>[] = [];
  #analysed = false;
  readonly #descent = new Descent({
    next: () => this.LA(1),
    tell: () => (this as unknown as Reading).currIdx,
    seek: (index) => ((this as unknown as Reading).currIdx = index),
  });

  constructor() {
    super(VOCABULARY, {
      lookaheadStrategy: FIRST_TOKENS,
      maxLookahead: 1,
      // Branches overlap on purpose, since keywords are names too: the first that fits is taken.
      skipValidations: true,
      errorMessageProvider: {
        buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
        buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? '',
        buildNotAllInputParsedMessage: () => '',
        buildEarlyExitMessage: () => '',
      },
    });
  }

  get recording(): boolean {
    return this.RECORDING_PHASE;
  }

  /** Records the rules, on first use. That also declares the keywords, so it comes before any tokenizing. */
  analyse(): void {
    if (!this.#analysed) this.performSelfAnalysis();
    this.#analysed = true;
  }

  /** Gives the rule as a function for other rules to call. */
  define<T>(name: string, body: () => T): () => T {
    const rule = this.#declare(name, body);
    const callee: Callee = { run: () => this.subrule(0, rule), depth: 0 };
    return () => (this.recording ? callee.run() : this.#descent.call(callee)) as T;
  }

  /** Gives the rule as an entry point. */
  defineEntry<T>(name: string, body: () => T): () => T {
    const rule = this.#declare(name, () => {
      if (this.recording) return body();
      const start = this.#cursor;
      return this.#descent.start(() => {
        this.#cursor = start;
        return body();
      });
    });
    return () => rule.call(this);
  }

  #declare<T>(name: string, body: () => T): ParserMethod<[], T> {
    let start = 0;
    return this.RULE(name, () => {
      if (this.recording) start = this.#ruleStart = this.#decisions.length;
      const resume = this.#cursor;
      this.#cursor = start;
      const result = body();
      this.#cursor = resume;
      return result;
    });
  }

  peek(distance: number): Token {
    return this.LA(distance);
  }

  take(type: TokenType): Token {
    return this.consume(0, type);
  }

  choose<T>(expected: () => string, branches: readonly Branch<T>[]): T {
    if (this.recording) return this.#recordChoice(expected(), branches);
    const decision = this.#decisions[this.#cursor];
    this.#offered = branches;
    const taken = this.or(decision.number, decision.picks) as number;
    this.#cursor = decision.starts[taken];
    const result = branches[taken].parse();
    this.#cursor = decision.end;
    return result;
  }

  maybe<T>(parse: () => T, gate?: () => boolean): T | undefined {
    if (this.recording) {
      const decision = this.#record();
      const result = this.option(decision.number, parse);
      decision.end = this.#decisions.length;
      return result;
    }
    const decision = this.#decisions[this.#cursor++];
    const result = this.option(decision.number, TAKEN) && (!gate || gate()) ? parse() : undefined;
    this.#cursor = decision.end;
    return result;
  }

  /** The place in the grammar, for a loop to come back to. */
  get place(): number {
    return this.#cursor;
  }

  /** Goes back to the start of a loop, and says so. A loop is recorded as a single pass. */
  again(place: number): boolean {
    if (!this.recording) this.#cursor = place;
    return !this.recording;
  }

  #record(expected?: string): Decision {
    const picks = { DEF: [], ERR_MSG: expected };
    const decision = { number: this.#decisions.length - this.#ruleStart, starts: [], end: 0, picks };
    this.#decisions.push(decision);
    return decision;
  }

  #recordChoice<T>(expected: string, branches: readonly Branch<T>[]): T {
    const decision = this.#record(expected);
    const recorded = branches.map((branch, index) => {
      const GATE = branch.gate && (() => this.#offered[index].gate!());
      decision.picks.DEF.push({ GATE, ALT: () => index });
      const ALT = (): T => {
        decision.starts.push(this.#decisions.length);
        return branch.parse();
      };
      return { GATE, ALT };
    });
    const result = this.or(decision.number, recorded) as T;
    decision.end = this.#decisions.length;
    return result;
  }
}
