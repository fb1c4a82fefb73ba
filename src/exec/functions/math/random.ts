import murmur from 'murmurhash3js-revisited';
import { randomIds, seededIds } from '../../../runtime/ids';
import type { IdSource } from '../../../runtime/job';
import { castKernel } from '../../cast/cast';
import { DOUBLE, INT, LONG, STRING, isIntegral, type DataType } from '../../types';
import type { Kernel, Overload, ScalarFunction } from '../define';
import { rule, volatile, type Arity, type Call, type Items } from '../signature';

const ALPHANUMERIC = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** Where Scala starts the hash of an array. */
const ARRAY_SEED = 0x3c074a61;

/** Spark's xorshift generator, so that a seed gives the numbers that it gives in Spark's first partition. */
class SeededRandom {
  private state: bigint;
  private spareGaussian: number | undefined;

  constructor(seed: bigint) {
    const bytes = new Uint8Array(8);
    new DataView(bytes.buffer).setBigInt64(0, seed);
    const low = murmur.x86.hash32(bytes, ARRAY_SEED);
    this.state = (BigInt(murmur.x86.hash32(bytes, low)) << 32n) | BigInt(low);
  }

  bits(count: number): number {
    this.state = BigInt.asUintN(64, this.state ^ (this.state << 21n));
    this.state ^= this.state >> 35n;
    this.state = BigInt.asUintN(64, this.state ^ (this.state << 4n));
    return Number(BigInt.asUintN(count, this.state));
  }

  double(): number {
    return (this.bits(26) * 2 ** 27 + this.bits(27)) / 2 ** 53;
  }

  /** The polar method, which makes two numbers at a time. */
  gaussian(): number {
    const spare = this.spareGaussian;
    this.spareGaussian = undefined;
    while (spare === undefined) {
      const [x, y] = [2 * this.double() - 1, 2 * this.double() - 1];
      const square = x * x + y * y;
      if (square >= 1 || square === 0) continue;
      const factor = Math.sqrt((-2 * Math.log(square)) / square);
      this.spareGaussian = y * factor;
      return x * factor;
    }
    return spare;
  }
}

/** A call that is evaluated outside a plan, as a procedure's argument is, is given no seed. */
function drawing(names: string, arity: Arity, fit: (call: Call, seed: bigint) => Overload): ScalarFunction {
  const from = (seed?: bigint): ScalarFunction =>
    rule(names, arity, (call) => fit(call, seed ?? randomIds.snapshotId()));
  return volatile({ ...from(), resolve: (args, name, seed) => from(seed).resolve(args, name) });
}

/** A function whose last argument, after `count` others, is an optional seed. */
function seeded(
  names: string,
  count: number,
  resolve: (call: Call, random: SeededRandom) => { parameters: DataType[]; type: DataType; kernel: Kernel },
): ScalarFunction {
  return drawing(names, [count, count + 1], (call, drawn) => {
    const hasSeed = call.args.length > count;
    if (hasSeed && !isIntegral(call.types[count]) && call.types[count].kind !== 'unknown')
      throw call.mismatch(count, 'an integer');
    const seed = hasSeed ? BigInt((call.constant(count) as number | bigint | null) ?? 0) : drawn;
    const { parameters, type, kernel } = resolve(call, new SeededRandom(seed));
    return { parameters: hasSeed ? [...parameters, LONG] : parameters, type, kernel, takesNulls: true };
  });
}

function shuffle(items: Items, ids: IdSource): Items {
  const shuffled = [...items];
  for (let i = shuffled.length - 1; i > 0; i--) {
    const other = Math.floor(ids.random() * (i + 1));
    [shuffled[i], shuffled[other]] = [shuffled[other], shuffled[i]];
  }
  return shuffled;
}

export const RANDOM: readonly ScalarFunction[] = [
  seeded('rand random', 0, (_, random) => ({ parameters: [], type: DOUBLE, kernel: () => random.double() })),
  seeded('randn', 0, (_, random) => ({ parameters: [], type: DOUBLE, kernel: () => random.gaussian() })),
  seeded('uniform', 2, (call, random) => {
    const type = call.common([call.numeric(0), call.numeric(1)]);
    const cast = castKernel(DOUBLE, type);
    const kernel: Kernel = (least: number | null, most: number | null) =>
      least === null || most === null ? null : cast(least + (most - least) * random.double());
    return { parameters: [DOUBLE, DOUBLE], type, kernel };
  }),
  seeded('randstr', 1, (call, random) => {
    const length = call.constantInt(0) ?? 0;
    if (length < 0) throw call.error('needs a length of 0 or more');
    const pick = (): string => ALPHANUMERIC[Math.abs((random.bits(32) | 0) % ALPHANUMERIC.length)];
    return { parameters: [INT], type: STRING, kernel: () => ' '.repeat(length).replace(/ /g, pick) };
  }),
  drawing('uuid', 0, (_, seed) => ({ parameters: [], type: STRING, kernel: seededIds(seed).uuid })),
  drawing('shuffle', 1, (call, seed) => {
    const ids = seededIds(seed);
    return { parameters: [call.list(0)], type: call.list(0), kernel: (items: Items) => shuffle(items, ids) };
  }),
];
