// Time zones by Java's names, with the rules of the browser's own database.

/** The zone's offset from UTC at an instant. Both are in seconds. */
export type Zone = (epochSecond: number) => number;

const SECONDS_PER_DAY = 86_400;
/** The furthest instant that `Intl` takes. */
const LAST_SECOND = 8.6e12;
const MAX_CACHED = 100_000;

const SHORT_IDS = new Map(
  Object.entries({
    ACT: 'Australia/Darwin',
    AET: 'Australia/Sydney',
    AGT: 'America/Argentina/Buenos_Aires',
    ART: 'Africa/Cairo',
    AST: 'America/Anchorage',
    BET: 'America/Sao_Paulo',
    BST: 'Asia/Dhaka',
    CAT: 'Africa/Harare',
    CNT: 'America/St_Johns',
    CST: 'America/Chicago',
    CTT: 'Asia/Shanghai',
    EAT: 'Africa/Addis_Ababa',
    ECT: 'Europe/Paris',
    EST: '-05:00',
    HST: '-10:00',
    IET: 'America/Indiana/Indianapolis',
    IST: 'Asia/Kolkata',
    JST: 'Asia/Tokyo',
    MIT: 'Pacific/Apia',
    MST: '-07:00',
    NET: 'Asia/Yerevan',
    NST: 'Pacific/Auckland',
    PLT: 'Asia/Karachi',
    PNT: 'America/Phoenix',
    PRT: 'America/Puerto_Rico',
    PST: 'America/Los_Angeles',
    SST: 'Pacific/Guadalcanal',
    VST: 'Asia/Ho_Chi_Minh',
  }),
);

const zones = new Map<string, Zone>();

/** Reads `Z`, `+1`, `-08:00`, `+0530`, `UTC` or `GMT+01:00` as seconds. */
function parseOffset(text: string): number | undefined {
  if (/^(Z|UTC?|GMT)$/.test(text)) return 0;
  const match =
    /^(?:UTC?|GMT)?([+-])(\d\d?)(?::(\d\d?)(?::(\d\d))?)?$/.exec(text) ??
    /^(?:UTC?|GMT)?([+-])(\d\d)(\d\d)(\d\d)?$/.exec(text);
  if (!match) return undefined;
  const [hours, minutes, seconds] = match.slice(2).map((part) => Number(part ?? 0));
  const total = hours * 3600 + minutes * 60 + seconds;
  if (minutes > 59 || seconds > 59 || total > 18 * 3600) return undefined;
  return match[1] === '-' ? 0 - total : total;
}

function regionFormat(id: string): Intl.DateTimeFormat | undefined {
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset' });
    const known = format.resolvedOptions().timeZone;
    // Intl ignores case, and Java does not.
    const misspelt = !/^[A-Z]/.test(id) || (known !== id && known.toLowerCase() === id.toLowerCase());
    return misspelt ? undefined : format;
  } catch {
    return undefined;
  }
}

function regionZone(format: Intl.DateTimeFormat): Zone {
  const lookUp: Zone = (second) => {
    const text = format.format(Math.max(-LAST_SECOND, Math.min(second, LAST_SECOND)) * 1000);
    return parseOffset(text.slice(text.indexOf('GMT')).replace('\u2212', '-'))!;
  };
  // Intl is slow, and on nearly every day one offset holds from midnight to midnight.
  const atMidnight = new Map<number, number>();
  const midnight = (day: number): number => {
    if (atMidnight.size > MAX_CACHED) atMidnight.clear();
    if (!atMidnight.has(day)) atMidnight.set(day, lookUp(day * SECONDS_PER_DAY));
    return atMidnight.get(day)!;
  };
  return (second) => {
    const day = Math.floor(second / SECONDS_PER_DAY);
    const offset = midnight(day);
    return offset === midnight(day + 1) ? offset : lookUp(second);
  };
}

function loadZone(id: string): Zone | undefined {
  const offset = parseOffset(id);
  if (offset !== undefined) return () => offset;
  const format = regionFormat(id);
  return format && regionZone(format);
}

export function findZone(name: string): Zone | undefined {
  const known = zones.get(name);
  if (known) return known;
  const zone = loadZone(SHORT_IDS.get(name) ?? name);
  if (zone) zones.set(name, zone);
  return zone;
}
