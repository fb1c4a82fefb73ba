import type { RetryPolicy } from '../catalog/catalog';
import { numberProperty } from '../catalog/properties';
import type { Properties } from '../spec/model';

export function retryPolicyOf(properties: Properties, defaults: RetryPolicy): RetryPolicy {
  const minWaitMs = numberProperty(properties, 'commit.retry.min-wait-ms', defaults.minWaitMs);
  return {
    retries: numberProperty(properties, 'commit.retry.num-retries', defaults.retries),
    minWaitMs,
    maxWaitMs: numberProperty(properties, 'commit.retry.max-wait-ms', Math.max(minWaitMs, defaults.maxWaitMs)),
    totalTimeoutMs: numberProperty(properties, 'commit.retry.total-timeout-ms', defaults.totalTimeoutMs),
  };
}

/** The wait after the given lost attempt: it doubles each time, plus up to a tenth for jitter. */
export function backoffMs(policy: RetryPolicy, attempt: number, random: number): number {
  const wait = Math.min(policy.minWaitMs * 2 ** Math.min(attempt - 1, 40), policy.maxWaitMs);
  return Math.round(wait * (1 + random / 10));
}
