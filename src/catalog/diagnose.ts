// Says what was tried for a location that did not open as a table, and looks at what is there instead.
import { childrenOf } from '../io/children';
import type { FileIO, IoContext } from '../io/file-io';
import { joinLocation } from '../io/location';
import { isWebPage } from '../io/web-page';
import { RequestLog, type LoggedRequest } from '../runtime/request-log';
import { formatBytes } from '../spec/amounts';
import { causedBy, type Cause, type Check } from '../spec/diagnosis';
import { BergyError, hasCode } from '../spec/errors';
import { fileNameOf, isMetadataFile, VERSION_HINT } from './versions';

export const DELTA: Cause = {
  kind: 'delta',
  title: 'This is a Delta Lake table, not an Iceberg table',
  fix: "Turn on Delta's UniForm, or convert it with Iceberg's snapshotDeltaLakeTable, and open the Iceberg metadata.",
};

const BARE_PARQUET: Cause = {
  kind: 'bare-parquet',
  title: 'This is plain Parquet, not an Iceberg table',
  fix: 'If it belongs to a table, open the folder that holds metadata/. Otherwise download it and drop it on this page.',
};

const WEB_PAGE: Cause = {
  kind: 'web-page',
  title: 'This is an HTML page, not an Iceberg table',
  fix: "Give the address of the raw files, not that of a console, a repository's viewer or a sign-in page.",
};

const NO_VERSION_HINT: Cause = {
  kind: 'no-version-hint',
  title: 'The table has no version hint, and its folder cannot be listed',
  fix: `Give the URL of its current *.metadata.json file, which its catalog knows, or put that file's name in metadata/${VERSION_HINT}.`,
};

const WRONG_URL: Cause = {
  kind: 'wrong-url',
  title: 'There is no table at this location',
  fix: "Check its spelling. It should be the folder that holds metadata/, or one of that folder's *.metadata.json files.",
};

const SNIFFED_BYTES = 8;
const DELTA_FILES = ['_delta_log/00000000000000000000.json', '_delta_log/_last_checkpoint'];
const MOST_CHECKS = 12;

function checkOf({ operation, location, bytes, found, error }: LoggedRequest): Check {
  const step = `${operation === 'exists' ? 'Look for' : operation === 'list' ? 'List' : 'Read'} ${fileNameOf(location.replace(/\/+$/, ''))}`;
  if (!error) {
    const outcome = found === false ? 'not there' : bytes > 0 ? formatBytes(bytes) : found ? 'found' : 'answered';
    return { step, location, passed: found !== false, outcome };
  }
  const words = { NOT_FOUND: 'not there', ACCESS_DENIED: 'refused', UNSUPPORTED: 'not possible' }[error.code as string];
  const status = /HTTP \d{3}/.exec(error.message)?.[0];
  const outcome = words ? words + (status ? ` (${status})` : '') : (status ?? 'no readable reply');
  return { step, location, passed: false, outcome };
}

/** What lies at the location in a table's place, and the check that shows it. */
async function identify(
  io: FileIO,
  source: string,
  wasListed: boolean,
  context: IoContext,
): Promise<[Cause | undefined, Check]> {
  const isFolder = !isMetadataFile(source);
  const quietly = <T>(request: Promise<T>): Promise<T | undefined> => request.catch(() => undefined);
  const [start, inside, ...deltaFiles] = await Promise.all([
    quietly(io.readRange(source, 0, SNIFFED_BYTES, context)),
    isFolder && wasListed ? quietly(childrenOf(io, source, context)) : undefined,
    ...(isFolder ? DELTA_FILES : []).map((file) => quietly(io.exists(joinLocation(source, file), context))),
  ]);
  const isParquet =
    new TextDecoder().decode(start).startsWith('PAR1') ||
    inside?.files.some((name) => name.endsWith('.parquet')) ||
    inside?.folders.some((name) => name.includes('='));
  const [cause, outcome] =
    deltaFiles.includes(true) || /\/_delta_log\//.test(source)
      ? [DELTA, 'a Delta log']
      : isParquet
        ? [BARE_PARQUET, 'Parquet']
        : start && isWebPage(start)
          ? [WEB_PAGE, 'HTML']
          : [undefined, 'no sign of them'];
  return [cause, { step: 'Look for Delta, Parquet or HTML', location: source, passed: false, outcome }];
}

async function explain(
  error: BergyError,
  io: FileIO,
  source: string,
  tried: LoggedRequest[],
  context: IoContext,
): Promise<BergyError> {
  const checks = tried
    .filter(({ location }) => !/\.gz\b/.test(fileNameOf(location)) || location === source)
    .map(checkOf);
  let causes = error.diagnosis?.causes ?? [];
  const isFolder = !isMetadataFile(source);
  const wasListed = tried.some((each) => each.operation === 'list' && !each.error);
  const isMissing = error.code === 'NOT_FOUND' && error.location === source && error.hint === undefined;
  const mayBeMissing = causes.some(({ kind }) => kind === 'forbidden' || kind === 'hidden-refusal');
  if (isMissing || mayBeMissing || error.code === 'CORRUPT') {
    const [other, check] = await identify(io, source, wasListed, context);
    context.signal?.throwIfAborted();
    checks.push(check);
    const mayLackHint =
      isFolder && !wasListed && tried.some(({ location, error }) => error && fileNameOf(location) === VERSION_HINT)
        ? [NO_VERSION_HINT]
        : [];
    // A server's own listing of a table's folder is a web page too.
    if (other) causes = other === WEB_PAGE && isMissing && isFolder && !wasListed ? [other, NO_VERSION_HINT] : [other];
    else if (isMissing) causes = [...(isFolder && !wasListed ? [NO_VERSION_HINT] : []), WRONG_URL];
    else if (mayBeMissing) causes = [...causes, ...mayLackHint];
  }
  const hint = causes.length > 0 ? causedBy(...causes).hint : error.hint;
  const isOtherKind = error.code === 'CORRUPT' && causes.length > 0;
  const message = isOtherKind ? `${source} is not an Iceberg metadata file.` : error.message;
  const diagnosis = { causes, checks: checks.slice(-MOST_CHECKS) };
  return new BergyError(error.code, message, { location: error.location, hint, diagnosis, cause: error });
}

/** Runs `open`, and gives its failure a diagnosis. */
export async function diagnosing<T>(
  io: FileIO,
  source: string,
  context: IoContext,
  open: (context: IoContext) => Promise<T>,
): Promise<T> {
  const log = new RequestLog(context.log);
  try {
    return await open({ ...context, log });
  } catch (error) {
    if (!hasCode(error, 'NOT_FOUND', 'ACCESS_DENIED', 'NETWORK', 'CORRUPT')) throw error;
    throw await explain(error, io, source, log.requests, context);
  }
}
