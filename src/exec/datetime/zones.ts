// Between instants and what the clocks of a time zone show.
import { floorDiv } from '../../spec/text';
import { findZone, type Zone } from '../../spec/zones';
import { executionError, quoted } from '../errors';
import { MICROS_PER_SECOND } from './calendar';

const SECONDS_PER_DAY = 86_400;

export function requireZone(name: string): Zone {
  const zone = findZone(name);
  if (zone) return zone;
  throw executionError(
    `${quoted(name)} is not a time zone.`,
    'Use a region such as Europe/Paris, or an offset such as +01:00.',
  );
}

/** What a clock in the zone shows at an instant. */
export function toLocal(instant: bigint, zone: Zone): bigint {
  return instant + BigInt(zone(Number(floorDiv(instant, MICROS_PER_SECOND)))) * MICROS_PER_SECOND;
}

/** The instant at which a clock in the zone shows this time. One that is skipped or repeated takes the older offset. */
export function toInstant(local: bigint, zone: Zone): bigint {
  const second = Number(floorDiv(local, MICROS_PER_SECOND));
  const before = zone(second - SECONDS_PER_DAY);
  const after = zone(second + SECONDS_PER_DAY);
  const offset = zone(second - before) !== before && zone(second - after) === after ? after : before;
  return local - BigInt(offset) * MICROS_PER_SECOND;
}
