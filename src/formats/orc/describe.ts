// A file's tail and stripe footers, for the file viewer.
import { formatBytes, formatCount } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import type { Detail, FileDescription, ShowValue } from '../format';
import { leafNames, leavesOf } from '../stored';
import { ENCODINGS, STREAM_KINDS, WRITERS } from './messages';
import type { OrcLeaf } from './read-schema';
import type { OrcTail, Stripe } from './read-tail';
import { trustedStats } from './statistics';
import type { StripeFooter } from './stripe-plan';

function details(rows: [string, string | null | undefined, string][]): Detail[] {
  return rows.map(([name, value = null, explanation]) => ({ name, value, explanation }));
}

function columnDetails(
  tail: OrcTail,
  stripe: Stripe,
  footer: StripeFooter,
  leaf: OrcLeaf,
  show: ShowValue,
): Omit<Detail, 'name'> {
  const streams = footer.streams?.filter(({ column }) => column === leaf.column) ?? [];
  const listed = streams.map(({ kind = 0, length = 0 }) => `${STREAM_KINDS[kind] ?? kind} ${formatBytes(length)}`);
  const stats = stripe.statistics?.[leaf.column];
  const { lower, upper } = trustedStats(stats, stripe.rowCount, leaf, leaf.type, tail);
  const [min, max] = [lower, upper].map((bound) => (bound === undefined ? null : show(leaf.type, bound)));
  const count = stats?.numberOfValues;
  return {
    value: formatBytes(sumOf(streams, ({ length = 0 }) => length)),
    children: details([
      ['field_id', leaf.id?.toString(), 'The Iceberg field that this column holds.'],
      ['encoding', ENCODINGS[footer.columns?.[leaf.column]?.kind ?? 0], 'How values are laid out before compression.'],
      ['streams', listed.join(', '), 'Its parts, which a ranged read can fetch without the other columns.'],
      ['num_values', count === undefined ? null : formatCount(count), 'Values, without the nulls.'],
      ['has_null', stats?.hasNull?.toString(), 'Whether any value is null.'],
      ['min', min, 'No value is lower. A scan skips stripes by this.'],
      ['max', max, 'No value is higher. A scan skips stripes by this.'],
    ]),
  };
}

export function describeFile(tail: OrcTail, footers: readonly StripeFooter[], show: ShowValue): FileDescription {
  const names = leafNames(tail.fields);
  const writer = [WRITERS[tail.writer], tail.softwareVersion].filter(Boolean).join(' ');
  return {
    header: details([
      ['writer', writer || null, 'The library that wrote the file.'],
      ['version', tail.version, 'The version of the ORC format.'],
      ['compression', tail.compression.codec, 'How its streams are compressed.'],
      ['num_rows', formatCount(tail.rowCount), 'Rows in all stripes.'],
      ['row_index_stride', formatCount(tail.rowIndexStride), 'Rows between two entries of the index in a stripe.'],
      ['writer_timezone', footers[0]?.writerTimezone, 'The zone that timestamps without one are counted in.'],
    ]),
    blockName: 'Stripe',
    blocks: tail.stripes.map((stripe, i) => ({
      rowCount: stripe.rowCount,
      size: stripe.indexLength + stripe.dataLength + stripe.footerLength,
      details: () =>
        leavesOf(tail.fields).map((leaf, k) => ({
          name: names[k],
          ...columnDetails(tail, stripe, footers[i], leaf, show),
        })),
    })),
  };
}
