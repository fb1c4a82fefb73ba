// Moments of one column and of two, updated a row at a time so that large means cost no precision.
import type { Value } from '../../../spec/values';
import { divisionByZero } from '../../errors';
import { DOUBLE, LONG } from '../../types';
import type { AggregateFunction } from '../define';
import { rule } from '../signature';
import { folding } from './accumulators';

/** The count, the mean, and the sums of the second, third and fourth powers of deviations from it. */
type Moments = [n: number, mean: number, m2: number, m3: number, m4: number];
/** The count, both means, the sum of products of deviations, and both sums of squared deviations. */
type CoMoments = [n: number, meanA: number, meanB: number, ab: number, aa: number, bb: number];

function addMoment(state: Moments, value: number): Moments {
  const delta = value - state[1];
  const step = delta / ++state[0];
  state[1] += step;
  state[2] += delta * (delta - step);
  state[3] += -3 * step * state[2] + delta * (delta * delta - step * step);
  state[4] += -4 * step * state[3] - 6 * step * step * state[2] + delta * (delta ** 3 - step ** 3);
  return state;
}

function addCoMoment(state: CoMoments, a: number, b: number): CoMoments {
  const n = ++state[0];
  const [deltaA, deltaB] = [a - state[1], b - state[2]];
  state[1] += deltaA / n;
  state[2] += deltaB / n;
  state[3] += deltaA * (b - state[2]);
  state[4] += deltaA * (a - state[1]);
  state[5] += deltaB * (b - state[2]);
  return state;
}

function ofOne(names: string, result: (state: Moments) => Value): AggregateFunction {
  const create = folding<Moments>({
    start: () => [0, 0, 0, 0, 0],
    add: addMoment,
    result: (state) => (state[0] === 0 ? null : result(state)),
  });
  return rule(names, 1, (call) => ({ parameters: call.expect([DOUBLE]), type: DOUBLE, create }));
}

function ofTwo(name: string, result: (state: CoMoments) => Value, type = DOUBLE): AggregateFunction {
  const create = folding<CoMoments>({
    start: () => [0, 0, 0, 0, 0, 0],
    add: addCoMoment,
    result: (state) => (state[0] === 0 && type === DOUBLE ? null : result(state)),
  });
  return rule(name, 2, (call) => ({ parameters: call.expect([DOUBLE]), type, create }));
}

function correlation([n, , , ab, aa, bb]: CoMoments): Value {
  if (n === 1) return null;
  if (aa * bb === 0) throw divisionByZero();
  return ab / Math.sqrt(aa * bb);
}

/** The `regr_` functions take the dependent value first. */
export const STATISTICS: readonly AggregateFunction[] = [
  ofOne('var_pop', ([n, , m2]) => m2 / n),
  ofOne('var_samp variance', ([n, , m2]) => (n === 1 ? null : m2 / (n - 1))),
  ofOne('stddev_pop', ([n, , m2]) => Math.sqrt(m2 / n)),
  ofOne('stddev_samp stddev std', ([n, , m2]) => (n === 1 ? null : Math.sqrt(m2 / (n - 1)))),
  ofOne('skewness', ([n, , m2, m3]) => (m2 === 0 ? null : (Math.sqrt(n) * m3) / Math.sqrt(m2 * m2 * m2))),
  ofOne('kurtosis', ([n, , m2, , m4]) => (m2 === 0 ? null : (n * m4) / (m2 * m2) - 3)),
  ofTwo('covar_pop', ([n, , , ab]) => ab / n),
  ofTwo('covar_samp', ([n, , , ab]) => (n === 1 ? null : ab / (n - 1))),
  ofTwo('corr', correlation),
  ofTwo('regr_count', ([n]) => BigInt(n), LONG),
  ofTwo('regr_sxy', ([, , , xy]) => xy),
  ofTwo('regr_syy', ([, , , , yy]) => yy),
  ofTwo('regr_sxx', ([, , , , , xx]) => xx),
  ofTwo('regr_slope', ([, , , xy, , xx]) => (xx === 0 ? null : xy / xx)),
  ofTwo('regr_intercept', ([, meanY, meanX, xy, , xx]) => (xx === 0 ? null : meanY - (xy / xx) * meanX)),
  ofTwo('regr_r2', ([, , , xy, yy, xx]) => (xx === 0 ? null : yy === 0 ? 1 : (xy * xy) / (xx * yy))),
];
