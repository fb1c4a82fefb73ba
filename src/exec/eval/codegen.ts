// Turns expressions into one JavaScript loop. Values, kernels and names never appear in its text:
// they are passed in, so nothing that a user wrote is ever parsed as code.
import type { Batch } from '../../formats/columns/batch';
import { BergyError } from '../../spec/errors';
import { memoize } from '../../spec/memo';
import { isFloating } from '../../spec/types';
import type { Value } from '../../spec/values';
import { castKernel } from '../cast/cast';
import { comparator, keyFunction } from '../compare';
import { orNull } from '../errors';
import type { Attribute, CompareOp, Scalar, ScalarOf } from '../plan/scalar';
import { scalarOverload } from '../plan/signature';
import { type DataType, typeName } from '../types';

/** An expression's text, and whether it can give null. */
interface Code {
  readonly text: string;
  readonly nullable: boolean;
}

type Loop = (constants: unknown[], columns: Batch['columns'], length: number) => unknown;

const OBJECT_KINDS = new Set([
  'binary',
  'fixed',
  'geometry',
  'geography',
  'variant',
  'calendar',
  'struct',
  'list',
  'map',
]);
/** Constants past this many stay in their array, as a function can have only so many locals. */
const LOCAL_CONSTANTS = 200;
const CACHED_LOOPS = 500;

const loops = new Map<string, Loop>();
let compiled = 0;

const membership = memoize((scalar: ScalarOf<'in-set'>) => {
  const key = keyFunction(scalar.args[0].type);
  const keys = new Set(scalar.values.filter((value) => value !== null).map((value) => key(value)));
  const miss = scalar.values.includes(null) ? null : false;
  return (value: Value): boolean | null => keys.has(key(value)) || miss;
});

/** Where each column lies, by id. A wide projection asks once for each of its expressions. */
export const positionsIn: (layout: readonly Attribute[]) => Map<number, number> = memoize(
  (layout) => new Map(layout.map(({ id }, position) => [id, position])),
);

/** Collects the text of one loop over one batch, in which `i` is the row and `n` the number of rows. */
export class LoopBuilder {
  private readonly constants: unknown[] = [];
  private readonly used = new Set<number>();
  private readonly variables = new Map<string, string>();
  private readonly positions: Map<number, number>;
  /** Tells apart loops of one text with different kernels, so that each is optimised for its own. */
  private kernels = '';
  private depth = 0;
  private deepest = 0;

  constructor(
    layout: readonly Attribute[],
    private readonly batch: Batch,
  ) {
    this.positions = positionsIn(layout);
  }

  constant(value: unknown, label = ''): string {
    const index = this.constants.push(value) - 1;
    this.kernels += label;
    return index < LOCAL_CONSTANTS ? `k${index}` : `k[${index}]`;
  }

  value(scalar: Scalar): string {
    return this.code(scalar).text;
  }

  /** A JavaScript boolean: whether the condition is true, and not false or null. */
  truth(scalar: Scalar): string {
    if (scalar.kind === 'and' || scalar.kind === 'or') {
      return `(${scalar.args.map((arg) => this.truth(arg)).join(scalar.kind === 'and' ? ' && ' : ' || ')})`;
    }
    return `(${this.value(scalar)} === true)`;
  }

  /** Evaluates `args` and then `use`, unless one of them is null. */
  whenPresent(args: readonly Scalar[], use: (...values: string[]) => string): string {
    return this.strict(args, true, use).text;
  }

  run<T>(body: string): T {
    const columns = [...this.used].map((c) => `const v${c} = columns[${c}].values, n${c} = columns[${c}].nulls;`);
    const constants = this.constants.slice(0, LOCAL_CONSTANTS).map((_, index) => `const k${index} = k[${index}];`);
    const source = `${columns.join('')}${constants.join('')}${this.temporaries(0)}${body}`;
    const key = this.kernels + source;
    let loop = loops.get(key);
    if (!loop) {
      if (loops.size >= CACHED_LOOPS) loops.clear();
      // The number keeps the JavaScript engine from sharing one text's profile between loops.
      loop = new Function('k', 'columns', 'n', `"use strict"; /* ${++compiled} */ ${source}`) as Loop;
      loops.set(key, loop);
    }
    return loop(this.constants, this.batch.columns, this.batch.length) as T;
  }

  private temporaries(from: number): string {
    return Array.from({ length: this.deepest - from }, (_, i) => `let t${from + i};`).join('');
  }

  private withTemporaries<T>(count: number, use: (names: string[]) => T): T {
    const names = Array.from({ length: count }, (_, i) => `t${this.depth + i}`);
    this.depth += count;
    this.deepest = Math.max(this.deepest, this.depth);
    const result = use(names);
    this.depth -= count;
    return result;
  }

  private strict(args: readonly Scalar[], nullable: boolean, use: (...values: string[]) => string): Code {
    return this.withTemporaries(args.length, (names) => {
      const codes = args.map((arg) => this.code(arg));
      const tests = codes.map((code, i) =>
        code.nullable ? `(${names[i]} = ${code.text}) === null` : `(${names[i]} = ${code.text}, false)`,
      );
      return {
        text: `(${tests.join(' || ') || 'false'} ? null : ${use(...names)})`,
        nullable: nullable || codes.some((code) => code.nullable),
      };
    });
  }

  private closure(parameters: readonly string[], body: Scalar): string {
    const names = parameters.map((name) => this.variable(name));
    const text = this.value(body);
    return `((${names.join()}) => {${this.temporaries(this.depth)} return ${text}; })`;
  }

