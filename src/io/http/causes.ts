// Why a request got no reply or a refusal. A page is told little, so where it cannot tell causes apart it names each.
import type { Cause } from '../../spec/diagnosis';

/** Undefined under Node. */
export function page(): Pick<Location, 'origin' | 'protocol' | 'hostname'> | undefined {
  return globalThis.location;
}

export const FORBIDDEN: Cause = {
  kind: 'forbidden',
  title: 'Access is not allowed',
  fix:
    'Give credentials that allow it, or make the files public. ' +
    'A bucket that may not be listed also answers 403 for a file that is missing.',
};

export const HIDDEN_REFUSAL: Cause = {
  kind: 'hidden-refusal',
  title: 'The server answered 403 or 404 without CORS headers',
  fix: 'Check the URL and its permissions. Looking for the newest version needs those headers on a 404 too.',
};

export function expiredToken(isCertain: boolean): Cause {
  return {
    kind: 'expired-token',
    title: isCertain ? 'The token has expired' : 'The token is wrong or has expired',
    fix: 'Get a new one, and open the table or create the catalog again with it.',
  };
}

export function wrongRegion(region?: string): Cause {
  return {
    kind: 'wrong-region',
    title: `The bucket is in ${region ? `the region ${region}` : 'another region'}`,
    fix: `Set 'client.region' to ${region ? `'${region}'` : "the bucket's region"}, or use its HTTPS address.`,
    properties: region ? { 'client.region': region } : undefined,
  };
}

const MIXED_CONTENT: Cause = {
  kind: 'mixed-content',
  title: 'A page served over HTTPS may not read http:// URLs (mixed content)',
  fix: 'Use an https:// URL, or run npx bergy, which serves this page over HTTP on your own machine.',
};

const LOCAL_NETWORK: Cause = {
  kind: 'local-network',
  title: 'The browser has not let this site reach your local network',
  fix: "Allow local network access in this site's settings, beside the address bar, and try again.",
};

const OFFLINE: Cause = { kind: 'offline', title: 'This device is offline', fix: 'Connect it, and try again.' };

/** Browsers ask for permission before a page reaches a more private space than its own. */
const SPACES = ['public', 'local', 'loopback'] as const;
type Space = (typeof SPACES)[number];

function spaceOf(hostname: string): Space {
  if (/^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(hostname)) return 'loopback';
  const isPrivate = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[f[cde].*)$/.test(hostname);
  return isPrivate || /\.(local|internal|lan|home\.arpa)$|^[^.:]+$/.test(hostname) ? 'local' : 'public';
}

/** Undefined in a browser that has no such permission, or does not tell. */
async function permissionFor(space: Space): Promise<PermissionState | undefined> {
  for (const name of [`${space}-network`, 'local-network-access']) {
    const status = await globalThis.navigator?.permissions?.query({ name: name as PermissionName }).catch(() => {});
    if (status) return status.state;
  }
  return undefined;
}

/** For a URL from which not even an unreadable reply came. */
export async function silenceCauses({ host, hostname, protocol }: URL): Promise<Cause[]> {
  const [here, space] = [page(), spaceOf(hostname)];
  const isMixed = here?.protocol === 'https:' && protocol === 'http:' && space !== 'loopback';
  if (isMixed && space === 'public') return [MIXED_CONTENT];
  if (globalThis.navigator?.onLine === false && space !== 'loopback') return [OFFLINE];
  const isGuarded = here !== undefined && SPACES.indexOf(space) > SPACES.indexOf(spaceOf(here.hostname));
  const permission = isGuarded ? await permissionFor(space) : 'granted';
  if (permission === 'denied') return [LOCAL_NETWORK];
  const unreachable: Cause = {
    kind: 'unreachable',
    title: `Nothing answers at ${host}`,
    fix: 'Check that it is spelled right and is running. A bad certificate or a blocking extension looks the same.',
  };
  // Some browsers let the permission lift the ban on mixed content.
  return [...(isMixed ? [MIXED_CONTENT] : []), ...(permission === 'granted' ? [] : [LOCAL_NETWORK]), unreachable];
}
