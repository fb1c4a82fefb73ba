import type { Value } from '../../../spec/values';
import { castKernel } from '../../cast/cast';
import { DOUBLE, listOf, structOf } from '../../types';
import type { AggregateFunction, AggregateOverload } from '../define';
import { rule, type Call } from '../signature';
import { folding } from './accumulators';

type Bin = [centre: number, height: number];
/** The bins in order, and the state of the `java.util.Random` with which Spark breaks ties. */
type Histogram = [bins: Bin[], seed: bigint];

const MULTIPLIER = 0x5deece66dn;
const FIRST_SEED = 31183n ^ MULTIPLIER;

function nextDouble(state: Histogram): number {
  const next = (bits: bigint): number => {
    state[1] = BigInt.asUintN(48, state[1] * MULTIPLIER + 11n);
    return Number(state[1] >> (48n - bits));
  };
  return (next(26n) * 2 ** 27 + next(27n)) / 2 ** 53;
}

/** Ben-Haim and Tom-Tov's streaming histogram: with one bin too many, the nearest two become one. */
function addToBins(state: Histogram, value: number, limit: number): Histogram {
  const [bins] = state;
  const at = bins.findLastIndex(([centre]) => centre <= value);
  if (bins[at]?.[0] === value) bins[at][1]++;
  else bins.splice(at + 1, 0, [value, 1]);
  if (bins.length <= limit) return state;
  const gap = (i: number): number => bins[i + 1][0] - bins[i][0];
  let [nearest, ties] = [0, 1];
  for (let i = 1; i < limit; i++) {
    if (gap(i) < gap(nearest)) [nearest, ties] = [i, 1];
    else if (gap(i) === gap(nearest) && nextDouble(state) <= 1 / ++ties) nearest = i;
  }
  const [[a, heightA], [b, heightB]] = bins.slice(nearest);
  const height = heightA + heightB;
  bins.splice(nearest, 2, [a * (heightA / height) + (b / height) * heightB, height]);
  return state;
}

function histogram(call: Call): AggregateOverload {
  const type = call.numeric(0);
  const limit = call.constantInt(1);
  if (limit === null || limit < 2) throw call.error('needs at least 2 bins');
  const typed = castKernel(DOUBLE, type);
  return {
    parameters: [DOUBLE, call.types[1]],
    type: listOf(
      structOf([
        { name: 'x', type },
        { name: 'y', type: DOUBLE },
      ]),
    ),
    create: folding<Histogram>({
      start: () => [[], FIRST_SEED],
      add: (state, value: number) => addToBins(state, value, limit),
      result: ([bins]): Value => (bins.length === 0 ? null : bins.map(([centre, height]) => [typed(centre), height])),
    }),
  };
}

export const HISTOGRAMS: readonly AggregateFunction[] = [rule('histogram_numeric', 2, histogram)];