  private variable(name: string): string {
    if (!this.variables.has(name)) this.variables.set(name, `x${this.variables.size}`);
    return this.variables.get(name)!;
  }

  private code(scalar: Scalar): Code {
    const { args } = scalar;
    const maybe = (text: string): Code => ({ text, nullable: true });
    switch (scalar.kind) {
      case 'literal':
        return scalar.value === null ? maybe('null') : { text: this.constant(scalar.value), nullable: false };
      case 'column':
        return this.column(scalar.id);
      case 'variable':
        return maybe(this.variable(scalar.name));
      case 'call':
        return this.call(scalar);
      case 'cast': {
        const [from, to] = [args[0].type, scalar.type];
        const kernel = this.constant(castKernel(from, to, scalar.safe), `${from.kind}>${to.kind}`);
        return this.strict(args, true, (value) => `${kernel}(${value})`);
      }
      case 'compare':
        return this.compare(scalar);
      case 'and':
      case 'or':
        return this.connective(scalar.kind === 'or', args);
      case 'not':
        return this.strict(args, false, (value) => `!${value}`);
      case 'is-null':
        return { text: `(${this.value(args[0])} === null)`, nullable: false };
      case 'coalesce':
        return maybe(`(${args.map((arg) => this.value(arg)).join(' ?? ')})`);
      case 'case':
        return maybe(this.choice(args));
      case 'struct':
        return { text: `[${args.map((arg) => this.value(arg)).join()}]`, nullable: false };
      case 'try':
        return maybe(`${this.constant(orNull)}(${this.closure([], args[0])})()`);
      case 'in-set':
        return this.strict(args, true, (value) => `${this.constant(membership(scalar))}(${value})`);
      case 'field': {
        const index = Number(scalar.index);
        const each = args[0].type.kind === 'list';
        return this.strict(args, true, (base) => (each ? `${base}.map((e) => e && e[${index}])` : `${base}[${index}]`));
      }
      case 'lambda':
        return { text: this.closure(scalar.parameters, args[0]), nullable: false };
      case 'let':
        return maybe(`${this.closure([scalar.name], args[1])}(${this.value(args[0])})`);
      case 'subquery':
        throw new BergyError('UNSUPPORTED', 'A subquery cannot be used in this place.');
    }
  }

  private column(id: number): Code {
    const c = this.positions.get(id);
    if (c === undefined) throw new BergyError('INTERNAL', 'A plan reads a column that its input lacks.');
    this.used.add(c);
    const nullable = this.batch.columns[c].nulls !== null;
    return { text: nullable ? `(n${c}[i] === 1 ? null : v${c}[i])` : `v${c}[i]`, nullable };
  }

  private call({ signature, args }: ScalarOf<'call'>): Code {
    const overload = scalarOverload(signature);
    const kernel = this.constant(overload.kernel, signature.name + args.map((arg) => arg.type.kind).join());
    if (!overload.takesNulls) return this.strict(args, true, (...values) => `${kernel}(${values.join()})`);
    return { text: `${kernel}(${args.map((arg) => this.value(arg)).join()})`, nullable: true };
  }

  /** A flat chain, as thousands of nested `?:` would overflow the JavaScript parser's stack. */
  private choice(args: readonly Scalar[]): string {
    return this.withTemporaries(1, ([result]) => {
      const parts = args.map((arg, i) =>
        i % 2 === 0 && i < args.length - 1 ? `${this.truth(arg)} &&` : `(${result} = ${this.value(arg)}, true) ||`,
      );
      return `(${parts.join(' ')} 0, ${result})`;
    });
  }

  private connective(decisive: boolean, args: readonly Scalar[]): Code {
    return this.withTemporaries(2, ([sawNull, value]) => {
      const tests = args.map(
        (arg) => `((${value} = ${this.value(arg)}) === null ? !(${sawNull} = true) : ${value} === ${decisive})`,
      );
      return {
        text: `(${sawNull} = false, ${tests.join(' || ')} ? ${decisive} : ${sawNull} ? null : ${!decisive})`,
        nullable: true,
      };
    });
  }

  private compare({ op, args }: ScalarOf<'compare'>): Code {
    const { type } = args[0];
    if (op !== '<=>') return this.strict(args, false, (a, b) => this.comparison(op, type, a, b));
    return this.withTemporaries(2, ([a, b]) => {
      const assigned = `${a} = ${this.value(args[0])}, ${b} = ${this.value(args[1])}`;
      const text = `(${assigned}, ${a} === null || ${b} === null ? ${a} === ${b} : ${this.comparison('=', type, a, b)})`;
      return { text, nullable: false };
    });
  }

  private comparison(op: CompareOp, type: DataType, a: string, b: string): string {
    const operator = op === '=' ? '===' : op;
    if (OBJECT_KINDS.has(type.kind) || (op !== '=' && typeName(type) === 'string')) {
      return `${this.constant(comparator(type), type.kind)}(${a}, ${b}) ${operator} 0`;
    }
    if (!isFloating(type)) return `${a} ${operator} ${b}`;
    // NaN equals itself and exceeds every number.
    const [low, high] = op[0] === '>' ? [b, a] : [a, b];
    if (op === '=') return `(${a} === ${b} || (${a} !== ${a} && ${b} !== ${b}))`;
    if (op.length === 2) return `(${low} <= ${high} || ${high} !== ${high})`;
    return `(${low} < ${high} || (${high} !== ${high} && ${low} === ${low}))`;
  }
}
