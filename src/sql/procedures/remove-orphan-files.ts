import { deleteFiles } from '../../commit/garbage';
import { checkWritable } from '../../commit/guards';
import { type DataType, STRING, TIMESTAMP, typeName } from '../../exec/types';
import { rowsOf } from '../../formats/columns/batch';
import type { ListedFile } from '../../io/file-io';
import { findOrphans, ORPHAN_AGE_MS } from '../../maintenance/orphans/find';
import type { MismatchMode } from '../../maintenance/orphans/match';
import { orphansMessage, orphansPreview } from '../../maintenance/orphans/report';
import { DAY_MS, formatCount, plural } from '../../spec/amounts';
import { BergyError, toBergyError } from '../../spec/errors';
import type { StatementContext, StatementResult } from '../context';
import { parseName } from '../parser/parse';
import { rowsNamed } from '../query/named-rows';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import {
  boolean,
  existingTable,
  optional,
  type Parameter,
  positiveInt,
  procedure,
  text,
  textMap,
  timestampMs,
} from './define';

/** With `stream_results`, Spark returns only a sample of what it deleted. */
const STREAMED_ROWS = 20_000;

const mismatchMode: Parameter<MismatchMode> = {
  type: STRING,
  read(value) {
    const mode = (value as string).toUpperCase();
    if (mode === 'ERROR' || mode === 'IGNORE' || mode === 'DELETE') return mode;
    throw new BergyError(
      'ANALYSIS',
      `prefix_mismatch_mode must be ERROR, IGNORE or DELETE, and not '${value as string}'.`,
    );
  },
};

const fileListView: Parameter<ListedFile[]> = {
  type: STRING,
  async read(value, context) {
    const { fields, stream } = await rowsNamed(parseName(value as string), context);
    const find = (name: string, type: DataType): number => {
      const index = fields.findIndex((field) => field.name.toLowerCase() === name && field.type.kind === type.kind);
      if (index >= 0) return index;
      throw new BergyError(
        'ANALYSIS',
        `The file_list_view ${value as string} has no column ${name} of type ${typeName(type)}.`,
      );
    };
    const [path, time] = [find('file_path', STRING), find('last_modified', TIMESTAMP)];
    const files = new Map<string, ListedFile>();
    for await (const batch of stream()) {
      for (const { [path]: location, [time]: micros } of rowsOf(batch)) {
        if (typeof location === 'string' && micros !== null)
          files.set(location, { location, modifiedMs: Number(micros) / 1000 });
      }
    }
    return [...files.values()];
  },
};

function cutoff(olderThanMs: number | undefined, { job, state }: StatementContext): number {
  const nowMs = job.clock.now();
  if (olderThanMs === undefined) return nowMs - ORPHAN_AGE_MS;
  if (nowMs - olderThanMs >= DAY_MS || state.settings.get('spark.testing')?.toLowerCase() === 'true')
    return olderThanMs;
  throw new BergyError(
    'ANALYSIS',
    'older_than must be at least 24 hours ago: a newer file may belong to a write in progress.',
    {
      hint: 'Give an earlier time. If no other engine writes to the table, SET spark.testing = true lifts the limit.',
    },
  );
}

function locations(files: readonly ListedFile[], streamed?: boolean): StatementResult {
  const shown = streamed ? files.slice(0, STREAMED_ROWS) : files;
  return rowsResult(
    { orphan_file_location: STRING },
    shown.map(({ location }) => [location]),
  );
}

export const removeOrphanFilesProcedure = procedure(
  {
    table: existingTable,
    older_than: optional(timestampMs),
    location: optional(text),
    dry_run: optional(boolean),
    max_concurrent_deletes: optional(positiveInt('max_concurrent_deletes')),
    file_list_view: optional(fileListView),
    equal_schemes: optional(textMap),
    equal_authorities: optional(textMap),
    prefix_mismatch_mode: optional(mismatchMode),
    // Each store has one way to list, so this changes nothing.
    prefix_listing: optional(boolean),
    stream_results: optional(boolean),
  },
  async ({ table: { catalog, table }, ...args }, context) => {
    checkNoTransaction('remove orphan files', context);
    if (!args.dry_run) checkWritable(table);
    const request = {
      olderThanMs: cutoff(args.older_than, context),
      location: args.location,
      files: args.file_list_view,
      equalSchemes: args.equal_schemes,
      equalAuthorities: args.equal_authorities,
      mismatchMode: args.prefix_mismatch_mode,
      catalogs: [...context.state.catalogs.values()],
    };
    const found = await findOrphans(catalog, table, request, context.job);
    const result = locations(found.orphans, args.stream_results);
    if (args.dry_run) return { ...result, preview: orphansPreview(found) };
    const files = found.orphans.map(({ location }) => ({ path: location }));
    const { deleted, failure } = await deleteFiles(table, files, context.job, args.max_concurrent_deletes);
    if (failure === undefined) return { ...result, message: orphansMessage(found) };
    const { code, message, ...details } = toBergyError(failure).toData();
    throw new BergyError(
      code,
      `Deleted ${formatCount(deleted.length)} of ${plural(files.length, 'orphan file')}. ${message}`,
      details,
    );
  },
);
