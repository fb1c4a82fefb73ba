// Recursive descent on a worker's small stack. When calls of rules pile up, the inner half of them is parsed afresh from
// an empty stack, and its result kept. The outer half then runs again, and steps over that part.
import { checkpoint } from '../../runtime/interrupt';
import { checkNesting, type Token } from './tokens';

/** A subquery takes five calls, and about 5 KB of stack. */
const MOST_CALLS = 160;

/** A rule. What it gives must follow from the tokens alone. */
export interface Callee {
  run(): unknown;
  /** How many calls of it are open. */
  depth: number;
}

interface Tokens {
  next(): Token;
  tell(): number;
  seek(index: number): void;
}

interface Call {
  readonly callee: Callee;
  readonly index: number;
}

const TOO_DEEP = new Error('The stack has to be emptied.');

export class Descent {
  /** Outermost first. Those before `base` are waiting, and are not on the stack. */
  private readonly open: Call[] = [];
  private base = 0;
  /** By the index at which they start. */
  private readonly parsed = new Map<number, { callee: Callee; value: unknown; end: number }[]>();

  constructor(private readonly tokens: Tokens) {}

  start<T>(run: () => T): T {
    const waiting = [{ callee: { run, depth: 0 } as Callee, index: this.tokens.tell(), base: 0 }];
    try {
      for (;;) {
        const { callee, index, base } = waiting[waiting.length - 1];
        this.restart(base, index);
        try {
          const value = this.call(callee);
          waiting.pop();
          if (waiting.length === 0) return value as T;
          this.parsed.set(index, [...(this.parsed.get(index) ?? []), { callee, value, end: this.tokens.tell() }]);
        } catch (error) {
          if (error !== TOO_DEEP) throw error;
          const middle = base + MOST_CALLS / 2;
          waiting.push({ ...this.open[middle], base: middle });
        }
      }
    } finally {
      this.restart(0, this.tokens.tell());
      this.parsed.clear();
    }
  }

  call(callee: Callee): unknown {
    checkpoint();
    const index = this.tokens.tell();
    const known = this.parsed.size > 0 && this.parsed.get(index)?.find((each) => each.callee === callee);
    if (known) {
      this.tokens.seek(known.end);
      return known.value;
    }
    if (this.open.length - this.base >= MOST_CALLS) throw TOO_DEEP;
    checkNesting(callee.depth, this.tokens.next());
    this.open.push({ callee, index });
    callee.depth++;
    const value = callee.run();
    callee.depth--;
    this.open.pop();
    return value;
  }

  private restart(base: number, index: number): void {
    while (this.open.length > base) this.open.pop()!.callee.depth--;
    this.base = base;
    this.tokens.seek(index);
  }
}
